/** `state mv`. */
import { resolve } from "node:path";
import { formatAddress } from "@terrane/addrs";
import { readTarget } from "@terrane/node/project";
import { moveInState } from "@terrane/states";
import * as Effect from "effect/Effect";
import { defineCommand } from "../../command.ts";
import { switchFlag, textFlag } from "../../flags.ts";
import { projectOf } from "../../open-project.ts";
import { editFlags, existing, openState } from "../../stored-state.ts";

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
      const source = yield* Effect.flatMap(openState(project, flags, "state-mv"), existing);
      const out = flags["state-out"];
      const elsewhere =
        out !== undefined && resolve(cli.directory, out) !== resolve(cli.directory, source.store.location);
      const other = elsewhere
        ? yield* openState(project, { state: out, backup: flags["backup-out"] }, "state-mv")
        : undefined;
      const { state, destination, moves } = yield* Effect.fromResult(
        moveInState(source.state, from!, to!, other?.state),
      );
      for (const move of moves) {
        const [before, after] = [move.from, move.to].map((target) => JSON.stringify(formatAddress(target)));
        cli.output.line(`${flags["dry-run"] ? "Would move" : "Move"} ${before} to ${after}`);
      }
      if (flags["dry-run"]) return;
      // The destination goes first: a failure between the two leaves the objects in both states, and never in neither.
      if (other) yield* other.store.write(destination);
      yield* source.store.write(state);
      cli.output.line(`Successfully moved ${moves.length} object(s).`);
    }),
});
