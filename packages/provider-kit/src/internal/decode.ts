/** Values as the plain data that handlers receive. */
import { fromPlain, identical, isInteger, toBigInt, toFloat, toPlain, type Value } from "@terrane/values";
import type { Shape } from "../shapes.ts";

class NotKnownYet extends Error {}

/** The result of work on decoded data, or undefined if it touched a part that is unknown. */
export function ifKnown<A>(work: () => A): A | undefined {
  try {
    return work();
  } catch (problem) {
    if (problem instanceof NotKnownYet) return undefined;
    throw problem;
  }
}

/** The data of a value, with defaults filled in. Reading a field that holds an unknown throws, for `ifKnown` to catch. */
export function decode(shape: Shape, value: Value): unknown {
  const { element, fields } = shape;
  if (value.kind === "null") return null;
  if (fields && value.kind === "object") return decodeObject(shape, value);
  if (element && "items" in value) return value.items.map((item) => decode(element, item));
  if (element && "entries" in value)
    return Object.fromEntries(Array.from(value.entries, ([key, item]) => [key, decode(element, item)]));
  if (value.hasUnknowns) throw new NotKnownYet();
  if (value.kind !== "number" || shape.type.kind !== "number") return toPlain(value);
  const problem = numberProblem(shape, value);
  if (problem) throw new RangeError(problem);
  return shape.big ? toBigInt(value.value) : toFloat(value.value);
}

/** The data of an object. */
export function decodeObject({ fields = {} }: Shape, value: Value): Record<string, unknown> {
  const data: Record<string, unknown> = {};
  for (const [name, { shape, options }] of Object.entries(fields)) {
    const inner = "entries" in value ? value.entries.get(name) : undefined;
    const get = (): unknown => (inner && inner.kind !== "null" ? decode(shape, inner) : (options.default ?? null));
    if (inner?.hasUnknowns) Object.defineProperty(data, name, { get, enumerable: true });
    else data[name] = get();
  }
  return data;
}

/** Why a number cannot reach a handler as it is, if it cannot. */
export function numberProblem(shape: Shape, value: Value): string | undefined {
  if (value.kind !== "number" || shape.type.kind !== "number") return undefined;
  if (!isInteger(value.value)) return shape.big ? "a whole number is needed" : undefined;
  const double = toFloat(value.value);
  const isExact = shape.big || Number.isSafeInteger(double) || identical(fromPlain(double), value);
  return isExact ? undefined : "the number is too large for this provider to hold exactly";
}
