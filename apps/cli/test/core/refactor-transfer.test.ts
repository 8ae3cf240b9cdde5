import { mkdirSync, rmdirSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { APPLY, shell } from "./shell.ts";

const STAYS = 'variable "stage" { default = "prod" }\nresource "terraform_data" "stays" {}\n';
const GOES =
  '# The table.\nresource "terraform_data" "goes" {\n  count            = 2\n  triggers_replace = var.stage\n}\n';
const THERE = 'variable "stage" { default = "prod" }\n';
const TRANSFER = "-chdir=a refactor transfer terraform_data.goes ../b";
const MOVED = "terraform_data.goes[0]\nterraform_data.goes[1]\n";

async function roots(more: Record<string, string> = {}, env = {}) {
  const directory = shell({ "a/main.tf": `${STAYS}\n${GOES}`, "b/main.tf": THERE, ...more }, env);
  await directory.ok(`-chdir=a ${APPLY}`);
  return directory;
}

it("takes code and objects over, and only with -write", async () => {
  const { ok, read, has } = await roots();
  expect(await ok(TRANSFER)).toMatch(/will mean what \.\.\/b declares:\n {2}var\.stage \(main\.tf:7/);
  expect([read("b/main.tf"), has("b/terraform.tfstate")]).toEqual([THERE, false]);
  expect(await ok(`${TRANSFER} -write`)).toContain("Transferred 2 objects to ../b.");
  expect([read("a/main.tf"), read("b/main.tf")]).toEqual([STAYS, `${THERE}\n${GOES}`]);
  expect([await ok("-chdir=a state list"), await ok("-chdir=b state list")]).toEqual(["terraform_data.stays\n", MOVED]);
  for (const root of ["a", "b"]) await ok(`-chdir=${root} plan -detailed-exitcode`);
});

const ENCRYPTED = `terraform {
  encryption {
    key_provider "pbkdf2" "k" { passphrase = "a long enough passphrase" }
    method "aes_gcm" "m" { keys = key_provider.pbkdf2.k }
    state { method = method.aes_gcm.m }
  }
}`;

it.each([
  [{ "b/main.tf": THERE.replace("prod", "test") }, "terraform_data.goes[0] would be replaced"],
  [{ "b/more.tf": 'resource "terraform_data" "new" {}' }, "terraform_data.new would be created"],
  [{ "b/main.tf": "" }, "on main.tf line 7"],
  [{ "a/out.tf": 'output "id" { value = terraform_data.goes[0].id }' }, "on out.tf line 1"],
  [{ "b/more.tf": 'resource "terraform_data" "goes" {}' }, "declares that name already"],
  [{ "a/encryption.tf": ENCRYPTED }, "The destination is not encrypted"],
])("refuses a transfer with %j, and changes nothing", async (more, message) => {
  const { refused, read, has } = await roots(more);
  const before = ["a/terraform.tfstate", "a/main.tf", "b/main.tf"].map(read);
  expect(await refused(`${TRANSFER} -write`)).toContain(message);
  expect(["a/terraform.tfstate", "a/main.tf", "b/main.tf"].map(read)).toEqual(before);
  expect(has("b/terraform.tfstate")).toBe(false);
});

it("gives the destination its own variables, and refuses what is no other root", async () => {
  const { ok, refused } = await roots({ "b/main.tf": 'variable "stage" {}' });
  await ok(`${TRANSFER} -destination-var stage=prod`);
  expect(await refused(TRANSFER.replace("../b", "../c"))).toContain("../c holds no configuration");
  expect(await refused(TRANSFER.replace("../b", "../a"))).toContain("this root module itself");
});

it("refuses to take the code from another workspace's objects", async () => {
  const { ok, refused } = await roots();
  for (const line of ["workspace new test", APPLY]) await ok(`-chdir=a ${line}`);
  expect(await refused(`${TRANSFER} -write`)).toContain('The workspace "default" holds objects');
});

it.each(["a", "b"])("is finished by the next command in %s, and no root is planned until then", async (root) => {
  const { ok, refused, read, write, has, cwd } = await roots();
  const obstacle = join(cwd, "a/.main.tf.draft");
  mkdirSync(obstacle);
  expect(await refused(`${TRANSFER} -write`)).toContain("A transfer is unfinished");
  for (const line of ["plan -lock=false", `${APPLY} -target=terraform_data.goes`, "state rm terraform_data.goes"])
    expect(await refused(`-chdir=${root} ${line}`)).toContain("A transfer is unfinished");
  rmdirSync(obstacle);
  // As if the write of the destination's state had been cut off too.
  const whole = read("b/terraform.tfstate");
  write({ "b/.terraform.tfstate.recovery": whole, "b/terraform.tfstate": "{" });
  expect(await ok(`-chdir=${root} plan -detailed-exitcode`)).toContain("An interrupted transfer was finished");
  expect(read("b/terraform.tfstate")).toBe(whole);
  expect([read("a/main.tf"), read("b/main.tf")]).toEqual([STAYS, `${THERE}\n${GOES}`]);
  expect(
    ["a", "b"].flatMap((each) => [`${each}/terrane-transfer.tf`, `${each}/.terrane-transfer.json`]).filter(has),
  ).toEqual([]);
});

it("refuses to take the code from another environment's objects", async () => {
  const environment = (name: string) => `environment "${name}" { backend_config = { path = "${name}.tfstate" } }\n`;
  const { ok, refused } = shell({
    "a/main.tf": `terraform {\nbackend "local" {}\n}\n${STAYS}\n${GOES}`,
    "b/main.tf": THERE,
    "estate.hcl": `root "a" {\n${environment("dev")}${environment("prod")}}`,
  });
  for (const line of ["init", APPLY]) await ok(`estate ${line}`);
  const env = { TF_DATA_DIR: ".terraform/environments/dev" };
  expect(await refused(`${TRANSFER} -write`, { env })).toContain('The environment "prod" holds objects');
});

/** Two roots whose backends a variable each decides, with a transfer that was decided and has written no state. */
async function cutShort() {
  const backend = (root: string) =>
    `variable "${root}" { default = "own" }\nterraform {\nbackend "local" { path = "\${var.${root}}.tfstate" }\n}\n`;
  const directory = shell({ "a/main.tf": `${backend("a")}${STAYS}\n${GOES}`, "b/main.tf": backend("b") + THERE });
  for (const line of ["-chdir=a init", "-chdir=b init", `-chdir=a ${APPLY}`]) await directory.ok(line);
  const obstacle = join(directory.cwd, "b/terrane-transfer.tf");
  mkdirSync(obstacle);
  expect(await directory.refused(`${TRANSFER} -write`)).toContain("A transfer is unfinished");
  rmdirSync(obstacle);
  return directory;
}

it("is not finished by a command that takes no lock", async () => {
  const { refused, has } = await cutShort();
  for (const line of ["-chdir=a drift", "-chdir=b plan -lock=false", "estate drift"])
    expect(await refused(line)).toContain("This command takes no lock");
  expect(has("b/own.tfstate")).toBe(false);
});

it("is not finished into another state than the new one that it was meant for", async () => {
  const { ok, refused, has } = await cutShort();
  const env = { TF_VAR_b: "other" };
  await ok("-chdir=b init -reconfigure", { env });
  expect(await refused("-chdir=a plan", { env })).toContain("The transfer is for another state");
  expect(has("b/other.tfstate")).toBe(false);
});

it("is finished in an estate without one root's variables reaching the other", async () => {
  const { ok, write } = await cutShort();
  write({ "estate.hcl": 'root "a" { env = { TF_VAR_b = "wrong" } }\nroot "b" { env = { TF_VAR_a = "wrong" } }' });
  await ok("estate plan -detailed-exitcode");
  expect(await ok("-chdir=b state list")).toBe(MOVED);
});

it.each([
  ["the source's workspace", ["-chdir=a workspace new prod", `-chdir=a ${APPLY}`, `-chdir=b ${APPLY}`]],
  ["another beside an unused default", [`-chdir=a ${APPLY}`]],
])("does not guess the workspace of a destination that has %s", async (_, lines) => {
  const own = lines.length > 2 ? 'output "o" { value = 1 }\n' : "";
  const { ok, refused } = shell({ "a/main.tf": `${STAYS}\n${GOES}`, "b/main.tf": own + THERE });
  for (const line of ["-chdir=b workspace new prod", "-chdir=b workspace select default", ...lines]) await ok(line);
  expect(await refused(`${TRANSFER} -write`)).toContain("-destination-workspace");
  expect(await refused(`${TRANSFER} -write -destination-workspace=prdo`)).toContain('no workspace "prdo"');
  expect(await ok("-chdir=b workspace list")).not.toContain("prdo");
  await ok(`${TRANSFER} -write -destination-workspace=prod`);
  await ok("-chdir=b workspace select prod");
  expect(await ok("-chdir=b state list")).toBe(MOVED);
});
