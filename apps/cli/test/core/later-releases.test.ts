import { statSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describeWith } from "@terrane/presets/testing";
import { describe, expect, it } from "vitest";
import { APPLY, PAIR, shell } from "./shell.ts";

const TERRAFORM = { TERRANE_COMPAT: "terraform" };
const messages = (text: string) =>
  text
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
const types = (text: string) => messages(text).map(({ type }) => type);

const NESTED = {
  "main.tf": 'module "app" {\n source = "./app"\n for_each = toset(["a", "b"])\n name = each.key\n}',
  "app/main.tf": `
variable "name" {}
locals { host = "\${var.name}.example" }
resource "terraform_data" "site" { input = local.host }
module "leaf" { source = "./leaf" }`,
  "app/leaf/main.tf": "",
};

describe("the language", () => {
  it("imports in each instance of a called module, once", async () => {
    const sh = shell({ ...NESTED, "app/import.tf": 'import {\n to = terraform_data.site\n id = "id-${var.name}"\n}' });
    await sh.ok("init");
    expect(await sh.ok('plan -target=module.app["a"]')).toContain("Plan: 1 to import");
    expect(await sh.ok(APPLY)).toContain("2 imported");
    expect(await sh.ok('state show module.app["b"].terraform_data.site')).toContain('"id-b"');
    expect(await sh.ok("plan")).toContain("No changes");
    sh.write({ "app/import.tf": 'import {\n to = terraform_data.other\n id = "x"\n}' });
    expect(await sh.refused("plan")).toContain('does not declare module.app["a"].terraform_data.other');
  });

  it("converts a typed output, and refuses one that does not fit", async () => {
    const output = (value) => ({ "main.tf": `output "o" {\n type = set(string)\n value = ${value}\n}` });
    const sh = shell(output("[2, 1, 2]"));
    await sh.ok(APPLY);
    expect(await sh.ok("output -json o")).toBe('["1","2"]\n');
    sh.write(output("{}"));
    expect(await sh.refused("plan")).toContain("main.tf line 3");
  });

  it.each([
    ["convert({ a = 1 }, object({ a = string, b = optional(bool, true) }))", '{"a":"1","b":true}'],
    ['contains(["a", null], null)', "true"],
    ["{ a = sensitive(1) } == null", "false"],
    ['yamldecode("a: &a {x: 1}\\nb: &b {x: 2, z: 3}\\nc: {<<: [*a, *b]}").c', '{"x":1,"z":3}'],
    ["assumenotnull(terraform_data.a.id) != null", "true"],
    ['startswith(assumestringprefix(terraform_data.a.id, "arn:x"), "arn")', "true"],
    ['length(assumelistlength(split(",", terraform_data.a.id), 2, 2))', "2"],
    ['assumeequal(terraform_data.a.id, "x")', '"x"'],
  ])("a plan knows that %s is %s", async (expression, value) => {
    const sh = shell({ "main.tf": `resource "terraform_data" "a" {}\noutput "o" { value = ${expression} }` });
    await sh.ok("plan -out=p");
    expect(JSON.stringify(JSON.parse(await sh.ok("show -json p")).output_changes.o.after)).toBe(value);
  });

  it("fails the apply in which an assumption proves wrong", async () => {
    const text = 'resource "terraform_data" "a" {}\noutput "o" { value = assumeequal(terraform_data.a.id, "x") }';
    expect(await shell({ "main.tf": text }).refused(APPLY)).toContain("differs from the value that is assumed");
  });

  it.each([
    ['language {\n compatible_with { opentofu = ">= 1.13" }\n}', undefined],
    ['language {\n compatible_with { opentofu = ">= 1.14" }\n}', "OpenTofu up to 1.13"],
    ["language { experiments = [x] }", "OpenTofu's experiments"],
    ['component "a" {}', "Terraform Stacks"],
    ['resource_policy "a" "b" {}', "Terraform's policies"],
    ['terraform {\n state_store "a" {}\n}', "Terraform's experiment"],
  ])("%j is refused with: %s", async (text, words) => {
    const sh = shell({ "main.tf": text });
    expect(await (words ? sh.refused("validate") : sh.ok("validate"))).toContain(words ?? "Success");
  });

  it.each(["timestamp()", "terraform_data.a.id"])("a const variable refuses %s", async (value) => {
    const sh = shell({
      "main.tf": `resource "terraform_data" "a" {}\nmodule "m" {\n source = "./m"\n v = ${value}\n}`,
      "m/main.tf": 'variable "v" { const = true }',
    });
    expect(await sh.refused("init")).toContain(`reads ${value.replace("()", "")}, which is not constant`);
  });

  it("takes a provider's source from a variable", async () => {
    const sh = shell({
      "main.tf": `
variable "from" { const = true }
terraform {
  required_providers {
    cloud = { source = "\${var.from}/cloud" }
  }
}`,
    });
    expect(await sh.ok("providers -var=from=acme")).toContain("acme/cloud");
  });

  it("keeps in a store the value of the version that was applied", async () => {
    const sh = shell({
      "main.tf": `
variable "key" { ephemeral = true }
variable "n" { default = 1 }
resource "terraform_data" "a" {
  store {
    input   = var.key
    version = var.n
  }
}
output "o" { value = terraform_data.a.store.output }`,
    });
    const kept = async (flags) => (await sh.ok(`${APPLY} ${flags}`), sh.ok("output -raw o"));
    expect([await kept("-var=key=a"), await kept("-var=key=b"), await kept("-var=key=c -var=n=2")]).toEqual([
      "a",
      "a",
      "c",
    ]);
  });

  it("hides a secret that a store has copied", async () => {
    const store = (word) => ({
      "main.tf": `resource "terraform_data" "a" {\n store { input = sensitive(join("", ["hunter", "${word}"])) }\n}`,
    });
    const sh = shell(store(2));
    await sh.ok(APPLY);
    sh.write(store(3));
    for (const line of ["show", "plan", "plan -destroy"])
      expect(await sh.ok(line)).toMatch(/ output += \(sensitive value\)/);
  });

  it("replaces nothing for another compressor's base64gzip, but does for another text", async () => {
    const server = (data) => ({ "main.tf": `resource "terraform_data" "a" { triggers_replace = ${data} }` });
    const sh = shell(server(`"${gzipSync("boot", { level: 0 }).toString("base64")}"`));
    await sh.ok(APPLY);
    sh.write(server('base64gzip("boot")'));
    expect(await sh.ok("plan")).toContain("No changes");
    sh.write(server('base64gzip("reboot")'));
    expect(await sh.ok("plan")).toContain("must be replaced");
  });

  it.each([
    ["terraform_data.host[0]", {}, "1 to destroy"],
    ["terraform_data.host[0].id", {}, "1 to destroy"],
    ["terraform_data.host", {}, "0 to destroy"],
    ["terraform_data.host[0]", TERRAFORM, "0 to destroy"],
  ])("a lost instance under replace_triggered_by = [%s] and %j gives %s", async (entry, env, count) => {
    const text = `resource "terraform_data" "host" { count = 1 }
resource "terraform_data" "setup" {
  lifecycle { replace_triggered_by = [${entry}] }
}`;
    const sh = shell({ "main.tf": text }, env);
    await sh.ok(APPLY);
    await sh.ok("state rm terraform_data.host");
    expect(await sh.ok("plan")).toContain(count);
  });
});

it.each([
  ["tofu", "so it must be replaced"],
  ["terraform", "so must be replaced"],
])("a plan for %s has its words for a tainted object", async (name, words) => {
  const sh = shell(PAIR, { TERRANE_COMPAT: name });
  await sh.ok(APPLY);
  await sh.ok("taint terraform_data.disk");
  expect(await sh.ok("plan")).toContain(`terraform_data.disk is tainted, ${words}`);
});

it.each([
  ["tofu", false],
  ["terraform", true],
])("a plan for %s shows an input that is an empty string: %s", async (name, counted) => {
  const sh = shell({ "main.tf": 'resource "terraform_data" "a" { input = "" }' }, { TERRANE_COMPAT: name });
  expect((await sh.ok("plan")).includes('+ input  = ""')).toBe(counted);
});

describe("-json-into", () => {
  it("gives people their text and the file its stream, errors included", async () => {
    const sh = shell(PAIR);
    expect(await sh.ok("apply -json-into=log", { stdin: "yes\n" })).toContain("Apply complete!");
    expect(new Set(types(sh.read("log")))).toEqual(
      new Set(["version", "planned_change", "change_summary", "outputs", "apply_start", "apply_complete"]),
    );
    expect(sh.read("log")).not.toContain("hunter2");
    expect(await sh.refused("plan -json-into=log -var=nobody=1")).toContain("nobody");
    expect(types(sh.read("log"))).toEqual(["version", "diagnostic"]);
  });

  it.each(["output -json-into", "plan -out", "test -junit-xml"])("%s overwrites no state", async (line) => {
    const sh = shell(PAIR);
    await sh.ok(APPLY);
    const state = sh.read("terraform.tfstate");
    expect(await sh.refused(`${line}=terraform.tfstate`)).toContain("It holds a state");
    expect(sh.read("terraform.tfstate")).toBe(state);
  });

  it.each(["output", "validate", "show", "modules", "workspace list", "state show FLAG terraform_data.disk"])(
    "writes what -json prints for %s",
    async (command) => {
      const sh = shell(PAIR);
      const line = (flag) => (command.includes("FLAG") ? command.replace("FLAG", flag) : `${command} ${flag}`);
      await sh.ok(APPLY);
      expect(await sh.ok(line("-json-into=out"))).toBe(await sh.ok(line("")));
      expect(sh.read("out")).toBe(await sh.ok(line("-json")));
      expect(statSync(join(sh.cwd, "out")).mode & 0o077).toBe(0);
    },
  );

  it("has each failure of a test once", async () => {
    const suite = 'run "r" {\n assert {\n condition = var.size == ""\n error_message = "No."\n }\n}';
    const sh = shell({ ...PAIR, "a.tftest.hcl": suite });
    expect(await sh.refused("test -json-into=log")).toContain("No.");
    expect(types(sh.read("log")).filter((type) => type === "diagnostic")).toHaveLength(1);
  });

  it("has the lines of other commands as log messages", async () => {
    const sh = shell(PAIR);
    await sh.ok(APPLY);
    expect(await sh.ok("state list -json-into=log")).toBe("terraform_data.disk\nterraform_data.server\n");
    const logged = (text) => messages(text).flatMap((each) => (each.type === "log" ? each["@message"] : []));
    expect(logged(sh.read("log"))).toEqual(["terraform_data.disk", "terraform_data.server"]);
    expect(logged(await sh.ok("taint -json terraform_data.disk"))).toEqual([expect.stringContaining("tainted")]);
  });

  it("refuses, before anything is done, a file that cannot be written, and -json beside it", async () => {
    const sh = shell(PAIR);
    expect(await sh.refused(`${APPLY} -json-into=missing/log`)).toContain("Cannot write missing/log");
    expect(await sh.refused(`${APPLY} -json -json-into=log`)).toContain("do not go together");
    expect(sh.has("terraform.tfstate")).toBe(false);
  });
});

describe("commands", () => {
  it("state show and workspace list give one document, with any error in it", async () => {
    const sh = shell(PAIR);
    await sh.ok(APPLY);
    const { resources } = JSON.parse(await sh.ok("show -json")).values.root_module;
    expect(JSON.parse(await sh.ok("state show -json terraform_data.server"))).toEqual({
      format_version: "1.0",
      resource: resources[1],
      diagnostics: [],
    });
    const { code, stdout } = await sh.attempt("state show -json terraform_data.none");
    expect([code, JSON.parse(stdout).diagnostics[0].summary]).toEqual([1, "No instance found"]);
    await sh.ok("workspace new dev");
    expect(JSON.parse(await sh.ok("workspace list -json")).workspaces).toEqual([
      { name: "default", is_current: false },
      { name: "dev", is_current: true },
    ]);
  });

  it("console evaluates in a module's instance, and against a plan", async () => {
    const sh = shell(NESTED);
    await sh.ok("init");
    const scope = 'console -scope=module.app["b"]';
    expect(await sh.ok(scope, { stdin: "local.host\nterraform_data.site.input" })).toBe(
      '"b.example"\n(known after apply)\n',
    );
    expect(await sh.ok(`${scope} -plan`, { stdin: "terraform_data.site.input" })).toBe('"b.example"\n');
    expect(await sh.refused("console -scope=module.app")).toContain("does not declare module.app");
  });

  it("modules, show -config and show -module describe the tree", async () => {
    const sh = shell(NESTED);
    expect(JSON.parse(await sh.ok("show -json -module=app")).root_module).toEqual({
      resources: [
        {
          address: "terraform_data.site",
          mode: "managed",
          type: "terraform_data",
          name: "site",
          provider_config_key: "terraform",
        },
      ],
      module_calls: { leaf: { source: "./leaf" } },
      variables: { name: { required: true } },
    });
    await sh.ok("init");
    expect(await sh.ok("modules")).toContain('.\n└── "app"[./app]\n    └── "leaf"[./leaf]\n');
    await sh.ok("plan -out=p");
    expect(JSON.parse(await sh.ok("show -json -config"))).toEqual(
      JSON.parse(await sh.ok("show -json p")).configuration,
    );
    expect(await sh.refused("show -config")).toContain("Add -json");
  });

  it("graph draws a Mermaid flowchart", async () => {
    const picture = await shell(PAIR).ok("graph -format=mermaid");
    const id = (label) => new RegExp(`(\\w+)\\["${label}"\\]`).exec(picture)![1];
    expect(picture).toMatch(/^flowchart RL\n/);
    expect(picture).toContain(`${id("terraform_data.server")} --> ${id("terraform_data.disk")}\n`);
    expect(picture).toContain('{"provider[#34;terraform.io/builtin/terraform#34;]"}');
  });

  it("version -json gives the version of the dialect that the lock file tells", async () => {
    const sh = shell({
      ".terraform.lock.hcl": 'provider "registry.terraform.io/hashicorp/null" { version = "3.3.0" }',
    });
    expect(JSON.parse(await sh.ok("version -json")).terraform_version).toBe("1.15.5");
  });

  it.each([
    ["stacks plan", "Terraform Stacks"],
    ["test cleanup", "Terraform's experiment"],
    ["test -cloud-run=x", "HCP Terraform"],
    ["query -policies=x", "Terraform's policies"],
  ])("%s is refused by name", async (line, words) => {
    expect(await shell(PAIR).refused(line)).toContain(words);
  });
});

describe("Terraform's test language", () => {
  const SUITE = `
test { parallel = true }
variable "size" { default = "large" }
run "first" { state_key = "one" }
run "other_state" {
  state_key = "two"
  assert {
    condition     = output.disk != run.first.disk && output.size == "large"
    error_message = "The states are not apart."
  }
}
run "mocked_early" {
  command = plan
  override_resource {
    target          = terraform_data.disk
    override_during = plan
    values          = { id = upper("x") }
  }
  assert {
    condition     = output.disk == "not <X>"
    error_message = "It is <\${output.disk}>."
  }
}`;

  const holds = (condition) => `assert {\n condition = ${condition}\n error_message = "No."\n}\n`;

  it("takes a module's source for the key of its state", async () => {
    const module = 'resource "terraform_data" "a" {}\noutput "id" { value = terraform_data.a.id }';
    const sh = shell({
      "main.tf": module,
      "s/main.tf": module,
      "a.tftest.hcl": `
        run "a" {\n module { source = "./s/" }\n}
        run "b" {\n state_key = "./s"\n ${holds("output.id == run.a.id")}}
        run "c" {\n state_key = "s"\n ${holds("output.id != run.a.id")}}`,
    });
    await sh.ok("init");
    expect(await sh.ok("test", { env: TERRAFORM })).toContain("3 passed");
  });

  it("takes an override as it is written, whatever the output's type", async () => {
    const sh = shell({
      "main.tf": 'module "m" { source = "./m" }',
      "m/main.tf": 'output "l" {\n type = list(string)\n value = []\n}',
      "a.tftest.hcl": `override_module {\n target = module.m\n outputs = { l = ["a"] }\n}\nrun "a" {\n${holds('module.m.l == ["a"]')}}`,
    });
    await sh.ok("init");
    expect(await sh.ok("test", { env: TERRAFORM })).toContain("1 passed");
  });

  it("gives an ephemeral output to assertions and later runs, which OpenTofu refuses", async () => {
    const sh = shell({
      "main.tf":
        'variable "v" {\n ephemeral = true\n default = "a"\n}\noutput "o" {\n ephemeral = true\n value = "${var.v}b"\n}',
      "a.tftest.hcl": `
        run "a" {\n command = plan\n ${holds('output.o == "ab"')}}
        run "b" {\n variables { v = run.a.o }\n ${holds('output.o == "abb"')}}`,
    });
    expect(await sh.ok("test", { env: TERRAFORM })).toContain("2 passed");
    expect(await sh.refused("test")).toContain("Ephemeral output in the root module");
    expect(await sh.refused("plan", { env: TERRAFORM })).toContain("Ephemeral output in the root module");
  });

  describeWith(["provider:random"], "an assertion", () => {
    it("reads what came from an ephemeral resource", async () => {
      const condition = holds("local.sizes == [5, 6] && length(ephemeral.random_password.one.result) == 4");
      const sh = shell({
        "main.tf": `
          ephemeral "random_password" "one" { length = 4 }
          ephemeral "random_password" "each" {\n count = 2\n length = 5 + count.index\n}
          locals { sizes = [for each in ephemeral.random_password.each : length(each.result)] }`,
        "a.tftest.hcl": `run "a" {\n command = plan\n ${condition}}\nrun "b" {\n${condition}}`,
      });
      await sh.ok("init");
      expect(await sh.ok("test")).toContain("2 passed");
    });
  });

  it.each([
    ["sensitive", "terraform_data.a.input is (sensitive value)"],
    ["ephemeral", "An ephemeral value cannot go here"],
  ])("keeps a test's %s variable from people", async (kind, expected) => {
    const sh = shell({
      "main.tf": 'variable "v" {}\nresource "terraform_data" "a" { input = var.v }\noutput "o" { value = var.v }',
      "a.tftest.hcl": `variable "s" { ${kind} = true }\nrun "a" {\n variables { v = var.s }\n ${holds('terraform_data.a.input == ""')}}`,
    });
    const { stdout, stderr } = await sh.attempt("test -var s=hunter2", { env: TERRAFORM });
    expect(stdout + stderr).toContain(expected);
    expect(stdout + stderr).not.toContain("hunter2");
  });

  it("hides in a failed assertion just what came from a secret", async () => {
    const sh = shell({
      "main.tf": `
        variable "v" {}
        resource "terraform_data" "a" { input = split(":", var.v)[1] }
        resource "terraform_data" "b" { input = "test-db" }
        output "o" { value = terraform_data.a.output }`,
      "a.tftest.hcl": `variable "s" { sensitive = true }\nrun "a" {\n variables { v = var.s }\n ${holds("terraform_data.a.output == terraform_data.b.input && output.o != 1")}}`,
    });
    const { stdout, stderr } = await sh.attempt("test -var s=test:hunter2", { env: TERRAFORM });
    expect(stdout + stderr).toContain('terraform_data.b.input is "test-db"');
    expect(stdout + stderr).not.toContain("hunter2");
  });

  it("refuses two runs with one name, which OpenTofu accepts", async () => {
    const sh = shell({ ...PAIR, "a.tftest.hcl": 'run "a" {}\nrun "a" {}' });
    expect(await sh.refused("test", { env: TERRAFORM })).toContain("a.tftest.hcl line 2");
    expect(await sh.ok("test")).toContain("2 passed");
  });

  it("runs, reads only the files of -filter, and writes a JUnit report", async () => {
    const sh = shell(
      {
        ...PAIR,
        "disk.tf": 'output "disk" { value = terraform_data.disk.id }',
        "a.tftest.hcl": SUITE,
        "b.tftest.hcl": "{",
      },
      TERRAFORM,
    );
    const { code, stdout } = await sh.attempt("test -filter=a.tftest.hcl -junit-xml=report.xml");
    expect([code, stdout]).toEqual([1, expect.stringContaining("2 passed, 1 failed")]);
    expect(sh.read("report.xml")).toContain('tests="3" skipped="0" failures="1" errors="0"');
    expect(sh.read("report.xml")).toContain('<failure message="It is &#60;X&#62;.">');
  });
});
