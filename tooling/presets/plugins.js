// Providers written in TypeScript, as programs that an engine can start.
import { chmodSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

const platform = `${process.platform}_${process.arch === "x64" ? "amd64" : process.arch}`;

/**
 * Bundles a program from workspace sources into a filesystem mirror, as version 1.0.0 of a provider such as
 * "example.com/test/notes". Gives its path, and the environment that points an engine at the mirror.
 */
export async function mirrorProvider(entry, source, directory) {
  const mirror = join(directory, "mirror");
  const executable = join(mirror, source, "1.0.0", platform, `terraform-provider-${source.split("/").at(-1)}.mjs`);
  await build({
    entryPoints: [entry],
    outfile: executable,
    bundle: true,
    platform: "node",
    format: "esm",
    conditions: ["@terrane/source"],
    banner: { js: `#!${process.execPath}` },
    logLevel: "error",
  });
  chmodSync(executable, 0o755);
  const settings = join(directory, "cli.tfrc");
  writeFileSync(settings, `provider_installation {\n  filesystem_mirror { path = ${JSON.stringify(mirror)} }\n}\n`);
  return { executable, env: { TF_CLI_CONFIG_FILE: settings, CHECKPOINT_DISABLE: "1" } };
}
