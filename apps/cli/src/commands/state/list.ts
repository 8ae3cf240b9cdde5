/** `state list`. */
import { formatAddress } from "@terrane/addrs";
import { failure } from "@terrane/diagnostics";
import { existingState, readTarget } from "@terrane/node/project";
import { storedValue } from "@terrane/plans";
import { listInstances, type StateInstance, selectInstances } from "@terrane/states";
import * as Effect from "effect/Effect";
import { defineCommand } from "../../command.ts";
import { textFlag } from "../../flags.ts";
import { projectOf, statePathFlags, variableFlags } from "../../open-project.ts";

function idOf({ current }: StateInstance): string | undefined {
  const value = current && storedValue(current, undefined);
  const id = value?.kind === "object" ? value.entries.get("id") : undefined;
  return id?.kind === "string" ? id.value : undefined;
}

/** The command. */
export const command = defineCommand({
  usage: "[ADDRESS...]",
  arity: [0, Infinity],
  description: "Lists the instances in the state, or those within the given modules and resources.",
  flags: { id: textFlag("ID", 'List only instances whose "id" is this.'), ...statePathFlags, ...variableFlags },
  run: (cli, flags, args) =>
    Effect.gen(function* () {
      cli.output.style.warningsTo = "err";
      const targets = yield* Effect.forEach(args, readTarget);
      const state = yield* existingState(yield* projectOf(cli, flags), flags.state);
      const groups = targets.map((target) => selectInstances(state, target));
      const absent = args[groups.findIndex((group) => group.length === 0)];
      if (absent !== undefined)
        return yield* failure("Not in the state", `It has nothing at ${absent}. What is new is there after an apply.`);
      const instances = args.length === 0 ? listInstances(state) : groups.flat();
      const listed = flags.id ? instances.filter((instance) => idOf(instance) === flags.id) : instances;
      return cli.terminal.out(listed.map(({ address }) => `${formatAddress(address)}\n`).join(""));
    }),
});
