/** Unknown values, and where they came from. */
import { nullValue, numberValue } from "./construct.ts";
import { mapOf, sequenceOf } from "./internal/collections.ts";
import { remarked, replaceChildren, unknownNode } from "./internal/nodes.ts";
import { firstOrigin } from "./internal/origin.ts";
import { numberEquals } from "./number.ts";
import { stepInto } from "./path.ts";
import { canonicalRefinements } from "./refinements.ts";
import { dynamicType, isCollectionType, type Type, withoutOptional } from "./type.ts";
import type { Origin, Path, Refinements, Value } from "./value.ts";

const MAX_SPELLED_OUT_LENGTH = 1 << 20;

/**
 * A value that only an apply will tell. Refinements that leave one number or one length give a known value.
 * A prefix is taken whole: pass it through `safePrefix` if text is to be appended to it.
 */
export function unknownValue(type: Type = dynamicType, refinements?: Refinements, origin?: Origin): Value {
  const plain = withoutOptional(type);
  const kept = refinements && canonicalRefinements(plain, refinements);
  return (kept?.notNull && collapsed(plain, kept, origin)) || unknownNode(plain, kept, origin);
}

function collapsed(type: Type, refinements: Refinements, origin: Origin | undefined): Value | undefined {
  const { min, max, minLength: length = 0, maxLength } = refinements;
  if (min?.inclusive && max?.inclusive && numberEquals(min.value, max.value)) return numberValue(min.value);
  if (!isCollectionType(type) || length !== maxLength) return undefined;
  if (type.kind === "map") return length === 0 ? mapOf(type, new Map()) : undefined;
  if (length > (type.kind === "set" ? 1 : MAX_SPELLED_OUT_LENGTH)) return undefined;
  const element = unknownNode(type.element, undefined, origin);
  return sequenceOf(
    type,
    Array.from({ length }, () => element),
  );
}

/** The value with a null in place of each unknown. Marks stay. */
export function unknownAsNull(value: Value): Value {
  if (!value.hasUnknowns) return value;
  if (value.kind === "unknown") return remarked(nullValue(value.type), value.marks);
  if (value.kind !== "set" || value.type.kind !== "set") return replaceChildren(value, unknownAsNull);
  return remarked(sequenceOf(value.type, value.items.map(unknownAsNull)), value.marks);
}

/** The origin of the first unknown that has one, at any depth of these values. */
export function originOf(...values: readonly Value[]): Origin | undefined {
  return firstOrigin(values);
}

/** Gives each unknown that has no origin this address and its own path. */
export function withOrigins(value: Value, address: string): Value {
  const visit = (inner: Value, path: Path): Value => {
    if (inner.kind !== "unknown") {
      return replaceChildren(inner, (child, key) =>
        child.hasUnknowns ? visit(child, path.concat(stepInto(inner, key))) : child,
      );
    }
    return inner.origin ? inner : unknownNode(inner.type, inner.refinements, { address, path }, inner.marks);
  };
  return value.hasUnknowns ? visit(value, []) : value;
}
