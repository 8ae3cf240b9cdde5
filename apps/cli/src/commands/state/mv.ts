/** `state mv`. */
import { formatAddress } from "@terrane/addrs";
import { prepareMove, readTarget } from "@terrane/node/project";
import * as Effect from "effect/Effect";
import { defineCommand } from "../../command.ts";
import { switchFlag, textFlag } from "../../flags.ts";
import { editFlags, projectOf } from "../../open-project.ts";

/** The command. */
export const command = defineCommand({
  usage: "SOURCE DESTINATION",
  arity: [2, 2],
  description: "Gives an instance, a resource or a module another address in the state. No real object changes.",
  flags: {
    "dry-run": switchFlag("Say what would move, and move nothing."),
    "state-out": textFlag("FILE", "Move it into this other local state."),
    "backup-out": textFlag("FILE", "Keep the previous content of that other state here."),
    ...editFlags,
  },
  run: (cli, flags, args) =>
    Effect.gen(function* () {
      const [from, to] = yield* Effect.forEach(args, readTarget);
      const project = yield* projectOf(cli, flags);
      const destination = { state: flags["state-out"], backup: flags["backup-out"] };
      const { moves, save } = yield* prepareMove(project, from!, to!, flags, destination);
      for (const move of moves) {
        const [before, after] = [move.from, move.to].map((target) => JSON.stringify(formatAddress(target)));
        cli.output.line(`${flags["dry-run"] ? "Would move" : "Move"} ${before} to ${after}`);
      }
      if (flags["dry-run"]) return;
      yield* save;
      cli.output.line(`Successfully moved ${moves.length} object(s).`);
    }),
});
