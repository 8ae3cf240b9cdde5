import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { scratchDirectory, writeFiles } from "@terrane/presets/testing";
import { describe, expect, it } from "vitest";
import { apply, init, outputs, plan } from "../src/promises.ts";

const MAIN = 'output "where" { value = terraform.workspace }';
const block = (body) => ({ "backend.tf": `terraform {\n backend "local" {\n${body}\n}\n}` });
const yes = async () => true;

function directoryWith(files) {
  const directory = scratchDirectory({ "main.tf": MAIN, ...files });
  return {
    options: { directory, env: {} },
    write: (more) => writeFiles(directory, more),
    read: (name) => readFileSync(join(directory, name), "utf8"),
    has: (name) => existsSync(join(directory, name)),
  };
}

async function applied(files, settings = {}) {
  const place = directoryWith(files);
  await init({ ...place.options, ...settings });
  await apply({ ...place.options, variables: settings.variables });
  return place;
}

describe("the record of the backend", () => {
  it("is needed where there is a backend block", async () => {
    await expect(plan(directoryWith(block("")).options)).rejects.toThrow("not set up yet");
  });

  it("has the hash that OpenTofu gives the block", async () => {
    const { read } = await applied(block('path = "s/x.tfstate"'));
    expect(JSON.parse(read(".terraform/terraform.tfstate")).backend).toEqual({
      type: "local",
      config: { path: "s/x.tfstate" },
      hash: 514347324,
    });
  });

  it("from another program is used, and left as it is", async () => {
    const record = JSON.stringify({
      version: 3,
      backend: { type: "local", config: { path: "theirs", workspace_dir: null, newer: null }, hash: 1 },
    });
    const { has, read } = await applied({ ...block('path = "theirs"'), ".terraform/terraform.tfstate": record });
    expect([has("theirs"), read(".terraform/terraform.tfstate")]).toEqual([true, record]);
  });

  it.each([
    ["holds where it knows other arguments", { newer: null }, "resolves"],
    ["does not hold where it knows the same ones", {}, "rejects"],
  ])("with a hash that differs %s", async (_, more, outcome) => {
    const backend = { type: "local", config: { path: "theirs", workspace_dir: null, ...more }, hash: 1 };
    const { options } = directoryWith({ ...block(""), ".terraform/terraform.tfstate": JSON.stringify({ backend }) });
    await expect(outputs(options))[outcome].toBeDefined();
  });

  it("is named when it is damaged, and -reconfigure replaces it", async () => {
    const { options } = directoryWith({ ...block(""), ".terraform/terraform.tfstate": '{"version": 3, "back' });
    await expect(plan(options)).rejects.toThrow("is damaged");
    await init({ ...options, onBackendChange: "reconfigure" });
    expect((await apply(options)).outputs.where).toBe("default");
  });

  it.each([
    ["an argument changes", block('path = "b"')],
    ["an argument goes", block("")],
    ["the block goes", { "backend.tf": "" }],
  ])("stops every command when %s", async (_, files) => {
    const { options, write } = await applied(block('path = "a"'));
    write(files);
    await expect(plan(options)).rejects.toThrow("Backend initialization required");
    await expect(init(options)).rejects.toThrow("Backend configuration changed");
  });
});

describe("a backend's arguments", () => {
  it("come from -backend-config too, the last winning, and last through a plain init", async () => {
    const backendConfig = ["path=first", "more.hcl"];
    const { options, has } = await applied(
      { ...block('path = "own"'), "more.hcl": 'path = "last"' },
      { backendConfig },
    );
    await init(options);
    expect([has("last"), await outputs(options)]).toEqual([true, { where: "default" }]);
  });

  it("may use variables and locals, which must then stay the same", async () => {
    const files = {
      ...block("path = local.path"),
      "v.tf": 'variable "stage" {}\nlocals { path = "${var.stage}.tfstate" }',
    };
    const { options, has } = await applied(files, { variables: { stage: "dev" } });
    expect(has("dev.tfstate")).toBe(true);
    await expect(plan({ ...options, variables: { stage: "prod" } })).rejects.toThrow("initialization required");
  });

  it.each([
    [block('path = sensitive("a")'), [], "Secret in the backend"],
    [block("path = timestamp()"), [], "Unknown value"],
    [block('pth = "a"'), [], "backend.tf:3"],
    [block(""), ["pth=a"], 'Did you mean "path"?'],
    [block(""), ["absent.hcl"], "Cannot read absent.hcl"],
    [{ "backend.tf": 'terraform {\n backend "consul" {}\n}' }, [], 'needs the argument "path"'],
  ])("are refused in %j with %j", async (files, backendConfig, message) => {
    await expect(init({ ...directoryWith(files).options, backendConfig })).rejects.toThrow(message);
  });
});

describe("a change of backend", () => {
  const elsewhere = block('path = "new"\nworkspace_dir = "spaces"');

  it("takes every workspace along, and empties the first local state into its backup", async () => {
    const { options, write, read } = await applied({});
    await apply({ ...options, workspace: "other" });
    write(elsewhere);
    let asked;
    await init({ ...options, confirmMigration: async (migration) => Boolean((asked = migration)) });
    expect(asked.workspaces).toEqual(["default", "other"].map((name) => ({ name, overwrites: false })));
    expect(await outputs({ ...options, workspace: "other" })).toEqual({ where: "other" });
    const held = ["new", "terraform.tfstate", "terraform.tfstate.backup"].map((name) => read(name).includes('"where"'));
    expect(held).toEqual([true, false, true]);
  });

  it("changes nothing without an answer", async () => {
    const { options, write, has } = await applied({});
    write(elsewhere);
    await expect(init(options)).rejects.toThrow("No answer");
    expect([has("new"), has(".terraform/terraform.tfstate")]).toEqual([false, false]);
  });

  it.each([
    ["is declined", { onBackendChange: "migrate", confirmMigration: async () => false }],
    ["only reconfigures", { onBackendChange: "reconfigure", confirmMigration: yes }],
  ])("that %s leaves the old state where it is", async (_, settings) => {
    const { options, write, read } = await applied(block('path = "old"'));
    write(elsewhere);
    await init({ ...options, ...settings });
    expect([await outputs(options), read("old").includes('"where"')]).toEqual([{}, true]);
  });

  it("says when it would overwrite another state", async () => {
    const { options, write, read } = await applied(block('path = "old"'));
    write({ ...elsewhere, new: read("old").replace('"lineage":"', '"lineage":"other') });
    let asked;
    await init({ ...options, onBackendChange: "migrate", confirmMigration: async (each) => Boolean((asked = each)) });
    expect([asked.workspaces[0].overwrites, read("new")]).toEqual([true, read("old")]);
  });

  it("to the same file keeps the state", async () => {
    const { options, write } = await applied({});
    write(block('path = "./terraform.tfstate"'));
    await init(options);
    expect(await outputs(options)).toEqual({ where: "default" });
  });

  it("back to no block brings the state home", async () => {
    const { options, write } = await applied(elsewhere);
    write({ "backend.tf": "" });
    await init({ ...options, onBackendChange: "migrate", confirmMigration: yes });
    expect(await outputs(options)).toEqual({ where: "default" });
  });
});
