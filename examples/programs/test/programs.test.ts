import { readdirSync } from "node:fs";
import { apply, memoryBackend, plan } from "@terrane/node/promises";
import { parseJsonPlan } from "@terrane/plans";
import { scratchDirectory } from "@terrane/presets/testing";
import * as Result from "effect/Result";
import { describe, expect, it } from "vitest";
import { violations } from "../src/policy.ts";
import { withPreview } from "../src/preview.ts";
import { raiseVersions } from "../src/raise-versions.ts";

describe("a preview", () => {
  const site = {
    "main.tf": `
      variable "branch" { type = string }
      resource "terraform_data" "site" {
        input = "\${var.branch}.site"
        provisioner "local-exec" { command = "touch \${self.input}" }
        provisioner "local-exec" {
          when    = destroy
          command = "rm \${self.input}"
        }
      }
      output "file" { value = terraform_data.site.output }`,
  };

  it("exists while it is used, beside others", async () => {
    const directory = scratchDirectory(site);
    const exists = async ({ file }) => readdirSync(directory).includes(file);
    expect(await Promise.all(["a", "b"].map((branch) => withPreview(directory, branch, exists)))).toEqual([true, true]);
    expect(readdirSync(directory)).toEqual(["main.tf"]);
  });

  it("is destroyed when its use fails", async () => {
    const directory = scratchDirectory(site);
    await expect(withPreview(directory, "a", () => Promise.reject(new Error("red")))).rejects.toThrow("red");
    expect(readdirSync(directory)).toEqual(["main.tf"]);
  });
});

describe("the policy", () => {
  it("stops the replacement of a protected object", async () => {
    const project = {
      directory: scratchDirectory({
        "main.tf": 'variable "v" {}\nresource "terraform_data" "db" { triggers_replace = var.v }',
      }),
      backend: memoryBackend(),
      approve: (made) => violations(made, ["terraform_data"]).length === 0,
    };
    await apply({ ...project, variables: { v: 1 } });
    await expect(apply({ ...project, variables: { v: 2 } })).rejects.toThrow("not approved");
    const saved = await plan({ ...project, variables: { v: 2 } });
    expect(violations(saved.plan, ["terraform_data"])).toEqual(["terraform_data.db would be deleted"]);
  });

  it("checks the tags in a JSON plan", () => {
    const created = (name, after, unknown = {}) => ({
      address: `aws_vpc.${name}`,
      mode: "managed",
      type: "aws_vpc",
      name,
      provider_name: "registry.opentofu.org/hashicorp/aws",
      change: { actions: ["create"], before: null, after, after_unknown: unknown },
    });
    const changes = [
      created("a", { tags: { owner: "me" } }),
      created("b", { tags: null }),
      created("c", {}, { tags: true }),
    ];
    const read = parseJsonPlan(
      JSON.stringify({ format_version: "1.2", planned_values: {}, resource_changes: changes }),
    );
    expect(violations(Result.getOrThrow(read), [])).toEqual([
      "aws_vpc.b has no owner tag",
      "aws_vpc.c has tags that cannot be checked before apply",
    ]);
  });
});

it("the codemod raises only older pins of its module, and keeps the comments", () => {
  const call = (source, version) => `module "m" {\n  source = "${source}"\n  version   = "${version}" # reviewed\n}\n`;
  const others = call("a/vpc/aws", "~> 1.0") + call("a/vpc/aws", "10.0.0") + call("a/other/aws", "1.0.0");
  expect(raiseVersions(call("a/vpc/aws", "1.9.0") + others, "a/vpc/aws", "2.0.0")).toBe(
    call("a/vpc/aws", "2.0.0") + others,
  );
});
