/** `taint` and `untaint`, which differ only in the mark that they leave. */
import { setTaint } from "@terrane/node/project";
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
        const project = yield* projectOf(cli, flags);
        const address = yield* setTaint(project, text!, { tainted, allowMissing: flags["allow-missing"] });
        const outcome = tainted ? "marked as tainted" : "successfully untainted";
        if (address !== undefined) cli.output.line(`Resource instance ${address} has been ${outcome}.`);
      }),
  });
}
