import { scratchDirectory } from "@terrane/presets/testing";
import { describe, expect, it } from "vitest";
import { apply, destroy, memoryBackend, plan } from "../src/promises.ts";
import { notes, refusal } from "./projects.ts";

const REQUIRED = `terraform {
  required_providers {
    notes = { source = "example/notes" }
  }
}
`;

/** One state and one cloud, for configurations that follow one another. */
function project() {
  const made = new Set<string>();
  const base = {
    directory: scratchDirectory(),
    env: {},
    backend: memoryBackend(),
    providers: { "example/notes": notes(made) },
  };
  const of = (text: string, more = {}) => ({ ...base, files: { "main.tf": REQUIRED + text }, ...more });
  return { made, of };
}

const actions = ({ plan: { changes } }) => changes.map(({ action }) => action);
const note = (lifecycle = "", text = "a") =>
  `resource "notes_note" "a" {\n text = "${text}"\n lifecycle {\n ${lifecycle}\n }\n}\n`;

describe("a removed block without lifecycle", () => {
  const REMOVED = "removed { from = notes_note.a }";

  it.each([
    ["tofu", "forget"],
    ["terraform", "delete"],
  ])("under %s is a %s", async (program, action) => {
    const { of } = project();
    await apply(of(note(), { program }));
    expect(actions(await plan(of(REMOVED, { program })))).toEqual([action]);
  });

  it.each([
    ["tofu", 1],
    ["terraform", 0],
  ])("with destroy = false, under %s, is refreshed %i times", async (program, times) => {
    const { of } = project();
    await apply(of(note(), { program }));
    const steps: string[] = [];
    const onEvent = (event) => event.kind === "step-started" && steps.push(event.step);
    const kept = "removed {\n from = notes_note.a\n lifecycle { destroy = false }\n}";
    expect(actions(await plan(of(kept, { program, onEvent })))).toEqual(["forget"]);
    expect(steps.filter((step) => step === "refresh")).toHaveLength(times);
  });

  it("is refused where only the state points to Terraform, until it says what it means", async () => {
    const { of } = project();
    await apply(of(note(), { program: "terraform" }));
    expect((await refusal(plan(of(REMOVED)))).message).toContain("TERRANE_COMPAT");
    const said = await plan(of("removed {\n from = notes_note.a\n lifecycle { destroy = true }\n}"));
    expect(actions(said)).toEqual(["delete"]);
    expect(said.plan.dialect).toEqual({ name: "terraform", inferred: true });
  });
});

it("never lowers the version of a state", async () => {
  const { of } = project();
  const versionAfter = async (program: string, text: string) =>
    (await apply(of(note("", text), { program }))).state.writerVersion;
  expect(await versionAfter("tofu", "a")).toBe("1.11.5");
  expect(await versionAfter("terraform", "b")).toBe("1.15.5");
  expect(await versionAfter("tofu", "c")).toBe("1.15.5");
});

describe("destroy = false", () => {
  const KEPT = note("destroy = false\n prevent_destroy = true");

  it("keeps the old object of a replacement", async () => {
    const { of, made } = project();
    await apply(of(KEPT));
    const replaced = await apply(
      of(note("destroy = false\n prevent_destroy = true", "b"), { replace: ["notes_note.a"] }),
    );
    expect(actions(replaced)).toEqual(["forget-create"]);
    expect([...made]).toEqual(["a", "b"]);
    expect(replaced.state.instances.get("notes_note.a")!.deposed.size).toBe(0);
  });

  it("keeps an object through a destroy", async () => {
    const { of, made } = project();
    await apply(of(KEPT));
    expect((await destroy(of(KEPT))).state.instances.size).toBe(0);
    expect([...made]).toEqual(["a"]);
  });

  it("outlives its block, until a removed block or the block itself lifts it", async () => {
    const { of } = project();
    await apply(of(note()));
    await apply(of(KEPT));
    expect(actions(await plan(of("")))).toEqual(["forget"]);
    expect(actions(await plan(of("removed {\n from = notes_note.a\n lifecycle { destroy = true }\n}")))).toEqual([
      "delete",
    ]);
    await apply(of(note()));
    expect(actions(await plan(of("")))).toEqual(["delete"]);
  });
});

describe("prevent_destroy from a variable", () => {
  const GUARDED = `variable "keep" {}\nlocals { keep = var.keep }\n${note("prevent_destroy = local.keep")}`;

  it.each([{ mode: "destroy" }, { replace: ["notes_note.a"] }])("decides a plan with %j", async (settings) => {
    const { of } = project();
    await apply(of(GUARDED, { variables: { keep: true } }));
    const planned = (keep: unknown) => plan(of(GUARDED, { ...settings, variables: { keep } }));
    expect((await refusal(planned(true))).diagnostics[0].summary).toBe("Instance cannot be destroyed");
    expect((await refusal(planned(null))).diagnostics[0].summary).toBe("Invalid prevent_destroy value");
    expect(actions(await planned(false))[0]).toMatch(/^delete/);
  });
});

describe("a call that gains count", () => {
  const call = (count: string) => `module "m" {\n source = "./m"\n ${count}\n}\n`;

  it.each([
    ["Terraform's dialect is named", { program: "terraform" }, ["delete", "create"]],
    ["it is only inferred", {}, ["no-op"]],
  ])("where %s", async (_, more, expected) => {
    const { of } = project();
    const withCall = (text: string, own) => {
      const options = of(text, own);
      return { ...options, files: { ...options.files, "m/main.tf": REQUIRED + note() } };
    };
    await apply(withCall(call(""), { program: "terraform" }));
    const made = await plan(withCall(call("count = 1"), more));
    expect(made.plan.dialect?.name).toBe("terraform");
    expect(actions(made)).toEqual(expected);
  });
});

describe("a data source that names a whole call with depends_on", () => {
  const text = (input: number) => `
    resource "terraform_data" "a" { input = ${input} }
    module "m" {
      source     = "./m"
      depends_on = [terraform_data.a]
    }
    data "terraform_remote_state" "read" {
      backend  = "local"
      config   = { path = "other.tfstate" }
      defaults = { word = lookup(module.m, "word") }
    }
    resource "notes_note" "a" {
      text = "a"
      lifecycle { replace_triggered_by = [terraform_data.kept] }
    }
    resource "terraform_data" "kept" { triggers_replace = data.terraform_remote_state.read.outputs.word }`;

  it.each([
    ["Terraform's dialect is named", { program: "terraform" }, 2],
    ["it is only inferred", {}, 0],
  ])("where %s", async (_, more, replaced) => {
    const { of } = project();
    const directory = scratchDirectory({ "other.tfstate": '{ "version": 4, "serial": 1, "lineage": "l" }' });
    const withCall = (input: number, own) => {
      const options = of(text(input), { ...own, directory });
      return { ...options, files: { ...options.files, "m/main.tf": 'output "word" { value = "w" }' } };
    };
    await apply(withCall(1, { program: "terraform" }));
    const made = await plan(withCall(2, more));
    expect(made.plan.dialect?.name).toBe("terraform");
    expect(actions(made).filter((action) => action.includes("delete"))).toHaveLength(replaced);
  });
});

describe("a deprecated output", () => {
  const inner = (message: string) =>
    `output "old" {\n value = 1\n deprecated = "${message}"\n}\noutput "new" { value = 2 }`;
  const warningsOf = async (use: string, message = "Gone.", program = "tofu") => {
    const found: string[] = [];
    const onEvent = (event) => event.kind === "warning" && found.push(event.diagnostic.summary);
    const options = project().of(`module "m" {\n source = "./m"\n count = 1\n}\n${use}`, { onEvent, program });
    await plan({ ...options, files: { ...options.files, "m/main.tf": inner(message) } });
    return found;
  };

  it.each([
    ['output "o" { value = module.m[*].old }', 1],
    ['output "o" { value = [for each in module.m : each.old] }', 1],
    ['output "o" { value = module.m[0 + 0].old }', 1],
    ['output "o" { value = module.m }', 1],
    ['resource "terraform_data" "a" { input = module.m[0] }', 1],
    ['output "o" { value = [module.m[0 + 0].new, module.m[0 + 0].old] }', 1],
    ['output "o" { value = one([for each in module.m : each]).old }', 1],
    ['output "o" { value = [length(module.m), [for each in [{ old = 1 }] : each.old]] }', 0],
    ['output "o" { value = [for each in module.m : { old = each.new }][0].old }', 0],
    ['output "o" { value = module.m[*].new }', 0],
    ['output "o" { value = [for each in module.m : each.new] }', 0],
    ['resource "terraform_data" "a" { depends_on = [module.m] }', 0],
  ])("in %s gives %i warnings", async (use, count) => {
    expect(await warningsOf(use)).toEqual(Array(count).fill('The output "old" of module.m is deprecated'));
  });

  it("may have a blank message only for Terraform", async () => {
    expect(await warningsOf("", "", "terraform")).toEqual([]);
    await expect(warningsOf("", "", "tofu")).rejects.toThrow("Invalid deprecated argument");
  });
});
