/** Paths into values: following them, printing them, and walking a value along them. */
import { listValue, mapValue, numberValue, setValue, stringValue } from "./construct.ts";
import { formatNumber } from "./decimal.ts";
import { identical } from "./equality.ts";
import { objectOf, tupleOf } from "./internal/collections.ts";
import { withMarks } from "./marks.ts";
import { toInteger } from "./number.ts";
import { normalizeString } from "./text.ts";
import { isCollectionType } from "./type.ts";
import type { MappingValue, Path, PathStep, SequenceValue, Value } from "./value.ts";

/** The step to an attribute of an object. */
export function attributeStep(name: string): PathStep {
  return { kind: "attribute", name: normalizeString(name) };
}

/** The step to an element of a map, list, tuple or set. */
export function indexStep(key: string | number | Value): PathStep {
  if (typeof key === "object") return { kind: "index", key };
  return { kind: "index", key: typeof key === "string" ? stringValue(key) : numberValue(key) };
}

/** The step from a value to its child with this key or at this position. */
export function stepInto(parent: Value, key: string | number): PathStep {
  if (typeof key === "string") return parent.kind === "object" ? { kind: "attribute", name: key } : indexStep(key);
  return indexStep(parent.kind === "set" ? (parent.items[key] ?? key) : key);
}

/** The key or position that a step names in a value. An attribute and a string key stand for each other. */
export function keyIn(parent: Value, step: PathStep): string | number | undefined {
  if (step.kind === "attribute") return step.name;
  const { key } = step;
  if (parent.kind === "set") return parent.items.findIndex((item) => identical(item, key));
  if (key.kind === "number") return toInteger(key.value);
  return key.kind === "string" ? key.value : undefined;
}

/** The value at a path, with its own marks only; undefined if the path leads nowhere, or through a null or unknown. */
export function valueAt(value: Value, path: Path): Value | undefined {
  let current: Value | undefined = value;
  for (const step of path) {
    const key = keyIn(current, step);
    if (typeof key === "string") current = "entries" in current ? current.entries.get(key) : undefined;
    else current = key !== undefined && "items" in current ? current.items[key] : undefined;
    if (current === undefined) break;
  }
  return current;
}

/** Whether two paths have the same steps. */
export function pathEquals(a: Path, b: Path): boolean {
  return a.length === b.length && a.every((step, i) => stepEquals(step, b[i]));
}

function stepEquals(a: PathStep, b: PathStep | undefined): boolean {
  return a.kind === "attribute"
    ? b?.kind === "attribute" && a.name === b.name
    : b?.kind === "index" && identical(a.key, b.key);
}

/** The path as it is written: `a.b[0]["k"]`. A key that is marked or not primitive is left out, as `[...]`. */
export function formatPath(path: Path): string {
  return path
    .map((step, i) => (step.kind === "index" ? `[${formatKey(step.key)}]` : (i > 0 ? "." : "") + step.name))
    .join("");
}

function formatKey(key: Value): string {
  if (key.hasMarks) return "...";
  if (key.kind === "number") return formatNumber(key.value);
  return key.kind === "string" || key.kind === "bool" ? JSON.stringify(key.value) : "...";
}

/** Rewrites a value from its leaves up, sharing what does not change. The elements of a collection must keep one type. */
export function transform(value: Value, rewrite: (value: Value, path: Path) => Value): Value {
  const visit = (inner: Value, path: Path): Value => {
    const child = (item: Value, key: string | number): Value => visit(item, [...path, stepInto(inner, key)]);
    if ("items" in inner) return rewrite(withItems(inner, inner.items.map(child)), path);
    if (!("entries" in inner)) return rewrite(inner, path);
    const entries = new Map<string, Value>();
    for (const [key, item] of inner.entries) entries.set(key, child(item, key));
    return rewrite(withEntries(inner, entries), path);
  };
  return visit(value, []);
}

function withItems(value: SequenceValue, items: readonly Value[]): Value {
  if (items.every((item, i) => item === value.items[i])) return value;
  if (!isCollectionType(value.type)) return withMarks(tupleOf(items, value.type), value.marks);
  return withMarks((value.kind === "set" ? setValue : listValue)(items, value.type.element), value.marks);
}

function withEntries(value: MappingValue, entries: ReadonlyMap<string, Value>): Value {
  for (const [key, item] of entries) {
    if (item === value.entries.get(key)) continue;
    const { type } = value;
    return withMarks(type.kind === "map" ? mapValue(entries, type.element) : objectOf(entries, type), value.marks);
  }
  return value;
}
