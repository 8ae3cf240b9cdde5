/** Values as JSON: guided by a type, as state holds them, or in the simple form that drops types. */
import * as Result from "effect/Result";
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
import { withArticle } from "./internal/mismatch.ts";
import { attempt, refuse, under } from "./internal/refusal.ts";
import { type Json, JsonNumber, parseJson, quoteJson } from "./json.ts";
import { isInfinite } from "./number.ts";
import { attributeStep, indexStep } from "./path.ts";
import { normalizeString } from "./text.ts";
import { readType, typeToJson } from "./type-json.ts";
import { type Type, withoutOptional } from "./type.ts";
import type { Value } from "./value.ts";

/**
 * Writes a value of a type. Where the type is dynamic it writes `{"value":…,"type":…}`, so a value's own type gives the
 * simple form. Unknown, infinite and ephemeral values are refused; other marks are ignored.
 */
export function encodeJson(value: Value, type: Type): Result.Result<string, ValueError> {
  return attempt(() => write(encodable(value, type), type));
}

function write(value: Value, type: Type): string {
  if (type.kind === "dynamic" && value.type.kind !== "dynamic") {
    return `{"value":${write(value, value.type)},"type":${typeToJson(value.type)}}`;
  }
  switch (value.kind) {
    case "unknown":
      return refuse("a value that is not known yet cannot be written as JSON");
    case "null":
      return "null";
    case "string":
      return quoteJson(value.value);
    case "bool":
      return String(value.value);
    case "number":
      return isInfinite(value.value)
        ? refuse("an infinite number cannot be written as JSON")
        : formatNumber(value.value);
    case "map":
    case "object": {
      const members: string[] = [];
      for (const [key, item] of value.entries) members.push(`${quoteJson(key)}:${writeChild(value, key, item, type)}`);
      return `{${members.join(",")}}`;
    }
    default:
      return `[${value.items.map((item, i) => writeChild(value, i, item, type)).join(",")}]`;
  }
}

function writeChild(parent: Value, key: string | number, item: Value, type: Type): string {
  try {
    return write(item, childType(type, key));
  } catch (problem) {
    throw underChild(problem, parent, key);
  }
}

/** Reads what `encodeJson` writes. Absent attributes become null, and a primitive is converted to the primitive wanted. */
export function decodeJson(text: string, type: Type): Result.Result<Value, ValueError> {
  return Result.flatMap(parseJson(text), (json) => attempt(() => read(json, withoutOptional(type))));
}

function read(json: Json, type: Type): Value {
  if (json === null) return nullValue(type);
  if (type.kind === "dynamic") return readWrapped(json);
  const value =
    json instanceof Map
      ? readMembers(json, type)
      : Array.isArray(json)
        ? readItems(json, type)
        : readScalar(json, type);
  return value ?? refuse(`expected ${withArticle(type)} in the JSON`);
}

function readScalar(json: boolean | string | JsonNumber, type: Type): Value {
  if (json instanceof JsonNumber && type.kind === "string") return stringValue(json.text);
  return convertOrRefuse(valueFromJson(json), type);
}

function readWrapped(json: Json): Value {
  const [value, type] = json instanceof Map && json.size === 2 ? [json.get("value"), json.get("type")] : [];
  if (value === undefined || type === undefined)
    return refuse('expected an object with the keys "value" and "type" in the JSON');
  return read(value, withoutOptional(readType(type)));
}

function readItems(json: readonly Json[], type: Type): Value | undefined {
  if (type.kind !== "list" && type.kind !== "set" && type.kind !== "tuple") return undefined;
  if (type.kind === "tuple" && type.elements.length !== json.length)
    refuse(`expected a tuple of length ${type.elements.length} in the JSON`);
  const items = json.map((item, i) => {
    try {
      return read(item, childType(type, i));
    } catch (problem) {
      throw under(problem, indexStep(i));
    }
  });
  return type.kind === "tuple" ? tupleOf(items, type) : decodedSequence(type, items);
}

function readMembers(json: ReadonlyMap<string, Json>, type: Type): Value | undefined {
  if (type.kind !== "map" && type.kind !== "object") return undefined;
  const entries = new Map<string, Value>();
  for (const [written, item] of json) {
    const key = normalizeString(written);
    try {
      entries.set(key, read(item, type.kind === "object" ? attributeType(type, key) : type.element));
    } catch (problem) {
      throw under(problem, type.kind === "object" ? attributeStep(key) : indexStep(key));
    }
  }
  return type.kind === "object" ? decodedObject(type, entries) : decodedMap(type, entries);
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
