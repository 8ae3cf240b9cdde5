import { readFileSync } from "node:fs";
import { join } from "node:path";
import { decodePlan, encodePlan } from "@terrane/plans";
import * as Result from "effect/Result";
import { expect, test } from "vitest";
import { apply, destroy, plan, query, readState } from "../src/promises.ts";
import { crate, depot, REQUIRED } from "./depot.ts";
import { inMemory, refusal } from "./projects.ts";

const ring = (name, word = `"${name}"`, more = "") =>
  `action "depot_ring" "${name}" {\n ${more}\n config {\n word = ${word}\n }\n}\n`;
const on = (events, names, more = "") =>
  `action_trigger {\n events = [${events}]\n actions = [${names.map((name) => `action.depot_ring.${name}`)}]\n ${more}\n}\n`;
const triggering = (label, triggers, more = "") => crate(label, `${more}\n lifecycle {\n${triggers}}`);

function project(text, more = {}) {
  const { providers, log, crates } = depot();
  const events = [];
  const options = inMemory(REQUIRED + text, { providers, onEvent: (event) => events.push(event), ...more });
  const warnings = () => events.flatMap(({ diagnostic }) => diagnostic ?? []);
  return { options, log, crates, events, warnings };
}

test("actions run around a creation, an update and a replacement, in the order written", async () => {
  const { options, log } = project(
    'variable "note" { default = "x" }\n' +
      ring("first") +
      ring("second") +
      ring("own", "depot_crate.a.id") +
      triggering(
        "a",
        on("after_create, after_update", ["own", "second"]) + on("before_create", ["first"]),
        "note = var.note",
      ),
  );
  const saved = Result.getOrThrow(decodePlan(Result.getOrThrow(encodePlan(await plan(options)))));
  expect(log).toEqual([]);
  await apply({ ...options, saved });
  expect(log.splice(0)).toEqual(["ring first", "create a", "ring id-a", "ring second"]);
  await apply(options);
  expect(log).toEqual([]);
  await apply({ ...options, variables: { note: "y" } });
  expect(log.splice(0)).toEqual(["update a", "ring id-a", "ring second"]);
  await apply({ ...options, replace: ["depot_crate.a"] });
  expect(log.splice(0)).toEqual(["ring first", "delete a", "create a", "ring id-a", "ring second"]);
  await destroy(options);
  expect(log).toEqual(["delete a"]);
});

test("a failed action prevents its change, and one that is then left out is named", async () => {
  const bells = ring("cracked") + ring("next");
  const before = project(bells + triggering("a", on("before_create", ["cracked"])));
  await refusal(apply(before.options));
  expect([before.log, (await readState(before.options)).instances.size]).toEqual([["ring cracked"], 0]);
  const after = project(bells + triggering("a", on("after_create", ["cracked", "next"])));
  await refusal(apply(after.options));
  expect(after.log).toEqual(["create a", "ring cracked"]);
  expect(after.warnings().at(-1).detail).toContain("action.depot_ring.next, at after_create of depot_crate.a");
});

test("on_failure lets an apply go on, or taints the new object", async () => {
  const bells = ring("cracked") + ring("next");
  const going = project(bells + triggering("a", on("before_create", ["cracked", "next"], "on_failure = continue")));
  await apply(going.options);
  expect([going.log, going.warnings().length]).toEqual([["ring cracked", "ring next", "create a"], 1]);
  const { options } = project(bells + triggering("a", on("after_create", ["cracked"], "on_failure = taint")));
  await refusal(apply(options));
  expect((await plan(options)).plan.changes).toMatchObject([{ reason: "replace_because_tainted" }]);
});

test("caller is the instance that triggers an action", async () => {
  const { options, log } = project(
    ring("early", "caller.name") +
      ring("late", "caller.id") +
      triggering("a", on("before_create", ["early"]) + on("after_create", ["late"])),
  );
  await apply(options);
  expect(log).toEqual(["ring a", "create a", "ring id-a"]);
  const { diagnostics } = await refusal(plan({ ...options, invoke: "action.depot_ring.late" }));
  expect(diagnostics[0].summary).toBe("No caller here");
});

test("no instance changes while an action before another has failed", async () => {
  const { options, log } = project(
    ring("r", "each.key", 'for_each = toset(["cracked", "whole"])') +
      `resource "depot_crate" "a" {\n for_each = toset(["cracked", "whole"])\n name = each.key\n lifecycle {\n${on("before_create", ["r[each.key]"])}}\n}`,
  );
  await refusal(apply(options));
  expect(log.toSorted()).toEqual(["ring cracked", "ring whole"]);
});

test("what depends on a whole module waits for its actions", async () => {
  const { options, log } = project('module "m" { source = "./m" }\n' + crate("b", "depends_on = [module.m]"));
  const inner = REQUIRED + ring("cracked") + triggering("a", on("after_create", ["cracked"]));
  await refusal(apply({ ...options, files: { ...options.files, "m/main.tf": inner } }));
  expect(log).toEqual(["create a", "ring cracked"]);
});

test("a target brings what its actions read, and an exclusion takes out what needs it", async () => {
  const text = ring("r", "depot_crate.b.id") + crate("b") + crate("c") + triggering("a", on("after_create", ["r"]));
  const [targeted, excluded] = [
    project(text, { targets: ["depot_crate.a"] }),
    project(text, { excludes: ["depot_crate.b"] }),
  ];
  await apply(targeted.options);
  await apply(excluded.options);
  expect([targeted.log.toSorted(), excluded.log]).toEqual([["create a", "create b", "ring id-b"], ["create c"]]);
});

test("a replacement whose before action reads another replaced object has no cycle", async () => {
  const text = ring("r", "depot_crate.b.id") + crate("b") + triggering("a", on("before_create", ["r"]));
  const { options, log } = project(text);
  await apply(options);
  await apply({ ...options, replace: ["depot_crate.a", "depot_crate.b"] });
  expect(log.slice(3)).toEqual(["delete a", "delete b", "create b", "ring id-b", "create a"]);
});

test("invoke runs the instances of one action, changes nothing else, and its plan is good once", async () => {
  const { options, log } = project(ring("r", "each.value", 'for_each = { x = "one", y = "two" }') + crate("a"));
  const saved = await plan({ ...options, invoke: 'action.depot_ring.r["y"]' });
  await apply({ ...options, saved });
  expect((await refusal(apply({ ...options, saved })))._tag).toBe("StalePlanError");
  await apply({ ...options, invoke: "action.depot_ring.r", parallelism: 1 });
  expect(log).toEqual(["ring two", "ring one", "ring two"]);
});

test("a target beside invoke is refused as the later feature that it is", async () => {
  const { options } = project(ring("r", '"one"') + crate("a"));
  const { diagnostics } = await refusal(
    plan({ ...options, invoke: "action.depot_ring.r", targets: ["depot_crate.a"] }),
  );
  expect(diagnostics[0].detail).toContain("Terraform 1.16");
});

test("a secret reaches the action, and neither its progress nor a plan", async () => {
  const { options, log, events } = project(
    'variable "key" {\n default = "wombat"\n ephemeral = true\n}\n' + ring("r", 'sensitive("marmot")\n key = var.key'),
    { invoke: "action.depot_ring.r" },
  );
  const { plan: made } = await apply(options);
  expect(log).toEqual(["ring marmot with wombat"]);
  expect(made.invocations[0].config.entries.get("key").kind).toBe("null");
  expect(events.find(({ kind }) => kind === "action-progress").message).toContain("not shown");
});

test.each([
  [triggering("a", on("after_lunch", ["r"])), "Invalid action event"],
  [triggering("a", on("before_destroy", ["r"])), "Unsupported feature of actions"],
  [triggering("a", on("after_create", [])), "Empty action_trigger"],
  [triggering("a", on("after_create", ["other"])), "Undeclared action"],
  [triggering("a", on("after_create", ["r[0]"])), "No such instance"],
  [triggering("a", on("after_create", ["r"], 'condition = depot_crate.a.id == ""')), "Invalid action condition"],
  ['output "o" { value = action.depot_ring.r }', "Action used as a value"],
  ['action "depot_rung" "s" {}', "Unknown type of action or list"],
  ['action "depot_ring" "s" {}', "Missing required argument"],
])("%j is refused", async (text, summary) => {
  const { diagnostics } = await refusal(plan(project(ring("r") + text).options));
  expect(diagnostics[0]).toMatchObject({ summary, range: { file: { name: "main.tf" } } });
});

test("a query lists objects, and writes a configuration that imports them with no change", async () => {
  const { options, crates, log } = project("");
  for (const name of ["apple", "apricot", "beet"])
    crates.set(name, { name, zone: "north", zone_id: "z1", weight: 0, note: "ripe", id: name });
  const lists = `
    variable "prefix" {}
    list "depot_crate" "some" {
      provider = depot
      config { prefix = var.prefix }
    }
    list "depot_crate" "fewer" {
      provider = depot
      limit    = length(list.depot_crate.some.data) - 2
    }`;
  const files = { ...options.files, "find.tfquery.hcl": lists };
  const results = await query({ ...options, files, variables: { prefix: "ap" }, generateConfigOut: "out.tf" });
  expect(results.map(({ address, objects }) => [address, objects.map(({ displayName }) => displayName)])).toEqual([
    ["list.depot_crate.some", ["Crate apple", "Crate apricot"]],
    ["list.depot_crate.fewer", []],
  ]);
  const generated = readFileSync(join(options.directory, "out.tf"), "utf8");
  expect(generated).toMatch(/weight += null\n +zone += "north"\n +zone_id += null/);
  const { state } = await apply({ ...options, files: { ...files, "out.tf": generated } });
  expect([[...state.instances.keys()].sort(), log]).toEqual([["depot_crate.some_0", "depot_crate.some_1"], []]);
});

test("a plan generates a configuration that its provider accepts", async () => {
  const { options, crates } = project('import {\n to = depot_crate.a\n identity = { name = "a" }\n}');
  crates.set("a", { name: "a", zone: "north", zone_id: "z1", weight: 0, id: "a" });
  const { plan: made } = await plan({ ...options, generateConfigOut: "out.tf" });
  expect(made.changes).toMatchObject([{ action: "no-op", generatedConfig: expect.stringMatching(/zone_id += null/) }]);
});
