/** Relations between types: which can be converted to which, and the one type that several can all take. */
import { typeToJson } from "./type-json.ts";
import {
  dynamicType,
  innerTypes,
  isCollectionType,
  type ObjectType,
  objectType,
  sameShape,
  tupleType,
  type Type,
  typeEquals,
} from "./type.ts";

/** Whether some values of one type can be converted to another: a string can become a number, though not every string. */
export function canConvert(from: Type, to: Type): boolean {
  if (from === to || from.kind === "dynamic") return true;
  switch (to.kind) {
    case "dynamic":
      return true;
    case "string":
      return from.kind === "string" || from.kind === "number" || from.kind === "bool";
    case "number":
    case "bool":
      return from.kind === to.kind || from.kind === "string";
    case "tuple":
      return sameShape(from, to, canConvert);
    case "object":
      return canBecomeObject(from, to);
    default: {
      if (!feedsCollection(from, to.kind)) return false;
      const element = elementTarget(from, to.element);
      return element !== undefined && innerTypes(from).every((inner) => canConvert(inner, element));
    }
  }
}

function canBecomeObject(from: Type, to: ObjectType): boolean {
  if (from.kind !== "object" && from.kind !== "map") return false;
  for (const [name, wanted] of to.attributes) {
    const optional = to.optional?.has(name) === true;
    const given = from.kind === "object" ? from.attributes.get(name) : from.element;
    // A map may lack the key, and then an optional attribute of another type does no harm.
    if (optional && (given === undefined || from.kind === "map")) continue;
    if (given === undefined || !canConvert(given, wanted)) return false;
  }
  return true;
}

/** Whether a type is of a kind from which this kind of collection can be made. */
export function feedsCollection(from: Type, kind: "list" | "set" | "map"): boolean {
  if (kind === "map") return from.kind === "map" || from.kind === "object";
  return from.kind === "list" || from.kind === "set" || from.kind === "tuple";
}

/** The type to which elements are converted for a collection of `wanted`. For `any`, a tuple's or object's must agree on one. */
export function elementTarget(from: Type, wanted: Type): Type | undefined {
  if (wanted.kind !== "dynamic" || isCollectionType(from)) return wanted;
  const types = innerTypes(from);
  const unified = types.length === 0 ? wanted : unify(types);
  const undecided =
    from.kind === "tuple" && unified?.kind === "dynamic" && types.some((type) => type.kind !== "dynamic");
  return undecided ? undefined : unified;
}

/** The type to which all of these can be converted, as for the two results of a conditional; undefined if there is none. */
export function unify(given: readonly Type[]): Type | undefined {
  const types = distinct(given);
  if (types.length < 2) return types[0];
  const decided = types.filter((type) => type.kind !== "dynamic");
  const kinds = new Set(decided.map((type) => type.kind));
  if (kinds.size === 1 && !kinds.has("string") && !kinds.has("number") && !kinds.has("bool")) {
    return decided.length < types.length ? dynamicType : unifyOneKind(types);
  }
  if (kinds.has("object") && kinds.has("tuple")) return undefined;
  const merged = kinds.size === 2 ? (unifyAs(types, "object", "map") ?? unifyAs(types, "tuple", "list")) : undefined;
  return merged ?? byPreference(types).find((wanted) => types.every((type) => canConvert(type, wanted)));
}

function distinct(types: readonly Type[]): readonly Type[] {
  const [first] = types;
  if (first === undefined || types.every((type) => typeEquals(type, first))) return types.slice(0, 1);
  if (types.length === 2) return types;
  return [...new Map(Array.from(new Set(types), (type) => [typeToJson(type), type])).values()];
}

function acceptedByAll(types: readonly Type[], wanted: Type | undefined): Type | undefined {
  return wanted !== undefined && types.every((type) => canConvert(type, wanted)) ? wanted : undefined;
}

function unifyOneKind(types: readonly Type[]): Type | undefined {
  const [first = dynamicType] = types;
  if (isCollectionType(first)) return asCollection(types, first.kind);
  const fallback = first.kind === "object" ? "map" : "list";
  if (!types.every((type) => sameShape(first, type, () => true))) return asCollection(types, fallback);
  const rows = types.map(innerTypes);
  const columns: Type[] = [];
  for (const i of innerTypes(first).keys()) {
    const column = unify(rows.map((row) => row[i] ?? dynamicType));
    if (column === undefined) return undefined;
    columns.push(column);
  }
  const names = first.kind === "object" ? [...first.attributes.keys()] : undefined;
  const unified = names ? objectType(names.map((name, i) => [name, columns[i] ?? dynamicType])) : tupleType(columns);
  return acceptedByAll(types, unified) ?? asCollection(types, fallback);
}

function asCollection(types: readonly Type[], kind: "list" | "set" | "map"): Type | undefined {
  const element = unify(types.flatMap(innerTypes));
  return acceptedByAll(types, element && { kind, element });
}

function unifyAs(types: readonly Type[], structure: "object" | "tuple", kind: "map" | "list"): Type | undefined {
  if (!types.some((type) => type.kind === kind)) return undefined;
  const collection = asCollection(
    types.filter((type) => type.kind === structure),
    kind,
  );
  const unified = collection && unify(types.map((type) => (type.kind === structure ? collection : type)));
  return unified?.kind === kind ? unified : undefined;
}

/** The types, each after all that are preferred to it. */
function byPreference(types: readonly Type[]): Type[] {
  const waiting = new Map(types.map((type) => [type, types.filter((other) => preferred(other, type)).length]));
  const ordered = types.filter((type) => waiting.get(type) === 0);
  for (const placed of ordered) {
    for (const [type, count] of waiting) {
      if (!preferred(placed, type)) continue;
      waiting.set(type, count - 1);
      if (count === 1) ordered.push(type);
    }
  }
  return ordered;
}

const outranks: Partial<Record<Type["kind"], readonly Type["kind"][]>> = {
  string: ["number", "bool"],
  list: ["tuple", "set"],
  tuple: ["set"],
  map: ["object"],
};

function preferred(a: Type, b: Type): boolean {
  return preference(a, b) > 0;
}

/** Positive if a is the better common type, negative if b is, and zero if neither. */
function preference(a: Type, b: Type): number {
  if (a.kind !== b.kind) {
    if (b.kind === "dynamic" || outranks[a.kind]?.includes(b.kind)) return 1;
    return a.kind === "dynamic" || outranks[b.kind]?.includes(a.kind) ? -1 : 0;
  }
  const votes = new Set<number>();
  const comparable = sameShape(a, b, (x, y) => votes.add(preference(x, y)).size > 0);
  return comparable ? Number(votes.has(1)) - Number(votes.has(-1)) : 0;
}
