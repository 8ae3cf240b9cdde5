/** Two kinds of sameness: the language's `==`, and having the same content. */
import { childrenOf, scalarNode, unknownNode } from "./internal/nodes.ts";
import { firstOrigin } from "./internal/origin.ts";
import { exactOrder } from "./internal/set-order.ts";
import { deepMarks, mergeMarks } from "./marks.ts";
import { numberEquals } from "./number.ts";
import { canonicalRefinements, couldBe, mayBecomeSameType, sameRefinements } from "./refinements.ts";
import { boolType, hasDynamic, typeEquals } from "./type.ts";
import type { UnknownValue, Value } from "./value.ts";

/** True, false, or undefined for not known yet. */
type Verdict = boolean | undefined;

/** The language's `==`: a bool, unknown if the answer depends on an unknown, with every mark of both sides. */
export function equals(a: Value, b: Value): Value {
  const verdict = decide(a, b);
  const marks = mergeMarks(deepMarks(a), deepMarks(b));
  if (verdict !== undefined) return scalarNode("bool", boolType, verdict, marks);
  return unknownNode(boolType, canonicalRefinements(boolType, { notNull: true }), firstOrigin([a, b]), marks);
}

function decide(a: Value, b: Value): Verdict {
  if (a.kind === "unknown") return againstUnknown(a, b);
  if (b.kind === "unknown") return againstUnknown(b, a);
  if (a.kind === "null" || b.kind === "null") return a.kind === b.kind;
  if (!a.hasUnknowns && !b.hasUnknowns) return identical(a, b);
  if (typeIsOpen(a) || typeIsOpen(b)) return mayBecomeSameType(a.type, b.type) ? undefined : false;
  return typeEquals(a.type, b.type) && decideContents(a, b);
}

function againstUnknown(unknown: UnknownValue, other: Value): Verdict {
  const settled = other.kind !== "null" && !other.hasUnknowns && !hasDynamic(unknown.type);
  if (settled && !typeEquals(unknown.type, other.type)) return false;
  return other.kind === "unknown" || couldBe(unknown, other) ? undefined : false;
}

function typeIsOpen(value: Value): boolean {
  if (!value.hasUnknowns) return false;
  if (value.kind === "unknown") return hasDynamic(value.type);
  for (const child of childrenOf(value)) if (typeIsOpen(child)) return true;
  return false;
}

function decideContents(a: Value, b: Value): Verdict {
  if ("entries" in a && "entries" in b) {
    let verdict: Verdict = a.entries.size === b.entries.size;
    for (const [key, item] of a.entries) {
      if (verdict === false) break;
      const other = b.entries.get(key);
      const inner = other !== undefined && decide(item, other);
      if (inner !== true) verdict = inner;
    }
    return verdict;
  }
  if (a.kind === "set" || !("items" in a && "items" in b)) return undefined;
  if (a.items.length !== b.items.length) return false;
  // The first element that is not equal gives the answer, even when it is unknown and a later one differs.
  for (const [i, item] of a.items.entries()) {
    const verdict = decide(item, b.items[i] ?? item);
    if (verdict !== true) return verdict;
  }
  return true;
}

/** Whether two values have the same type and content. Unknowns with the same refinements match; marks and origins do not count. */
export function identical(a: Value, b: Value): boolean {
  return a === b || (a.kind === b.kind && typeEquals(a.type, b.type) && sameContent(a, b));
}

function sameContent(a: Value, b: Value): boolean {
  if (a === b) return true;
  switch (a.kind) {
    case "null":
      return b.kind === "null";
    case "unknown":
      return b.kind === "unknown" && sameRefinements(a.refinements, b.refinements);
    case "string":
    case "bool":
      return b.kind === a.kind && a.value === b.value;
    case "number":
      return b.kind === "number" && numberEquals(a.value, b.value);
    case "map":
    case "object":
      return b.kind === a.kind && sameEntries(a.entries, b.entries);
    default:
      if (b.kind !== a.kind || a.items.length !== b.items.length) return false;
      return sameItems(a.items, b.items) || (a.kind === "set" && sameItems(exactOrder(a.items), exactOrder(b.items)));
  }
}

function sameItems(a: readonly Value[], b: readonly Value[]): boolean {
  for (let at = 0; at < a.length; at++) if (!sameContent(a[at]!, b[at]!)) return false;
  return true;
}

function sameEntries(a: ReadonlyMap<string, Value>, b: ReadonlyMap<string, Value>): boolean {
  if (a.size !== b.size) return false;
  for (const key of a.keys()) {
    const other = b.get(key);
    if (other === undefined || !sameContent(a.get(key)!, other)) return false;
  }
  return true;
}
