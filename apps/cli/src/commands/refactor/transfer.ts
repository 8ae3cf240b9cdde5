/** `refactor transfer`. */
import { posix } from "node:path";
import { formatLocation } from "@terrane/diagnostics";
import { prepareTransfer } from "@terrane/node/project";
import * as Effect from "effect/Effect";
import { defineCommand } from "../../command.ts";
import { orderedFlag, textFlag } from "../../flags.ts";
import { projectOf, variableArguments } from "../../open-project.ts";
import { counted, NOT_WRITTEN, planSummary, refactorFlags, showEdits } from "../../refactoring.ts";

/** The command. */
export const command = defineCommand({
  usage: "ADDRESS... DIRECTORY",
  arity: [2, Infinity],
  description:
    "Takes resources or module calls to the root module in DIRECTORY: their code, and their objects, under both locks. It first proves that neither root would then create, replace or destroy anything. If it is killed, the next command in either root finishes it.",
  flags: {
    "destination-var": orderedFlag("'NAME=VALUE'", "Set a variable of the other root module. May be repeated."),
    "destination-var-file": orderedFlag(
      "FILE",
      "Set its variables from a file, named from its directory. May be repeated.",
    ),
    "destination-workspace": textFlag("NAME", "Take its workspace of this name, and not the selected one."),
    ...refactorFlags,
  },
  flagsAnywhere: true,
  run: (cli, flags, args) =>
    Effect.gen(function* () {
      const { output } = cli;
      const path = args.at(-1)!;
      const given = variableArguments({ var: flags["destination-var"], "var-file": flags["destination-var-file"] });
      const project = yield* projectOf(cli, flags);
      const { edits, plans, instances, rebound, save } = yield* prepareTransfer(project, args.slice(0, -1), path, {
        variableArguments: given,
        workspace: flags["destination-workspace"],
      });
      showEdits(cli, [
        ...edits.source,
        ...edits.destination.map((edit) => ({ ...edit, name: posix.join(path, edit.name) })),
      ]);
      if (rebound.length > 0) output.line(`These references cross the border, and will mean what ${path} declares:`);
      for (const { name, range } of rebound) output.line(`  ${name} (${formatLocation(range)})`);
      output.line(`${rebound.length > 0 ? "\n" : ""}Here: ${output.paint(planSummary(plans.source), "bold")}`);
      output.line(`In ${path}: ${output.paint(planSummary(plans.destination), "bold")}`);
      if (flags.write) yield* save;
      const objects = `${counted(instances.length, "object")} to ${path}.`;
      output.line(flags.write ? `Transferred ${objects}` : `It would take ${objects} ${NOT_WRITTEN}`);
    }),
});
