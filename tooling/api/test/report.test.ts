import { spawnSync } from "node:child_process";
import { scratchDirectory, writeFiles } from "@terrane/presets/testing";
import { expect, test } from "vitest";

const declarations = (comment, option) => ({
  "packages/a/dist/index.d.ts": `interface Options { ${option} }\n/** ${comment} */\nexport declare function run(options: Options): void;\nexport {};`,
});

test("a change of API fails until the report is rewritten, and a change of documentation does not", () => {
  const root = scratchDirectory({
    "packages/a/package.json": JSON.stringify({ name: "a", exports: { ".": { types: "./dist/index.d.ts" } } }),
    ...declarations("Runs.", "limit: number"),
  });
  const report = (...flags) => spawnSync(process.execPath, ["report.js", ...flags, root], { encoding: "utf8" });
  expect(report("--write").stdout).toBe("Wrote packages/a/api/index.api.md\n");

  writeFiles(root, declarations("Runs once.", "limit: number"));
  expect(report().status).toBe(0);

  writeFiles(root, { ...declarations("Runs.", "limit: string"), "packages/a/api/old.api.md": "" });
  const { status, stderr } = report();
  expect(status).toBe(1);
  expect(stderr).toMatch(/^\+.*limit: string/m);
  expect(stderr).toContain("old.api.md reports on an entry point that is gone");

  report("--write");
  expect(report().status).toBe(0);
}, 300_000);
