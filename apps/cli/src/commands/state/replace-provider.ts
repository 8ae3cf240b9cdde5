/** `state replace-provider`. */
import { formatAddress, formatProviderSource, parseProviderSource, resourceOf } from "@terrane/addrs";
import { failure } from "@terrane/diagnostics";
import { replaceProvider } from "@terrane/states";
import * as Effect from "effect/Effect";
import * as Result from "effect/Result";
import { defineCommand } from "../../command.ts";
import { switchFlag } from "../../flags.ts";
import { projectOf } from "../../open-project.ts";
import { confirm } from "../../prompts.ts";
import { editFlags, existing, openState } from "../../stored-state.ts";

/** The command. */
export const command = defineCommand({
  usage: "FROM TO",
  arity: [2, 2],
  description:
    "Hands every object of one provider to another in the state, as when a provider has moved or been forked.",
  flags: { "auto-approve": switchFlag("Do not ask for consent."), ...editFlags },
  run: (cli, flags, args) =>
    Effect.gen(function* () {
      const { output } = cli;
      const project = yield* projectOf(cli, flags);
      const open = yield* Effect.flatMap(openState(project, flags, "state-replace-provider"), existing);
      const hostOf = yield* project.hostRule(open.state);
      const [from, to] = yield* Effect.forEach(args, (text) =>
        parseProviderSource(text).pipe(
          Result.flatMap(({ namespace, type }) => parseProviderSource(text, hostOf(namespace, type))),
          Result.mapError(({ message }) => failure(`Invalid provider address "${text}"`, message)),
          Effect.fromResult,
        ),
      );
      const { state, instances } = replaceProvider(open.state, from!, to!);
      if (instances.length === 0) return output.line("No matching resources found.");
      const resources = new Set(instances.map((address) => formatAddress(resourceOf(address))));
      output.line(`These go from ${formatProviderSource(from!)} to ${formatProviderSource(to!)}:`);
      for (const resource of resources) output.line(`  ${resource}`);
      const question = (): Promise<boolean | undefined> =>
        confirm(cli, "Do you want to make these changes?", "Only 'yes' will be accepted.");
      if (!flags["auto-approve"] && !(yield* Effect.promise(question))) {
        output.line("Cancelled replacing providers.");
        return 1;
      }
      yield* open.store.write(state);
      return output.line(`Successfully replaced provider for ${resources.size} resources.`);
    }),
});
