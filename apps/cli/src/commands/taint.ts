/** `taint`. */
import { taintCommand } from "../tainting.ts";

/** The command. */
export const command = taintCommand(
  true,
  'Marks an object as broken, so that the next plan replaces it. "apply -replace=ADDRESS" does the same in one step.',
);
