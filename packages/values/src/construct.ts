/** Constructors of known values. An array that is handed over must not be changed afterwards. */
import { commonType, mapOf, objectFrom, sequenceOf, tupleOf } from "./internal/collections.ts";
import { sortedMap } from "./internal/keys.ts";
import { scalarNode } from "./internal/nodes.ts";
import { fromFloat, fromInt, type Num } from "./number.ts";
import { normalizeString } from "./text.ts";
import {
  boolType,
  dynamicType,
  listType,
  mapType,
  numberType,
  setType,
  stringType,
  type Type,
  withoutOptional,
} from "./type.ts";
import type { BoolValue, MappingValue, NullValue, NumberValue, SequenceValue, StringValue, Value } from "./value.ts";

const yes = scalarNode("bool", boolType, true);
const no = scalarNode("bool", boolType, false);
const nulls = new WeakMap<Type, NullValue>();

/** A string, normalized to NFC. */
export function stringValue(text: string): StringValue {
  return scalarNode("string", stringType, normalizeString(text));
}

/** A number. A safe integer or a bigint is taken as by `fromInt`, and any other double as by `fromFloat`. */
export function numberValue(n: number | bigint | Num): NumberValue {
  if (typeof n === "object") return scalarNode("number", numberType, n);
  return scalarNode("number", numberType, typeof n === "bigint" || Number.isSafeInteger(n) ? fromInt(n) : fromFloat(n));
}

/** True or false. */
export function boolValue(truth: boolean): BoolValue {
  return truth ? yes : no;
}

/** The null of a type. */
export function nullValue(type: Type = dynamicType): NullValue {
  let value = nulls.get(type);
  if (value === undefined) nulls.set(type, (value = scalarNode("null", withoutOptional(type), undefined)));
  return value;
}

function elementTypeOf(items: Iterable<Value>, given: Type | undefined): Type {
  const type = commonType(items, given && withoutOptional(given));
  if (type === undefined) throw new TypeError("The elements of a collection must have one type: convert them first.");
  return type;
}

/** A list. `elementType` serves when no item has a type. Throws a TypeError for items of different types. */
export function listValue(items: readonly Value[], elementType?: Type): SequenceValue {
  return sequenceOf(listType(elementTypeOf(items, elementType)), items);
}

/** A set, typed as by `listValue`. Its items are sorted, repeats are dropped, and their marks move to the set. */
export function setValue(items: readonly Value[], elementType?: Type): SequenceValue {
  return sequenceOf(setType(elementTypeOf(items, elementType)), items);
}

/** A map, typed as by `listValue`. Of equal keys the last wins. */
export function mapValue(entries: Iterable<readonly [string, Value]>, elementType?: Type): MappingValue {
  const sorted = sortedMap(entries);
  return mapOf(mapType(elementTypeOf(sorted.values(), elementType)), sorted);
}

/** A tuple. */
export function tupleValue(items: readonly Value[]): SequenceValue {
  return tupleOf(items);
}

/** An object. Of equal names the last wins. */
export function objectValue(entries: Iterable<readonly [string, Value]>): MappingValue {
  if (entries instanceof Map) return objectFrom([...entries.keys()], [...entries.values()]);
  const pairs = [...entries];
  return objectFrom(
    pairs.map((pair) => pair[0]),
    pairs.map((pair) => pair[1]),
  );
}

/** An object from its names, and a value for each. It is the quickest way to make many objects with the same names. */
export function zipObject(names: readonly string[], values: readonly Value[]): MappingValue {
  if (names.length !== values.length) throw new TypeError("An object needs one value for each of its names.");
  return objectFrom(names, values);
}
