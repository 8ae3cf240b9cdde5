/** The differences in plans and applies that Terrane has on purpose. The manual lists each. */
import { parseResourceInstance } from "@terrane/addrs";
import * as Result from "effect/Result";
import { formatScenario, type Scenario, type Step } from "./format.ts";
import type { Difference } from "./judge.ts";
import type { Outcome } from "./play.ts";

/** One step, as both programs played it. */
interface Played {
  /** The text of the whole scenario. */
  readonly source: string;
  readonly step: Step;
  readonly expected: Outcome;
  readonly actual: Outcome;
}

function operationsOf({ events = [] }: Outcome, what: string): string[] {
  return events.flatMap(([kind, operation]) => (kind === what ? [operation] : []));
}

function addressIn(operation: string): string {
  return /^(?:order\/|after )?\w+ (\S+)/.exec(operation)?.[1] ?? "";
}

/** Whether two addresses lie in different instances of one module call. */
function areCousins(left: string, right: string): boolean {
  const [ours = [], theirs = []] = [left, right].map(
    (text) => Result.getOrUndefined(parseResourceInstance(text))?.module,
  );
  const parting = ours.findIndex(({ name, key }, index) => name !== theirs[index]?.name || key !== theirs[index]?.key);
  return parting >= 0 && ours[parting]!.name === theirs[parting]?.name;
}

/** The operations that Terrane ran and OpenTofu did not, where OpenTofu ran no other. */
function extraOperations({ expected, actual }: Pick<Played, "expected" | "actual">): string[] {
  const [theirs, ours] = [operationsOf(expected, "start"), operationsOf(actual, "start")];
  return theirs.every((operation) => ours.includes(operation))
    ? ours.filter((operation) => !theirs.includes(operation))
    : [];
}

/** The address of the object in the state that a path leads into. */
function objectAt(path: string): string | undefined {
  return /^terraform\.tfstate\/([^/ ]+)/.exec(path)?.[1]?.replace(/(^|\.)managed\./, "$1");
}

/** The text of an instance's planned change. */
function changeText(plan: string, address: string | undefined): string {
  const entries = plan.slice(plan.indexOf('"resource_changes"')).split('{"address":');
  return entries.find((text) => text.startsWith(JSON.stringify(address))) ?? "";
}

/** Whether a difference is about what these operations did, or about an output, which may read that. */
function followsFrom(operations: readonly string[], { path }: Difference): boolean {
  const isAbout = (operation: string): boolean =>
    path === `operation/${operation}` || objectAt(path) === addressIn(operation);
  return operations.some(isAbout) || (operations.length > 0 && path.startsWith("terraform.tfstate/output."));
}

/** Whether OpenTofu refused to plan, in these words, and Terrane did plan. */
function refusedWith({ expected, actual }: Played, complaint: RegExp): boolean {
  const began = (outcome: Outcome): boolean =>
    operationsOf(outcome, "start").some((operation) => !operation.startsWith("read "));
  const wentFurther = began(actual) || !actual.failed || (expected.plan === undefined && actual.plan !== undefined);
  return complaint.test(expected.complaint ?? "") && !began(expected) && wentFurther;
}

const LISTED: Readonly<Record<string, (difference: Difference, played: Played) => boolean>> = {
  "OpenTofu finds a cycle among changes that can be ordered": (_, played) => refusedWith(played, /Cycle: .*\(destroy/),
  "replace_triggered_by may name a resource that has no instances": (_, played) =>
    refusedWith(played, /no change found for/),
  "an import that is left out is no error": (_, played) =>
    played.step.args.some((arg) => /^-(target|exclude)/.test(arg)) &&
    refusedWith(played, /import target does not exist/),
  "a printed plan names Terrane": ({ path, expected, actual }) =>
    path.startsWith("text/") && expected.replace("OpenTofu", "Terrane") === actual,
  "a string that only begins like JSON is printed as a string": ({ path }, { expected, actual }) =>
    path.startsWith("text/") &&
    /(?:=|->) "[[{]/.test(actual.stdout ?? "") &&
    /jsonencode\(/.test(expected.stdout ?? ""),
  "instances of one module do not wait for each other": (difference, played) => {
    if (difference.path.startsWith("order/"))
      return areCousins(addressIn(difference.path), addressIn(difference.expected));
    if (/\]\..*\/create_before_destroy$/.test(difference.path)) return difference.expected === "true";
    const [failed, extra] = [operationsOf(played.expected, "failed"), extraOperations(played)];
    const held = extra.some((operation) => failed.some((other) => areCousins(addressIn(operation), addressIn(other))));
    return held && followsFrom(extra, difference);
  },
  "a narrowed apply carries out its whole plan": (difference, played) => {
    const { step, expected, actual } = played;
    const skippedFails = operationsOf(actual, "failed").some((name) => !operationsOf(expected, "start").includes(name));
    const ofApply = /^(result|failed|operation|terraform\.tfstate)\b/.test(difference.path);
    const extra = extraOperations(played);
    const skippedIsRefused = extra.length > 0 && !expected.failed && /postcondition/.test(actual.complaint ?? "");
    const isResult = skippedIsRefused && /^(result|failed)\b/.test(difference.path);
    const explained = skippedFails ? ofApply : isResult || followsFrom(extra, difference);
    return explained && step.args.some((arg) => /^-(target|exclude)/.test(arg));
  },
  "an object whose configuration stays unknown is not started": ({ path }, { expected, actual }) =>
    (actual.complaint ?? "").startsWith("Value still unknown") &&
    operationsOf(expected, "failed").some((name) => path === `operation/${name}`),
  "an object that is not deleted after all follows the moves of its dependencies": (
    { path, expected, actual },
    played,
  ) => {
    const plan = played.expected.plan ?? "";
    const gained = actual
      .slice(1, -1)
      .split(" ")
      .filter((name) => !expected.includes(name));
    const isDoomed = changeText(plan, objectAt(path)).includes('["delete"]') && plan.includes('"previous_address"');
    return path.endsWith("/dependencies") && isDoomed && gained.length > 0 && actual.length > expected.length;
  },
  "a call that gains or loses count moves the modules below it, even if it holds no resource": (
    _,
    { expected, actual },
  ) =>
    Array.from(actual.plan?.matchAll(/"previous_address":("(?:[^"\\]|\\.)*")/g) ?? []).some(
      ([, from = ""]) =>
        /module\..*\.module\./.test(from) &&
        changeText(expected.plan ?? "", JSON.parse(from)).includes("delete_because_no_module"),
    ),
  "a moved object is deleted after those that depended on its old address": (difference, { expected, actual }) => {
    const held = extraOperations({ expected: actual, actual: expected });
    const isMoved = (name: string): boolean =>
      changeText(expected.plan ?? "", addressIn(name)).includes('"previous_address"');
    return (
      expected.failed &&
      held.some((name) => name.startsWith("delete ") && isMoved(name)) &&
      followsFrom(held, difference)
    );
  },
  "-exclude spares the deposed objects of what it spares": ({ path, actual }, { step, expected, actual: own }) => {
    const spared = operationsOf(expected, "start").some(
      (name) => name.includes("(deposed") && !operationsOf(own, "start").includes(name),
    );
    const isAboutOne =
      /\(deposed| deposed |^resource_changes\/\S+ \w{8}\//.test(path) || (path === "status" && actual === "0");
    return spared && isAboutOne && step.args.some((arg) => arg.startsWith("-exclude"));
  },
  "an object is not deposed until its successor exists": ({ path }, { expected, actual }) => {
    const address = objectAt(path);
    const attempted = operationsOf(actual, "start").includes(`create ${address}`);
    return (
      /precondition/.test(expected.complaint ?? "") &&
      !attempted &&
      changeText(expected.plan ?? "", address).includes('["create","delete"]')
    );
  },
  "a deposed object, or one that cannot be deleted, keeps its marks and create_before_destroy": (
    { path, actual },
    { expected },
  ) => {
    const undeleted = operationsOf(expected, "failed").some((name) => name.startsWith(`delete ${objectAt(path)}`));
    if (path.endsWith("/create_before_destroy")) return actual === "true" && (undeleted || path.includes(" deposed "));
    return (undeleted || path.includes(" deposed ")) && /\/sensitive(\/|$)/.test(path);
  },
  "what a deposed object depends on is deleted after it": (difference, { expected, actual }) => {
    const held = extraOperations({ expected: actual, actual: expected });
    const fits =
      expected.failed && /"deposed":/.test(expected.plan ?? "") && held.every((name) => name.startsWith("delete "));
    return fits && followsFrom(held, difference);
  },
  "ignore_changes takes no mark from a new value": (
    { path, expected, actual },
    { source, expected: { plan = "" } },
  ) => {
    const change = changeText(plan, path.split("/")[1]);
    const gained = path.includes("/after_sensitive") && (actual === "true" || expected === "{}");
    return (
      gained && source.includes("ignore_changes") && /"importing"|"(create","delete|delete","create)"/.test(change)
    );
  },
};

/** The differences that the manual does not list, and the names of those that it does. */
export function sift(
  scenario: Scenario,
  expected: readonly Outcome[],
  actual: readonly Outcome[],
  found: readonly Difference[],
): { differences: Difference[]; listed: string[] } {
  const source = formatScenario(scenario);
  const names = found.map((difference) => {
    const index = difference.step - 1;
    const played = { source, step: scenario.steps[index]!, expected: expected[index]!, actual: actual[index]! };
    return Object.entries(LISTED).find(([, explains]) => explains(difference, played))?.[0];
  });
  return {
    differences: found.filter((_, index) => !names[index]),
    listed: [...new Set(names.flatMap((name) => name ?? []))],
  };
}
