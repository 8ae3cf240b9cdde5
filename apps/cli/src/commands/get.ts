/** `get`. */
import { installModules } from "@terrane/node/project";
import * as Effect from "effect/Effect";
import { defineCommand } from "../command.ts";
import { switchFlag } from "../flags.ts";
import { projectOf, testDirectoryFlags, variableFlags } from "../open-project.ts";
import { installView } from "../views/install-view.ts";

/** The command. */
export const command = defineCommand({
  description: 'Installs the modules that the configuration and its tests call. "init" does this too.',
  flags: {
    update: switchFlag("Fetch every module afresh, at the newest version that is allowed."),
    json: switchFlag("Print a stream of JSON messages, one a line."),
    ...testDirectoryFlags,
    ...variableFlags,
  },
  run: (cli, flags) =>
    Effect.gen(function* () {
      const project = yield* projectOf(cli, flags, { onEvent: installView(cli, flags.json).onEvent });
      yield* installModules(project, { upgrade: flags.update, testDirectory: flags["test-directory"] });
    }),
});
