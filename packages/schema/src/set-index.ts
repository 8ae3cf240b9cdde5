/** Finding the elements of a set that agree with a partial one, without comparing every pair. */
import { formatNumber, type Value } from "@terrane/values";

/** Looks objects up by any choice of their attributes. An index is built for each choice, on first use. */
export class SetIndex {
  readonly #elements: readonly Value[];
  readonly #indexes = new Map<string, Map<string, Set<Value>>>();

  constructor(elements: readonly Value[]) {
    this.#elements = elements;
  }

  /**
   * The elements, in their order, that equal `pattern` in the named attributes, or as a whole where `names` is left out.
   * The caller may delete from the answer the elements that it has no more use for.
   */
  like(pattern: Value, names?: readonly string[]): Set<Value> {
    const choice = JSON.stringify(names ?? null);
    let index = this.#indexes.get(choice);
    if (!index) {
      this.#indexes.set(choice, (index = new Map()));
      for (const element of this.#elements) {
        const key = keyOf(element, names);
        index.set(key, (index.get(key) ?? new Set<Value>()).add(element));
      }
    }
    return index.get(keyOf(pattern, names)) ?? new Set();
  }
}

function keyOf(value: Value, names: readonly string[] | undefined): string {
  if (!names) return fingerprint(value);
  return names.map((name) => fingerprint("entries" in value ? value.entries.get(name) : undefined)).join();
}

/** A text that two values share exactly when their content is the same. All unknowns are alike. */
export function fingerprint(value: Value | undefined): string {
  switch (value?.kind) {
    case undefined:
    case "null":
      return "~";
    case "unknown":
      return "?";
    case "string":
      return `${value.value.length}"${value.value}`;
    case "number":
      return formatNumber(value.value);
    case "bool":
      return String(value.value);
    case "list":
    case "set":
    case "tuple":
      return `[${value.items.map(fingerprint).join()}]`;
    case "map":
    case "object":
      return `{${Array.from(value.entries, ([key, item]) => `${key.length}"${key}${fingerprint(item)}`).join()}}`;
  }
}
