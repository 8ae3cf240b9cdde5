/** What the JSON and msgpack codecs share: the checks before encoding, and assembling what was decoded. */
import { nullValue } from "../construct.ts";
import { convertOrRefuse } from "../convert.ts";
import { pathsWithMark } from "../marked-paths.ts";
import { containsMark, EPHEMERAL } from "../marks.ts";
import { stepInto, valueAt } from "../path.ts";
import { normalizeString } from "../text.ts";
import {
  type CollectionType,
  conforms,
  dynamicType,
  hasDynamic,
  isCollectionType,
  type ObjectType,
  type Type,
} from "../type.ts";
import type { Value } from "../value.ts";
import { commonType, entriesOf, inOrder, mapOf, objectFrom, sequenceOf } from "./collections.ts";
import { mixedElements } from "./mismatch.ts";
import { Refusal, refuse, under } from "./refusal.ts";
import { shapeOf } from "./shapes.ts";

/** The value as it will be encoded: converted if it does not fit the type, and refused if any of it is ephemeral. */
export function encodable(value: Value, type: Type): Value {
  if (!containsMark(value, EPHEMERAL)) return conforms(value.type, type) ? value : convertOrRefuse(value, type);
  const [path = []] = pathsWithMark(value, EPHEMERAL);
  const refusal = new Refusal("an ephemeral value cannot be saved or sent here");
  const firstMarked = path.findIndex((_, i) => valueAt(value, path.slice(0, i))?.marks !== undefined);
  refusal.path = path.slice(0, firstMarked < 0 ? path.length : firstMarked);
  throw refusal;
}

/** The type that a constraint gives to the child with this key. */
export function childType(type: Type, key: string | number): Type {
  if (isCollectionType(type)) return type.element;
  if (type.kind === "object") return type.attributes.get(String(key)) ?? dynamicType;
  return (type.kind === "tuple" && type.elements[Number(key)]) || dynamicType;
}

/** Notes on a caught problem the child of a value in which it arose. */
export function underChild(problem: unknown, parent: Value, key: string | number): unknown {
  return under(problem, parent.marks === undefined && parent.kind !== "set" ? stepInto(parent, key) : undefined);
}

function decidedType(type: CollectionType, items: Iterable<Value>): CollectionType {
  if (!hasDynamic(type)) return type;
  return { kind: type.kind, element: commonType(items, type.element) ?? refuse(mixedElements(type.kind)) };
}

/** A list or set of decoded items. */
export function decodedSequence(type: CollectionType, items: readonly Value[]): Value {
  return sequenceOf(decidedType(type, items), items);
}

/** A map of decoded entries. */
export function decodedMap(type: CollectionType, keys: readonly string[], items: readonly Value[]): Value {
  const shape = shapeOf(keys);
  const sorted = entriesOf(shape.names, inOrder(shape, items));
  return mapOf(decidedType(type, sorted.values()), sorted);
}

/** The type of an attribute that was found in the input. */
export function attributeType(type: ObjectType, name: string): Type {
  return (
    type.attributes.get(name) ?? type.attributes.get(normalizeString(name)) ?? refuse("the type has no such attribute")
  );
}

/** An object of decoded attributes in any order, with null for those that are absent. */
export function decodedObject(type: ObjectType, names: readonly string[], items: readonly Value[]): Value {
  const found = objectFrom(names, items, type);
  if (found.entries.size === type.attributes.size) return found;
  const all = Array.from(type.attributes, ([name, inner]) => found.entries.get(name) ?? nullValue(inner));
  return objectFrom([...type.attributes.keys()], all, type);
}
