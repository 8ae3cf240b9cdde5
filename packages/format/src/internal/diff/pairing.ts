/** Which element of the old sequence goes with which of the new. */
import { type Datum, entriesOf, fingerprint, isSensitive } from "./datum.ts";
import { commonSubsequence } from "./subsequence.ts";

/** An index in the old sequence and one in the new; -1 stands for none. */
export type Pair = readonly [from: number, to: number];

/** Position by position. */
export function pairByIndex(before: number, after: number): Pair[] {
  const pairs: Pair[] = [];
  for (let at = 0; at < before || at < after; at++) pairs.push([at < before ? at : -1, at < after ? at : -1]);
  return pairs;
}

/**
 * Along a longest common subsequence. Between its elements, those that `related` accepts count as edited in place.
 * Where `eager`, a new element takes a related old one even though that one is still to come, as it does in OpenTofu.
 */
export function pairInOrder(
  before: readonly string[],
  after: readonly string[],
  related: (from: number, to: number) => boolean,
  eager = false,
): Pair[] {
  const symbols = new Map<string, number>();
  const symbolOf = (text: string): number => symbols.get(text) ?? symbols.set(text, symbols.size).size - 1;
  const [a, b] = [before.map(symbolOf), after.map(symbolOf)];
  const pairs: Pair[] = [];
  let from = 0;
  let to = 0;
  for (const anchor of [...commonSubsequence(a, b), -1]) {
    while (from < a.length && a[from] !== anchor) {
      const partner = to < b.length && b[to] !== anchor && related(from, to) ? to++ : -1;
      pairs.push([from++, partner]);
    }
    while (to < b.length && b[to] !== anchor)
      pairs.push([eager && from < a.length && related(from, to) ? from++ : -1, to++]);
    if (from < a.length || to < b.length) pairs.push([from < a.length ? from++ : -1, to < b.length ? to++ : -1]);
  }
  return pairs;
}

function isWhollyKnown(datum: Datum): boolean {
  return !("hasUnknowns" in datum && datum.hasUnknowns);
}

/** Equal elements with each other, wherever they stand: the old ones in their order, then those that are new. */
export function pairEqual(before: readonly Datum[], after: readonly Datum[]): Pair[] {
  if (before.length === 0 || after.length === 0) return pairByIndex(before.length, after.length);
  const places = new Map(after.flatMap((item, to) => (isWhollyKnown(item) ? [[fingerprint(item), to] as const] : [])));
  const taken = new Set<number>();
  const pairs = before.map((item, from): Pair => {
    const to = places.get(fingerprint(item)) ?? -1;
    if (taken.has(to)) return [from, -1];
    taken.add(to);
    return [from, to];
  });
  for (let to = 0; to < after.length; to++) if (!taken.has(to)) pairs.push([-1, to]);
  return pairs;
}

/** A trait that more elements than this share tells none of them apart, and following it would take quadratic time. */
const COMMON_TRAIT = 32;

/** The attributes of an object that are set and can be seen, each with its value. */
function traitsOf(item: Datum): string[] {
  if (isSensitive(item)) return [];
  return Array.from(entriesOf(item), ([name, value]) => [name, isSensitive(value) ? "n" : fingerprint(value)] as const)
    .filter(([, print]) => !["n", "s0:", "[]", "{}", "f"].includes(print))
    .map(([name, print]) => `${name}=${print}`);
}

/** Joins objects that were left single with those most like them: they share a third or more of what they set. */
export function pairAlike(pairs: readonly Pair[], before: readonly Datum[], after: readonly Datum[]): readonly Pair[] {
  if (before.length === 0 || after.length === 0) return pairs;
  const added = new Map(pairs.filter(([from]) => from < 0).map(([, to]) => [to, new Set(traitsOf(after[to]!))]));
  const holders = new Map<string, number[]>();
  for (const [to, traits] of added) {
    for (const trait of traits) if (holders.get(trait)?.push(to) === undefined) holders.set(trait, [to]);
  }
  const candidates = pairs.flatMap(([from, paired]) => {
    if (paired >= 0) return [];
    const traits = traitsOf(before[from]!);
    const near = new Set(
      traits
        .map((trait) => holders.get(trait) ?? [])
        .filter((list) => list.length <= COMMON_TRAIT)
        .flat(),
    );
    return Array.from(near, (to) => {
      const other = added.get(to)!;
      return {
        from,
        to,
        likeness: traits.filter((trait) => other.has(trait)).length / Math.max(traits.length, other.size),
      };
    });
  });
  const partners = new Map<number, number>();
  for (const { from, to, likeness } of candidates.toSorted((a, b) => b.likeness - a.likeness)) {
    if (likeness >= 1 / 3 && !partners.has(from) && added.delete(to)) partners.set(from, to);
  }
  return pairs.filter(([from, to]) => from >= 0 || added.has(to)).map(([from, to]) => [from, partners.get(from) ?? to]);
}
