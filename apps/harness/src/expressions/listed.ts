/** The differences in expressions that Terrane has on purpose. The manual lists each. */
import { REFUSED } from "./answer.ts";

type Test = (expression: string, expected: string, actual: string, fails: boolean) => boolean;

function numberIn(answer: string): number {
  return Number(/-?[\d.]+/.exec(answer)?.[0]);
}

const LISTED: Readonly<Record<string, Test>> = {
  "cidr functions refuse negative numbers": (text, _, actual) => /^cidrsubnets?\(.*-/.test(text) && actual === REFUSED,
  "cidr functions take an IPv4-mapped prefix as IPv4": (text) => /^cidr.*"::ffff:/.test(text),
  "cidrsubnets divides a /0": (text, expected) => /^cidrsubnets\(.*\/0"/.test(text) && expected === REFUSED,
  "matchkeys is unknown where a key is": (text, _, actual) =>
    text.startsWith("matchkeys(") && actual.includes("unknown("),
  "formatlist keeps its place after an unknown element": (text, expected) =>
    text.startsWith("formatlist(") && /\[.*unknown\(/.test(expected),
  "a conditional converts to a collection of any type": (text, expected, actual) =>
    / \? .*to(list|map|set)\((null|\[\]|\{\})\)/.test(text) &&
    expected === REFUSED &&
    /^(sensitive\()?(list|map|set)\(/.test(actual),
  "a result that fails and is not chosen adds no mark": (text, expected, actual, fails) =>
    text.includes(" ? ") && expected === `sensitive(${actual})` && fails,
  "alltrue and anytrue wait for a set with an unknown element": (text, expected, actual) =>
    /^a(ll|ny)true\(.*toset\(/.test(text) && expected === REFUSED && actual.includes("unknown("),
  "more of a string's beginning is known before a line break": (_, expected, actual) =>
    expected.includes("starts with") && actual.startsWith(`${expected.replace(/"\)+$/, "")}\\n`),
  "pow rounds the last digits otherwise": (text, expected, actual) =>
    text.startsWith("pow(") && Math.abs(numberIn(expected) / numberIn(actual) - 1) < 1e-14,
};

/** The name of the listed difference that explains two answers, if one does. `fails` says that a part of the expression is an error. */
export function listedDifference(
  expression: string,
  expected: string,
  actual: string,
  fails: boolean,
): string | undefined {
  return Object.entries(LISTED).find(([, test]) => test(expression, expected, actual, fails))?.[0];
}
