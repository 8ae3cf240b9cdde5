import { chmodSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describeWith, scratchDirectory } from "@terrane/presets/testing";
import { describe, expect, it } from "vitest";
import { spawned } from "../src/program.ts";
import { planDifferences } from "../src/scenario/plan-differences.ts";
import { harness, report } from "./support.ts";

const plan = (after: object, sensitive: object = {}) =>
  JSON.stringify({
    resource_changes: [{ address: "a.b", change: { actions: ["create"], after, after_sensitive: sensitive } }],
  });

describe("differences between plans", () => {
  it("show ordinary values", () => {
    expect(planDifferences([plan({ size: 1 })], plan({ size: 2 })).differences).toEqual([
      { path: "resource_changes/a.b/change/after/size", peer: "1", terrane: "2" },
    ]);
  });

  it.each([
    ["both mark", plan({ key: "hunter2" }, { key: true }), plan({ key: "hunter3" }, { key: true })],
    ["only one marks", plan({ key: "hunter2" }, { key: true }), plan({ key: "hunter3" })],
    [
      "is a key in a sensitive map",
      plan({ map: { hunter2: 1 } }, { map: true }),
      plan({ map: { hunter3: 1 } }, { map: true }),
    ],
    [
      "was copied without its mark",
      plan({ key: "hunter2", url: "a:hunter2@b" }, { key: true }),
      plan({ key: "hunter2" }, { key: true }),
    ],
  ])("hide a value that %s", (_, peer, own) => {
    const { differences } = planDifferences([peer], own);
    expect(differences).not.toEqual([]);
    expect(JSON.stringify(differences)).not.toContain("hunter");
  });

  it("set apart what is another in each plan of the peer", () => {
    expect(planDifferences([plan({ at: 1 }), plan({ at: 2 })], plan({ at: 3 }))).toEqual({
      differences: [],
      varying: ["resource_changes/a.b/change/after/at"],
    });
  });
});

describeWith(["tofu"], "compare", () => {
  const files = {
    "main.tf":
      'variable "n" { default = 1 }\nmodule "m" {\n  source = "./m"\n  count = var.n\n}\noutput "who" { value = terraform.workspace }\n',
    "m/main.tf": 'resource "terraform_data" "a" { input = "x" }\n',
  };
  const content = (directory: string) =>
    readdirSync(directory, { recursive: true, withFileTypes: true }).map((entry) => [
      entry.name,
      entry.isFile() && readFileSync(join(entry.parentPath, entry.name)),
    ]);
  async function applied() {
    const cwd = scratchDirectory(files);
    for (const args of [["init"], ["apply", "-auto-approve"]]) await spawned("tofu")(args, { cwd });
    return cwd;
  }

  it("finds no difference, gives both times, and leaves the directory as it was", async () => {
    const directory = await applied();
    const before = content(directory);
    const found = await report("compare", directory, "--", "-var", "n=3");
    expect(found).toMatchObject({ passed: true, changes: 2, differences: [] });
    expect(Math.min(found.seconds.peer, found.seconds.terrane)).toBeGreaterThan(0);
    expect(content(directory)).toEqual(before);
  });

  it("reports a difference, with the status 1", async () => {
    const other = join(scratchDirectory({ other: '#!/bin/sh\nTF_VAR_n=2 exec tofu "$@"\n' }), "other");
    chmodSync(other, 0o755);
    const { status, stdout } = await harness("compare", "--terrane", other, await applied());
    expect(stdout).toContain("resource_changes/module.m[1].terraform_data.a/change/actions/0");
    expect(status).toBe(1);
  });

  it("says so where the peer cannot plan", async () => {
    expect(await harness("compare", scratchDirectory(files))).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("cannot plan"),
    });
  });
});
