/** `test`. */
import { writeFileSync } from "node:fs";
import { resolve } from "node:path";
import type { TestResults } from "@terrane/node";
import { onOutputFile, testProject } from "@terrane/node/project";
import * as Effect from "effect/Effect";
import { defineCommand, type Outcome } from "../command.ts";
import { listFlag, switchFlag, textFlag } from "../flags.ts";
import { diagnosticFlags, parallelismFlags, projectOf, testDirectoryFlags, variableFlags } from "../open-project.ts";
import { junitReport } from "../views/junit.ts";
import { testView } from "../views/test-view.ts";

/** The command. */
export const command = defineCommand({
  description:
    'Runs the .tftest.hcl files in this directory and in "tests". Unless they are mocked, this creates real objects, which are destroyed after each file. The state of the workspace is not touched.',
  flags: {
    filter: listFlag("FILE", "Run only this test file. May be repeated."),
    ...testDirectoryFlags,
    verbose: switchFlag("Show the plan or the state of each run."),
    json: switchFlag("Print a stream of JSON messages, one a line."),
    "junit-xml": textFlag("FILE", "Also write a JUnit report to this file."),
    ...variableFlags,
    ...parallelismFlags,
    ...diagnosticFlags,
  },
  run: (cli, flags) =>
    Effect.gen(function* () {
      const view = testView(cli, flags.json, flags.verbose);
      const project = yield* projectOf(cli, flags);
      const settings = { testDirectory: flags["test-directory"], filter: flags.filter, onTestEvent: view.event };
      const conclude = (results: TestResults): void => {
        cli.output.report();
        view.summary(results);
      };
      const report = flags["junit-xml"];
      const write = (results: TestResults): Outcome =>
        report === undefined
          ? Effect.void
          : onOutputFile(`Cannot write ${report}`, resolve(cli.directory, report), (path) =>
              writeFileSync(path, junitReport(results)),
            );
      let partial: TestResults | undefined;
      const testing = testProject(project, settings, (results) => conclude((partial = results)));
      const results = yield* Effect.onInterrupt(testing, () => (partial ? Effect.ignore(write(partial)) : Effect.void));
      conclude(results);
      yield* write(results);
      return results.status === "pass" ? 0 : 1;
    }),
});
