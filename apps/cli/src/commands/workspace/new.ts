/** `workspace new`. */
import { createWorkspace, readStateFile } from "@terrane/node/project";
import * as Effect from "effect/Effect";
import { defineCommand } from "../../command.ts";
import { textFlag } from "../../flags.ts";
import { lockFlags, projectOf, variableFlags } from "../../open-project.ts";

/** The command. */
export const command = defineCommand({
  usage: "NAME",
  arity: [1, 1],
  description: "Creates a workspace, which has a state of its own, and selects it.",
  flags: { state: textFlag("FILE", "Start it from this state."), ...lockFlags, ...variableFlags },
  run: (cli, { state: path, ...flags }, [name]) =>
    Effect.gen(function* () {
      const project = yield* projectOf(cli, flags);
      const state = path ? yield* readStateFile(project, path) : undefined;
      yield* createWorkspace(project, name!, state);
      cli.output.line(cli.output.paint(`Created and switched to workspace "${name}"!`, "bold", "green"));
    }),
});
