/** The difference between an object and its configuration, for each flat key. */
import type { FlatmapError } from "@terrane/flatmap";
import { compareStrings, identical, nullValue, type Path, type Value } from "@terrane/values";
import * as Result from "effect/Result";
import { impliedType, type Member, rulesOf } from "./block.ts";
import { flatForm, type FlatForm, fromFlatmap, toFlatmap, UNKNOWN } from "./flat.ts";
import { changedKeys, membersAlong, touches } from "./internal/keys.ts";
import { planObject } from "./internal/planning.ts";
import { forcingPaths } from "./internal/replacement.ts";
import type { Block } from "./schema.ts";

/** What happens at one flat key. */
export interface AttributeDiff {
  /** Undefined where the key is new. */
  readonly old: string | undefined;
  /** Undefined where the key is computed or removed. */
  readonly new: string | undefined;
  /** Only an apply will tell the value. */
  readonly computed: boolean;
  readonly removed: boolean;
  readonly requiresReplacement: boolean;
  /** The schema says not to show the values. */
  readonly sensitive: boolean;
}

/** What happens to one object. */
export interface InstanceDiff {
  readonly action: "create" | "update" | "replace" | "delete";
  /** The keys that change, sorted, with the rest of any set that they are in. For a replacement, every key. */
  readonly attributes: ReadonlyMap<string, AttributeDiff>;
  /** The object as it will be stored. */
  readonly planned: Value;
  /** The same object for the provider: with values as they were written, not normalised, and the write-only ones. */
  readonly received: Value;
  /** What forces the replacement. */
  readonly requiresReplace: readonly Path[];
}

/** The diff from a prior object, or null, to a configuration, or null. Both have the block's type. No change gives no diff. */
export function diff(block: Block, prior: Value, config: Value): InstanceDiff | undefined {
  const type = impliedType(block);
  const inPlace = planObject(block, prior, config);
  const [isNew, isGone] = [prior.kind === "null", config.kind === "null"];
  if ((isNew && isGone) || identical(prior, inPlace.stored)) return undefined;
  const requiresReplace = isNew || isGone ? [] : forcingPaths(block, prior, inPlace.stored);
  const replaces = requiresReplace.length > 0;
  const { stored, received } = replaces ? planObject(block, nullValue(type), config) : inPlace;

  const before = flatForm(prior, type);
  const updated = flatForm(inPlace.stored, type);
  const after = replaces ? flatForm(stored, type) : updated;
  const changed = new Set(changedKeys(before.flat, updated.flat));
  const allKeys = [...new Set([...before.flat.keys(), ...after.flat.keys()])];
  const forcedNames = new Set(requiresReplace.map(([step]) => (step?.kind === "attribute" ? step.name : undefined)));
  const entry = (key: string): [string, AttributeDiff] => {
    const text = after.flat.get(key);
    const members = membersAlong(block, key);
    const forces =
      members.some((member) => rulesOf(member).forcesReplacement) ||
      (updated.flat.get(key) === UNKNOWN && holdsObjects(members.at(-1)));
    return [
      key,
      {
        old: before.flat.get(key),
        new: text === UNKNOWN ? undefined : text,
        computed: text === UNKNOWN,
        removed: text === undefined,
        requiresReplacement: forces && changed.has(key) && forcedNames.has(members[0]?.name),
        sensitive: members.some(({ attribute }) => attribute?.sensitive),
      },
    ];
  };
  const keys = replaces ? allKeys : withWholeSets(allKeys, changed, before, after);
  return {
    action: isNew ? "create" : isGone ? "delete" : replaces ? "replace" : "update",
    attributes: new Map(keys.sort(compareStrings).map(entry)),
    planned: stored,
    received,
    requiresReplace,
  };
}

/** The planned object that merging a diff's attributes into the prior object gives. */
export function applyDiff(
  block: Block,
  prior: Value,
  change: Pick<InstanceDiff, "action" | "attributes">,
): Result.Result<Value, FlatmapError> {
  const type = impliedType(block);
  if (change.action === "delete") return Result.succeed(nullValue(type));
  const flat = toFlatmap(prior, type);
  for (const [key, attribute] of change.attributes) {
    if (attribute.removed) flat.delete(key);
    else flat.set(key, attribute.new ?? UNKNOWN);
  }
  return Result.map(fromFlatmap(flat, type), ({ value }) => value);
}

/** Whether anything at or below a key changes. Keys match by whole segments, and `*` stands for any one. */
export function changesKey({ attributes }: Pick<InstanceDiff, "attributes">, pattern: string): boolean {
  return [...attributes].some(
    ([key, change]) => (change.computed || change.old !== change.new) && touches(key, pattern, change.computed),
  );
}

/** Objects that are wholly unknown may hide a change that forces a replacement. */
function holdsObjects(member: Member | undefined): boolean {
  return member?.nested !== undefined;
}

function withWholeSets(
  keys: readonly string[],
  changed: ReadonlySet<string>,
  before: FlatForm,
  after: FlatForm,
): string[] {
  const outermostSet = (key: string): string => {
    for (let dot = key.indexOf("."); dot >= 0; dot = key.indexOf(".", dot + 1)) {
      const prefix = key.slice(0, dot);
      if (before.sets.has(prefix) || after.sets.has(prefix)) return prefix;
    }
    return key;
  };
  const touched = new Set(Array.from(changed, outermostSet));
  return keys.filter((key) => touched.has(outermostSet(key)));
}
