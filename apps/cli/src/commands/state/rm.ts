/** `state rm`. */
import { formatAddress } from "@terrane/addrs";
import { failure } from "@terrane/diagnostics";
import { prepareRemoval, readTarget } from "@terrane/node/project";
import * as Effect from "effect/Effect";
import { defineCommand } from "../../command.ts";
import { switchFlag } from "../../flags.ts";
import { editFlags, projectOf } from "../../open-project.ts";

/** The command. */
export const command = defineCommand({
  usage: "ADDRESS...",
  arity: [1, Infinity],
  description: "Forgets instances, resources or modules. Their real objects stay, unmanaged.",
  flags: { "dry-run": switchFlag("Say what would be forgotten, and forget nothing."), ...editFlags },
  run: (cli, flags, args) =>
    Effect.gen(function* () {
      const targets = yield* Effect.forEach(args, readTarget);
      const { instances, save } = yield* prepareRemoval(yield* projectOf(cli, flags), targets, flags);
      const removed = instances.map(formatAddress);
      if (flags["dry-run"])
        return cli.output.line(
          removed.map((each) => `Would remove ${each}`).join("\n") || "Would have removed nothing.",
        );
      if (removed.length === 0)
        return yield* failure(
          "No matching objects found",
          'The state has nothing there. "state list" shows what it has.',
        );
      yield* save;
      for (const address of removed) cli.output.line(`Removed ${address}`);
      return cli.output.line(`Successfully removed ${removed.length} resource instance(s).`);
    }),
});
