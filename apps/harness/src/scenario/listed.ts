/**
 * The differences that Terrane has on purpose, in generated scenarios. The manual lists each. No rule excuses anything:
 * it works out the outcome that Terrane must have, and that is compared as exactly as OpenTofu's own.
 */
import { isFromTerraform } from "@terrane/compare";
import { type Scenario, type Snapshot, type Step, withEdits } from "./format.ts";
import { type Difference, type Expected, judgeStep, ownFaults } from "./judge.ts";
import * as actions from "./listed/actions.ts";
import { hiddenCopies } from "./listed/copies.ts";
import * as cycles from "./listed/cycles.ts";
import { emptyEntry, emptySecretOutput } from "./listed/empty-strings.ts";
import { halfKnownProvider } from "./listed/half-known.ts";
import { importedSecret } from "./listed/imports.ts";
import * as operations from "./listed/operations.ts";
import * as planning from "./listed/planning.ts";
import { idleRefresh, refreshOfOutputs } from "./listed/refreshes.ts";
import type { Played, Rule } from "./listed/rule.ts";
import { withHiddenObjects } from "./listed/state.ts";
import * as stored from "./listed/stored.ts";
import { plannedOperations } from "./operations.ts";
import { type Outcome, withChanges } from "./play.ts";
import type { Strictness } from "./view.ts";

/** In the order in which they apply: those that replay the step come before those that edit its outcome. */
export const LISTED: Readonly<Record<string, Rule>> = {
  "replace_triggered_by may name a resource that has no instances": planning.triggerWithoutInstances,
  "a call that gains or loses count moves the modules below it": planning.countAboveNestedModule,
  "a provider whose configuration is unknown reads nothing": halfKnownProvider,
  "an instance that is created again fires the triggers that name it": planning.recreatedTrigger,
  "-exclude spares the deposed objects of what it spares": planning.excludedDeposed,
  "a target in a keyed module instance spares the keyless one": planning.keylessBesideTarget,
  "a disabled resource is null beside a deposed object": planning.disabledWithDeposed,
  "ignore_changes takes no mark from a new value": planning.ignoredSensitiveValue,
  "Terraform finds a cycle through actions that can be ordered": cycles.cycleThroughActions,
  "the peer finds a cycle among changes that can be ordered": cycles.cycleAmongDeletions,
  "a refresh-only plan that shows changes to outputs can be applied": refreshOfOutputs,
  "a refresh-only plan that changes nothing exits with 0": idleRefresh,
  "a narrowed apply carries out its whole plan": operations.wholeNarrowedPlan,
  "forgetting an object has no place in the order": operations.forgettingOutOfOrder,
  "a module that holds no object is not in the prior state": planning.emptyModule,
  "the instances of an invoked action are printed by key": actions.invokedInOrder,
  "an import marks what it finds where the configuration has a secret": importedSecret,
  "an empty string in a map is printed as what it is": emptyEntry,
  "an empty secret output is printed as what it is": emptySecretOutput,
  "a printed plan hides the copies of secrets": hiddenCopies,
  "an update stores a new dependency at once": stored.dependencyStoredLate,
  "create_before_destroy is stored within one module instance": stored.flagFromSiblingModule,
  "an object is not deposed until its successor exists": stored.deposedWithoutSuccessor,
  "instances of one module do not wait for each other": operations.independentModuleInstances,
  "a moved object is deleted after those that depended on its old address": operations.deletionAcrossMove,
  "what a deposed object depends on is deleted after it": operations.deletionAfterDeposed,
  "deletions keep their order against a before action": actions.deletionBeforeAction,
  "an object whose configuration stays unknown is not started": operations.unknownDuringApply,
  "a deposed object, or one that cannot be deleted, keeps its marks and create_before_destroy":
    stored.survivorKeepsNotes,
  "an object that is not deleted after all follows the moves of its dependencies": stored.survivorFollowsMoves,
};

/** How the rules reach OpenTofu, and how closely outcomes are compared. */
export interface Comparison {
  /** OpenTofu's outcomes for a scenario. */
  readonly peer: (scenario: Scenario) => Promise<readonly Expected[]>;
  /** Terrane's, for one that it has not played. */
  readonly own: (scenario: Scenario) => Promise<readonly Outcome[]>;
  readonly strictness: Strictness;
}

/** What remains of the differences, and the names of the listed ones that were found. */
export interface Sifted {
  readonly differences: Difference[];
  readonly listed: string[];
}

/** Where OpenTofu panics there is nothing to compare with, and Terrane is held only to its own plan. */
const PEER_CRASH = "OpenTofu crashes";

const ONE_COMMAND = ["apply", "-auto-approve", "-json"];

function asOneCommand(outcome: Expected): Expected {
  return { ...outcome, plan: undefined, status: Number(outcome.failed) };
}

/** An apply in one command also reports what it reads while it plans. The apply of a saved plan does not. */
function withoutEarlyReads(outcome: Outcome, savedPlan: string | undefined): Outcome {
  if (savedPlan === undefined) return outcome;
  const planned = plannedOperations(savedPlan);
  return {
    ...outcome,
    events: outcome.events?.filter(([, name]) => !name.startsWith("read ") || planned.includes(name)),
  };
}

type PlayedStep = Pick<Played, "step" | "before" | "expected" | "actual">;

/** A scenario of one step, which starts from these files. */
function startingFrom(files: Snapshot, step: Step): Scenario {
  const written = Object.entries(files).map(([name, text]) => ({
    name,
    notes: [],
    text: Buffer.from(text, "latin1").toString(),
  }));
  return { intro: "", steps: [{ ...step, files: written }] };
}

/** Compares one step, which began with the files `before`. */
export async function siftStep(comparison: Comparison, played: PlayedStep, number: number): Promise<Sifted> {
  const { step, before, actual } = played;
  const expected = cycles.asRefused(played.expected);
  if (!isFromTerraform(expected.refusedPlan) || !operations.failedAsMeant(actual))
    return siftByRules(comparison, { ...played, expected }, number);
  // Terraform shows no order here, so nothing says what a failure holds back. Both play again with nothing meant to fail.
  const healed = operations.withoutFailures(before);
  const [theirs] = await comparison.peer(startingFrom(healed, step));
  const [ours] = await comparison.own(startingFrom(healed, step));
  const again = await siftByRules(
    comparison,
    { step, before: healed, expected: cycles.asRefused(theirs!), actual: ours! },
    number,
  );
  const faults = ownFaults(step, actual).map((found) => ({ step: number, ...found }));
  return { ...again, differences: [...faults, ...again.differences] };
}

async function siftByRules(
  { peer, strictness }: Comparison,
  { step, before, expected, actual }: PlayedStep,
  number: number,
): Promise<Sifted> {
  // A rule needs the plan, so an apply in one command is played again as a plan and its apply.
  const isOneCommand = step.kind === "run" && ONE_COMMAND.every((word, index) => step.args[index] === word);
  const planned: Step = isOneCommand ? { ...step, kind: "apply", args: step.args.slice(ONE_COMMAND.length) } : step;
  const compare = (wanted: Expected): Difference[] => {
    const found = isOneCommand
      ? judgeStep(step, before, asOneCommand(wanted), withoutEarlyReads(actual, wanted.plan), strictness)
      : judgeStep(step, before, wanted, actual, strictness);
    return found.map((difference) => ({ step: number, ...difference }));
  };
  if (expected.faults?.length) {
    const differences = ownFaults(step, actual).map((found) => ({ step: number, ...found }));
    return { differences, listed: [PEER_CRASH] };
  }
  let differences = compare(expected);
  if (differences.length === 0 || planned.kind === "run") return { differences, listed: [] };

  // Each replay starts from the edits of the one before, since a step may show several listed differences.
  let [edits, flags]: [Snapshot, readonly string[]] = [{}, planned.args];
  let pending: [Snapshot, readonly string[]] | undefined;
  const editsIn = (files: Snapshot): Snapshot =>
    Object.fromEntries(Object.entries(files).filter(([name, text]) => text !== before[name]));
  const ask: Played["ask"] = async (files, args = flags) => {
    const [outcome] = await peer(startingFrom({ ...before, ...edits, ...editsIn(files) }, { ...planned, args }));
    return outcome!;
  };
  const replay: Played["replay"] = async (files, args = flags) => {
    pending = [{ ...edits, ...editsIn(files) }, args];
    const start = { ...before, ...pending[0] };
    return withHiddenObjects(before, start, expected.plan, await ask(files, args));
  };

  let wanted = isOneCommand ? await ask(before) : expected;
  const listed: string[] = [];
  for (const [name, rule] of Object.entries(LISTED)) {
    pending = undefined;
    const edited = { ...before, ...edits };
    const corrected = await rule({ step: planned, before, edited, expected: wanted, actual, ask, replay });
    if (!corrected) continue;
    [edits, flags] = pending ?? [edits, flags];
    wanted = corrected;
    const remaining = compare(wanted);
    if (JSON.stringify(remaining) !== JSON.stringify(differences)) listed.push(name);
    differences = remaining;
    if (differences.length === 0) break;
  }
  return { differences, listed };
}

/** Compares every step, where each of `actual` started from the files of `expected`. */
export async function sift(
  comparison: Comparison,
  { steps }: Scenario,
  expected: readonly Expected[],
  actual: readonly Outcome[],
): Promise<Sifted> {
  const results: Sifted[] = [];
  let basis: Snapshot = {};
  for (const [index, step] of steps.entries()) {
    const before = withEdits(basis, step);
    results.push(
      await siftStep(comparison, { step, before, expected: expected[index]!, actual: actual[index]! }, index + 1),
    );
    basis = withChanges(before, expected[index]!);
  }
  return {
    differences: results.flatMap(({ differences }) => differences),
    listed: [...new Set(results.flatMap(({ listed }) => listed))],
  };
}
