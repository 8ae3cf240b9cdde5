/** Values as JSON: guided by a type, as state holds them, or in the simple form that drops types. */
import type * as Result from "effect/Result";
import { boolValue, nullValue, numberValue, objectValue, stringValue, tupleValue } from "./construct.ts";
import { convertOrRefuse } from "./convert.ts";
import { formatNumber, parseNumber } from "./decimal.ts";
import type { ValueError } from "./error.ts";
import {
  attributeType,
  childType,
  decodedMap,
  decodedObject,
  decodedSequence,
  encodable,
  underChild,
} from "./internal/codec.ts";
import { tupleOf } from "./internal/collections.ts";
import { LITERAL_PRECISION, smallNumber } from "./internal/float.ts";
import { readAnyJson } from "./internal/json-reader.ts";
import { type AnyJson, type Members, membersOf } from "./internal/json-tree.ts";
import { withArticle } from "./internal/mismatch.ts";
import { attempt, refuse, under } from "./internal/refusal.ts";
import { type Json, JsonNumber, quoteJson } from "./json.ts";
import { isInfinite } from "./number.ts";
import { attributeStep, indexStep } from "./path.ts";
import { normalizeString } from "./text.ts";
import { readType, typeToJson } from "./type-json.ts";
import { type Type, withoutOptional } from "./type.ts";
import type { MappingValue, Value } from "./value.ts";

/**
 * Writes a value of a type. Where the type is dynamic it writes `{"value":…,"type":…}`, so a value's own type gives the
 * simple form. Unknown, infinite and ephemeral values are refused; other marks are ignored.
 */
export function encodeJson(value: Value, type: Type): Result.Result<string, ValueError> {
  return attempt(() => {
    const pieces: string[] = [];
    write(encodable(value, type), type, pieces);
    // One join gives a flat string, which a state can hold in less room than the tree that `+` would build.
    return pieces.join("");
  });
}

function write(value: Value, type: Type, pieces: string[]): void {
  if (type.kind === "dynamic" && value.type.kind !== "dynamic") {
    pieces.push('{"value":');
    write(value, value.type, pieces);
    pieces.push(',"type":', typeToJson(value.type), "}");
  } else if (value.kind === "map" || value.kind === "object")
    writeChildren(value, [...value.entries.values()], type, pieces);
  else if ("items" in value) writeChildren(value, value.items, type, pieces);
  else pieces.push(scalarText(value));
}

function scalarText(value: Value): string {
  switch (value.kind) {
    case "string":
      return quoteJson(value.value);
    case "bool":
      return String(value.value);
    case "number":
      return isInfinite(value.value)
        ? refuse("an infinite number cannot be written as JSON")
        : formatNumber(value.value);
    default:
      return value.kind === "null" ? "null" : refuse("a value that is not known yet cannot be written as JSON");
  }
}

/** The keys of a map or an object, and the text that stands before the value of each. */
interface Keys {
  readonly names: readonly string[];
  readonly leads: readonly string[];
}

const attributeKeys = new WeakMap<Type, Keys>();

function keysOf({ kind, type, entries }: MappingValue): Keys {
  let keys = attributeKeys.get(type);
  if (keys) return keys;
  const names = [...entries.keys()];
  keys = { names, leads: names.map((name, at) => `${at === 0 ? "" : ","}${quoteJson(name)}:`) };
  if (kind === "object") attributeKeys.set(type, keys);
  return keys;
}

function writeChildren(parent: Value, items: readonly Value[], type: Type, pieces: string[]): void {
  const keys = parent.kind === "object" || parent.kind === "map" ? keysOf(parent) : undefined;
  pieces.push(keys ? "{" : "[");
  let at = 0;
  try {
    for (; at < items.length; at++) {
      if (keys || at > 0) pieces.push(keys ? keys.leads[at]! : ",");
      const item = items[at]!;
      write(item, type === parent.type ? item.type : childType(type, keys ? keys.names[at]! : at), pieces);
    }
  } catch (problem) {
    throw underChild(problem, parent, keys ? keys.names[at]! : at);
  }
  pieces.push(keys ? "}" : "]");
}

/** Reads what `encodeJson` writes. Absent attributes become null, and a primitive is converted to the primitive wanted. */
export function decodeJson(text: string, type: Type): Result.Result<Value, ValueError> {
  return attempt(() => read(readAnyJson(text), withoutOptional(type)));
}

function read(json: AnyJson, type: Type): Value {
  if (json === null) return nullValue(type);
  if (type.kind === "dynamic") return readWrapped(json);
  if (typeof json === "string") return convertOrRefuse(stringValue(json), type);
  if (typeof json === "boolean") return convertOrRefuse(boolValue(json), type);
  if (typeof json === "number") return convertOrRefuse(numberValue(smallNumber(json, LITERAL_PRECISION)), type);
  if (json instanceof JsonNumber)
    return type.kind === "string" ? stringValue(json.text) : convertOrRefuse(valueFromJson(json), type);
  const members = membersOf(json);
  const value = members ? readMembers(members, type) : readItems(json as readonly AnyJson[], type);
  return value ?? refuse(`expected ${withArticle(type)} in the JSON`);
}

/** Dynamic values carry their types, and the same few come again and again. */
const carriedTypes = new Map<string, Type>();
const MAX_CARRIED_TYPES = 256;

function carriedType(json: AnyJson): Type {
  // An exact document is made of maps, and each of those would be written as `{}`.
  const key = Array.isArray(json) ? JSON.stringify(json) : undefined;
  if (key === undefined || key.includes("{}") || key.length > 8192) return withoutOptional(readType(json));
  let type = carriedTypes.get(key);
  if (type === undefined) {
    if (carriedTypes.size >= MAX_CARRIED_TYPES) carriedTypes.clear();
    carriedTypes.set(key, (type = withoutOptional(readType(json))));
  }
  return type;
}

function readWrapped(json: AnyJson): Value {
  const { names, items } = membersOf(json) ?? { names: [], items: [] };
  const value = items[names.indexOf("value")];
  const type = items[names.indexOf("type")];
  if (names.length !== 2 || value === undefined || type === undefined)
    return refuse('expected an object with the keys "value" and "type" in the JSON');
  return read(value, carriedType(type));
}

function readItems(json: readonly AnyJson[], type: Type): Value | undefined {
  if (type.kind !== "list" && type.kind !== "set" && type.kind !== "tuple") return undefined;
  if (type.kind === "tuple" && type.elements.length !== json.length)
    refuse(`expected a tuple of length ${type.elements.length} in the JSON`);
  const items: Value[] = [];
  try {
    while (items.length < json.length) items.push(read(json[items.length]!, childType(type, items.length)));
  } catch (problem) {
    throw under(problem, indexStep(items.length));
  }
  return type.kind === "tuple" ? tupleOf(items, type) : decodedSequence(type, items);
}

function readMembers({ names, items }: Members, type: Type): Value | undefined {
  if (type.kind !== "map" && type.kind !== "object") return undefined;
  const values: Value[] = [];
  try {
    for (let at = 0; at < names.length; at++)
      values.push(read(items[at]!, type.kind === "object" ? attributeType(type, names[at]!) : type.element));
  } catch (problem) {
    const key = normalizeString(names[values.length]!);
    throw under(problem, type.kind === "object" ? attributeStep(key) : indexStep(key));
  }
  return type.kind === "object" ? decodedObject(type, names, values) : decodedMap(type, names, values);
}

/** The simple form, for showing a value. It checks nothing: marks are ignored, an unknown is null, an infinity a string. */
export function valueToJson(value: Value): Json {
  switch (value.kind) {
    case "null":
    case "unknown":
      return null;
    case "string":
    case "bool":
      return value.value;
    case "number":
      return isInfinite(value.value) ? formatNumber(value.value) : new JsonNumber(formatNumber(value.value));
    case "map":
    case "object":
      return new Map(Array.from(value.entries, ([key, item]) => [key, valueToJson(item)]));
    default:
      return value.items.map(valueToJson);
  }
}

/** The value that a JSON tree implies: arrays are tuples, and objects are objects. */
export function valueFromJson(json: Json): Value {
  if (json === null) return nullValue();
  if (typeof json === "string") return stringValue(json);
  if (typeof json === "boolean") return boolValue(json);
  if (Array.isArray(json)) return tupleValue(json.map(valueFromJson));
  if (json instanceof Map) return objectValue(Array.from(json, ([key, item]) => [key, valueFromJson(item)]));
  const number = parseNumber(json.text);
  if (number === undefined) throw new RangeError("A JsonNumber must hold the text of a number that is in range.");
  return numberValue(number);
}
