/** `workspace delete`. */
import { deleteWorkspace } from "@terrane/node/project";
import * as Effect from "effect/Effect";
import { defineCommand } from "../../command.ts";
import { switchFlag } from "../../flags.ts";
import { lockFlags, projectOf, variableFlags } from "../../open-project.ts";

/** The command. */
export const command = defineCommand({
  usage: "NAME",
  arity: [1, 1],
  description: "Deletes a workspace and its state. It must not be selected, and must manage no objects.",
  flags: {
    force: switchFlag("Delete it even if it manages objects, which then stay unmanaged."),
    ...lockFlags,
    ...variableFlags,
  },
  run: (cli, flags, [name]) =>
    Effect.gen(function* () {
      yield* deleteWorkspace(yield* projectOf(cli, flags), name!, flags.force);
      cli.output.line(cli.output.paint(`Deleted workspace "${name}"!`, "green"));
    }),
});
