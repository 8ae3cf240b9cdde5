import { describe, expect, it } from "vitest";
import { query } from "../src/index.ts";
import { block, Cloud } from "./cloud.ts";

const ring = (name, word = `"${name}"`, more = "") =>
  `action "sky_ring" "${name}" {\n${more}\nconfig { word = ${word} }\n}\n`;
const on = (events, action, more = "") =>
  `action_trigger {\nevents = [${events}]\nactions = [action.sky_ring.${action}]\n${more}\n}\n`;
const triggering = (name, triggers, more = "") => block(name, `${more}\nlifecycle {\n${triggers}}`);
const done = (cloud) => cloud.calls.filter((line) => /^(create|update|delete|ring) /.test(line));

describe("actions", () => {
  it("run around their object's change, and before what depends on it", async () => {
    const cloud = new Cloud();
    const source = (note) =>
      ring("first") +
      ring("own", "sky_thing.a.id") +
      triggering("a", on("before_create", "first") + on("after_create, after_update", "own"), `note = "${note}"`) +
      block("b", "note = sky_thing.a.id");
    await cloud.apply(source("x"));
    expect(done(cloud)).toEqual(["ring first", "create a", "ring id1", "create b"]);
    await cloud.apply(source("x"));
    expect(done(cloud)).toEqual([]);
    await cloud.apply(source("y"));
    expect(done(cloud)).toEqual(["update a", "ring id1"]);
  });

  it("run only for the instances whose condition holds", async () => {
    const cloud = new Cloud();
    const trigger = on("after_create", "r[count.index]", "condition = count.index == 1");
    await cloud.apply(ring("r", '"n${count.index}"', "count = 2") + triggering("a", trigger, "count = 2"));
    expect(done(cloud).filter((line) => line.startsWith("ring"))).toEqual(["ring n1"]);
  });

  it("keep their object from being made if they fail before it", async () => {
    const cloud = new Cloud();
    const { errors } = await cloud.apply(ring("fail") + triggering("a", on("before_create", "fail")));
    expect([errors, done(cloud), cloud.object("sky_thing.a")]).toEqual([["Refused"], ["ring fail"], undefined]);
  });

  it.each([
    ['"fail"', "The sky says no."],
    ['sensitive("fail")', expect.stringContaining("not shown")],
  ])("that fail with %s give the provider's words only where no secret can be in them", async (word, detail) => {
    const { diagnostics } = await new Cloud().apply(ring("r", word) + triggering("a", on("before_create", "r")));
    expect(diagnostics).toMatchObject([{ summary: "Refused", detail }]);
  });

  it("are invoked alone on request", async () => {
    const cloud = new Cloud();
    const invoke = { kind: "action", module: [], type: "sky_ring", name: "r", key: "y" };
    await cloud.apply(ring("r", "each.value", 'for_each = { x = "one", y = "two" }') + block("a"), { invoke });
    expect(done(cloud)).toEqual(["ring two"]);
  });

  it.each([
    [triggering("a", on("after_create", "other")), "Undeclared action"],
    [triggering("a", on("after_create", "r[0]")), "No such instance"],
    [triggering("a", on("after_create", "r", 'condition = sky_thing.a.id == ""')), "Invalid action condition"],
    ['output "o" { value = action.sky_ring.r }', "Action used as a value"],
  ])("refuse %j", async (source, summary) => {
    expect((await new Cloud().plan(ring("r") + source)).errors).toEqual([summary]);
  });
});

describe("a query", () => {
  const lists = `
    list "sky_named" "some" {
      provider = sky
      config { prefix = "ap" }
    }
    list "sky_named" "fewer" {
      provider = sky
      limit    = length(list.sky_named.some.data) - 1
    }`;
  const find = (cloud, more) => cloud.run(query(cloud.options({ "find.tfquery.hcl": lists }, more)));

  it("gives each list's objects, and lets one list read another", async () => {
    const { value } = await find(new Cloud());
    expect(value.map(({ address, objects }) => [address, objects.map(({ displayName }) => displayName)])).toEqual([
      ["list.sky_named.some", ["apple", "apricot"]],
      ["list.sky_named.fewer", ["apple"]],
    ]);
  });

  it("writes a configuration that imports an object by its identity, with no change", async () => {
    const cloud = new Cloud();
    const { generated } = (await find(cloud, { generateConfig: true })).value[0].objects[1];
    const { actions } = await cloud.apply(`${generated.resource}\n${generated.import}`);
    expect(actions).toEqual({ "sky_named.some_1": "no-op" });
    expect(cloud.object("sky_named.some_1").name).toBe("apricot");
  });
});

it.each(['{ nam = "a" }', "{ name = null }", "{ name = [] }"])(
  "an import refuses the identity %s",
  async (identity) => {
    const source = `resource "sky_named" "a" {}\nimport {\nto = sky_named.a\nidentity = ${identity}\n}`;
    expect((await new Cloud().plan(source)).errors).toEqual(["Invalid import identity"]);
  },
);
