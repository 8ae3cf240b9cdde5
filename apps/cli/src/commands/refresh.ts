/** `refresh`. */
import { refreshProject } from "@terrane/node/project";
import * as Effect from "effect/Effect";
import { defineCommand } from "../command.ts";
import { targetFlags, targetsOf } from "../planning.ts";
import { openSession, sessionFlags } from "../session.ts";

/** The command. */
export const command = defineCommand({
  description:
    'Reads the real objects and records them in the state, without asking. "apply -refresh-only" shows the changes first.',
  flags: { ...targetFlags, ...sessionFlags },
  run: (cli, flags) =>
    Effect.gen(function* () {
      const { project, view } = yield* openSession(cli, flags);
      const { outputs } = yield* refreshProject(project, yield* targetsOf(cli, flags));
      cli.output.report();
      view.outputs(outputs);
    }),
});
