/** `workspace select`. */
import { selectWorkspace } from "@terrane/node/project";
import * as Effect from "effect/Effect";
import { defineCommand } from "../../command.ts";
import { switchFlag } from "../../flags.ts";
import { projectOf, variableFlags } from "../../open-project.ts";

/** The command. */
export const command = defineCommand({
  usage: "NAME",
  arity: [1, 1],
  description: "Selects the workspace that later commands use.",
  flags: { "or-create": switchFlag("Create it if it does not exist."), ...variableFlags },
  run: (cli, flags, [name]) =>
    Effect.gen(function* () {
      const created = yield* selectWorkspace(yield* projectOf(cli, flags), name!, flags["or-create"]);
      const line = created ? `Created and switched to workspace "${name}"!` : `Switched to workspace "${name}".`;
      cli.output.line(cli.output.paint(line, "green"));
    }),
});
