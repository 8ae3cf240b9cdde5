/** `untaint`. */
import { taintCommand } from "../tainting.ts";

/** The command. */
export const command = taintCommand(false, 'Clears the mark that a failed creation or "taint" left on an object.');
