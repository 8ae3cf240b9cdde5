// Bundles the harness, with the command line that it plays in its own process, into dist/harness.cjs or a given file.
import { readFileSync } from "node:fs";
import { build } from "esbuild";

const { dependencies } = JSON.parse(readFileSync(new URL(import.meta.resolve("terrane/package.json")), "utf8"));

// The libraries that the command loads on demand stay outside, and are found where it finds them.
const banner = `const bundleUrl = require("node:url").pathToFileURL(__filename).href;
require = require("node:module").createRequire(require.resolve("terrane/package.json"));`;

await build({
  absWorkingDir: import.meta.dirname,
  entryPoints: ["src/start.ts"],
  outfile: process.argv[2] ?? "dist/harness.cjs",
  bundle: true,
  platform: "node",
  target: "node20",
  format: "cjs",
  conditions: ["@terrane/source", "module"],
  external: Object.keys(dependencies),
  supported: { "dynamic-import": false },
  banner: { js: `"use strict";\n${banner}` },
  define: { "import.meta.url": "bundleUrl" },
  logLevel: "warning",
});
