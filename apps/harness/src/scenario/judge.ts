/** Compares what a program did with what OpenTofu did. */
import { type Scenario, type Snapshot, stepTitle, withEdits } from "./format.ts";
import { differingPaths } from "./leaves.ts";
import { outOfOrder } from "./operations.ts";
import { type Outcome, withChanges } from "./play.ts";
import { type Strictness, viewOf } from "./view.ts";

/** One point on which two runs of a step differ. */
export interface Difference {
  /** Counted from 1. */
  readonly step: number;
  readonly path: string;
  readonly expected: string;
  readonly actual: string;
}

/** An outcome of OpenTofu's, with the paths at which its runs differ among themselves. */
export interface Expected extends Outcome {
  readonly unstable?: readonly string[] | undefined;
}

function verdict({ failed, complaint }: Outcome): string {
  return failed ? `failure (${complaint})` : "success";
}

/** The differences in every step, where each step of `actual` started from the files of `expected`. */
export function judge(
  { steps }: Scenario,
  expected: readonly Expected[],
  actual: readonly Outcome[],
  strictness: Strictness,
): Difference[] {
  let basis: Snapshot = {};
  return steps.flatMap((step, index) => {
    const [before, wanted, got] = [withEdits(basis, step), expected[index]!, actual[index]!];
    basis = withChanges(before, wanted);
    const [left, right] = [viewOf(step, before, wanted, strictness), viewOf(step, before, got, strictness)];
    const unstable = new Set(wanted.unstable);
    const found = differingPaths(left, right)
      .filter((path) => !unstable.has(path))
      .map((path) => ({ path, expected: left.get(path) ?? "nothing", actual: right.get(path) ?? "nothing" }));
    if (found.some(({ path }) => path === "failed" || (path === "status" && got.failed)))
      found.unshift({ path: "result", expected: verdict(wanted), actual: verdict(got) });
    for (const [early, awaited] of outOfOrder(wanted.order ?? {}, got.events ?? []))
      found.push({ path: `order/${early}`, expected: `after ${awaited}`, actual: "it started earlier" });
    return found.map((difference) => ({ step: index + 1, ...difference }));
  });
}

/** The first differences of the first step that has any, for people. */
export function differenceLines({ steps }: Scenario, differences: readonly Difference[]): string[] {
  const number = differences[0]?.step;
  if (number === undefined) return [];
  const ofStep = differences.filter(({ step }) => step === number);
  const shown = ofStep[0]?.path === "result" ? ofStep.slice(0, 1) : ofStep.slice(0, 8);
  const cut = (text: string): string => text.slice(0, shown.length === 1 ? 450 : 160);
  return [
    `step ${number} (${stepTitle(steps[number - 1]!)}), ${ofStep.length} differences`,
    ...shown.map(({ path, expected, actual }) => `  ${path}: expected ${cut(expected)}, got ${cut(actual)}`),
  ];
}
