/** Values to and from ordinary JavaScript data. */
import { boolValue, nullValue, numberValue, objectValue, stringValue, tupleValue } from "./construct.ts";
import { parseNumber } from "./decimal.ts";
import { toBigInt, toFloat, toInteger } from "./number.ts";
import type { Value } from "./value.ts";

/** Ordinary JavaScript data. Undefined stands for an unknown. */
export type Plain = undefined | null | boolean | string | number | bigint | Plain[] | { [key: string]: Plain };

/** The value that data would be as a literal: arrays are tuples, records and Maps are objects, undefined is null. */
export function fromPlain(data: unknown): Value {
  if (data === null || data === undefined) return nullValue();
  if (typeof data === "string") return stringValue(data);
  if (typeof data === "boolean") return boolValue(data);
  if (typeof data === "number" || typeof data === "bigint") return numberValue(parseNumber(String(data)) ?? data);
  if (typeof data !== "object") throw new TypeError(`A ${typeof data} cannot be made into a value.`);
  if (Array.isArray(data)) return tupleValue(Array.from(data, fromPlain));
  const entries: [unknown, unknown][] = data instanceof Map ? [...data] : Object.entries(data);
  return objectValue(entries.map(([key, item]) => [String(key), fromPlain(item)]));
}

/** The content without types or marks. An integer beyond the safe range is a bigint, a fraction the nearest double. */
export function toPlain(value: Value): Plain {
  switch (value.kind) {
    case "null":
      return null;
    case "unknown":
      return undefined;
    case "string":
    case "bool":
      return value.value;
    case "number":
      return toInteger(value.value) ?? toBigInt(value.value) ?? toFloat(value.value);
    case "map":
    case "object":
      return Object.fromEntries(Array.from(value.entries, ([key, item]) => [key, toPlain(item)]));
    default:
      return value.items.map(toPlain);
  }
}
