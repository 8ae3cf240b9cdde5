// Adds up the results that each package's tests wrote. The arguments name the steps of CI that failed.
import { stripVTControlCharacters } from "node:util";
import { readResults } from "../tooling/presets/results.js";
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
    .map((line) => `\n  ${line.trim().slice(0, 1200)}`)
    .join("");
}

/** Notes the tests of a file that `counts` as failures, and the file itself if it failed outside any test. */
function noteFailures(label, file, counts) {
  const failed = file.assertionResults.filter(counts);
  failures.push(...failed.map((test) => `${label}: ${test.fullName} (${test.status})${reasonOf(test)}`));
  if (file.status === "failed" && failed.length === 0) failures.push(`${label}: ${file.name}: ${file.message}`);
}

for (const { directory, manifest } of readWorkspace().filter(({ manifest }) => manifest.scripts?.test)) {
  const bare = readResults(directory, "bare");
  const withPeers = readResults(directory, "peers");
  if (bare.length === 0) failures.push(`${manifest.name}: no test ran`);
  // Each test counts once, by the last round that ran its file.
  const isRepeated = (file) => withPeers.some(({ name }) => name === file.name);
  for (const file of [...bare.filter((file) => !isRepeated(file)), ...withPeers]) {
    passed += file.assertionResults.filter(({ status }) => status === "passed").length;
    // A skipped test counts as a failure: with the peers, CI has all that any test needs.
    noteFailures(manifest.name, file, ({ status }) => status !== "passed");
  }
  for (const file of bare.filter(isRepeated)) {
    noteFailures(`${manifest.name}, without peers`, file, ({ status }) => status === "failed");
  }
}

const explained = (step) => step.startsWith("test_") && failures.length > 0;
const steps = process.argv.slice(2).filter((step) => !explained(step));
failures.push(...steps.map((step) => `the step "${step}"`));

for (const failure of failures) console.log(`FAILED ${failure}`);
console.log(`${passed} passed, ${failures.length} failed`);
process.exitCode = failures.length > 0 ? 1 : 0;
