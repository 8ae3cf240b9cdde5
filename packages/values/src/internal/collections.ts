/** Builds lists, sets and maps of a given type, from elements that have its element type or none yet. */
import { deepMarks, mergeMarks, unmarkDeep } from "../marks.ts";
import { type CollectionType, dynamicType, type Type, typeEquals } from "../type.ts";
import type { MappingValue, Marks, SequenceValue, Value } from "../value.ts";
import { mappingNode, scalarNode, sequenceNode, unknownNode } from "./nodes.ts";
import { canonicalElements } from "./set-order.ts";
import { objectTypeOf, type Shape, shapeOf, tupleTypeOf } from "./shapes.ts";

/** The one type of these values, passing over those that have none yet; undefined if they disagree. */
export function commonType(items: Iterable<Value>, otherwise: Type = dynamicType): Type | undefined {
  let common: Type | undefined;
  for (const { type } of items) {
    if (type.kind === "dynamic") continue;
    common ??= type;
    if (!typeEquals(common, type)) return undefined;
  }
  return common ?? otherwise;
}

function typed(item: Value, type: Type): Value {
  if (item.type.kind !== "dynamic" || type.kind === "dynamic") return item;
  if (item.kind === "unknown") return unknownNode(type, undefined, item.origin, item.marks);
  return scalarNode("null", type, undefined, item.marks);
}

/** A list or a set. A set takes over the marks of its elements. */
export function sequenceOf(type: CollectionType, given: readonly Value[]): SequenceValue {
  const untyped = given.some((item) => item.type.kind === "dynamic");
  const items = untyped ? given.map((item) => typed(item, type.element)) : given;
  if (type.kind === "list") return sequenceNode("list", type, items);
  let marks: Marks | undefined;
  for (const item of items) if (item.hasMarks) marks = mergeMarks(marks, deepMarks(item));
  return sequenceNode("set", type, canonicalElements(marks ? items.map(unmarkDeep) : items), marks);
}

/** A map, which takes ownership of entries that are in order. */
export function mapOf(type: CollectionType, entries: Map<string, Value>): MappingValue {
  entries.forEach((item, key) => {
    if (item.type.kind === "dynamic") entries.set(key, typed(item, type.element));
  });
  return mappingNode("map", type, entries);
}

/** An object with a value for each name. Of equal names the last wins. It shares the `expected` type if that is its type. */
export function objectFrom(given: readonly string[], values: readonly Value[], expected?: Type): MappingValue {
  const shape = shapeOf(given);
  const { names } = shape;
  const items = inOrder(shape, values);
  const entries = entriesOf(names, items);
  const fitting = expected?.kind === "object" && fits(names, items, expected.attributes);
  return mappingNode("object", fitting ? expected : objectTypeOf(shape, items), entries, undefined, items);
}

/** The values that were given with a shape's names, in the order of those names. */
export function inOrder({ positions }: Shape, values: readonly Value[]): readonly Value[] {
  if (!positions) return values;
  const items: Value[] = [];
  for (let at = 0; at < positions.length; at++) items.push(values[positions[at]!]!);
  return items;
}

/** Each name with the item at its position. */
export function entriesOf(names: readonly string[], items: readonly Value[]): Map<string, Value> {
  const entries = new Map<string, Value>();
  for (let at = 0; at < names.length; at++) entries.set(names[at]!, items[at]!);
  return entries;
}

/** An object of entries that are in order, typed as by `objectFrom`. */
export function objectOf(entries: ReadonlyMap<string, Value>, expected?: Type): MappingValue {
  const names = [...entries.keys()];
  const items = [...entries.values()];
  const fitting = expected?.kind === "object" && fits(names, items, expected.attributes);
  return mappingNode("object", fitting ? expected : objectTypeOf(shapeOf(names), items), entries, undefined, items);
}

function fits(names: readonly string[], items: readonly Value[], attributes: ReadonlyMap<string, Type>): boolean {
  if (names.length !== attributes.size) return false;
  for (let at = 0; at < names.length; at++) {
    const type = attributes.get(names[at]!);
    if (type !== items[at]!.type && (type === undefined || !typeEquals(items[at]!.type, type))) return false;
  }
  return true;
}

/** A tuple. It shares the `expected` type if that is its type. */
export function tupleOf(items: readonly Value[], expected?: Type): SequenceValue {
  const type = tupleTypeOf(items);
  return sequenceNode("tuple", expected !== undefined && typeEquals(type, expected) ? expected : type, items);
}
