/** `version`. */
import * as Effect from "effect/Effect";
import { defineCommand } from "../command.ts";

/** The command. */
export const command = defineCommand({
  description: "Shows the version of Terrane.",
  flags: {},
  run: ({ output, identity }) => Effect.sync(() => output.line(`${identity.product} v${identity.version}`)),
});
