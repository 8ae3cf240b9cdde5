/** `taint` and `untaint`, which differ only in the mark that they leave. */
import { formatAddress } from "@terrane/addrs";
import { didYouMean, failure, warning } from "@terrane/diagnostics";
import { readManagedInstance } from "@terrane/node/project";
import * as Effect from "effect/Effect";
import { type Command, defineCommand } from "./command.ts";
import { switchFlag } from "./flags.ts";
import { lockFlags, projectOf, remoteFlags, stateOutFlags, variableFlags } from "./open-project.ts";

/** The command that sets or clears an object's taint. */
export function taintCommand(tainted: boolean, description: string): Command {
  return defineCommand({
    usage: "ADDRESS",
    arity: [1, 1],
    description,
    flags: {
      "allow-missing": switchFlag("Succeed even if the state has no such instance."),
      ...lockFlags,
      ...stateOutFlags,
      ...variableFlags,
      ...remoteFlags,
    },
    run: (cli, flags, [text]) =>
      Effect.gen(function* () {
        const address = formatAddress(yield* readManagedInstance(text!));
        const project = yield* projectOf(cli, flags);
        const state = yield* project.state(tainted ? "taint" : "untaint");
        const instance = state.instances.get(address);
        if (!instance?.current) {
          const detail = `The state has no object at ${address}.${didYouMean(address, state.instances.keys())}`;
          if (flags["allow-missing"]) return cli.output.hold([warning("No such resource instance", detail)]);
          return yield* failure("No such resource instance", detail);
        }
        if (!tainted && !instance.current.tainted)
          return yield* failure("Resource instance is not tainted", `There is no mark on ${address} to clear.`);
        const marked = { ...instance, current: { ...instance.current, tainted } };
        yield* (yield* project.store).write({ ...state, instances: new Map(state.instances).set(address, marked) });
        const outcome = tainted ? "marked as tainted" : "successfully untainted";
        return cli.output.line(`Resource instance ${address} has been ${outcome}.`);
      }),
  });
}
