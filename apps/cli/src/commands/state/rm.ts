/** `state rm`. */
import { formatAddress } from "@terrane/addrs";
import { failure } from "@terrane/diagnostics";
import { readTarget } from "@terrane/node/project";
import { removeFromState } from "@terrane/states";
import * as Effect from "effect/Effect";
import { defineCommand } from "../../command.ts";
import { switchFlag } from "../../flags.ts";
import { projectOf } from "../../open-project.ts";
import { editFlags, existing, openState } from "../../stored-state.ts";

/** The command. */
export const command = defineCommand({
  usage: "ADDRESS...",
  arity: [1, Infinity],
  description: "Forgets instances, resources or modules. Their real objects stay, unmanaged.",
  flags: { "dry-run": switchFlag("Say what would be forgotten, and forget nothing."), ...editFlags },
  run: (cli, flags, args) =>
    Effect.gen(function* () {
      const targets = yield* Effect.forEach(args, readTarget);
      const open = yield* Effect.flatMap(openState(yield* projectOf(cli, flags), flags, "state-rm"), existing);
      let { state } = open;
      const removed = targets.flatMap((target) => {
        const edit = removeFromState(state, target);
        state = edit.state;
        return edit.instances.map(formatAddress);
      });
      if (flags["dry-run"])
        return cli.output.line(
          removed.map((each) => `Would remove ${each}`).join("\n") || "Would have removed nothing.",
        );
      if (removed.length === 0)
        return yield* failure(
          "No matching objects found",
          'The state has nothing there. "state list" shows what it has.',
        );
      yield* open.store.write(state);
      for (const address of removed) cli.output.line(`Removed ${address}`);
      return cli.output.line(`Successfully removed ${removed.length} resource instance(s).`);
    }),
});
