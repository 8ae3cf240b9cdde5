// Usage: node tooling/api/report.js [--write] [ROOT]
// Compares the built packages with their committed API reports, or rewrites those.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { parseArgs } from "node:util";
import { ROOT, readWorkspace } from "@terrane/presets/workspace";
import { extractReports } from "./extract.js";

const { values, positionals } = parseArgs({ options: { write: { type: "boolean" } }, allowPositionals: true });
const root = positionals[0] ?? ROOT;
const packages = readWorkspace(root).filter(({ group }) => group === "packages");
const reports = extractReports(packages);

const changed = reports.filter(({ path, text }) => !existsSync(path) || readFileSync(path, "utf8") !== text);
const orphans = packages
  .map(({ directory }) => join(directory, "api"))
  .flatMap((folder) => (existsSync(folder) ? readdirSync(folder).map((name) => join(folder, name)) : []))
  .filter((path) => !reports.some((report) => report.path === path));

if (values.write) {
  for (const path of orphans) rmSync(path);
  for (const { path, text } of changed) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
    console.log(`Wrote ${relative(root, path)}`);
  }
} else if (changed.length + orphans.length > 0) {
  for (const path of orphans) console.error(`${relative(root, path)} reports on an entry point that is gone.`);
  for (const { path, text } of changed) {
    console.error(`${relative(root, path)} differs from the package's API.`);
    console.error(spawnSync("diff", ["-uN", path, "-"], { input: text, encoding: "utf8" }).stdout ?? "");
  }
  console.error('If the change is meant, run "npm run api", commit the reports and add a changeset.');
  process.exitCode = 1;
} else {
  console.log(`${reports.length} API reports are up to date.`);
}
