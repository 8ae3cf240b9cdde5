/** Finding the name that a misspelt one was meant to be. */

/** Edits between two words, where swapping two neighbours counts as one. */
function editDistance(a: string, b: string): number {
  let earlier: number[] = [];
  let previous = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const swapped = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      const replaced = previous[j - 1]! + (a[i - 1] === b[j - 1] ? 0 : 1);
      row.push(Math.min(previous[j]! + 1, row[j - 1]! + 1, replaced, swapped ? earlier[j - 2]! + 1 : Infinity));
    }
    earlier = previous;
    previous = row;
  }
  return previous[b.length]!;
}

/** A sentence to append to a detail, ` Did you mean "name"?`, or nothing when no candidate is near. */
export function didYouMean(given: string, candidates: Iterable<string>): string {
  let best: string | undefined;
  let bound = given.length < 4 ? 2 : 3;
  for (const candidate of candidates) {
    if (candidate === given || Math.abs(candidate.length - given.length) >= bound) continue;
    const distance = editDistance(given.toLowerCase(), candidate.toLowerCase());
    if (distance < bound) [best, bound] = [candidate, distance];
  }
  return best === undefined ? "" : ` Did you mean "${best}"?`;
}
