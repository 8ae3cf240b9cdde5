import { chmodSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describeWith, scratchDirectory } from "@terrane/presets/testing";
import { describe, expect, it } from "vitest";
import { checkOut, typesNamedIn } from "../src/corpus/checkout.ts";
import { narrowSchema } from "../src/corpus/narrow-schema.ts";
import { outlineOf } from "../src/corpus/outline.ts";
import { harness, report } from "./support.ts";

const example = `
variable "text" { default = "hello" }
provider "aws" { region = "eu-west-1" }
provider "aws" {
  alias  = "far"
  region = "us-west-2"
}
locals { name = "greeting" }
module "near" {
  source = "../.."
  name   = local.name
  text   = var.text
}
module "far" {
  source    = "acme/topic/aws//modules/plain"
  version   = "~> 1.0"
  providers = { aws = aws.far }
}
output "arns" { value = [module.near.arn, module.far.arn] }
`;

const corpus = {
  "terraform-aws-setting/main.tf": `
variable "name" {}
variable "text" {}
resource "aws_ssm_parameter" "this" {
  name           = var.name
  type           = "String"
  insecure_value = var.text
}
output "arn" { value = aws_ssm_parameter.this.arn }
`,
  "terraform-aws-setting/examples/two-regions/main.tf": example,
  "terraform-aws-topic/modules/plain/main.tf": `
resource "aws_sns_topic" "this" { name = "news" }
output "arn" { value = aws_sns_topic.this.arn }
`,
};

describe("the working copy of a corpus", () => {
  it("resolves registry calls to the checked-out folders", () => {
    const [only, ...others] = checkOut(scratchDirectory(corpus), scratchDirectory());
    expect([only.name, others]).toEqual(["terraform-aws-setting/examples/two-regions", []]);
    expect(readFileSync(join(only.directory, "main.tf"), "utf8")).not.toContain("version");
    expect([...typesNamedIn(only.directory)]).toEqual(["aws_ssm_parameter", "aws_sns_topic"]);
  });

  it.each([
    ["terraform-aws-setting/new.txt", false],
    ["terraform-aws-topic/new.txt", false],
    ["terraform-aws-other/new.txt", true],
  ])("keeps the peer's results after a change to %s: %s", (path, keeps) => {
    const digest = (files) => checkOut(scratchDirectory(files), scratchDirectory())[0].digest;
    expect(digest({ ...corpus, [path]: "" }) === digest(corpus)).toBe(keeps);
  });

  it("takes Fabric's examples from its READMEs", () => {
    const fenced = (...blocks) => blocks.map((block) => `\`\`\`hcl\n${block}\n\`\`\`\n`).join("Text.\n");
    const files = {
      "fabric/tests/examples/variables.tf": "",
      "fabric/modules/a/README.md": fenced(
        "# tftest skip",
        'module "a" { source = "./fabric/modules/a" }\n# tftest files=x',
        "# tftest-file id=x path=data/x.yaml",
      ),
    };
    const examples = checkOut(scratchDirectory(files), scratchDirectory());
    expect(examples.map(({ name }) => name)).toEqual(["fabric/examples/a/1"]);
    expect(readFileSync(join(examples[0].directory, "main.tf"), "utf8")).toContain('"../../../modules/a"');
    expect(readdirSync(join(examples[0].directory, "data"))).toEqual(["x.yaml"]);
  });
});

it("narrows a schema to the named types, and keeps all else", () => {
  const field = (tag, content) => {
    const length = content.length < 128 ? [content.length] : [(content.length % 128) + 128, content.length >> 7];
    return Buffer.concat([Buffer.from([tag, ...length]), content]);
  };
  const entry = (tag, key) => field(tag, Buffer.concat([field(10, Buffer.from(key)), field(18, Buffer.alloc(300))]));
  const answer = (...fields) => {
    const message = Buffer.concat([Buffer.alloc(5), ...fields]);
    message.writeUInt32BE(message.length - 5, 1);
    return message;
  };
  const [used, unused, func] = [entry(18, "aws_vpc"), entry(18, "aws_eip"), entry(58, "arn_parse")];
  expect(narrowSchema(answer(used, unused, func), new Set(["aws_vpc"]))).toEqual(answer(used, func));
});

it("outlines a plan by its actions and changed attributes", () => {
  const change = { actions: ["update"], before: { id: "1", size: 1, tags: {} }, after: { id: "1", tags: { a: "b" } } };
  const plan = { resource_changes: [{ address: "a.b", change }], output_changes: { c: { actions: ["no-op"] } } };
  expect(outlineOf(JSON.stringify(plan))).toEqual({ "a.b": "update: size tags", "output.c": "no-op" });
});

it("corpus refuses a pattern that is none", async () => {
  const { status, stderr } = await harness("corpus", "--only", "(", scratchDirectory());
  expect([status, stderr]).toEqual([2, 'Error: --only takes a regular expression, not "(".\n']);
});

describeWith(["tofu", "moto_server", "provider:aws", "unshare", "nsenter", "setpriv", "ip"], "corpus", () => {
  it("passes the right plans, and finds a wrong plan and a wrong state", { timeout: 600_000 }, async () => {
    const terrane = join(import.meta.dirname, "../../cli/bin/terrane.js");
    const tools = scratchDirectory({
      faulty: `#!/bin/sh
case $PWD:$1 in
  */wrong-plan:plan) exec ${terrane} "$@" -var=text=other ;;
  */wrong-state:apply) ${terrane} "$@" && exec ${terrane} taint module.far.aws_sns_topic.this ;;
  *) exec ${terrane} "$@" ;;
esac
`,
    });
    chmodSync(join(tools, "faulty"), 0o755);
    const directory = scratchDirectory({
      ...corpus,
      "terraform-aws-setting/examples/unplannable/main.tf": 'variable "needed" {}',
      "terraform-aws-setting/examples/wrong-plan/main.tf": example,
      "terraform-aws-setting/examples/wrong-state/main.tf": example,
    });
    const flags = [
      "--jobs=1",
      "--only=unplannable|wrong",
      `--cache=${join(tools, "cache")}`,
      `--terrane=${join(tools, "faulty")}`,
    ];
    const { passed, findings } = await report("corpus", ...flags, directory);

    expect(passed).toBe(false);
    expect(findings.slice(1).flatMap(({ error }) => error ?? [])).toEqual([]);
    expect(findings.map(({ example: name, phase, result }) => `${name.split("/").pop()} ${phase} ${result}`)).toEqual([
      "unplannable plan skipped",
      "wrong-plan plan different",
      "wrong-state plan same",
      "wrong-state apply different",
    ]);
    expect(findings[1].differences).toEqual([
      {
        path: "resource_changes/module.near.aws_ssm_parameter.this/change/after/insecure_value",
        peer: '"hello"',
        terrane: '"other"',
      },
    ]);
    expect(findings[3].differences).toEqual(
      expect.arrayContaining([
        { path: "applied/module.far.aws_sns_topic.this", peer: "no-op", terrane: "delete, create" },
        { path: "edited/module.far.aws_sns_topic.this", peer: "update: tags_all", terrane: "delete, create" },
      ]),
    );
    expect(findings[3].differences.filter(({ path }) => !/module\.far|output\.arns/.test(path))).toEqual([]);
    expect(readdirSync(join(directory, "terraform-aws-setting/examples/wrong-state"))).toEqual(["main.tf"]);
  });
});
