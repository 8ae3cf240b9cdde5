/** `workspace show`. */
import * as Effect from "effect/Effect";
import { defineCommand } from "../../command.ts";
import { projectOf, variableFlags } from "../../open-project.ts";

/** The command. */
export const command = defineCommand({
  description: "Prints the name of the selected workspace.",
  flags: variableFlags,
  run: (cli, flags) => Effect.map(projectOf(cli, flags), ({ workspace }) => cli.output.line(workspace)),
});
