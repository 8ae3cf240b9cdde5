/** `destroy`. */
import { defineCommand } from "../command.ts";
import { command as apply } from "./apply.ts";

/** The command. */
export const command = defineCommand({
  description: 'Destroys every object in the state, once you answer "yes". It is "apply -destroy".',
  flags: { ...apply.flags, destroy: { ...apply.flags.destroy, help: "" } },
  run: (cli, flags) => apply.run(cli, { ...flags, destroy: true }, []),
});
