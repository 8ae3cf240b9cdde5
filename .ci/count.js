// Adds up the results that each package's tests wrote. The arguments name the steps of CI that failed.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { readWorkspace } from "../tooling/presets/workspace.js";

const REASON_LINES = 4;
const failures = [];
let passed = 0;

/** How a test's failure begins, and where in the project. The whole report is far up in a long log. */
function reasonOf({ failureMessages }) {
  const lines = stripVTControlCharacters(failureMessages?.[0] ?? "").split("\n");
  const telling = lines.filter((line) => line.trim() !== "" && !line.includes("node_modules"));
  return telling
    .slice(0, REASON_LINES)
    .map((line) => `\n  ${line.trim().slice(0, 300)}`)
    .join("");
}

for (const { directory, manifest } of readWorkspace().filter(({ manifest }) => manifest.scripts?.test)) {
  const path = join(directory, ".test-results.json");
  const files = existsSync(path) ? JSON.parse(readFileSync(path, "utf8")).testResults : [];
  if (files.length === 0) failures.push(`${manifest.name}: no test ran`);
  for (const file of files) {
    // A skipped test counts as a failure: CI has all that any test needs.
    const others = file.assertionResults.filter((test) => test.status !== "passed");
    passed += file.assertionResults.length - others.length;
    failures.push(...others.map((test) => `${manifest.name}: ${test.fullName} (${test.status})${reasonOf(test)}`));
    if (file.status === "failed" && others.length === 0) failures.push(`${file.name}: ${file.message}`);
  }
}

const explained = (step) => step.startsWith("npm test") && failures.length > 0;
const steps = process.argv.slice(2).filter((step) => !explained(step));
failures.push(...steps.map((step) => `the step "${step}"`));

for (const failure of failures) console.log(`FAILED ${failure}`);
console.log(`${passed} passed, ${failures.length} failed`);
process.exitCode = failures.length > 0 ? 1 : 0;
