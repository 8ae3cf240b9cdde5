import { posix } from "node:path";
import { describe, expect, inject, test } from "vitest";
import { PUBLISHED, run, tool } from "./projects.ts";

describe.each(PUBLISHED.map(({ manifest }) => [manifest.name, manifest]))("the tarball of %s", (name, manifest) => {
  const tarball = inject("tarballs")[name];

  test("passes publint", async () => {
    expect(await run(".", tool("publint"), "run", tarball, "--strict", "--level", "warning")).toContain("All good!");
  });

  test("holds its README and licence, and no tests", async () => {
    const files = (await run(".", "tar", "-tzf", tarball)).split("\n");
    expect(files).toEqual(expect.arrayContaining(["package/README.md", "package/LICENSE"]));
    expect(files.filter((file) => /^package\/test\/|\.test\.ts$/.test(file))).toEqual([]);
  });

  if (!manifest.exports) return;

  test("has types that resolve wherever ES modules do", async () => {
    const flags = ["--profile", "esm-only", "--no-definitely-typed", "--format", "ascii"];
    expect(await run(".", tool("attw"), tarball, ...flags)).toMatch(/node16 \(from ESM\): \S+ \(ESM\)/);
  });

  test("has source maps that lead to sources that it holds", async () => {
    const files = new Set((await run(".", "tar", "-tzf", tarball)).split("\n"));
    const built = [...files].filter((file) => /^package\/dist\/.*\.(js|d\.ts)$/.test(file));
    expect(built).toContain("package/dist/index.js");
    expect(built.filter((file) => !files.has(`${file}.map`))).toEqual([]);
    const sourceOf = (file) => posix.join("package/src", posix.relative("package/dist", file)).replace(/\.js$/, ".ts");
    expect(built.filter((file) => file.endsWith(".js") && !files.has(sourceOf(file)))).toEqual([]);
  });
});
