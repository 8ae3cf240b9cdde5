/** Comparing values by their type, or by their own shape where the type is not fixed. */
import { compareStrings, dynamicType, type Type } from "@terrane/values";
import { absent, type Datum, entriesOf, isSensitive, itemsOf } from "./datum.ts";
import { fingerprint } from "./datum.ts";
import { type Pair, pairAlike, pairByIndex, pairEqual, pairInOrder } from "./pairing.ts";
import { compareScalars } from "./scalars.ts";
import { attributeSite, containerEdit, elementSite, entrySite, forces, type Site } from "./site.ts";
import { type Diff, type Edit, including, type Mapping, type Member, type Sequence } from "./tree.ts";

/** Compares what is at a site. */
export type Compare = (site: Site) => Diff;

/** Takes care of sensitive and unknown values, and leaves the rest to `compare`. `secret` is the schema's word. */
export function guarded(site: Site, compare: Compare, secret = false): Diff {
  const was = secret || isSensitive(site.before);
  const is = secret || isSensitive(site.after);
  if (!was && !is) return unlessUnknown(site, compare);
  const { edit } = unlessUnknown(site, compare);
  const turned = was !== is && (edit === "change" || (edit === "keep" && site.before.kind !== "null"));
  return {
    kind: "sensitive",
    edit: turned ? "change" : edit,
    forces: forces(site),
    turns: turned ? (is ? "sensitive" : "public") : undefined,
    same: edit === "keep",
  };
}

function unlessUnknown(site: Site, compare: Compare): Diff {
  if (site.after.kind !== "unknown") return compare(site);
  const before = site.before.kind === "null" ? undefined : compare({ ...site, after: absent });
  return { kind: "unknown", edit: before ? "change" : "add", forces: forces(site), before };
}

/** The edit of a container with these parts. */
export function editOver(site: Site, parts: readonly Diff[]): Edit {
  return parts.reduce((edit, part) => including(edit, part.edit), containerEdit(site));
}

/** A list or a set of these elements. */
export function sequence(site: Site, kind: Sequence["kind"], nested: boolean, items: readonly Diff[]): Sequence {
  return { kind, edit: editOver(site, items), forces: forces(site), nested, items };
}

/** A map or an object of these members. */
export function mapping(site: Site, kind: Mapping["kind"], nested: boolean, members: readonly Member[]): Mapping {
  return {
    kind,
    edit: editOver(
      site,
      members.map(([, diff]) => diff),
    ),
    forces: forces(site),
    nested,
    members,
  };
}

/** The keys on either side, in order. */
export function keysOf({ before, after }: Site): string[] {
  const [old, now] = [entriesOf(before), entriesOf(after)];
  const keys = [...old.keys()];
  for (const key of now.keys()) if (!old.has(key)) keys.push(key);
  return old.size > 0 && keys.length > old.size ? keys.toSorted(compareStrings) : keys;
}

/** Compares a map's entries. */
export function compareEntries(site: Site, compare: Compare): Member[] {
  return keysOf(site).map((key) => [key, compare(entrySite(site, key))]);
}

/** Compares a set's elements. No path leads to one of them, so all of them count. */
export function compareSetElements(site: Site, compare: Compare): Diff[] {
  const [before, after] = [itemsOf(site.before), itemsOf(site.after)];
  const equal = pairEqual(before, after);
  const whole = { ...site, relevant: undefined };
  return (site.thorough ? pairAlike(equal, before, after) : equal).map((pair) => compare(elementSite(whole, pair)));
}

/** Compares two sequences position by position. */
export function comparePositions(site: Site, compare: (site: Site, index: number) => Diff): Diff[] {
  return pairByIndex(itemsOf(site.before).length, itemsOf(site.after).length).map((pair, index) =>
    compare(elementSite(site, pair), index),
  );
}

/** Whether an attribute is null on both sides, and so left out. */
export function isUnset({ before, after }: Site): boolean {
  return before.kind === "null" && after.kind === "null";
}

function editableInPlace(before: Datum, after: Datum): boolean {
  if ("entries" in before) return "entries" in after;
  return (
    before.kind === "string" && after.kind === "string" && before.value.includes("\n") && after.value.includes("\n")
  );
}

function listPairs(site: Site): readonly Pair[] {
  const [before, after] = [itemsOf(site.before), itemsOf(site.after)];
  if (before.length === 0 || after.length === 0) return pairByIndex(before.length, after.length);
  const [old, now] = [before, after].map((items) => items.map((item) => fingerprint(item))) as [string[], string[]];
  return pairInOrder(old, now, (from, to) => editableInPlace(before[from]!, after[to]!));
}

function compareList(site: Site, element: Type): Sequence {
  const whole = { ...site, relevant: undefined };
  return sequence(
    site,
    "list",
    false,
    listPairs(site).map((pair) => compareValues(elementSite(whole, pair), element)),
  );
}

function shapeOf(datum: Datum): "sequence" | "mapping" | "scalar" | undefined {
  if (datum.kind === "null") return undefined;
  return "items" in datum ? "sequence" : "entries" in datum ? "mapping" : "scalar";
}

function compareKnown(site: Site, type: Type): Diff {
  const [was, is] = [shapeOf(site.before), shapeOf(site.after)];
  if (was && is && was !== is) {
    const before = compareKnown({ ...site, after: absent }, type);
    return {
      kind: "swap",
      edit: "change",
      forces: false,
      before,
      after: compareKnown({ ...site, before: absent }, type),
    };
  }
  switch (was ?? is) {
    case "sequence":
      if (type.kind === "set")
        return sequence(
          site,
          "set",
          false,
          compareSetElements(site, (inner) => compareValues(inner, type.element)),
        );
      if (type.kind !== "tuple") return compareList(site, type.kind === "list" ? type.element : dynamicType);
      return sequence(
        site,
        "list",
        false,
        comparePositions(site, (inner, index) => compareValues(inner, type.elements[index] ?? dynamicType)),
      );
    case "mapping":
      if (type.kind === "map")
        return mapping(
          site,
          "map",
          false,
          compareEntries(site, (inner) => compareValues(inner, type.element)),
        );
      if (type.kind !== "object") return mapping(site, "object", false, compareEntries(site, compareUntyped));
      return mapping(
        site,
        "object",
        false,
        compareAttributes(site, (inner, name) => compareValues(inner, type.attributes.get(name) ?? dynamicType)),
      );
    default:
      return compareScalars(site, compareUntyped);
  }
}

/** Compares the attributes of an object that are set on either side. */
export function compareAttributes(site: Site, compare: (site: Site, name: string) => Diff): Member[] {
  const members: Member[] = [];
  for (const name of keysOf(site)) {
    const inner = attributeSite(site, name);
    if (!isUnset(inner)) members.push([name, compare(inner, name)]);
  }
  return members;
}

/** Compares two values of a type. */
export function compareValues(site: Site, type: Type, secret = false): Diff {
  return guarded(site, (known) => compareKnown(known, type), secret);
}

/** Compares two values as JSON would hold them: a map is an object, and a set a list. */
export function compareUntyped(site: Site): Diff {
  return compareValues(site, dynamicType);
}
