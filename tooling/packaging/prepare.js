// The root's `prepare` script. When npm installs this repository from git, it builds the command that npm then packs.
import { execSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename } from "node:path";

// pnpm runs `prepare` after every install of the workspace, the one below among them.
if (!basename(process.env.npm_execpath ?? "").includes("pnpm")) {
  // These describe where the user's install goes, and would send the workspace's own there too.
  const outer = /^npm_config_(global|location|prefix|local_prefix|omit|production|force)$/i;
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !outer.test(name)));
  const run = (command) => execSync(command, { env, stdio: ["ignore", 2, 2] });
  const flags = "--frozen-lockfile --prod=false --filter terrane... --config.confirm-modules-purge=false";
  const { packageManager } = JSON.parse(readFileSync("package.json", "utf8"));
  run(`npx --yes ${packageManager} install ${flags}`);
  run("node apps/cli/build.js");
}
