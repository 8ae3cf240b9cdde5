/** What is known about an unknown: its canonical form, and which values it admits. */
import { compareNumbers, isInfinite, type Num, numberEquals } from "./number.ts";
import { normalizeString } from "./text.ts";
import { isCollectionType, sameShape, type Type } from "./type.ts";
import type { Refinements, Value } from "./value.ts";

type Bound = Refinements["min"];

/** Keeps what applies to the type and says something; undefined if nothing does. */
export function canonicalRefinements(type: Type, given: Refinements | undefined): Refinements | undefined {
  if (given === undefined || type.kind === "dynamic") return undefined;
  const sized = isCollectionType(type);
  const kept: Refinements = {
    notNull: given.notNull || undefined,
    prefix: type.kind === "string" && given.prefix ? normalizeString(given.prefix) : undefined,
    min: type.kind === "number" ? finiteBound(given.min) : undefined,
    max: type.kind === "number" ? finiteBound(given.max) : undefined,
    minLength: (sized && given.minLength) || undefined,
    maxLength: sized && Number.isSafeInteger(given.maxLength) ? given.maxLength : undefined,
  };
  return (kept.notNull ?? kept.prefix ?? kept.min ?? kept.max ?? kept.minLength ?? kept.maxLength) === undefined
    ? undefined
    : kept;
}

function finiteBound(bound: Bound): Bound {
  return bound === undefined || isInfinite(bound.value) ? undefined : bound;
}

/** Whether two canonical refinements say the same. */
export function sameRefinements(a: Refinements | undefined, b: Refinements | undefined): boolean {
  if (a === undefined || b === undefined) return a === b;
  const sameLengths = a.minLength === b.minLength && a.maxLength === b.maxLength;
  return (
    a.notNull === b.notNull &&
    a.prefix === b.prefix &&
    sameLengths &&
    sameBound(a.min, b.min) &&
    sameBound(a.max, b.max)
  );
}

function sameBound(a: Bound, b: Bound): boolean {
  return a === undefined || b === undefined ? a === b : a.inclusive === b.inclusive && numberEquals(a.value, b.value);
}

/** The least and greatest length that a value may turn out to have. Unknown elements of a set may prove to be equal. */
export function lengthBounds(value: Value): { readonly min: number; readonly max: number } {
  if ("entries" in value) return { min: value.entries.size, max: value.entries.size };
  if ("items" in value) {
    const max = value.items.length;
    return { min: value.kind === "set" && value.hasUnknowns ? 1 : max, max };
  }
  const { type } = value;
  if (type.kind === "tuple") return { min: type.elements.length, max: type.elements.length };
  if (type.kind === "object") return { min: type.attributes.size, max: type.attributes.size };
  const refinements = value.kind === "unknown" ? value.refinements : undefined;
  return { min: refinements?.minLength ?? 0, max: refinements?.maxLength ?? Infinity };
}

/** Whether an unknown may turn out to be this value, going by its type and refinements. */
export function couldBe(unknown: Value, known: Value): boolean {
  const refinements = (unknown.kind === "unknown" && unknown.refinements) || {};
  if (known.kind === "null") return !refinements.notNull;
  if (!mayBecomeSameType(unknown.type, known.type)) return false;
  if (known.kind === "string") return known.value.startsWith(refinements.prefix ?? "");
  if (known.kind === "number")
    return within(known.value, refinements.min, 1) && within(known.value, refinements.max, -1);
  const { min, max } = lengthBounds(known);
  return max >= (refinements.minLength ?? 0) && min <= (refinements.maxLength ?? Infinity);
}

/** Whether two types may prove the same once their dynamic parts are decided. */
export function mayBecomeSameType(a: Type, b: Type): boolean {
  return a === b || a.kind === "dynamic" || b.kind === "dynamic" || sameShape(a, b, mayBecomeSameType);
}

function within(n: Num, bound: Bound, side: number): boolean {
  if (bound === undefined) return true;
  return numberEquals(n, bound.value) ? bound.inclusive : compareNumbers(n, bound.value) !== -side;
}
