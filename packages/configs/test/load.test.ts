import { formatAddress, formatProviderSource } from "@terrane/addrs";
import { rangeText } from "@terrane/diagnostics";
import { evaluate, justAttributes, parseExpression, simpleContext } from "@terrane/hcl";
import { runExample } from "@terrane/presets/testing";
import { containsMark, formatPath, fromPlain, SENSITIVE, toPlain } from "@terrane/values";
import * as Effect from "effect/Effect";
import { expect, test } from "vitest";
import {
  allConfigs,
  configAt,
  loadConfig,
  loadRootModule,
  memorySource,
  providerRequirements,
  resolveProvider,
  sourcesOf,
  staticContext,
  triggerPath,
} from "../src/index.ts";
import {
  call,
  lifecycle,
  load,
  options,
  overridden,
  parent,
  requires,
  resource,
  textsOf,
  told,
  valid,
} from "./support.ts";

test("files are chosen and ordered as OpenTofu does", () => {
  const { module } = valid({
    "main.tf": "broken",
    "main.tofu": "locals { a = 1 }",
    "main.tf.json": { locals: { b: 1 } },
    "a_override.tf": "locals { a = 2 }",
    "override.tofu": "locals { a = 3 }",
    "override.tf": "locals { a = 4 }",
    ".hidden.tf": "broken",
    "main.tf~": "broken",
    "#main.tf#": "broken",
    "UPPER.TF": "broken",
  });
  expect(module.files.map(({ name }) => name)).toEqual(["a_override.tf", "main.tf.json", "main.tofu", "override.tofu"]);
  expect(rangeText(module.locals.get("a")!.expression.range)).toBe("3");
});

test("an override changes arguments and lifecycle settings one by one, and replaces provisioners", () => {
  const provisioner = (type: string): string => `provisioner "${type}" {};`;
  const base = `count = 2;input = 1;triggers_replace = 1;${lifecycle("prevent_destroy = true;ignore_changes = [input]")}`;
  const override = `for_each = {};input = 2;${lifecycle("create_before_destroy = true;ignore_changes = []")}`;
  const { module } = valid(
    overridden(resource(base + provisioner("file")), resource(override + provisioner("local-exec"))),
  );
  const block = module.resources.get("terraform_data.a")!;
  expect(block).toMatchObject({
    preventDestroy: true,
    createBeforeDestroy: true,
    repetition: { kind: "count" },
    provisioners: [{ type: "local-exec" }],
  });
  expect(block.ignoreChanges).toHaveLength(1);
  const written = [...justAttributes(block.body).value.values()].map(({ range }) => rangeText(range));
  expect(written.sort()).toEqual(["input = 2", "triggers_replace = 1"]);
});

test("an override of a variable's type converts its default, and one of an output needs no value", () => {
  const { module } = valid(
    overridden(
      'variable "a" { default = 1 };output "o" { value = 1 }',
      'variable "a" { type = string };output "o" { sensitive = true }',
    ),
  );
  expect(toPlain(module.variables.get("a")!.default!)).toBe("1");
  expect(module.outputs.get("o")).toMatchObject({ sensitive: true, expression: { kind: "literal" } });
});

test("an escaping block passes the names of meta-arguments on", () => {
  const block = valid(resource("count = 1;_ { count = 2 }")).module.resources.get("terraform_data.a")!;
  expect([...justAttributes(block.body).value.values()].map(({ range }) => rangeText(range))).toEqual(["count = 2"]);
});

test("JSON spells types, keywords and addresses as strings", () => {
  const { module, children } = valid({
    "main.tf.json": {
      "//": "a comment",
      terraform: {
        required_version: ">= 1",
        required_providers: { p: { source: "a/p", configuration_aliases: ["p.y"] } },
      },
      variable: { v: { type: "list(string)", default: ["${literal}"] } },
      provider: { p: [{}, { alias: "x", for_each: { k: 1 } }] },
      resource: {
        p_thing: {
          a: {
            provider: 'p.x["k"]',
            depends_on: ["module.m"],
            lifecycle: { ignore_changes: ['tags["a"]'], replace_triggered_by: ["p_thing.b[count.index].id"] },
            provisioner: { "local-exec": { when: "destroy", command: "${self.id}" } },
          },
          b: { lifecycle: { ignore_changes: "all" } },
        },
      },
      module: { m: { source: "./m", providers: { "p.y": "p" }, input: 1 } },
      moved: [{ from: "p_thing.old", to: "p_thing.a" }],
      import: [{ to: "p_thing.b[each.key]", id: "x", for_each: {} }],
    },
    "m/main.tf": `${requires('p = { source = "a/p", configuration_aliases = [p.y] }')}variable "input" {}`,
  });
  expect(toPlain(module.variables.get("v")!.default!)).toEqual(["${literal}"]);
  expect(module.resources.get("p_thing.a")).toMatchObject({
    provider: { name: "p", alias: "x", key: { kind: "literal" } },
    dependsOn: [{ subject: { kind: "module" } }],
    ignoreChanges: [{ path: [{ name: "tags" }, { kind: "index" }] }],
    replaceTriggeredBy: [{ key: { kind: "reference" }, path: [{ name: "id" }] }],
    provisioners: [{ when: "destroy" }],
  });
  expect(module.resources.get("p_thing.b")!.ignoreChanges).toBe("all");
  expect(module.imports).toMatchObject([{ key: { kind: "reference" } }]);
  expect([formatAddress(module.moved[0]!.from), [...children.keys()]]).toEqual(["p_thing.old", ["m"]]);
});

test("an import keeps each key as an expression", () => {
  const [block] = valid('import {;to = module.a[each.key].module.b.t.n[1 + 1];id = "x";}').module.imports;
  const keys = [...block!.module.map(({ key }) => key), block!.key];
  expect(keys.map((key) => key && rangeText(key.range))).toEqual(["each.key", undefined, "1 + 1"]);
});

test("a trigger's path may hold a computed key", () => {
  const { resources } = valid(resource(lifecycle("replace_triggered_by = [t.n[0].tags[each.key].x]"))).module;
  const context = simpleContext({ each: fromPlain({ key: "k" }) });
  expect(formatPath(triggerPath(resources.get("terraform_data.a")!.replaceTriggeredBy[0]!, context, []))).toBe(
    'tags["k"].x',
  );
});

const tree = {
  "main.tf": `variable "kind" {};locals { place = "./\${var.kind}" };${call('next = "../leaf"', "${local.place}")}module "other" { source = "./leaf" }`,
  "mid/main.tf": `variable "next" {};${call("", "${var.next}")}`,
  "leaf/main.tf": resource(),
};
const variables = new Map([["kind", { value: fromPlain("mid"), origin: "-var" }]]);

test("sources come from variables and locals through calls, and a directory is read once", () => {
  const config = valid(tree, { variables });
  expect(allConfigs(config).map(({ directory }) => directory)).toEqual([".", "mid", "leaf", "leaf"]);
  expect(configAt(config, ["m", "m"])!.module).toBe(configAt(config, ["other"])!.module);
});

test("what a load read loads again, also when the root was read first", () => {
  const root = Effect.runSync(loadRootModule(memorySource(textsOf(tree)))).value;
  const { sources } = load(tree, { variables, root });
  const again = Effect.runSync(loadConfig(sourcesOf(sources), { ...options, variables }));
  expect([again.diagnostics, again.value.sources]).toEqual([[], sources]);
  expect(sources.files).toHaveLength(3);
});

test("a module that calls itself twice is refused at once", () => {
  const { diagnostics } = load('module "a" { source = "./" };module "b" { source = "./" }');
  expect(diagnostics.map(({ summary }) => summary)).toEqual(["Modules nest too deeply"]);
});

test("a long chain of locals is evaluated, and keeps a variable's sensitivity", () => {
  const chain = Array.from({ length: 10_000 }, (_, index) => `l${index + 1} = local.l${index}`).join(";");
  const { module } = valid(
    `variable "v" {;default = "x";sensitive = true;};locals {;l0 = "\${var.v}-\${terraform.workspace}";${chain};}`,
  );
  const value = evaluate(
    parseExpression({ name: "e", text: "local.l10000" }).value,
    staticContext(module, options),
    [],
  );
  expect(value).toMatchObject({ value: "x-default" });
  expect(containsMark(value, SENSITIVE)).toBe(true);
});

test("a missing module is an error at its source", () => {
  expect(told(load(call()).diagnostics)).toContain("Module not found");
});

test("providers named without a host get the one chosen for them", () => {
  const main =
    requires('a = { source = "x/a", version = "~> 1.0" };b = { source = "example.com/x/b" }') + resource() + call();
  const config = valid(parent(main, 'data "c_thing" "n" {}'), { defaultHost: (_, type) => `${type}.test` });
  expect(
    providerRequirements(config).map(({ source, constraints }) => [
      formatProviderSource(source),
      ...constraints.map(({ text }) => text),
    ]),
  ).toEqual([
    ["a.test/x/a", "~> 1.0"],
    ["example.com/x/b"],
    ["terraform.io/builtin/terraform"],
    ["c.test/hashicorp/c"],
  ]);
});

const aws = 'provider["registry.opentofu.org/hashicorp/aws"]';
const west = 'provider "aws" { alias = "west" };';

test.each([
  ["inherits a default that no block declares", call(), "", "aws", aws],
  [
    "inherits by source, whatever the local name",
    call(),
    requires('amazon = { source = "hashicorp/aws" }'),
    "amazon",
    aws,
  ],
  ["inherits what a providers argument leaves out", call("providers = {}"), "", "aws", aws],
  ["takes what is passed", west + call("providers = { aws = aws.west }"), 'provider "aws" {}', "aws", `${aws}.west`],
  ["takes a passed alias", call("providers = { aws.x = aws }"), "", "aws.x", aws],
  ["keeps its own block, even an empty one", call(), 'provider "aws" {}', "aws", `module.m.${aws}`],
  ["inherits no alias", west + call(), "", "aws.west", undefined],
])("a module %s", (_, main, child, reference, expected) => {
  const [name, alias] = reference.split(".");
  const resolved = resolveProvider(valid(parent(main, child)).children.get("m")!, name!, alias);
  expect(resolved && formatAddress(resolved.address)).toBe(expected);
});

test("an instance key is found through modules that inherit", () => {
  const main = `provider "aws" {;alias = "r";for_each = { k = 1 };};${call("for_each = {};providers = { aws = aws.r[each.key] }")}`;
  const config = valid({ "main.tf": main, "m/main.tf": call(), "m/m/main.tf": "" });
  const { key, block } = resolveProvider(configAt(config, ["m", "m"])!, "aws", undefined)!;
  expect([block?.alias, key?.caller.path, key && rangeText(key.expression.range)]).toEqual(["r", ["m"], "each.key"]);
});

test("the README example runs", async () => {
  expect(await runExample()).toEqual(["0 aws_vpc.main"]);
});
