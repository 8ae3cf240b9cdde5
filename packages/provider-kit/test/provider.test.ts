import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { join } from "node:path";
import { runExample } from "@terrane/presets/testing";
import * as V from "@terrane/values";
import * as Effect from "effect/Effect";
import { expect, test } from "vitest";
import { ArgumentError, block, computed, defineProvider, optional, required, t } from "../src/index.ts";
import { fit, run, started, told } from "./driving.ts";

const type = "test_thing";
const regional = defineProvider({
  schema: { region: optional(t.string, { default: "north" }) },
  configure: async (config) => config,
})
  .resource(type, { schema: { name: optional(t.string) }, create() {}, read: () => null, delete() {} })
  .dataSource(type, {
    schema: { size: optional(t.number, { default: 1 }), region: computed(t.string) },
    read: ({ client }) => ({ region: client.region }),
  });
const readData = async (provider) =>
  told(await run(provider.readDataSource(type, fit(provider.schema.data.get(type).block, {}))));

test("each instance has its own client", async () => {
  const [north, south] = [await started(regional), await started(regional, { region: "south" })];
  expect([(await readData(north)).value, (await readData(south)).value]).toEqual([
    { size: 1, region: "north" },
    { size: 1, region: "south" },
  ]);
});

test("with a configuration that is not known yet, nothing is read", async () => {
  const provider = await started(regional, { region: "?" });
  const prior = fit(provider.schema.managed.get(type).block, { name: "a" });
  expect(told(await run(provider.readResource({ type, prior })))).toEqual({
    value: { name: "a" },
    said: [expect.stringContaining("Not refreshed")],
  });
  expect((await readData(provider)).said).toEqual([expect.stringContaining("only an apply will tell")]);
});

test("a client is released when the provider ends", async () => {
  const events = [];
  const configure = () =>
    Effect.acquireRelease(
      Effect.sync(() => events.push("open")),
      () => Effect.sync(() => events.push("close")),
    );
  await Effect.gen(function* () {
    yield* (yield* defineProvider({ schema: {}, configure }).start).configure(V.objectValue([]));
    events.push("use");
  }).pipe(Effect.scoped, run);
  expect(events).toEqual(["open", "use", "close"]);
});

test("an error may point at an argument", async () => {
  const configure = () => Effect.fail(new ArgumentError({ argument: "token", message: "It has expired." }));
  const provider = await run(Effect.scoped(defineProvider({ schema: {}, configure }).start));
  expect((await run(provider.configure(V.objectValue([])))).diagnostics).toMatchObject([
    { detail: "It has expired.", path: [V.attributeStep("token")] },
  ]);
});

test("a function gets its arguments by name, and may blame one", async () => {
  const provider = await started(
    regional.function("join", {
      parameters: { first: t.nullable(t.string), separator: t.string },
      variadic: t.list(t.number),
      returns: t.string,
      call: ({ first, separator }, rest) => {
        if (!separator) throw new ArgumentError({ argument: "separator", message: "it is empty" });
        return [first ?? "-", ...rest.flat()].join(separator);
      },
    }),
  );
  const call = (...args) => run(provider.callFunction("join", args.map(V.fromPlain)));
  expect(await call(null, "+", [1, 2], [3])).toEqual({ value: V.stringValue("-+1+2+3") });
  expect(await call("a", "")).toEqual({ error: "it is empty", argument: 1 });
  expect(await call("a", "+", [null])).toEqual({ error: "[0]: it cannot be null", argument: 2 });
});

test.each([
  [() => ({ Name: required(t.string) }), "Name may have only lower-case"],
  [() => ({ count: required(t.number) }), "count belongs to the configuration language"],
  [() => ({ a: optional(t.object({ b: block(t.object({})) })) }), "a.b is a block"],
  [() => ({ a: block(t.set(t.object({ b: optional(t.string, { writeOnly: true }) }))) }), "a.b is write-only"],
  [() => ({ a: computed(t.string, { computedWhen: ["nme"] }) }), "a names nme"],
  [() => ({ a: optional(t.string, { computedOnUpdate: true }) }), "a is computed again, but is not computed"],
  [() => ({ a: block(t.map(t.object({})), { maxItems: 1 }) }), "a has a limit"],
  [() => ({ a: block(t.string) }), "A block is a t.object"],
  [() => ({ a: optional(t.list(t.any)) }), "cannot hold t.any"],
])("a slip in a schema is found when it is defined %#", (schema, said) => {
  expect(() => regional.resource("test_other", { schema: schema() })).toThrow(said);
});

test("a type cannot be defined twice", () =>
  expect(() => regional.resource(type, { schema: {} })).toThrow("defined twice"));

test("the types of handlers follow from the schema", () => {
  const tsc = join(createRequire(import.meta.url).resolve("typescript/package.json"), "../bin/tsc");
  const { stdout, status } = spawnSync(process.execPath, [tsc, "-p", "test/fixtures"], { encoding: "utf8" });
  expect([stdout, status]).toEqual(["", 0]);
}, 180_000);

test("the README's example runs", async () => expect(await runExample()).toEqual(["greetings_card"]));
