import * as V from "@terrane/values";
import * as Effect from "effect/Effect";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { block, computed, group, optional, required, Spellings, t } from "../src/index.ts";
import { driving, run, told } from "./driving.ts";

const id = computed(t.string);
const name = optional(t.string);

describe("a handler", () => {
  test.each([
    ["gives its result at once", () => ({ id: "1" }), { id: "1" }, []],
    ["gives a promise", async () => ({ id: "1" }), { id: "1" }, []],
    ["gives an Effect", () => Effect.delay(Effect.succeed({ id: "1" }), 1), { id: "1" }, []],
    ["warns", ({ warn }) => (warn("Slow", "It took long."), { id: "1" }), { id: "1" }, ["Slow: It took long."]],
    ["throws", () => JSON.parse(""), null, ["Could not create test_thing: Unexpected end of JSON input"]],
    [
      "rejects",
      () => Promise.reject(new Error("a", { cause: new Error("b") })),
      null,
      ["Could not create test_thing: a: b"],
    ],
    ["fails", () => Effect.fail("no"), null, ["Could not create test_thing: no"]],
    [
      "fails after a step",
      ({ record }) => (record({ id: "1" }), Effect.die("no")),
      { id: "1" },
      ["Could not create test_thing: no"],
    ],
  ])("%s", async (_, create, value, said) => {
    expect(await (await driving({ schema: { id }, create })).apply(null, {})).toEqual({ value, said });
  });

  test("whose result does not fit keeps the rest of it", async () => {
    const thing = await driving({
      schema: { count_of: computed(t.number), id },
      create: () => ({ count_of: [], id: "1" }),
    });
    expect(await thing.apply(null, {})).toEqual({
      value: { count_of: null, id: "1" },
      said: [expect.stringContaining("count_of: the value is not of type number")],
    });
  });

  test("is told of an interruption, and its answer still counts", async () => {
    let begin;
    const begun = new Promise((resolve) => (begin = resolve));
    const create = ({ signal }) =>
      new Promise((resolve) => {
        signal.addEventListener("abort", () => resolve({ id: "1" }));
        begin();
      });
    const thing = await driving({ schema: { id }, create });
    const applying = thing.apply(null, {});
    await begun;
    await run(thing.provider.stop());
    expect((await applying).value).toEqual({ id: "1" });
  });
});

describe("an update", () => {
  const schema = { id, name, etag: computed(t.string, { computedOnUpdate: true }), rules: optional(t.list(t.string)) };
  const prior = { id: "1", name: "a", etag: "e", rules: ["x", "y", "z"] };

  test("that fails half-way gives the true partial state, untouched elements included", async () => {
    const update = ({ planned, record }) => {
      record({ etag: "f" });
      record(({ rules }) => ({ rules: rules.with(0, planned.rules[0]) }));
      throw new Error("quota");
    };
    expect(await (await driving({ schema, update })).apply(prior, { name: "b", rules: ["X", "Y"] })).toEqual({
      value: { ...prior, etag: "f", rules: ["X", "y", "z"] },
      said: ["Could not update test_thing: quota"],
    });
  });

  test("that fails at once, like a deletion that does, keeps the prior state", async () => {
    const thing = await driving({ schema, update: () => Effect.fail("no"), delete: () => Effect.fail("no") });
    expect([(await thing.apply(prior, {})).value, (await thing.apply(prior, null)).value]).toEqual([prior, prior]);
  });

  test("that succeeds is as planned, with what its steps computed, and knows what changed", async () => {
    const update = ({ record, changed }) => record({ etag: ["name", "rules"].filter(changed).join(), name: "between" });
    const { value } = await (await driving({ schema, update })).apply(prior, { name: "b", rules: prior.rules });
    expect(value).toEqual({ ...prior, name: "b", etag: "name" });
  });

  test("is a replacement where there is no handler for it", async () => {
    const { requiresReplace, value } = await (await driving({ schema, update: undefined })).plan(prior, {
      rules: prior.rules,
    });
    expect([requiresReplace.map(V.formatPath), V.toPlain(value).id]).toEqual([["name"], undefined]);
  });
});

describe("what handlers receive", () => {
  const script = optional(t.string, { normalize: (text) => `length ${text.length}` });
  const schema = {
    id,
    name: optional(t.string, { default: "unnamed" }),
    script,
    token: optional(t.string, { writeOnly: true }),
    step: block(t.set(t.object({ id, script }))),
  };

  test("is as written, while the state is normalised and without write-only values", async () => {
    let received;
    const create = ({ planned }) => ({
      ...(received = planned),
      id: "1",
      step: planned.step.map((one) => ({ ...one, id: "2" })),
    });
    const thing = await driving({ schema, create, read: ({ state }) => state });
    const config = { script: "abc", token: "t", step: [{ script: "de" }] };
    const { value } = await thing.apply(null, config);
    expect(received).toEqual({
      id: null,
      name: "unnamed",
      script: "abc",
      token: "t",
      step: [{ id: null, script: "de" }],
    });
    expect(value).toEqual({
      id: "1",
      name: "unnamed",
      script: "length 3",
      token: null,
      step: [{ id: "2", script: "length 2" }],
    });
    expect((await thing.read(value)).value).toEqual(value);
    const again = await thing.plan(value, config);
    expect([V.toPlain(again.value), again.legacyTypeSystem]).toEqual([value, false]);
  });

  test("respects ignore_changes", async () => {
    let received;
    const thing = await driving({ schema, update: ({ planned }) => void (received = planned) });
    await thing.apply({ id: "1", name: "kept" }, { name: "kept", script: "abc" }, { name: "ignored", script: "abc" });
    expect(received).toMatchObject({ id: "1", name: "kept", script: "abc" });
  });

  test("has numbers as doubles or bigints, and giving them back changes nothing", async () => {
    const big = 2n ** 64n + 1n;
    const numbers = { a: optional(t.number), b: optional(t.bigint), c: optional(t.any) };
    const thing = await driving({ schema: numbers, create: ({ planned }) => planned });
    const config = { a: 0.1, b: big, c: { x: [big, "1"] } };
    expect((await thing.apply(null, config)).value).toEqual(config);
    expect(await thing.validate({ a: big, b: 0.5 })).toEqual([
      "Invalid argument: a: the number is too large for this provider to hold exactly",
      "Invalid argument: b: a whole number is needed",
    ]);
  });
});

describe("a read", () => {
  const web = new Spellings("sg-1", "web");
  const rules = block(t.set(t.object({ port: required(t.number), groups: optional(t.set(t.string)) })), {
    dropBlanks: true,
  });
  const names = optional(t.list(t.string), { dropBlanks: true });
  test.each([
    ["keeps the prior spelling", name, "web", web, "web"],
    ["takes the first spelling of another thing", name, "db", web, "sg-1"],
    [
      "keeps each spelling in a set",
      optional(t.set(t.string)),
      ["sg-2", "web"],
      [web, new Spellings("sg-2", "db")],
      ["sg-2", "web"],
    ],
    [
      "keeps one deep in a set of blocks",
      rules,
      [{ port: 1, groups: ["web"] }],
      [{ port: 1, groups: [web] }],
      [{ port: 1, groups: ["web"] }],
    ],
    ["may take a blank for null", name, null, new Spellings("", null), null],
    ["drops blank strings", names, [], [""], []],
    ["drops blank objects", rules, [], [{ port: null, groups: [] }], []],
    ["keeps a blank that was configured", names, [""], [""], [""]],
    ["keeps blanks unless told", optional(t.list(t.string)), [], [""], [""]],
    ["takes an empty collection for none", names, null, [""], null],
    ["takes none for an empty collection", names, [], null, []],
    ["shows real drift", names, ["a"], ["", "b"], ["b"]],
    [
      "keeps what it does not mention",
      optional(t.object({ name, id })),
      { name: "a", id: "1" },
      { id: "2" },
      { name: "a", id: "2" },
    ],
    ["fills in a group", group(t.object({ name })), { name: "a" }, null, { name: null }],
  ])("%s", async (_, field, before, found, after) => {
    const thing = await driving({ schema: { field }, read: () => ({ field: found }) });
    expect(await thing.read({ field: before })).toEqual({ value: { field: after }, said: [] });
  });

  test.each([
    ["null", () => null, null],
    ["nothing", () => {}, { name: "a" }],
    ["an error", () => Effect.fail("down"), { name: "a" }],
  ])("that gives %s", async (_, read, value) => {
    expect((await (await driving({ schema: { name }, read })).read({ name: "a" })).value).toEqual(value);
  });
});

test("an import starts from an empty object, and is refused where there is no handler", async () => {
  const schema = { id, rule: block(t.list(t.object({ name }))) };
  const { objects } = await (await driving({ schema, import: (context) => ({ id: context.id }) })).import("7");
  expect(V.toPlain(objects[0].value)).toEqual({ id: "7", rule: [] });
  expect(told(await (await driving({ schema })).import("7")).said).toEqual([
    "Unsupported operation: A test_thing cannot be imported.",
  ]);
});

describe("an upgrade", () => {
  const schema = { ports: optional(t.list(t.bigint)), rule: block(t.list(t.object({ name }))) };
  const upgrades = [
    ({ old, ...rest }) => ({ ...rest, port: old }),
    ({ port, ...rest }) => ({ ...rest, ports: [port] }),
  ];
  const flat = (keys) => new Map(Object.entries(keys));
  const dropped = (keys: string) => [`Stored attributes are dropped: The provider's schema has no place for ${keys}.`];
  test.each([
    ["runs every later step", { version: 0, json: '{"old":18446744073709551617}' }, [2n ** 64n + 1n], []],
    ["skips earlier steps", { version: 1, json: '{"port":80}' }, [80], []],
    ["takes flat attributes through the steps", { version: 0, flat: flat({ old: "80" }) }, [80], []],
    [
      "names flat attributes with no place",
      { version: 2, flat: flat({ "ports.#": "0", gone: "x" }) },
      [],
      dropped("gone"),
    ],
    [
      "names attributes with no place",
      { version: 2, json: '{"a":1,"b":null,"rule":[{"c":1}]}' },
      null,
      dropped("a, rule.0.c"),
    ],
  ])("%s", async (_, stored, ports, said) => {
    expect(await (await driving({ schema, upgrades })).upgrade(stored)).toMatchObject({ value: { ports }, said });
  });

  test.each([
    [{ version: 3, json: "{}" }, "knows only up to 2"],
    [{ version: 2, json: '{"ports":"x"}' }, "ports: expected a list"],
    [{ version: 2, flat: flat({ "ports.#": "4000000000" }) }, "ports.#: the count differs"],
  ])("refuses what it cannot read %#", async (stored, said) => {
    expect((await (await driving({ schema, upgrades })).upgrade(stored)).said).toEqual([expect.stringContaining(said)]);
  });
});

test("validation reports all problems, and waits for what is unknown", async () => {
  const thing = await driving({
    schema: {
      low: optional(t.number, { validate: (n) => (n < 0 ? "it is negative" : undefined) }),
      high: optional(t.number),
      names: optional(t.list(t.string), { deprecated: "Use labels." }),
    },
    validate: ({ low, high }) => (low > high ? "low is above high." : undefined),
  });
  expect(await thing.validate({ low: -1, names: [null] })).toEqual([
    "Invalid argument: names[0]: it cannot be null",
    "names is deprecated: Use labels.",
    "Invalid argument: low: it is negative",
  ]);
  expect(await thing.validate({ low: 2, high: 1 })).toEqual(["Invalid test_thing configuration: low is above high."]);
  expect(await thing.validate({ low: 2, high: "?" })).toEqual([]);
});

test("a computed map has its keys in the plan as soon as those are known", async () => {
  const thing = await driving({
    schema: { key: block(t.set(t.object({ name, value: name }))), var: computed(t.map(t.string)) },
    computedKeys: { var: ({ key }) => key.map((one) => one.name) },
  });
  const planned = async (key) => V.toPlain((await thing.plan(null, { key })).value).var;
  expect(Object.keys(await planned([{ name: "a", value: "?" }]))).toEqual(["a"]);
  expect(await planned([{ name: "?" }])).toBeUndefined();
});

test("any change passes an engine's checks, and leaves nothing to plan", async () => {
  const fields = {
    id,
    name: optional(t.string, { normalize: (text) => text.toLowerCase() }),
    tags: optional(t.list(t.string)),
  };
  const item = t.object(fields);
  const identified = (one) => ({ ...one, id: one.id ?? `id of ${one.name}`, tags: one.tags ?? [] });
  const change = ({ planned }) => ({
    ...identified(planned),
    one: planned.one && identified(planned.one),
    list: planned.list.map(identified),
    set: planned.set.map(identified),
  });
  const schema = { ...fields, one: optional(item), list: block(t.list(item)), set: block(t.set(item)) };
  const thing = await driving({ schema, create: change, update: change });
  const parts = { name: fc.constantFrom("a", "A", "b"), tags: fc.array(fc.constant("x"), { maxLength: 1 }) };
  const object = (more = {}) => fc.record({ ...parts, ...more }, { requiredKeys: [] });
  const configs = object({
    one: object(),
    list: fc.array(object(), { maxLength: 2 }),
    set: fc.array(object(), { maxLength: 3 }),
  });
  const check = async (first, second) => {
    const { value, said } = await thing.apply((await thing.apply(null, first)).value, second);
    expect(said).toEqual([]);
    expect(V.toPlain((await thing.plan(value, second)).value)).toEqual(value);
  };
  await fc.assert(fc.asyncProperty(configs, configs, check), { seed: 1, numRuns: 300 });
});
