import { countChanges, deletionReason, type Expansion, hasChanges } from "@terrane/plans";
import { runExample } from "@terrane/presets/testing";
import { describe, expect, it } from "vitest";
import { at, change, planOf, sample } from "./sample.ts";

const count = (size: number): Expansion => ({ kind: "count", count: size });
const each = (...keys: string[]): Expansion => ({ kind: "for_each", keys });
const single: Expansion = { kind: "single" };

describe("the reason for a deletion", () => {
  const rack = 'module.site["east"].module.rack[1].box.switch';
  it.each<[string, Record<string, Expansion>, string]>([
    [rack, { "module.site": each("west") }, 'module.site["east"] is not a key of for_each'],
    [
      rack,
      { "module.site": each("east"), 'module.site["east"].module.rack': count(1) },
      'module.site["east"].module.rack[1] is beyond count, which is 1',
    ],
    [rack, { "module.site": single, "module.site.module.rack": count(2) }, "module.site no longer uses for_each"],
    [rack, { "module.site": count(1) }, "module.site now uses count instead of for_each"],
    [rack, { "module.site": each("east") }, 'module.site["east"].module.rack is not in configuration'],
    [rack, { "box.other": single }, "module.site is not in configuration"],
    ["module.site.box.a", { "module.site": each("a") }, "module.site now uses for_each"],
    [
      "module.site.box.a",
      { "module.site": { kind: "enabled", enabled: false } },
      "module.site is disabled: enabled is false",
    ],
    ["module.site.box.a", { "module.site": single }, "module.site.box.a is not in configuration"],
    ["box.a[2]", { "box.a": count(2) }, "box.a[2] is beyond count, which is 2"],
    ["box.a[2]", { "box.a": each() }, "box.a now uses for_each instead of count"],
    ["box.a[2]", { "box.a": single }, "box.a no longer uses count"],
  ])("of %s under %j", (address, declared, expected) => {
    const deletion = change(address, { reason: "delete_because_no_resource_config" });
    expect(deletionReason(planOf({ declared: new Map(Object.entries(declared)) }), deletion)).toBe(expected);
  });

  it("falls back on the recorded reason where nothing is declared", () => {
    expect(deletionReason(planOf(), change("box.a[2]", { reason: "delete_because_count_index" }))).toBe(
      "box.a[2] is beyond count",
    );
  });

  it("is not given in a plan to destroy, or for a deposed object", () => {
    expect(deletionReason({ ...sample, mode: "destroy" }, change("module.b.box.a"))).toBeUndefined();
    expect(deletionReason(sample, change("module.b.box.a", { deposed: "00ff00ff" }))).toBeUndefined();
  });
});

describe("what a plan amounts to", () => {
  it("counts a replacement twice, and no data source", () => {
    const changes = [
      ...sample.changes,
      change("data.box.a"),
      change("box.b", { action: "forget" }),
      change("box.c", { action: "update" }),
    ];
    expect(countChanges({ changes })).toEqual({ import: 1, add: 1, change: 1, destroy: 1, forget: 1 });
  });

  it.each([
    ["a no-op", { changes: [change("box.a", { action: "no-op", previousAddress: at("box.a") })] }, false],
    ["an ephemeral resource", { changes: [change("ephemeral.box.a", { action: "open" })] }, false],
    ["a move", { changes: [change("box.a", { action: "no-op", previousAddress: at("box.b") })] }, true],
    ["an import", { changes: [change("box.a", { action: "no-op", importId: "x" })] }, true],
    ["an output", { outputs: sample.outputs }, true],
    ["drift", { drift: sample.drift }, false],
    ["drift in a refresh-only plan", { drift: sample.drift, mode: "refresh-only" as const }, true],
  ])("with %s", (_, fields, expected) => {
    expect(hasChanges(planOf(fields))).toBe(expected);
  });
});

it("runs the README's example", async () => {
  expect(await runExample()).toEqual(["aws_db_instance.main[1] goes because aws_db_instance.main[1] is beyond count"]);
});
