/** Reaching and rebuilding the objects that a block's value holds. What does not change is shared. */
import {
  attributeStep,
  indexStep,
  listValue,
  mapValue,
  nullValue,
  objectValue,
  type PathStep,
  setValue,
  tupleValue,
  typeEquals,
  unknownValue,
  type Value,
  withMarks,
  zipObject,
} from "@terrane/values";
import { isSingular, type Member, membersOf } from "../block.ts";
import type { Block, Nesting } from "../schema.ts";
import { memoize } from "./memoize.ts";

/** One member of an object. That of an unknown object is unknown, and that of a null one is null. */
export function memberValue(object: Value, { name, type }: Member): Value {
  if (object.kind === "unknown") return unknownValue(type);
  return (object.kind === "object" ? object.entries.get(name) : undefined) ?? nullValue(type);
}

/** The object under the same key of another collection, or null. With no key, the value itself. */
export function counterpart(collection: Value, key: number | string | undefined): Value {
  if (key === undefined) return collection;
  if (typeof key === "string") return ("entries" in collection && collection.entries.get(key)) || nullValue();
  if (collection.kind === "unknown") return collection;
  return ("items" in collection && collection.items[key]) || nullValue();
}

/** An object with some of its members replaced. A null or unknown one stays as it is. */
export function mapMembers(
  object: Value,
  members: readonly Member[],
  change: (value: Value, member: Member) => Value,
): Value {
  if (object.kind !== "object") return object;
  let names: string[] | undefined;
  let values: Value[] | undefined;
  for (let at = 0; at < members.length; at++) {
    const member = members[at]!;
    const before = memberValue(object, member);
    const after = change(before, member);
    if (after === before) continue;
    names ??= [...object.entries.keys()];
    values ??= [...object.entries.values()];
    const position = names.indexOf(member.name);
    if (position >= 0) values[position] = after;
    else {
      names.push(member.name);
      values.push(after);
    }
  }
  return names && values ? withMarks(zipObject(names, values), object.marks) : object;
}

/** A nested member's value with each of its objects replaced. The key is an index, a map's key or, for a lone object, undefined. */
export function mapObjects(
  value: Value,
  nesting: Nesting,
  change: (object: Value, key: number | string | undefined) => Value,
): Value {
  if (value.kind === "null" || value.kind === "unknown") return value;
  if (isSingular(nesting)) return change(value, undefined);
  if ("items" in value) {
    const items = value.items.map(change);
    if (items.every((item, index) => item === value.items[index])) return value;
    if (value.kind === "tuple" || !ofOneType(items)) return withMarks(tupleValue(items), value.marks);
    return withMarks(value.kind === "set" ? setValue(items) : listValue(items), value.marks);
  }
  if (!("entries" in value)) return value;
  const entries = Array.from(value.entries, ([key, item]): [string, Value] => [key, change(item, key)]);
  if (entries.every(([key, item]) => item === value.entries.get(key))) return value;
  const uniform = value.kind === "map" && ofOneType(entries.map(([, item]) => item));
  return withMarks(uniform ? mapValue(entries) : objectValue(entries), value.marks);
}

/** The objects in a nested member's value, each with the steps, none or one, that lead to it. */
export function objectsIn(value: Value, nesting: Nesting): (readonly [steps: PathStep[], object: Value])[] {
  if (isSingular(nesting)) return [[[], value]];
  if ("items" in value)
    return value.items.map((item, index) => [[indexStep(value.kind === "set" ? item : index)], item]);
  if (!("entries" in value)) return [];
  return Array.from(value.entries, ([key, item]) => [
    [value.kind === "map" ? indexStep(key) : attributeStep(key)],
    item,
  ]);
}

/** Finds, once for each block, the members that pass a test or hold one that does, so that a walk skips the rest. */
export function membersLeadingTo(test: (member: Member) => boolean | undefined): (block: Block) => readonly Member[] {
  const find = memoize((block: Block): readonly Member[] =>
    membersOf(block).filter((member) => test(member) || (member.nested && find(member.nested.block).length > 0)),
  );
  return find;
}

function ofOneType(items: readonly Value[]): boolean {
  const first = items[0];
  return items.every((item) => first && typeEquals(item.type, first.type));
}
