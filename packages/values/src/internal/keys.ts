/** The canonical form of the keys of maps, objects and object types. */
import { compareStrings, normalizeString } from "../text.ts";

/** A new map with its keys normalized and in order. Of equal keys the last wins. */
export function sortedMap<T>(entries: Iterable<readonly [string, T]>): Map<string, T> {
  const map = new Map<string, T>();
  let previous = "";
  let sorted = true;
  for (const entry of entries) {
    const key = normalizeString(entry[0]);
    if (sorted && compareStrings(previous, key) > 0) sorted = false;
    previous = key;
    map.set(key, entry[1]);
  }
  return sorted ? map : new Map([...map].sort((a, b) => compareStrings(a[0], b[0])));
}
