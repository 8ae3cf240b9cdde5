/** The differences in plans and applies that Terrane has on purpose. The manual lists each. */
import type { Difference } from "../scenario/judge.ts";
import type { Outcome } from "../scenario/play.ts";

type Test = (difference: Difference, expected: Outcome, actual: Outcome) => boolean;

const LISTED: Readonly<Record<string, Test>> = {};

/** The name of the listed difference that explains one between two outcomes, if any does. */
export function listedDifference(difference: Difference, expected: Outcome, actual: Outcome): string | undefined {
  return Object.entries(LISTED).find(([, test]) => test(difference, expected, actual))?.[0];
}
