import { cpSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { scratchDirectory, writeFiles } from "@terrane/presets/testing";
import { ROOT, readWorkspace } from "@terrane/presets/workspace";
import { expect, test } from "vitest";
import { PUBLISHED, run } from "./projects.ts";

test("the pending changesets, with one more, give every published package the same new version", async () => {
  const copy = scratchDirectory();
  const manifests = readWorkspace().map(({ path }) => `${path}/package.json`);
  for (const path of [".changeset", "package.json", "pnpm-workspace.yaml", ...manifests])
    cpSync(join(ROOT, path), join(copy, path), { recursive: true });
  symlinkSync(join(ROOT, "node_modules"), join(copy, "node_modules"));
  writeFiles(copy, { ".changeset/one-more.md": '---\n"@terrane/dag": patch\n---\n\nWalk sooner.\n' });
  await run(copy, "git", "init", "--quiet");

  await run(copy, join(ROOT, "node_modules/.bin/changeset"), "version");

  const after = readWorkspace(copy).map(({ manifest }) => manifest);
  const [version, ...others] = new Set(after.filter((manifest) => !manifest.private).map(({ version }) => version));
  expect(others).toEqual([]);
  expect(version).not.toBe(PUBLISHED[0].manifest.version);
  expect(new Set(after.filter((manifest) => manifest.private).map(({ version }) => version))).toEqual(
    new Set(["0.0.0"]),
  );
  expect(readFileSync(join(copy, "packages/dag/CHANGELOG.md"), "utf8")).toContain("Walk sooner.");
});
