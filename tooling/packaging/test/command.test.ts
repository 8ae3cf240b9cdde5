import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describeWith, scratchDirectory } from "@terrane/presets/testing";
import { ROOT, readManifest } from "@terrane/presets/workspace";
import { expect, inject, test } from "vitest";
import { run } from "./projects.ts";

// The functions load libraries that the bundle leaves out.
const CONFIGURATION = `
resource "random_pet" "a" {
  prefix = yamldecode("a: \${regex("[a-z]+", "1fern2")}").a
}

output "name" {
  value = random_pet.a.id
}
`;

test("installing the repository from git brings the command's own dependencies", () => {
  expect(readManifest(ROOT).dependencies).toEqual(readManifest(join(ROOT, "apps/cli")).dependencies);
});

test("the command's tarball holds the licences of the libraries in its bundle", async () => {
  const notices = await run(".", "tar", "-xzOf", inject("tarballs").terrane, "package/dist/THIRD-PARTY-NOTICES");
  expect(notices).toMatch(/^=== effect \S+ \(MIT\) ===\n\nMIT License/m);
});

describeWith(["provider:random", "git"], "the terrane command applies through a real provider", () => {
  test.each([
    ["its tarball", () => inject("tarballs").terrane],
    ["the repository's last commit", () => `git+${pathToFileURL(ROOT).href}`],
  ])("when npm installs it from %s", async (_, source) => {
    const project = scratchDirectory({ "package.json": "{}", "main.tf": CONFIGURATION });
    await run(project, "npm", "install", "--prefer-offline", "--no-audit", source());
    expect(readdirSync(join(project, "node_modules"))).not.toContain("@terrane");

    const terrane = (...args) => run(project, join(project, "node_modules/.bin/terrane"), ...args);
    await terrane("init");
    expect(await terrane("apply", "-auto-approve", "-no-color")).toContain("Apply complete! Resources: 1 added");
    const state = JSON.parse(readFileSync(join(project, "terraform.tfstate"), "utf8"));
    expect(state.outputs.name.value).toMatch(/^fern-\w+-\w+$/);
  });
});
