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

  if (!manifest.exports?.["."]?.types) return;

  test("has types that resolve wherever ES modules do", async () => {
    const flags = ["--profile", "esm-only", "--no-definitely-typed", "--format", "ascii"];
    expect(await run(".", tool("attw"), tarball, ...flags)).toMatch(/node16 \(from ESM\): \S+ \(ESM\)/);
  });

  test("holds each source beside its code, its types and their maps", async () => {
    const files = new Set((await run(".", "tar", "-tzf", tarball)).split("\n"));
    const sources = [...files].filter((file) => /^package\/src\/.*(?<!\.d)\.ts$/.test(file));
    expect(sources).toContain("package/src/index.ts");
    const built = sources.flatMap((file) =>
      [".js", ".js.map", ".d.ts", ".d.ts.map"].map((ending) =>
        file.replace("/src/", "/dist/").replace(/\.ts$/, ending),
      ),
    );
    expect(built.filter((file) => !files.has(file))).toEqual([]);
  });
});
