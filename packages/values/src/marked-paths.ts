/** Marks by path: taking them off before a value crosses to a provider or a file, and putting them back. */
import { remarked, replaceChildren } from "./internal/nodes.ts";
import { mergeMarks } from "./marks.ts";
import { keyIn, stepInto } from "./path.ts";
import type { Mark, Path, PathMarks, Value } from "./value.ts";

/** Every marked place in a value, parents before their children. */
export function markedPaths(value: Value): PathMarks[] {
  const found: PathMarks[] = [];
  if (value.hasMarks) collect(value, [], found);
  return found;
}

function collect(value: Value, path: Path, found: PathMarks[]): void {
  if (value.marks !== undefined) found.push({ path, marks: value.marks });
  if (!("items" in value || "entries" in value)) return;
  for (const [key, child] of "items" in value ? value.items.entries() : value.entries) {
    if (child.hasMarks) collect(child, [...path, stepInto(value, key)], found);
  }
}

/** The paths of the values that have one mark. */
export function pathsWithMark(value: Value, label: Mark): Path[] {
  return markedPaths(value).flatMap(({ path, marks }) => (marks.has(label) ? [path] : []));
}

/** Adds marks at paths. A path that leads nowhere is passed over, and one into a set marks the set. */
export function markPaths(value: Value, paths: readonly PathMarks[]): Value {
  return paths.length === 0 ? value : markFrom(value, paths, 0);
}

function markFrom(value: Value, paths: readonly PathMarks[], depth: number): Value {
  let marks = value.marks;
  const byChild = new Map<string | number | undefined, PathMarks[]>();
  for (const entry of paths) {
    const step = entry.path[depth];
    if (step === undefined || (value.kind === "set" && value.items.length > 0)) {
      marks = mergeMarks(marks, entry.marks);
      continue;
    }
    const key = keyIn(value, step);
    const group = byChild.get(key);
    if (group === undefined) byChild.set(key, [entry]);
    else group.push(entry);
  }
  if (byChild.size === 0) return remarked(value, marks);
  const inner = replaceChildren(value, (child, key) => {
    const group = byChild.get(key);
    return group === undefined ? child : markFrom(child, group, depth + 1);
  });
  return remarked(inner, marks);
}
