import { gzipSync } from "node:zlib";
import { runExample } from "@terrane/presets/testing";
import { build } from "esbuild";
import { expect, test } from "vitest";

test("the README's example runs", async () => {
  expect(await runExample()).toEqual([
    '  version = "6.0.0" # pinned',
    '{"module":{"vpc":[{"name":"${var.name}-vpc","version":"5.0.0"}]}}',
    "2,4",
  ]);
});

test("a browser bundle of everything is under 75 KB gzipped", async () => {
  const { outputFiles } = await build({
    entryPoints: ["src/index.ts"],
    conditions: ["@terrane/source"],
    format: "esm",
    bundle: true,
    minify: true,
    write: false,
  });
  expect(gzipSync(outputFiles[0]!.contents).length).toBeLessThan(75_000);
});
