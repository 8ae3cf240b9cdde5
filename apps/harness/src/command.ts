/** What the commands share: flags in, progress while they work, and one report out. */
import { randomInt } from "node:crypto";

/** A mistake in what the harness was asked to do. It is shown without a stack, and the exit status is 2. */
export class UsageError extends Error {}

/** The result of a command. */
export interface Report {
  readonly passed: boolean;
  /** For people. */
  readonly lines: readonly string[];
  /** For `--json`. */
  readonly data: Readonly<Record<string, unknown>>;
}

/** One call of a command. */
export interface Invocation {
  readonly operands: readonly string[];
  /** What follows `--`. */
  readonly rest: readonly string[];
  readonly flags: Readonly<Record<string, unknown>>;
  /** Prints a line on standard error. */
  progress(line: string): void;
}

/** A command of the harness. */
export interface Command {
  readonly usage: string;
  /** Each flag's placeholder, or "" for a switch, and what it does. */
  readonly flags: Readonly<Record<string, readonly [placeholder: string, help: string]>>;
  run(invocation: Invocation): Promise<Report>;
}

/** The text of a flag, if it was given. */
export function textFlag({ flags }: Invocation, name: string): string | undefined {
  const given = flags[name];
  return typeof given === "string" ? given : undefined;
}

/** A flag that holds a whole number. */
export function numberFlag(invocation: Invocation, name: string, fallback: number, least = 1): number {
  const given = textFlag(invocation, name);
  if (given === undefined) return fallback;
  if (/^\d{1,9}$/.test(given) && Number(given) >= least) return Number(given);
  throw new UsageError(`--${name} takes a whole number from ${least} to 999999999, not "${given}".`);
}

/** The seeds of a run. Each case has its own, so `--seed N --count 1` repeats any one of them. */
export function seedsOf(invocation: Invocation, defaultCount: number): number[] {
  const first = numberFlag(invocation, "seed", randomInt(900_000_000), 0);
  const count = numberFlag(invocation, "count", defaultCount);
  invocation.progress(`Repeat this run with --seed ${first} --count ${count}`);
  return Array.from({ length: count }, (_, index) => first + index);
}

/** Works through the items, `jobs` at a time, and gives the results in the items' order. */
export async function inParallel<A, B>(items: readonly A[], jobs: number, work: (item: A) => Promise<B>): Promise<B[]> {
  const results: B[] = [];
  const queue = items.entries();
  const worker = async (): Promise<void> => {
    for (const [index, item] of queue) results[index] = await work(item);
  };
  await Promise.all(Array.from({ length: jobs }, worker));
  return results;
}

/** How often each name occurs, in the order of the names. */
export function tally(names: Iterable<string>): Record<string, number> {
  const counts = new Map<string, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return Object.fromEntries([...counts].sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** A tally as lines of a table. */
export function tallyLines(counts: Readonly<Record<string, number>>): string[] {
  return Object.entries(counts).map(([name, count]) => `${String(count).padStart(8)}  ${name}`);
}
