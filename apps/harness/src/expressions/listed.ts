/** The differences in expressions that Terrane has on purpose. The manual lists each. */
import { REFUSED } from "./answer.ts";

type Test = (expression: string, expected: string, actual: string) => boolean;

const LISTED: Readonly<Record<string, Test>> = {
  "cidr functions refuse negative numbers": (text, _, actual) => /^cidrsubnets?\(.*-/.test(text) && actual === REFUSED,
  "cidr functions take an IPv4-mapped prefix as IPv4": (text) => /^cidr.*"::ffff:/.test(text),
  "cidrsubnets divides a /0": (text, expected) => /^cidrsubnets\(.*\/0"/.test(text) && expected === REFUSED,
};

/** The name of the listed difference that explains two answers, if one does. */
export function listedDifference(expression: string, expected: string, actual: string): string | undefined {
  return Object.entries(LISTED).find(([, test]) => test(expression, expected, actual))?.[0];
}
