/** Converts nulls and unknowns, which have a type but no content. */
import { nullValue } from "../construct.ts";
import { lengthBounds } from "../refinements.ts";
import {
  innerTypes,
  isCollectionType,
  objectType,
  tupleType,
  type Type,
  withoutOptional,
  hasDynamic,
  dynamicType,
} from "../type.ts";
import { feedsCollection, unify } from "../unify.ts";
import { unknownValue } from "../unknown.ts";
import type { NullValue, Refinements, UnknownValue, Value } from "../value.ts";

/** The wanted type, with its dynamic parts decided by the type that is converted to it. */
export function resolvedType(from: Type, to: Type): Type {
  if (to.kind === "dynamic") return from;
  if (from.kind === "dynamic" || !hasDynamic(to)) return to;
  if (isCollectionType(to)) {
    const element = feedsCollection(from, to.kind) ? unify(innerTypes(from)) : undefined;
    return { kind: to.kind, element: resolvedType(element ?? dynamicType, to.element) };
  }
  if (to.kind === "tuple") {
    const elements = innerTypes(from);
    return tupleType(to.elements.map((element, i) => resolvedType(elements[i] ?? dynamicType, element)));
  }
  if (to.kind !== "object") return to;
  return objectType(
    Array.from(to.attributes, ([name, wanted]) => {
      const given = from.kind === "object" ? from.attributes.get(name) : innerTypes(from)[0];
      return [name, resolvedType(given ?? dynamicType, wanted)];
    }),
  );
}

/** The unmarked null or unknown of a type to which this one's can be converted. */
export function convertAbsent(value: NullValue | UnknownValue, to: Type): Value {
  const type = resolvedType(value.type, withoutOptional(to));
  return value.kind === "null" ? nullValue(type) : unknownValue(type, carriedOver(value, type), value.origin);
}

function carriedOver(value: UnknownValue, to: Type): Refinements {
  const { min, max } = lengthBounds(value);
  return { notNull: value.refinements?.notNull, minLength: to.kind === "set" ? Math.min(min, 1) : min, maxLength: max };
}
