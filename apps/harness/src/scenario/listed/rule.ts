/** What a rule for a listed difference is, and what it has to work with. */
import { type AbsResourceInstance, configResourceOf, formatAddress, parseResourceInstance } from "@terrane/addrs";
import * as Result from "effect/Result";
import type { Snapshot, Step } from "../format.ts";
import type { Expected } from "../judge.ts";
import { type OperationEvent, plannedOperations } from "../operations.ts";
import type { Outcome } from "../play.ts";

/** One step, as both programs played it. */
export interface Played {
  readonly step: Step;
  /** The files that it began with. */
  readonly before: Snapshot;
  /** The same, as the earlier rules have had them replayed. */
  readonly edited: Snapshot;
  /** OpenTofu's outcome, as the earlier rules have corrected it. */
  readonly expected: Expected;
  readonly actual: Outcome;
  /** Has OpenTofu play the step from other files, or with other flags. */
  readonly ask: (files: Snapshot, args?: readonly string[]) => Promise<Expected>;
  /** The same, but later rules start from these files and flags too. */
  readonly replay: Played["ask"];
}

/** Works out what Terrane must do in place of what OpenTofu did. Gives nothing where it does not apply. */
export type Rule = (played: Played) => Expected | undefined | Promise<Expected | undefined>;

/** An entry of `resource_changes`. Generated scenarios hold no number that `JSON.parse` would round. */
export interface PlannedChange {
  readonly address: string;
  readonly previous_address?: string;
  readonly deposed?: string;
  readonly action_reason?: string;
  readonly change: {
    readonly actions: readonly string[];
    readonly before: Readonly<Record<string, unknown>> | null;
    readonly after: Readonly<Record<string, unknown>> | null;
    readonly after_unknown?: unknown;
    readonly before_sensitive?: unknown;
    readonly after_sensitive?: unknown;
    readonly replace_paths?: unknown;
    readonly importing?: unknown;
  };
}

/** The changes of a JSON plan. */
export function changesOf(plan: string | undefined): PlannedChange[] {
  return JSON.parse(plan ?? "{}").resource_changes ?? [];
}

/** An entry of `output_changes`. */
export interface OutputChange {
  readonly actions: readonly string[];
  readonly before?: unknown;
  readonly after?: unknown;
  readonly after_sensitive?: unknown;
}

/** The changes to outputs of a JSON plan, by name. */
export function outputChangesOf(plan: string): Record<string, OutputChange> {
  return JSON.parse(plan).output_changes ?? {};
}

/** Whether an outcome's plan has just these operations, in any order. */
export function plansExactly({ plan }: Outcome, operations: readonly string[]): boolean {
  const planned = plannedOperations(plan ?? "{}");
  return planned.sort().join() === operations.toSorted().join();
}

/** A JSON plan with some of its members taken from another. */
export function withMembers(
  plan: string | undefined,
  from: string | undefined,
  names: readonly string[],
): string | undefined {
  if (plan === undefined || from === undefined) return plan;
  const other = JSON.parse(from);
  return JSON.stringify({ ...JSON.parse(plan), ...Object.fromEntries(names.map((name) => [name, other[name]])) });
}

/** The operations that started, that were done, or that failed. */
export function operationsOf({ events = [] }: Outcome, what: OperationEvent[0]): string[] {
  return events.flatMap(([kind, operation]) => (kind === what ? [operation] : []));
}

/** The address that an operation is about. */
export function addressIn(operation: string): string {
  return operation.split(" ")[1]!;
}

/** The change that an operation belongs to. */
export function changeFor(changes: readonly PlannedChange[], operation: string): PlannedChange | undefined {
  const key = /\(deposed (\w+)\)$/.exec(operation)?.[1];
  return changes.find(({ address, deposed }) => address === addressIn(operation) && deposed === key);
}

/** An address that one of the programs wrote. */
export function instanceAt(address: string): AbsResourceInstance {
  return Result.getOrThrow(parseResourceInstance(address));
}

/** An address without its keys, as the state names a dependency. */
export function blockName(address: string): string {
  return formatAddress(configResourceOf(instanceAt(address)));
}

/** Whether an address lies in a module call with `count` or `for_each`. */
export function isInKeyedModule(address: string): boolean {
  return instanceAt(address).module.some(({ key }) => key !== undefined);
}

/** Whether two addresses lie in different instances of one module call. */
export function areInSiblingModules(left: string, right: string): boolean {
  const [ours, theirs] = [instanceAt(left).module, instanceAt(right).module];
  const parting = ours.findIndex(({ name, key }, index) => name !== theirs[index]?.name || key !== theirs[index]?.key);
  return parting >= 0 && ours[parting]!.name === theirs[parting]?.name;
}

/** The values of a flag such as `-target`. */
export function flagValues({ args }: Step, flag: string): string[] {
  return args.flatMap((arg) => (arg.startsWith(`${flag}=`) ? arg.slice(flag.length + 1) : []));
}

/** Whether a step has `-target` or `-exclude`. */
export function isNarrowed(step: Step): boolean {
  return flagValues(step, "-target").length + flagValues(step, "-exclude").length > 0;
}

/** The errors of an outcome that have these words. */
export function refusals({ errors = [] }: Expected, words: RegExp): { place: string; text: string }[] {
  return errors.flatMap(({ place, text }) => (words.test(text) ? { place: place ?? "", text } : []));
}

/** A resource among the values of a JSON plan. */
export interface ResourceValues {
  readonly address: string;
  readonly values: unknown;
  readonly depends_on?: readonly string[];
  sensitive_values: unknown;
}

/** The resources of a module in a JSON plan, and of all below it. */
export function resourcesIn(module: unknown): ResourceValues[] {
  const { resources = [], child_modules = [] } = Object(module);
  return [...resources, ...child_modules.flatMap(resourcesIn)];
}
