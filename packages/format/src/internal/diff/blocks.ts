/** Comparing objects by their schema: attributes, nested attributes and nested blocks. */
import type { Attribute, Block, NestedAttributes, NestedBlock } from "@terrane/schema";
import { absent, type Datum, isSensitive } from "./datum.ts";
import { attributeSite, forces, type Site } from "./site.ts";
import type { BlockGroup, Body, Diff, Member } from "./tree.ts";
import {
  type Compare,
  compareAttributes,
  compareEntries,
  comparePositions,
  compareSetElements,
  compareUntyped,
  compareValues,
  editOver,
  guarded,
  isUnset,
  keysOf,
  mapping,
  sequence,
} from "./values.ts";

function compareNested(site: Site, { nesting, attributes }: NestedAttributes): Diff {
  const object: Compare = (known) =>
    mapping(
      known,
      "object",
      true,
      compareAttributes(known, (inner, name) => compareAttribute(inner, attributes.get(name))),
    );
  const element: Compare = (inner) => guarded(inner, isUnset(inner) ? compareUntyped : object);
  switch (nesting) {
    case "single":
      return object(site);
    case "list":
      return sequence(site, "list", true, comparePositions(site, element));
    case "set":
      return sequence(site, "set", true, compareSetElements(site, element));
    case "map":
      return mapping(site, "map", true, compareEntries(site, element));
  }
}

function compareAttribute(site: Site, attribute: Attribute | undefined): Diff {
  if (!attribute) return compareUntyped(site);
  const { nested, type, sensitive } = attribute;
  return nested
    ? guarded(site, (known) => compareNested(known, nested), sensitive)
    : compareValues(site, type, sensitive);
}

/** Providers built on the legacy SDK do not tell an empty string from a null, so neither does a block. */
function emptyAsAbsent(datum: Datum): Datum {
  if (datum.kind !== "null" && (datum.kind !== "string" || datum.value !== "")) return datum;
  return datum.marks ? { kind: "null", marks: datum.marks } : absent;
}

function compareGroup(site: Site, name: string, { nesting, block }: NestedBlock): BlockGroup {
  const one: Compare = (inner) => guarded(inner, (known) => compareBody(known, block));
  const unlabelled = (diffs: readonly Diff[]): Member[] => diffs.map((diff) => ["", diff]);
  const group = (blocks: readonly Member[]): BlockGroup => ({
    name,
    nesting: nesting === "group" ? "single" : nesting,
    forces: forces(site),
    blocks,
  });
  if (nesting === "single" || nesting === "group") return group(unlabelled([one(site)]));
  const all = (known: Site): Member[] => {
    if (nesting === "map") return compareEntries(known, one);
    return unlabelled(nesting === "list" ? comparePositions(known, one) : compareSetElements(known, one));
  };
  if (!isSensitive(site.before) && !isSensitive(site.after) && site.after.kind !== "unknown") return group(all(site));
  // What hides the group, or is not known of it, includes how many blocks it has: one entry stands for them all.
  const whole = guarded(site, (known) =>
    sequence(
      known,
      "list",
      true,
      all(known).map(([, diff]) => diff),
    ),
  );
  if (whole.kind !== "unknown") return group(unlabelled([whole]));
  const before =
    whole.before && compareBody({ ...site, before: { kind: "object", entries: new Map() }, after: absent }, block);
  const old = whole.before?.kind === "list" ? whole.before.items : [];
  if (old.length === 0) return group(unlabelled([{ ...whole, before }]));
  return group(unlabelled(old.map((diff) => ({ ...whole, before: diff }))));
}

/** Compares a resource or a block. With no schema, whatever it holds counts as an attribute. */
export function compareBody(site: Site, block: Block | undefined): Body {
  const members: Member[] = [];
  const groups: BlockGroup[] = [];
  const parts: Diff[] = [];
  for (const name of keysOf(site)) {
    const inner = attributeSite(site, name);
    const nested = block?.blocks.get(name);
    if (nested) {
      if (isUnset(inner)) continue;
      const group = compareGroup(inner, name, nested);
      if (group.blocks.length > 0) groups.push(group);
      for (const [, diff] of group.blocks) parts.push(diff);
      continue;
    }
    const plain = { ...inner, before: emptyAsAbsent(inner.before), after: emptyAsAbsent(inner.after) };
    if (isUnset(plain)) continue;
    const diff = compareAttribute(plain, block?.attributes.get(name));
    members.push([name, diff]);
    parts.push(diff);
  }
  return { kind: "body", edit: editOver(site, parts), forces: forces(site), members, groups };
}
