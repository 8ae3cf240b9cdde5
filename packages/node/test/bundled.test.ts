import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, symlinkSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import { scratchDirectory } from "@terrane/presets/testing";
import { build } from "esbuild";
import { expect, it } from "vitest";

const PROGRAM = `
  import { apply, plan } from "./src/promises.ts";
  let second;
  const approve = async () => Boolean((second = await plan().catch((problem) => problem._tag)));
  const { outputs } = await apply({ approve });
  console.log(outputs.all.join(), second);`;

// Each function loads a library of its own on first use.
const MAIN = `
  resource "terraform_data" "a" {
    input = [yamldecode("a: 1").a, regex("b+", "abb"), textencodebase64("c", "UTF-16LE"), length(bcrypt("d", 4))]
  }
  output "all" { value = terraform_data.a.output }`;

/** On Alpine the lock's package looks for a build that it lacks. It knows Alpine by this file. */
const AS_ALPINE = `
  const fs = require("node:fs");
  const { existsSync } = fs;
  fs.existsSync = (path) => path === "/etc/alpine-release" || existsSync(path);`;

const NATIVE = "fs-native-extensions";

it.each([
  ["with the lock's package inside", [], ""],
  ...(process.platform === "linux" ? [["on what that package takes for Alpine", [NATIVE], AS_ALPINE]] : []),
])("works when bundled as an ES module, with a local state that it locks, %s", async (_, external, preamble) => {
  const directory = scratchDirectory({ "main.tf": MAIN, "preamble.cjs": preamble });
  // The native code of the lock is all that stays outside.
  const installed = dirname(createRequire(resolve("../backends/package.json")).resolve(NATIVE));
  const beside = join(directory, "node_modules", NATIVE);
  mkdirSync(join(directory, "node_modules"));
  // A package that is left outside needs its own dependencies, which only a link brings.
  if (external.length > 0) symlinkSync(installed, beside);
  else cpSync(installed, beside, { recursive: true });
  await build({
    stdin: { contents: PROGRAM, resolveDir: process.cwd() },
    outfile: join(directory, "program.mjs"),
    bundle: true,
    external,
    platform: "node",
    format: "esm",
    conditions: ["@terrane/source"],
    logLevel: "error",
  });
  const printed = execFileSync(process.execPath, ["-r", "./preamble.cjs", "program.mjs"], {
    cwd: directory,
    env: {},
    encoding: "utf8",
  });
  expect(printed).toBe("1,bb,YwA=,60 LockError\n");
  expect(existsSync(join(directory, "terraform.tfstate"))).toBe(true);
});
