/** Every command. Its code loads only when it runs. */
import type { Command } from "./command.ts";

/** One line of the table. A group, such as `state`, has no code of its own. */
export interface Entry {
  readonly summary: string;
  readonly load?: () => Promise<{ readonly command: Command }>;
  /** `main` commands lead the help, and `hidden` ones are left out of it. */
  readonly rank?: "main" | "hidden";
}

/** By name. A subcommand's name is its group's, a space, and its own. */
export const commandTable: Readonly<Record<string, Entry>> = {
  version: { summary: "Show the versions of Terrane and the providers", load: () => import("./commands/version.ts") },
};

/** The names one word longer than `group`, or the top-level ones for an empty `group`, in the table's order. */
export function namesBelow(group: string): string[] {
  const prefix = group === "" ? "" : `${group} `;
  return Object.keys(commandTable).filter((name) => name.startsWith(prefix) && !name.includes(" ", prefix.length));
}
