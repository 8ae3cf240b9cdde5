/** Says why one type cannot be converted to another. */
import { describeType, innerTypes, isCollectionType, type ObjectType, type Type } from "../type.ts";
import { canConvert, feedsCollection } from "../unify.ts";

/** The complaint when elements have no common type. */
export function mixedElements(kind: string): string {
  return `the elements of a ${kind} need one type, and these have none in common`;
}

/** The complaint when required attributes are absent. */
export function missingAttributes(to: ObjectType, given: Pick<ReadonlySet<string>, "has">): string | undefined {
  const names = [...to.attributes.keys()].filter((name) => !given.has(name) && !to.optional?.has(name));
  if (names.length === 0) return undefined;
  const listed = names.map((name) => JSON.stringify(name)).join(", ");
  return names.length === 1
    ? `the required attribute ${listed} is missing`
    : `the required attributes ${listed} are missing`;
}

/** The complaint when a type does not convert. It names attributes of the wanted type only, since the others may be secret. */
export function mismatch(from: Type, to: Type): string {
  if (from.kind === "object" && to.kind === "object") {
    for (const [name, wanted] of to.attributes) {
      const given = from.attributes.get(name);
      if (given && !canConvert(given, wanted))
        return `in attribute ${JSON.stringify(name)}, ${mismatch(given, wanted)}`;
    }
    return missingAttributes(to, from.attributes) ?? "the attributes do not match";
  }
  if (isCollectionType(to) && feedsCollection(from, to.kind)) {
    const given = innerTypes(from).find((inner) => !canConvert(inner, to.element));
    return given ? `in an element, ${mismatch(given, to.element)}` : mixedElements(to.kind);
  }
  if (from.kind === "tuple" && to.kind === "tuple") {
    const { length } = to.elements;
    if (from.elements.length === length) return "an element of the tuple has the wrong type";
    return `expected a tuple of length ${length}, but found one of length ${from.elements.length}`;
  }
  return `expected ${withArticle(to)}, but found ${withArticle(from)}`;
}

/** `a list of string`, `an object`. */
export function withArticle(type: Type): string {
  return `${type.kind === "object" ? "an" : "a"} ${describeType(type)}`;
}
