/** Finding where a provider has copied a secret into another attribute of the same object. */
import {
  attributeStep,
  containsMark,
  hasMark,
  identical,
  mark,
  markedPaths,
  markPaths,
  type Marks,
  type Path,
  pathsWithMark,
  SECRET_COPY,
  SENSITIVE,
  transform,
  unmarkDeep,
  type Value,
} from "@terrane/values";
import { Secrets } from "./internal/resemblance.ts";

const COPY: Marks = new Set([SECRET_COPY]);

/** Whether the value itself is sensitive, or a copy of what is. */
export function isHidden(value: Value): boolean {
  return hasMark(value, SENSITIVE) || hasMark(value, SECRET_COPY);
}

/** Whether the value, or any inside it, is sensitive or a copy of what is. */
export function containsHidden(value: Value): boolean {
  return containsMark(value, SENSITIVE) || containsMark(value, SECRET_COPY);
}

function markAt(value: Value, paths: readonly Path[]): Value {
  return markPaths(
    value,
    paths.map((path) => ({ path, marks: COPY })),
  );
}

/** The value, marked as a copy wherever `source` is. */
export function withCopiesOf(value: Value, source: Value): Value {
  return source.hasMarks && value.kind !== "null" ? markAt(value, pathsWithMark(source, SECRET_COPY)) : value;
}

/** The value, with each leaf that passes a test marked as a copy. */
export function markLeaves(value: Value, isCopy: (leaf: Value, path: Path) => boolean): Value {
  return transform(value, (part, path) => (!isHidden(part) && isCopy(part, path) ? mark(part, SECRET_COPY) : part));
}

/**
 * The attribute that another repeats as a whole. Its marks then say exactly what is secret, however short that is.
 * Scalars agree by chance, so of those only `output` repeats `input`, as it does in `terraform_data`.
 */
function originalOf(entries: ReadonlyMap<string, Value>, name: string, copy: Value): Value | undefined {
  const input = name === "output" ? entries.get("input") : undefined;
  if (copy.kind === "unknown") return input && isHidden(input) ? input : undefined;
  const composite = ("items" in copy && copy.items.length > 0) || ("entries" in copy && copy.entries.size > 0);
  const candidates = composite ? [...entries.values()] : input ? [input] : [];
  return candidates.find((other) => other !== copy && other.hasMarks && identical(unmarkDeep(other), unmarkDeep(copy)));
}

/** The `input` of a `terraform_data`'s `store` is write-only, so only its mark is left to say that `output` is a copy. */
function storesSecret(store: Value | undefined): boolean {
  const { input, output } = store?.kind === "object" ? Object.fromEntries(store.entries) : {};
  return input !== undefined && containsHidden(input) && output !== undefined && output.kind !== "null";
}

/**
 * An object, marked wherever it repeats one of its own secrets or one of `earlier`.
 * Only the places that `mayBeCopy` allows are searched, for an argument holds what the configuration gave it.
 */
export function markCopies(object: Value, mayBeCopy: (path: Path) => boolean, ...earlier: readonly Value[]): Value {
  if (object.kind !== "object" || isHidden(object)) return object;
  if (!object.hasMarks && !earlier.some(({ hasMarks }) => hasMarks)) return object;
  const repeated = new Set<string>();
  const paths: Path[] = [];
  for (const [name, attribute] of object.entries) {
    const step = attributeStep(name);
    const searched = attribute.kind !== "null" && !isHidden(attribute) && mayBeCopy([step]);
    const original = searched ? originalOf(object.entries, name, attribute) : undefined;
    if (!original) continue;
    repeated.add(name);
    for (const { path } of markedPaths(original)) paths.push([step, ...path]);
  }
  if (storesSecret(object.entries.get("store"))) paths.push([attributeStep("store"), attributeStep("output")]);
  const secrets = new Secrets();
  for (const source of [object, ...earlier]) secrets.add(source, isHidden);
  const isRepeated = ([step]: Path): boolean => step?.kind === "attribute" && repeated.has(step.name);
  const found = secrets.isEmpty
    ? object
    : markLeaves(object, (leaf, path) => !isRepeated(path) && mayBeCopy(path) && secrets.areIn(leaf));
  return markAt(found, paths);
}
