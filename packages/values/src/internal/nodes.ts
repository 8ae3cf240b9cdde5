/** The only place that allocates values, so that the engine sees four object shapes. Arguments are trusted. */
import type { Type } from "../type.ts";
import type { MappingValue, Marks, Origin, Refinements, SequenceValue, UnknownValue, Value } from "../value.ts";

/** A null, string, number or bool. */
export function scalarNode<K extends Value["kind"], T>(
  kind: K,
  type: Type,
  value: T,
  marks?: Marks,
): { kind: K; type: Type; marks: Marks | undefined; hasUnknowns: boolean; hasMarks: boolean; value: T } {
  return { kind, type, marks, hasUnknowns: false, hasMarks: marks !== undefined, value };
}

/** An unknown, with refinements that are canonical already. */
export function unknownNode(type: Type, refinements?: Refinements, origin?: Origin, marks?: Marks): UnknownValue {
  return { kind: "unknown", type, marks, hasUnknowns: true, hasMarks: marks !== undefined, refinements, origin };
}

function anyUnknown(items: readonly Value[]): boolean {
  for (let at = 0; at < items.length; at++) if (items[at]!.hasUnknowns) return true;
  return false;
}

function anyMarked(items: readonly Value[]): boolean {
  for (let at = 0; at < items.length; at++) if (items[at]!.hasMarks) return true;
  return false;
}

/** A list, tuple or set, of items that fit the type and are in order. */
export function sequenceNode(
  kind: SequenceValue["kind"],
  type: Type,
  items: readonly Value[],
  marks?: Marks,
): SequenceValue {
  return {
    kind,
    type,
    marks,
    hasUnknowns: anyUnknown(items),
    hasMarks: marks !== undefined || anyMarked(items),
    items,
  };
}

/** A map or object, of entries that fit the type and are in order. `items` are their values, where those are at hand. */
export function mappingNode(
  kind: MappingValue["kind"],
  type: Type,
  entries: ReadonlyMap<string, Value>,
  marks?: Marks,
  items: readonly Value[] = [...entries.values()],
): MappingValue {
  return {
    kind,
    type,
    marks,
    hasUnknowns: anyUnknown(items),
    hasMarks: marks !== undefined || anyMarked(items),
    entries,
  };
}

const unmarkedForms = new WeakMap<Value, Value>();

/** The value with exactly these marks on itself. */
export function remarked(value: Value, marks: Marks | undefined): Value {
  if (value.marks === marks) return value;
  switch (value.kind) {
    case "null":
      return scalarNode("null", value.type, undefined, marks);
    case "unknown":
      return unknownNode(value.type, value.refinements, value.origin, marks);
    case "string":
      return scalarNode("string", value.type, value.value, marks);
    case "number":
      return scalarNode("number", value.type, value.value, marks);
    case "bool":
      return scalarNode("bool", value.type, value.value, marks);
    default:
      return marks === undefined ? unmarkedContainer(value) : markedContainer(value, marks);
  }
}

function markedContainer(value: SequenceValue | MappingValue, marks: Marks): Value {
  const { type, hasUnknowns } = value;
  return "items" in value
    ? { kind: value.kind, type, marks, hasUnknowns, hasMarks: true, items: value.items }
    : { kind: value.kind, type, marks, hasUnknowns, hasMarks: true, entries: value.entries };
}

// Unmarking scans the elements for marks of their own. A large collection is unmarked for each look-up, so it is scanned once.
function unmarkedContainer(value: SequenceValue | MappingValue): Value {
  const large = ("items" in value ? value.items.length : value.entries.size) > 32;
  let form = large ? unmarkedForms.get(value) : undefined;
  if (form !== undefined) return form;
  form =
    "items" in value
      ? sequenceNode(value.kind, value.type, value.items)
      : mappingNode(value.kind, value.type, value.entries);
  if (large) unmarkedForms.set(value, form);
  return form;
}

/** The values directly inside a value. */
export function childrenOf(value: Value): Iterable<Value> {
  if ("items" in value) return value.items;
  return "entries" in value ? value.entries.values() : [];
}

/** Replaces each child by one of the same type and, in a set, the same place. Gives the argument if none changes. */
export function replaceChildren(value: Value, replace: (child: Value, key: string | number) => Value): Value {
  if ("items" in value) {
    const items = value.items.map(replace);
    return items.every((item, i) => item === value.items[i])
      ? value
      : sequenceNode(value.kind, value.type, items, value.marks);
  }
  if (!("entries" in value)) return value;
  const entries = new Map<string, Value>();
  let changed = false;
  value.entries.forEach((child, key) => {
    const next = replace(child, key);
    changed ||= next !== child;
    entries.set(key, next);
  });
  return changed ? mappingNode(value.kind, value.type, entries, value.marks) : value;
}
