/** Test suites, each with the verdicts that OpenTofu gives it. */

const holds = (condition) => `assert {\n condition = ${condition}\n error_message = "no"\n}`;
const given = (values) => `variables {\n${values}\n}`;
const block = (header, ...lines) => `${header} {\n${lines.join("\n")}\n}\n`;
const run = (name, ...lines) => block(`run "${name}"`, ...lines);
const PLAN = "command = plan";
const expecting = (address) => `expect_failures = [${address}]`;
const override = (kind, target, values) =>
  block(`override_${kind}`, `target = ${target}`, `${kind === "module" ? "outputs" : "values"} = { ${values} }`);
const condition = (kind, test) => block(kind, `condition = ${test}`, 'error_message = "no"');

const GUARDED = [
  block('variable "n"', "default = 1", condition("validation", "var.n > 0")),
  'variable "k" { default = "" }',
  block(
    'resource "terraform_data" "a"',
    "count = 2",
    "input = var.k",
    block(
      "lifecycle",
      condition("precondition", 'var.k != "pre" || count.index == 0'),
      condition("postcondition", 'self.output != "post"'),
    ),
  ),
  block('output "o"', "value = var.k", condition("precondition", 'var.k != "out"')),
  block('check "c"', holds('var.k != "check"')),
].join("\n");

const PETS = `
variable "length" { default = 2 }
provider "random" { alias = "other" }
resource "random_pet" "p" { length = var.length }
resource "random_pet" "other" { provider = random.other }
resource "random_shuffle" "s" { input = ["a"] }
resource "random_integer" "i" {
  count = 2
  min   = 1
  max   = 5
}
data "local_file" "f" { filename = "absent" }
module "m" {
  source = "./m"
  count  = 2
}`;

export const SUITES = {
  "variables and earlier runs": {
    flags: "-var=outside=flag -var=list=[1]",
    files: {
      "main.tf": `
        variable "outside" {}
        variable "list" { type = list(number) }
        variable "shape" {
          type    = object({ a = optional(number, 1) })
          default = null
        }
        variable "own" { default = "default" }
        variable "kept" { default = "default" }
        locals { id = uuid() }
        resource "terraform_data" "a" { input = local.id }
        output "own" { value = var.own }
        output "list" { value = var.list }
        output "none" { value = null }`,
      "setup/main.tf": block('output "secret"', 'value = "made"', "sensitive = true"),
      "tests/terraform.tfvars": 'kept = "tests"',
      "a.tftest.hcl": [
        given('own = "file"\nextra = 1'),
        run(
          "file",
          holds('output.own == "file"'),
          holds('var.outside == "flag" && output.list[0] == 1 && var.extra == 1'),
        ),
        run("run", given("own = upper(var.outside)"), holds('output.own == "FLAG" && var.kept == "tests"')),
        run("default_before_file", given("own = var.own"), holds('output.own == "default"')),
        run("setup", 'module { source = "./setup" }', holds("issensitive(output.secret)")),
        run("uses", given("own = run.setup.secret"), holds('output.own == "made" && output.none == null')),
        run("unconverted", given('list = ["1"]\nshape = {}'), holds('var.list == ["1"] && var.shape.a == 1')),
        run("applied_local", holds("terraform_data.a.input == local.id")),
      ].join("\n"),
    },
    verdicts: { "a.tftest.hcl": "pass pass pass pass pass pass pass" },
  },
  "failures and errors": {
    files: {
      "main.tf": 'resource "terraform_data" "a" { input = "x" }\noutput "id" { value = terraform_data.a.id }',
      "tests/fails.tftest.hcl": run("a", holds('terraform_data.a.output == "y"')) + run("b"),
      "tests/undeclared.tftest.hcl": run("a", holds("terraform_data.b.id != null")) + run("b"),
      "tests/unknown.tftest.hcl":
        run("output", PLAN, holds("output.id == null")) + run("resource", PLAN, holds('terraform_data.a.id == "a"')),
      "tests/untyped.tftest.hcl": run("a", holds("terraform_data.a.input")),
      "tests/replaced.tftest.hcl": run("a", holds("output.id == null")),
      "tests/replaced.tofutest.hcl": run("a"),
      "tests/json.tftest.json": JSON.stringify({ run: { a: { command: "plan" } } }),
    },
    verdicts: {
      "tests/fails.tftest.hcl": "fail pass",
      "tests/json.tftest.json": "pass",
      "tests/replaced.tofutest.hcl": "pass",
      "tests/undeclared.tftest.hcl": "error skip",
      "tests/unknown.tftest.hcl": "pass error",
      "tests/untyped.tftest.hcl": "error",
    },
  },
  "expected failures": {
    files: {
      "main.tf": GUARDED,
      "met.tftest.hcl": [
        run("variable", PLAN, given("n = 0"), expecting("var.n"), holds("var.n == 0")),
        run("resource", PLAN, given('k = "pre"'), expecting("terraform_data.a")),
        run("instance", PLAN, given('k = "pre"'), expecting("terraform_data.a[1]")),
        run("output", PLAN, given('k = "out"'), expecting("output.o")),
        run("check", given('k = "check"'), expecting("check.c")),
        run("postcondition", given('k = "post"'), expecting("terraform_data.a")),
      ].join("\n"),
      "before-apply.tftest.hcl": run("a", given("n = 0"), expecting("var.n")),
      "other-instance.tftest.hcl": run("a", PLAN, given('k = "pre"'), expecting("terraform_data.a[0]")),
      "unexpected.tftest.hcl": run("a", given('k = "check"')),
      "unmet.tftest.hcl": run("a", PLAN, expecting("var.n")),
    },
    verdicts: {
      "before-apply.tftest.hcl": "error",
      "met.tftest.hcl": "pass pass pass pass pass pass",
      "other-instance.tftest.hcl": "error",
      "unexpected.tftest.hcl": "error",
      "unmet.tftest.hcl": "error",
    },
  },
  "a check that only an apply decides": {
    files: {
      "main.tf": `resource "terraform_data" "a" {}\n${block('check "c"', holds('terraform_data.a.id != "a"'))}`,
      "a.tftest.hcl": run("expected", PLAN, expecting("check.c")) + run("unexpected", PLAN),
      "b.tftest.hcl": run("applied"),
    },
    verdicts: { "a.tftest.hcl": "pass error", "b.tftest.hcl": "pass" },
  },
  "mocks and overrides": {
    needs: ["provider:random", "provider:local"],
    files: {
      "main.tf": PETS,
      "m/main.tf": `
        resource "random_id" "x" { byte_length = 2 }
        output "hex" { value = random_id.x.hex }
        output "fixed" { value = 1 }`,
      "mocked.tftest.hcl": [
        'mock_provider "local" {}',
        block('mock_provider "random"', 'mock_resource "random_integer" { defaults = { result = "30" } }'),
        run(
          "known_in_a_plan",
          PLAN,
          holds("random_integer.i[1].result == 30 && length(random_shuffle.s.result) == 0"),
          holds('can(regex("^[A-Za-z0-9]+$", random_pet.p.id)) && random_pet.p.prefix == null'),
        ),
        run("applied", given("length = 3"), holds('random_pet.p.length == 3 && data.local_file.f.content != ""')),
        run(
          "replaces_defaults",
          override("resource", "random_integer.i", ""),
          holds("random_integer.i[0].result == 0"),
        ),
        run("in_a_module", override("resource", "module.m.random_id.x", 'hex = "h"'), holds('module.m[1].hex == "h"')),
      ].join("\n"),
      "overridden.tftest.hcl": [
        override("data", "data.local_file.f", 'content = "text"'),
        override("module", "module.m", 'hex = "h"'),
        block('mock_provider "random"', 'alias = "fake"', 'mock_resource "random_pet" { defaults = { id = "fake" } }'),
        run(
          "beside_real_ones",
          "providers = { random.other = random.fake }",
          holds('data.local_file.f.content == "text" && module.m[0].hex == "h" && module.m[0].fixed == null'),
          holds('random_pet.other.id == "fake" && length(split("-", random_pet.p.id)) == 2'),
        ),
      ].join("\n"),
      ...Object.fromEntries(
        Object.entries({
          configured: override("resource", "random_pet.p", "length = 7"),
          uncomputed: override("resource", "random_pet.p", 'prefix = "p"'),
          undeclared: override("resource", "random_pet.q", ""),
          unknown: override("resource", "random_pet.p", "nope = 1"),
          untyped: override("resource", "random_pet.p", "id = []"),
        }).map(([name, text]) => [`${name}.tftest.hcl`, `mock_provider "local" {}\n${run("a", PLAN, text)}`]),
      ),
    },
    verdicts: {
      "configured.tftest.hcl": "error",
      "mocked.tftest.hcl": "pass pass pass pass",
      "overridden.tftest.hcl": "pass",
      "uncomputed.tftest.hcl": "error",
      "undeclared.tftest.hcl": "error",
      "unknown.tftest.hcl": "error",
      "untyped.tftest.hcl": "error",
    },
  },
  "a file's own providers": {
    needs: ["provider:tls"],
    files: {
      "main.tf": `
        variable "algorithm" { default = "ED25519" }
        ${block('provider "tls"', 'proxy { url = "::not a URL" }')}
        resource "tls_private_key" "k" { algorithm = var.algorithm }`,
      "setup/main.tf": 'output "url" { value = "http://127.0.0.1:1" }',
      "kept.tftest.hcl": run("a", PLAN),
      "mocked.tftest.hcl": `mock_provider "tls" {}\n${run("unconfigured")}${run("validated", given('algorithm = "no"'))}`,
      "replaced.tftest.hcl": [
        block('provider "tls"', "proxy { url = run.setup.url }"),
        run("setup", 'module { source = "./setup" }'),
        run("a", PLAN),
      ].join("\n"),
    },
    verdicts: { "kept.tftest.hcl": "error", "mocked.tftest.hcl": "pass error", "replaced.tftest.hcl": "pass pass" },
  },
};

/** The statuses of each file's runs, from the output of `test -json`. */
export function verdictsOf(stream) {
  const verdicts = {};
  for (const { test_run: each } of stream
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line)))
    if (each) verdicts[each.path] = `${verdicts[each.path] ?? ""} ${each.status}`.trim();
  return verdicts;
}

export { block, given, holds, override, run };
