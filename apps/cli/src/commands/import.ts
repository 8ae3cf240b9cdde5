/** `import`. */
import { failure } from "@terrane/diagnostics";
import { importInto } from "@terrane/node/project";
import * as Effect from "effect/Effect";
import { defineCommand } from "../command.ts";
import { textFlag } from "../flags.ts";
import { remoteFlags } from "../open-project.ts";
import { openSession, sessionFlags } from "../session.ts";

/** The command. */
export const command = defineCommand({
  usage: "ADDRESS ID",
  arity: [2, 2],
  description:
    "Records an existing object in the state, as the instance at ADDRESS. The configuration must have its resource block. The provider's documentation says what the ID is.",
  flags: { ...sessionFlags, ...remoteFlags, config: textFlag("DIR", "") },
  run: (cli, flags, [address, id]) =>
    Effect.gen(function* () {
      if (flags.config !== undefined && flags.config !== ".")
        return yield* failure("-config is not supported", "Run the command in that directory, with -chdir=DIR.");
      const { project, view } = yield* openSession(cli, flags);
      yield* importInto(project, address!, id!);
      return view.remark(`\n${cli.output.paint("Import successful!", "green")}\n\n${address} is now in the state.`);
    }),
});
