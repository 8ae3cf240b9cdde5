/** Collecting a provider's breaches of contract without giving away a secret. */
import type { Attribute } from "@terrane/schema";
import { attributeStep, formatNumber, indexStep, type Path, type Value, ValueError } from "@terrane/values";

interface Way {
  readonly outer: Way | undefined;
  readonly parent: Value;
  readonly key: string | number;
}

function pathOf(way: Way | undefined): Path {
  if (!way) return [];
  const { outer, parent, key } = way;
  return [...pathOf(outer), typeof key === "string" && parent.kind !== "map" ? attributeStep(key) : indexStep(key)];
}

/** A place in the values under comparison. Inside a secret the path stops growing, since a map's keys are secret too. */
export interface Place {
  /** The way here, which becomes a path only when there is something to report. */
  readonly way: Way | undefined;
  readonly secret: boolean;
  readonly findings: ValueError[];
}

/** The place of a whole object, with nothing found yet. */
export function start(): Place {
  return { way: undefined, secret: false, findings: [] };
}

/** The place of a member or an element of `parent`. */
export function inside(place: Place, parent: Value, key: string | number, attribute?: Attribute): Place {
  if (place.secret) return place;
  if (parent.marks) return { ...place, secret: true };
  const secret = Boolean(attribute?.sensitive || attribute?.writeOnly);
  return { way: { outer: place.way, parent, key }, secret, findings: place.findings };
}

/** The same place, made secret if one of the values there is marked. */
export function guarding(place: Place, a: Value, b: Value, c?: Value): Place {
  return a.marks || b.marks || c?.marks ? { ...place, secret: true } : place;
}

/** Records a breach. */
export function report(place: Place, message: string): void {
  place.findings.push(new ValueError({ message, path: pathOf(place.way) }));
}

/** A value in a few words. A collection's content is never shown. */
export function describe(place: Place, value: Value): string {
  if (value.kind === "null" || value.kind === "unknown") return value.kind;
  if (place.secret || value.marks) return "a sensitive value";
  switch (value.kind) {
    case "string":
      return JSON.stringify(value.value.length > 200 ? `${value.value.slice(0, 200)}…` : value.value);
    case "number":
      return formatNumber(value.value);
    case "bool":
      return String(value.value);
    case "object":
      return "an object";
    default: {
      const size = "items" in value ? value.items.length : value.entries.size;
      return `a ${value.kind} of ${size} ${size === 1 ? "element" : "elements"}`;
    }
  }
}

/** The elements of a list, tuple, map or object by key, or undefined for any other value. */
export function elementsOf(value: Value): ReadonlyMap<string | number, Value> | undefined {
  if (value.kind === "object" || value.kind === "map") return value.entries;
  if (value.kind !== "list" && value.kind !== "tuple") return undefined;
  const elements = new Map<number, Value>();
  value.items.forEach((item, index) => elements.set(index, item));
  return elements;
}

/** Whether both values are collections with the same keys or indexes. */
export function sameKeys(a: ReadonlyMap<unknown, Value>, b: ReadonlyMap<unknown, Value>): boolean {
  return a.size === b.size && [...a.keys()].every((key) => b.has(key));
}
