import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { renderHtml, renderMarkdown, renderPlan, renderReview } from "@terrane/format";
import { describe, expect, it } from "vitest";
import { apply, destroy, hasChanges, plan, planToJson, readPlan, reviewed, writePlan } from "../src/promises.ts";
import { CHAIN, changesOf, estate, from, reads } from "./estates.ts";

const MOVED = { variables: { cidr: "10.1.0.0/16" } };
const failureOf = (work) =>
  work.then(
    () => expect.unreachable(),
    (problem) => problem,
  );
const outcomesOf = ({ outcomes }) => Object.fromEntries(outcomes.map(({ root, status }) => [root, status]));

async function applied(files = CHAIN) {
  const made = estate(files);
  await apply(made.options);
  made.steps();
  return made;
}

describe("a plan", () => {
  it("goes from nothing, and writes no state", async () => {
    const made = estate(CHAIN);
    expect(changesOf(await plan(made.options))).toHaveLength(4);
    expect(existsSync(join(made.directory, "net/terraform.tfstate"))).toBe(false);
    await apply(made.options);
    expect(hasChanges(await plan(made.options))).toBe(false);
  });

  it("shows the replacements downstream under their one cause, also from a file", async () => {
    const made = await applied();
    await writePlan(await plan({ ...made.options, ...MOVED }), "saved", made.options);
    const saved = await readPlan("saved", made.options);
    const review = renderReview(reviewed(saved));
    expect(review).toMatch(/Cause\n {2}1\. net: var\.cidr .*\(net\/main\.tf:2\)\n {5}replaces 3\n/);
    expect(review).toContain("triggers_replace follows db: terraform_data.server");
    const { roots } = JSON.parse(planToJson(saved));
    expect(roots.find(({ path }) => path === "app").plan.resource_changes.at(-1).change.actions).toEqual([
      "delete",
      "create",
    ]);

    made.steps();
    await apply({ ...made.options, saved });
    expect(made.steps()).toEqual(
      ["net: # terraform_data.vpc", "db: # terraform_data.server", "app: # terraform_data.service"].flatMap((line) =>
        ["delete", "create"].map((step) => line.replace("#", step)),
      ),
    );
  });

  it("takes new, changed and removed outputs, and defaults", async () => {
    const reader = `${reads("net").replace("backend", 'defaults = { gone = "default" }\nbackend')}output "all" { value = data.terraform_remote_state.net.outputs }`;
    const made = await applied({
      "net/main.tf": 'output "gone" { value = 1 }\noutput "kept" { value = 1 }',
      "app/main.tf": reader,
    });
    made.write({
      "net/main.tf": 'output "kept" { value = 2 }\noutput "new" { value = [3] }\noutput "none" { value = null }',
    });
    const { roots } = JSON.parse(planToJson(await plan(made.options)));
    expect(roots[1].plan.output_changes.all.after).toEqual({ gone: "default", kept: 2, new: [3] });
  });

  it("hides another root's secrets in every view, and leaves them usable", async () => {
    const net = (secret) => `output "key" {\nvalue = "${secret}"\nsensitive = true\n}`;
    const app = `${reads("net")}resource "terraform_data" "a" { input = "key=\${${from("net", "key")}}" }\noutput "o" { value = ${from("net", "key")} }`;
    const made = await applied({ "net/main.tf": net("hunter2-first"), "app/main.tf": app });
    made.write({ "net/main.tf": net("hunter2-second") });
    await writePlan(await plan(made.options), "saved", made.options);
    const saved = await readPlan("saved", made.options);
    const views = [renderReview, renderMarkdown, renderHtml].map((render) => render(reviewed(saved)));
    expect(changesOf(saved)).toEqual(["app: update terraform_data.a"]);
    expect([...views, renderPlan(saved.roots[1].saved.plan)].join()).not.toContain("hunter2");
  });

  it("hides another root's secret where it is no longer used, and from a provisioner's output", async () => {
    const key = from("net", "key");
    const made = estate({
      "net/main.tf": 'output "key" {\nvalue = "hunter2"\nsensitive = true\n}\noutput "name" { value = "plain" }',
      "net/db.tf": 'output "db" {\nvalue = { name = "plain" }\nsensitive = true\n}',
      "app/main.tf": `${reads("net")}
        resource "terraform_data" "a" {
          triggers_replace = ["key=\${${key}}", ${from("net", "name")}]
          provisioner "local-exec" { command = "echo \${${key}}" }
        }
        output "o" { value = ${key} }`,
    });
    await apply(made.options);
    const said = made.events.filter(({ event }) => event?.kind === "provisioner-output").map(({ event }) => event.line);
    expect(said.join()).toMatch(/^\(output not shown[^)]*\)$/);
    made.write({ "app/main.tf": reads("net") });
    for (const destroy of [false, true]) {
      const text = renderPlan((await plan({ ...made.options, destroy })).roots[1].saved.plan);
      expect([text.includes('"plain"'), text.includes("hunter2")]).toEqual([true, false]);
    }
  });

  it("names a link that is not resolved, and reads its stored state", async () => {
    const made = await applied();
    made.write({ "estate.hcl": 'exclude = ["net"]' });
    expect(hasChanges(await plan(made.options))).toBe(false);
    expect(made.warnings().join()).toMatch(/data\.terraform_remote_state\.net in "db" is read from its stored state/);
  });

  it("leaves what follows a root with errors, and names the root's file", async () => {
    const made = estate({ ...CHAIN, "db/more.tf": 'output "x" { value = var.none }' });
    const problem = await failureOf(plan(made.options));
    expect(outcomesOf(problem)).toEqual({ net: "done", solo: "done", db: "failed", app: "left" });
    expect(problem.message).toMatch(/^db\/more\.tf:1/);
  });

  it.each([
    ["cut short", (bytes) => bytes.subarray(0, -9), /damaged/],
    [
      "altered",
      (bytes) => Buffer.from(bytes.toString("latin1").replace('"provisional":true', '"provisional":null'), "latin1"),
      /damaged/,
    ],
    ["something else", () => "{}", /Not the plan of an estate/],
  ])("refuses a file that is %s", async (_, spoil, message) => {
    const made = estate(CHAIN);
    await writePlan(await plan(made.options), "saved", made.options);
    writeFileSync(join(made.directory, "saved"), spoil(readFileSync(join(made.directory, "saved"))));
    await expect(readPlan("saved", made.options)).rejects.toThrow(message);
  });

  it("encrypts each root's part as that root says", async () => {
    const encryption = `terraform {
  encryption {
    key_provider "pbkdf2" "k" { passphrase = "a passphrase that is long enough" }
    method "aes_gcm" "m" { keys = key_provider.pbkdf2.k }
    plan { method = method.aes_gcm.m }
  }
}\n`;
    const made = estate({
      "a/main.tf": `${encryption}output "o" { value = "hunter2" }`,
      "b/main.tf": 'output "o" { value = "plain" }',
    });
    await writePlan(await plan(made.options), "saved", made.options);
    expect(made.read("saved")).not.toContain("hunter2");
    expect(planToJson(await readPlan("saved", made.options))).toContain("hunter2");
  });
});

describe("consent", () => {
  const ZONES = {
    "net/main.tf":
      'variable "zones" { default = ["a", "b"] }\nresource "terraform_data" "z" { input = var.zones }\noutput "zones" { value = terraform_data.z.output }',
    "app/main.tf": `${reads("net")}resource "terraform_data" "s" { for_each = toset(${from("net", "zones")}) }\noutput "n" { value = length(terraform_data.s) }`,
    "top/main.tf": `${reads("app")}resource "terraform_data" "t" { count = ${from("app", "n")} }`,
  };

  it("covers the creation of what is deferred, through several roots", async () => {
    const made = estate(ZONES);
    const saved = await plan(made.options);
    expect(renderReview(reviewed(saved))).toContain("that is known only once net: terraform_data.z is applied");
    await apply({ ...made.options, saved });
    expect(made.steps()).toHaveLength(5);
  });

  it("does not cover a deletion that no plan showed", async () => {
    const made = await applied(ZONES);
    const options = { ...made.options, variables: { zones: ["a"] } };
    const problem = await failureOf(apply({ ...options, saved: await plan(options) }));
    expect(outcomesOf(problem)).toEqual({ net: "done", app: "failed", top: "left" });
    expect(made.steps()).toEqual(["net: update terraform_data.z"]);
  });

  it("asks about just that, root by root", async () => {
    const made = await applied(ZONES);
    const asked = [];
    const approveMore = ({ changes }, root) => asked.push(`${root}: ${changes.map(({ action }) => action)}`) > 0;
    await apply({ ...made.options, variables: { zones: ["a", "c", "d"] }, approve: () => true, approveMore });
    expect(asked).toEqual(["app: delete"]);
  });

  it("changes nothing without approval", async () => {
    const made = estate(CHAIN);
    await expect(apply({ ...made.options, approve: () => false })).rejects.toMatchObject({ _tag: "NotApprovedError" });
    expect(made.steps()).toEqual([]);
  });

  it("replaces nothing for an unknown that turns out as before", async () => {
    const net = (note) =>
      `resource "terraform_data" "v" { input = { id = "same", note = "${note}" } }\noutput "id" { value = terraform_data.v.output.id }`;
    const made = await applied({ ...CHAIN, "net/main.tf": net("one") });
    made.write({ "net/main.tf": net("two") });
    const saved = await plan(made.options);
    expect(changesOf(saved)).toHaveLength(3);
    for (const root of ["net", "db", "app"]) await apply({ ...made.options, saved, only: [root] });
    expect(made.steps()).toEqual(["net: update terraform_data.v"]);
  });
});

describe("an apply", () => {
  it("begins nowhere once any state has changed", async () => {
    const made = await applied();
    const saved = await plan({ ...made.options, ...MOVED });
    await destroy({ ...made.options, only: ["app"] });
    made.steps();
    await expect(apply({ ...made.options, saved })).rejects.toThrow(/stale.*"app"/s);
    expect(made.steps()).toEqual([]);
  });

  it("refuses one root's plan once a state that it read has changed", async () => {
    const made = await applied();
    const saved = await plan({ ...made.options, only: ["db"] });
    expect(made.warnings().join()).toMatch(/left stale.*: app\./);
    await apply({ ...made.options, ...MOVED, only: ["net"] });
    await expect(apply({ ...made.options, saved })).rejects.toThrow(
      /data\.terraform_remote_state\.net reads has changed/,
    );
  });

  it("takes a part of a plan only after the parts before it", async () => {
    const made = await applied();
    const saved = await plan({ ...made.options, ...MOVED });
    const part = (root) => apply({ ...made.options, saved, only: [root] });
    await expect(part("db")).rejects.toThrow(/changes "net" first/);
    await part("net");
    await expect(part("app")).rejects.toThrow(/changes "db" first/);
    await expect(part("net")).rejects.toThrow(/stale/);
    await part("db");
    await part("app");
    expect(hasChanges(await plan({ ...made.options, ...MOVED }))).toBe(false);
  });

  it("takes no other write to an earlier root's state for its part", async () => {
    const thing = 'variable "v" { default = 1 }\nresource "terraform_data" "a" { triggers_replace = var.v }\n';
    const made = await applied({
      "db/main.tf": thing,
      "app/main.tf": thing,
      "estate.hcl": 'root "app" { after = ["db"] }',
    });
    const saved = await plan({ ...made.options, variables: { v: 2 } });
    made.write({ "db/more.tf": 'resource "terraform_data" "other" {}' });
    await apply({ ...made.options, only: ["db"] });
    await expect(apply({ ...made.options, saved, only: ["app"] })).rejects.toThrow(/changes "db" first/);
  });

  it("notes a saved plan in the state as receipt 1, and keeps the state before it as the backup", async () => {
    const made = await applied();
    const before = made.read("net/terraform.tfstate");
    const saved = await plan({ ...made.options, ...MOVED });
    await apply({ ...made.options, saved });
    expect(made.state("net").terrane_receipt).toEqual({ version: 1, plan: saved.id });
    expect(made.read("net/terraform.tfstate.backup")).toBe(before);
    expect(made.state("solo").terrane_receipt).toBeUndefined();
  });

  it("opens and applies a plan of format 1", async () => {
    const made = estate(CHAIN);
    const saved = await readPlan(join(import.meta.dirname, "fixtures/estate-1.plan"), made.options);
    expect(changesOf(saved)).toHaveLength(4);
    for (const root of ["net", "db", "app"]) await apply({ ...made.options, saved, only: [root] });
    expect(changesOf(await plan(made.options))).toEqual(["solo: create terraform_data.thing"]);
  });

  it("names a root of a saved plan whose directory is gone", async () => {
    const made = await applied();
    await writePlan(await plan(made.options), "saved", made.options);
    rmSync(join(made.directory, "solo"), { recursive: true });
    await expect(readPlan("saved", made.options)).rejects.toThrow('It has the root "solo", whose directory is gone');
  });

  it("stops what depends on a failure, and no more", async () => {
    const failing = 'resource "terraform_data" "bad" {\nprovisioner "local-exec" { command = "exit 1" }\n}';
    const made = estate({
      ...CHAIN,
      "db/bad.tf": failing,
      "side/main.tf": `${reads("net")}resource "terraform_data" "s" {}`,
    });
    expect(outcomesOf(await failureOf(apply(made.options)))).toEqual({
      net: "done",
      solo: "done",
      side: "done",
      db: "failed",
      app: "left",
    });
  });

  it("works on independent roots side by side", async () => {
    const meeting = (own, other) =>
      `resource "terraform_data" "m" {\nprovisioner "local-exec" { command = "touch ../${own}.here; for i in $(seq 600); do [ -e ../${other}.here ] && exit; sleep 0.05; done; exit 1" }\n}`;
    const made = estate({ "a/main.tf": meeting("a", "b"), "b/main.tf": meeting("b", "a") });
    expect((await apply(made.options)).roots).toHaveLength(2);
  });

  it("saves what is done when it is stopped, and says what is left", async () => {
    const made = estate(CHAIN);
    const stop = new AbortController();
    const onEvent = ({ root, event }) =>
      root === "db" && event?.kind === "step-finished" && event.step === "create" && stop.abort();
    const problem = await failureOf(apply({ ...made.options, onEvent, signal: stop.signal }));
    expect(outcomesOf(problem)).toMatchObject({ net: "done", app: "left" });
    expect(changesOf(await plan(made.options))).toEqual(["app: create terraform_data.service"]);
  });

  it("destroys in reverse, also a second time", async () => {
    const made = await applied();
    await destroy(made.options);
    expect(
      made
        .steps()
        .map((line) => line.split(":")[0])
        .filter((root) => root !== "solo"),
    ).toEqual(["app", "db", "net"]);
    expect(hasChanges((await destroy(made.options)).plan)).toBe(false);
  });
});
