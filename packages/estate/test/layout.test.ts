import { execFileSync } from "node:child_process";
import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describeWith, runExample } from "@terrane/presets/testing";
import { describe, expect, it } from "vitest";
import { apply, init, list, plan } from "../src/promises.ts";
import { CHAIN, estate, reads } from "./estates.ts";

const THING = 'resource "terraform_data" "a" {}\n';
const s3 = (rest) => `bucket = "states"\nregion = "us-east-1"\n${rest}`;
const backend = (rest) => `terraform {\nbackend "s3" {\n${s3(rest)}\n}\n}\n`;
const reader = (rest, outer = "") =>
  `data "terraform_remote_state" "r" {\nbackend = "s3"\n${outer}\nconfig = {\n${s3(rest)}\n}\n}\n`;
const afterOf = ({ roots }, name) => roots.find((root) => root.name === name).after;

it("runs the example in the README", async () => {
  expect(await runExample()).toEqual(["network, then app"]);
});

describe("finding roots", () => {
  it("orders them in waves", async () => {
    expect((await list(estate(CHAIN).options)).waves).toEqual([["net", "solo"], ["db"], ["app"]]);
  });

  it("takes no module for a root", async () => {
    const { roots, passedOver } = await list(
      estate({
        "live/main.tf": 'module "a" { source = "../lib/a" }',
        "lib/a/main.tf": THING,
        "lib/a/demo/main.tf": 'module "a" { source = "../" }',
        "modules/unused/main.tf": THING,
        "modules/deployed/main.tf": backend('key = "deployed"'),
        "examples/one/main.tf": 'module "live" { source = "../../live" }',
        "old/main.tf": THING,
        "live/.terraform/modules/x/main.tf": THING,
        "estate.hcl": 'exclude = ["./old/"]',
      }).options,
    );
    expect(roots.map(({ name }) => name).sort()).toEqual(["live", "modules/deployed"]);
    expect(passedOver.map(({ path }) => path)).toEqual([
      "examples/one",
      "lib/a",
      "lib/a/demo",
      "modules/unused",
      "old",
    ]);
  });

  it("takes none for a root because its caller is excluded, or has stopped calling it", async () => {
    const made = estate({
      "app/main.tf": backend('key = "app"'),
      "app/database/main.tf": THING,
      "sandbox/main.tf": 'module "a" { source = "../shared" }\nmodule "b" { source = "../app" }',
      "shared/main.tf": THING,
      "estate.hcl": 'exclude = ["sandbox"]',
    });
    expect((await list(made.options)).waves).toEqual([["app"]]);
    expect(made.warnings().map((text) => text.split(":")[0])).toEqual([
      "app/database is not taken for a root",
      "shared is not taken for a root",
    ]);
  });

  it("refuses to pass over an estate file above or below", async () => {
    const { directory, options, write } = estate({
      "infra/app/main.tf": THING,
      "infra/plain/main.tf": THING,
      "infra/toys/sandbox/main.tf": THING,
      "infra/estate.hcl": 'exclude = ["toys/sandbox"]\nroot "app" { workspace = "prod" }',
    });
    const from = (path) => list({ ...options, directory: join(directory, path) });
    for (const path of [".", "infra/app", "infra/toys"]) await expect(from(path)).rejects.toThrow(/another estate/);
    for (const path of ["infra/plain", "infra/toys/sandbox"]) expect((await from(path)).waves).toEqual([["."]]);
    write({ "examples/estate.hcl": "", "examples/a/main.tf": THING });
    write({ "own/main.tf": THING, "estate.hcl": 'exclude = ["infra"]' });
    expect((await from(".")).waves).toEqual([["own"]]);
  });
});

describe("links", () => {
  const NET = { "net/main.tf": backend('key = "net"') };
  it.each([
    ["a bucket and key", reader('key = "net"'), ["net"]],
    ["other credentials", reader('key = "net"\naccess_key = terraform_data.a.id') + THING, ["net"]],
    [
      "variables and locals",
      `${reader("key = local.key")}variable "k" { default = "NET" }\nlocals { key = lower(var.k) }`,
      ["net"],
    ],
    ["each", reader("key = each.key", 'for_each = toset(["net"])'), ["net"]],
    [
      "a module's argument",
      'module "m" {\nsource = "../modules/m"\nfor_each = { a = "net" }\nkey = each.value\n}',
      ["net"],
    ],
    ["no instance", reader('key = "net"', "count = 0"), []],
    ["another workspace", reader('key = "net"', 'workspace = "prod"'), []],
    ["another server", reader('key = "net"\nendpoints = { s3 = "http://127.0.0.1:1" }'), []],
    ["a key that only a plan tells", reader("key = terraform_data.a.id") + THING, []],
  ])("follows %s", async (_, text, expected) => {
    const made = estate({
      ...NET,
      "app/main.tf": text,
      "modules/m/main.tf": `variable "key" {}\n${reader("key = var.key")}`,
    });
    const layout = await list(made.options);
    expect(afterOf(layout, "app")).toEqual(expected);
    const unresolved = layout.roots.flatMap(({ links }) => links).filter(({ root }) => root === undefined);
    expect(made.warnings()).toHaveLength(unresolved.length);
  });

  it("gives each environment its own state, variables and order", async () => {
    const made = estate({
      "net/main.tf": 'variable "size" {}\noutput "size" { value = var.size }',
      "net/prod.tfvars": 'size = "large"',
      "app/main.tf": `terraform {\nbackend "local" {}\n}\nvariable "stage" {}
data "terraform_remote_state" "net" {
  backend   = "local"
  workspace = var.stage
  config    = { workspace_dir = "../net/terraform.tfstate.d" }
}
output "size" { value = data.terraform_remote_state.net.outputs.size }`,
      "last/main.tf": THING,
      "estate.hcl": `
root "net" {
  env = { TF_VAR_size = "small" }
  environment "dev" { workspace = "dev" }
  environment "prod" {
    workspace = "prod"
    var_files = ["prod.tfvars"]
  }
}
root "app" {
  environment "dev" {
    backend_config = { path = "dev.tfstate" }
    env            = { TF_VAR_stage = "dev" }
  }
  environment "prod" {
    backend_config = ["path=prod.tfstate"]
    env            = { TF_VAR_stage = "prod" }
  }
}
root "last" { after = ["app"] }`,
    });
    const layout = await list(made.options);
    expect(layout.waves).toEqual([["net:dev", "net:prod"], ["app:dev", "app:prod"], ["last"]]);
    expect(afterOf(layout, "app:prod")).toEqual(["net:prod"]);
    await init(made.options);
    await apply(made.options);
    expect(["dev", "prod"].map((stage) => JSON.parse(made.read(`app/${stage}.tfstate`)).outputs.size.value)).toEqual([
      "small",
      "large",
    ]);

    made.write({ "estate.hcl": made.read("estate.hcl").replace("dev.tfstate", "other.tfstate") });
    await expect(apply(made.options)).rejects.toThrow(/other settings.*terrane estate init/s);
  });

  it("gives an environment no workspace that somebody has selected", async () => {
    const made = estate({
      "app/main.tf": THING,
      "app/.terraform/environment": "trial",
      "estate.hcl": 'root "app" {\nenvironment "prod" {}\nenvironment "dev" { workspace = "dev" }\n}',
    });
    expect((await list(made.options)).roots.map(({ workspace }) => workspace).sort()).toEqual(["default", "dev"]);
  });

  it("keeps environments apart whose backends differ by a variable", async () => {
    const environment = (name) => `environment "${name}" { env = { TF_VAR_stage = "${name}" } }\n`;
    const made = estate({
      "app/main.tf": `variable "stage" {}\nterraform {\nbackend "local" { path = "\${var.stage}.tfstate" }\n}\n${THING}`,
      "estate.hcl": `root "app" {\n${environment("dev")}${environment("prod")}}`,
    });
    await init(made.options);
    await apply(made.options);
    expect(made.read("app/dev.tfstate")).not.toBe(made.read("app/prod.tfstate"));
  });
});

describe("refusals", () => {
  it.each([
    [
      { "a/main.tf": reads("b"), "b/main.tf": reads("a") },
      {},
      /main\.tf:2.*Cycle among root modules.*a reads b.*b reads a/s,
    ],
    [{ "a/main.tf": backend('key = "k"'), "b/main.tf": backend('key = "k"') }, {}, /Two roots have one state/],
    [{ "modules/a/main.tf": THING }, {}, /No root modules.*"modules\/a" is none/],
    [{ "a/main.tf": "resource {" }, {}, /^a\/main\.tf:1/],
    [{ ...CHAIN, "estate.hcl": 'root "ap" {}' }, {}, /estate\.hcl:1.*no configuration in "ap"/],
    [{ ...CHAIN, "estate.hcl": 'exclude = ["sol"]' }, {}, /no configuration in "sol"/],
    [{ ...CHAIN, "estate.hcl": 'exclude = ["/solo"]' }, {}, /no configuration in "\/solo"/],
    [{ ...CHAIN, "estate.hcl": 'root "app" { after = "net" }' }, {}, /"after" must be a list of strings/],
    [{ ...CHAIN, "estate.hcl": 'root "app" { after = ["nett"] }' }, {}, /no root "nett".*"net"/],
    [{ ...CHAIN, "estate.hcl": 'root "net" { after = ["app"] }' }, {}, /net comes after app, in estate\.hcl/],
    [CHAIN, { only: ["dd"] }, /"dd" is not among the roots/],
    [CHAIN, { only: [] }, /at least one root/],
    [CHAIN, { onyl: ["db"] }, /takes "onyl"/],
    [CHAIN, { variableArguments: [{ kind: "var", text: "cdir=x" }] }, /No root declares.*"cdir"/],
    [CHAIN, { env: { TF_DATA_DIR: "/data" } }, /TF_DATA_DIR is an absolute path/],
  ])("%#", async (files, options, message) => {
    await expect(list({ ...estate(files).options, ...options })).rejects.toThrow(message);
  });
});

describeWith(["git"], "changed roots", () => {
  const FILES = {
    ...CHAIN,
    "solo/main.tf":
      'module "m" { source = "../modules/m" }\noutput "t" { value = file("${path.module}/../texts/t.txt") }',
    "solo/inner/main.tf": THING,
    "modules/m/main.tf": THING,
    "modules/m/templates/a.tftpl": "a",
    "texts/t.txt": "t",
    "staged/main.tf": THING,
    "staged/a.tfvars": "",
    "staged/b.tfvars": "",
    "net/terraform.tfstate": "",
    "estate.hcl": `root "staged" {\n${["a", "b"].map((name) => `environment "${name}" {\nworkspace = "${name}"\nvar_files = ["${name}.tfvars"]\n}\n`).join("")}}`,
  };
  const committed = (made = estate(FILES)) => {
    const git = (...args) =>
      execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...args], {
        cwd: made.directory,
        stdio: "ignore",
      });
    git("init");
    git("add", "-f", ".");
    git("commit", "-m", "first");
    return made;
  };

  it.each([
    ["db/main.tf", ["app", "db"]],
    ["app/new.tf", ["app"]],
    ["db/terraform.tfvars", ["app", "db"]],
    ["modules/m/templates/a.tftpl", ["solo"]],
    ["texts/t.txt", ["solo"]],
    ["solo/inner/main.tf", ["solo/inner"]],
    ["staged/b.tfvars", ["staged:b"]],
    ["net/terraform.tfstate", []],
    ["net/next.plan", []],
  ])("takes for %s: %j", async (path, expected) => {
    const made = committed();
    made.write({ [path]: `${FILES[path] ?? ""}\n` });
    expect((await list({ ...made.options, changed: "HEAD" })).waves.flat().sort()).toEqual(expected);
  });

  const changed = async ({ options }) => (await list({ ...options, changed: "HEAD" })).waves.flat().sort();

  it.each([
    ["broken", (made) => made.write({ "modules/m/main.tf": "resource {" })],
    ["deleted", (made) => rmSync(join(made.directory, "modules/m"), { recursive: true })],
  ])("takes the caller of a module that is %s", async (_, spoil) => {
    const made = committed();
    spoil(made);
    expect(await changed(made)).toEqual(["solo"]);
  });

  it("takes a file of configuration that is named like a state", async () => {
    const made = committed();
    made.write({ "solo/remote.tfstate.tf": "" });
    expect(await changed(made)).toEqual(["solo"]);
  });

  it("takes the caller of a module in a submodule that has moved on", async () => {
    const made = estate(FILES);
    committed({ directory: join(made.directory, "modules") });
    committed(made);
    made.write({ "modules/m/more.tf": "" });
    committed({ directory: join(made.directory, "modules") });
    expect(await changed(made)).toEqual(["solo"]);
  });

  it("follows a link to a module from which a file is deleted", async () => {
    const made = estate({ ...FILES, "modules/m/more.tf": "", "db/m.tf": 'module "m" { source = "./linked" }' });
    symlinkSync("../modules/m", join(made.directory, "db/linked"), "dir");
    committed(made);
    rmSync(join(made.directory, "modules/m/more.tf"));
    expect(await changed(made)).toEqual(["app", "db", "solo"]);
  });

  it("installs the modules that may hold a link, and so finds what is downstream", async () => {
    const library = committed(estate({ "main.tf": reads("net") }));
    const call = `module "m" { source = "git::file://${library.directory}" }`;
    const made = committed(estate({ "net/main.tf": THING, "app/main.tf": call }));
    made.write({ "net/more.tf": "" });
    const options = { ...made.options, changed: "HEAD" };
    await plan(options);
    expect(made.warnings().join()).toMatch(/Not every module of app/);
    await init(options);
    expect(await changed(made)).toEqual(["app", "net"]);
  });

  it("refuses a commit that does not exist", async () => {
    await expect(list({ ...committed().options, changed: "nowhere" })).rejects.toThrow(/Cannot tell what has changed/);
  });
});
