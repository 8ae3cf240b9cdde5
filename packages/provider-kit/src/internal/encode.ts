/** What a handler returns, as a value. Wherever it means the same as the prior value, the prior value stays. */
import { isDeepStrictEqual } from "node:util";
import { SetIndex } from "@terrane/schema";
import {
  attributeStep,
  convert,
  describeType,
  fromPlain,
  identical,
  indexStep,
  listValue,
  mapValue,
  nullValue,
  objectValue,
  type Path,
  setValue,
  toFloat,
  toPlain,
  type Value,
  ValueError,
} from "@terrane/values";
import * as Result from "effect/Result";
import type { Field } from "../fields.ts";
import type { Shape } from "../shapes.ts";
import { Spellings } from "../spellings.ts";
import { decode } from "./decode.ts";

/** The value of data. An object's fields that it leaves out come from `prior`. Throws a ValueError where it does not fit. */
export function encode(shape: Shape, data: unknown, prior?: Value, path: Path = []): Value {
  const { type, element, fields } = shape;
  if (data instanceof Spellings) {
    const choices = data.choices.map((choice) => encode(shape, choice, undefined, path));
    return choices.find((choice) => prior && identical(choice, prior)) ?? choices[0] ?? nullValue(type);
  }
  if (prior && !prior.hasUnknowns && isSameLeaf(shape, data, prior)) return prior;
  if (data === null || data === undefined) return nullValue(type);
  if (fields && isRecord(data)) {
    return objectValue(
      Object.entries(fields).map(([name, field]) => [
        name,
        encodeField(field, data[name], partOf(prior, name), [...path, attributeStep(name)]),
      ]),
    );
  }
  if (element && type.kind === "set" && Array.isArray(data)) return encodeSet(element, data, prior, path);
  const item = (from: Shape, one: unknown, key: string | number): Value =>
    encode(from, one, partOf(prior, key), [...path, indexStep(key)]);
  if (element && type.kind === "list" && Array.isArray(data))
    return listValue(
      Array.from(data, (one, index) => item(element, one, index)),
      element.type,
    );
  if (element && type.kind === "map" && isRecord(data))
    return mapValue(
      Object.entries(data).map(([key, one]) => [key, item(element, one, key)]),
      element.type,
    );
  const loose = Result.getOrUndefined(Result.try(() => fromPlain(data)));
  const value = loose && Result.getOrUndefined(convert(loose, type));
  if (value) return value;
  throw new ValueError({ message: `the value is not of type ${describeType(type)}`, path });
}

/** The value of one field, in the form that is stored. */
export function encodeField(field: Field, data: unknown, prior: Value | undefined, path: Path): Value {
  const { role, shape, options } = field;
  if (options.writeOnly) return nullValue(shape.type);
  if (data === undefined) return prior ?? absentValue(field);
  const encoded = encode(shape, data, prior, path);
  const value = options.dropBlanks ? withoutBlanks(shape, encoded, prior) : encoded;
  // APIs rarely tell an empty collection from none.
  if (role === "optional" && shape.element && prior && isEmpty(prior) && isEmpty(value)) return prior;
  if (value.kind === "null") return absentValue(field);
  return prior && identical(value, prior) ? value : normalized(field, value, prior);
}

/** A value in the form that its field's normaliser gives it. */
export function normalized({ shape, options }: Field, value: Value, prior?: Value): Value {
  return options.normalize && !value.hasUnknowns
    ? encode(shape, options.normalize(decode(shape, value)), prior)
    : value;
}

/** The member or element of a value, other than a set, under a key. */
export function partOf(value: Value | undefined, key: string | number): Value | undefined {
  if (typeof key === "number") return value?.kind === "list" ? value.items[key] : undefined;
  return value && "entries" in value ? value.entries.get(key) : undefined;
}

/** Whether data can be an object or a map. */
export function isRecord(data: unknown): data is Readonly<Record<string, unknown>> {
  return typeof data === "object" && data !== null && !(Symbol.iterator in data);
}

/** Plain data has neither the types of a dynamic value nor all the digits of a fraction. */
function isSameLeaf({ type }: Shape, data: unknown, prior: Value): boolean {
  if (type.kind === "dynamic") return isDeepStrictEqual(toPlain(prior), data);
  return prior.kind === "number" && toFloat(prior.value) === data;
}

function absentValue({ role, shape }: Field): Value {
  if (role === "group") return encode(shape, {});
  if (role === "block" && shape.element) return encode(shape, shape.type.kind === "map" ? {} : []);
  return nullValue(shape.type);
}

/** Elements have no keys, so each takes the first unclaimed prior one that it can be read as. */
function encodeSet(element: Shape, data: readonly unknown[], prior: Value | undefined, path: Path): Value {
  const index = new SetIndex(prior?.kind === "set" ? prior.items : []);
  const claimed = new Set<Value>();
  const items = Array.from(data, (one, position) => {
    const here = [...path, indexStep(position)];
    const fresh = encode(element, one, undefined, here);
    const [same] = index.like(fresh);
    if (same && !claimed.has(same)) {
      claimed.add(same);
      return same;
    }
    for (const candidate of index.like(fresh, settledNames(element, one))) {
      const kept = claimed.has(candidate) ? undefined : encode(element, one, candidate, here);
      if (!kept || !agrees(candidate, kept)) continue;
      claimed.add(candidate);
      return kept;
    }
    return fresh;
  });
  return setValue(items, element.type);
}

/** The fields of an element whose values do not depend on a prior one. */
function settledNames({ fields = {} }: Shape, data: unknown): string[] {
  return Object.entries(fields)
    .filter(([, { role, options }]) => role !== "computed" && !options.computed && !options.normalize)
    .map(([name]) => name)
    .filter((name) => isRecord(data) && typeof data[name] === "string");
}

/** Whether a value has all that is known of an earlier one. */
function agrees(earlier: Value, value: Value): boolean {
  if (!earlier.hasUnknowns) return identical(earlier, value);
  if (earlier.kind === "set")
    return value.kind === "set" && earlier.items.every((one) => value.items.some((item) => agrees(one, item)));
  const parts = "entries" in earlier ? [...earlier.entries] : "items" in earlier ? [...earlier.items.entries()] : [];
  return parts.every(([key, part]) => agrees(part, partOf(value, key) ?? nullValue()));
}

function isEmpty(value: Value): boolean {
  return "items" in value
    ? value.items.length === 0
    : value.kind === "map"
      ? value.entries.size === 0
      : value.kind === "null";
}

function isBlank(value: Value): boolean {
  if (value.kind === "string") return value.value === "";
  if ("items" in value) return value.items.every(isBlank);
  return "entries" in value ? [...value.entries.values()].every(isBlank) : value.kind === "null";
}

/** A blank that the prior value has was put there on purpose. */
function withoutBlanks({ element }: Shape, value: Value, prior: Value | undefined): Value {
  if (!element) return value;
  if (value.kind === "map") {
    return mapValue(
      [...value.entries].filter(([key, item]) => !isBlank(item) || partOf(prior, key)),
      element.type,
    );
  }
  if (!("items" in value) || (prior && "items" in prior && prior.items.some(isBlank))) return value;
  return (value.kind === "set" ? setValue : listValue)(
    value.items.filter((item) => !isBlank(item)),
    element.type,
  );
}
