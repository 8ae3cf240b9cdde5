// Packs the workspace's packages, and installs them in projects outside it.
import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ROOT, readWorkspace } from "@terrane/presets/workspace";

export const PUBLISHED = readWorkspace().filter(({ manifest }) => !manifest.private);
export const PNPM = join(ROOT, "node_modules/.bin/pnpm");

/** The path of a program among this package's devDependencies. */
export const tool = (name) => join(import.meta.dirname, "../node_modules/.bin", name);

// A user's shell has none of what a package manager sets for its scripts, and NODE_PATH would lead into the workspace.
const inherited = /^(npm_(?!config_registry$)|pnpm_|NODE_PATH$|NODE_ENV$|FORCE_COLOR$|INIT_CWD$)/i;
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !inherited.test(name)));

/** Runs a program and gives its standard output. A failure shows all that it printed. */
export function run(cwd, program, ...args) {
  return new Promise((resolve, reject) =>
    execFile(program, args, { cwd, env, maxBuffer: 2 ** 26 }, (error, stdout) =>
      error ? reject(new Error(`${error.message}\n${stdout}`)) : resolve(stdout),
    ).stdin.end(),
  );
}

/** The first `ts` code block of a package's README. */
export function readExample(directory) {
  const code = /^```ts\n(.*?)^```/ms.exec(readFileSync(join(directory, "README.md"), "utf8"))?.[1];
  if (!code) throw new Error(`${directory}/README.md has no ts code block`);
  return code;
}

/** Vitest's global set-up: packs every package once, and provides `tarballs`, their paths by name. */
export async function setup(project) {
  const directory = mkdtempSync(join(tmpdir(), "terrane-tarballs-"));
  const filters = PUBLISHED.map(({ manifest }) => `--filter=${manifest.name}`);
  const packed = JSON.parse(await run(ROOT, PNPM, ...filters, "pack", "--json", "--pack-destination", directory));
  project.provide("tarballs", Object.fromEntries(packed.map(({ name, filename }) => [name, filename])));
  return () => rmSync(directory, { recursive: true });
}
