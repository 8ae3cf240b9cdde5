/** `login` and `logout`, which are refused. */
import { failure } from "@terrane/diagnostics";
import * as Effect from "effect/Effect";
import { defineCommand } from "../command.ts";

const WAY_OUT =
  'Terrane neither obtains nor stores tokens. Give one in the environment, as TF_TOKEN_registry_example_com, or in a "credentials" block of the CLI configuration. A token that "tofu login" or "terraform login" has stored is used as it is.';

/** The command. */
export const command = defineCommand({
  usage: "[HOST]",
  arity: [0, 1],
  description: `Not supported. ${WAY_OUT}`,
  flags: {},
  run: () => Effect.fail(failure("login and logout are not supported", WAY_OUT)),
});
