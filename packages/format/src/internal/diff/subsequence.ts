/** The longest common subsequence of two lists, in memory that is linear past a fixed size. */
import { diff_core } from "fast-myers-diff";

/** The largest table. Up to here, ties between equally long subsequences fall as they do in OpenTofu. */
const TABLE_CELLS = 1 << 22;
/** The comparisons after which the search for the very longest is given up. */
const EFFORT = 1 << 24;

function byTable(a: readonly number[], b: readonly number[]): number[] {
  const width = b.length + 1;
  const table = new Uint16Array((a.length + 1) * width);
  for (let i = 1; i <= a.length; i++) {
    for (let j = 1, at = i * width + 1; j <= b.length; j++, at++) {
      table[at] = a[i - 1] === b[j - 1] ? table[at - width - 1]! + 1 : Math.max(table[at - width]!, table[at - 1]!);
    }
  }
  const common: number[] = [];
  for (let i = a.length, j = b.length; i > 0 && j > 0; ) {
    if (a[i - 1] === b[j - 1]) {
      common.push(a[--i]!);
      j--;
    } else if (table[(i - 1) * width + j]! > table[i * width + j - 1]!) i--;
    else j--;
  }
  return common.toReversed();
}

/** Pairs the k-th occurrences of each symbol, and keeps the longest run of pairs in order: exact where none repeats. */
function byOccurrence(a: readonly number[], b: readonly number[]): number[] {
  const places = new Map<number, number[]>();
  for (let j = b.length - 1; j >= 0; j--) {
    const list = places.get(b[j]!);
    if (list) list.push(j);
    else places.set(b[j]!, [j]);
  }
  const tails: number[] = [];
  const previous = new Int32Array(b.length);
  for (const symbol of a) {
    const place = places.get(symbol)?.pop();
    if (place === undefined) continue;
    let low = 0;
    for (let high = tails.length; low < high; ) {
      const middle = (low + high) >> 1;
      if (tails[middle]! < place) low = middle + 1;
      else high = middle;
    }
    previous[place] = tails[low - 1] ?? -1;
    tails[low] = place;
  }
  const common: number[] = [];
  for (let place = tails.at(-1) ?? -1; place >= 0; place = previous[place]!) common.push(b[place]!);
  return common.toReversed();
}

function byMyers(a: readonly number[], b: readonly number[]): number[] | undefined {
  const exhausted = new RangeError("too much effort");
  let effort = 0;
  const same = (i: number, j: number): boolean => {
    if (++effort > EFFORT) throw exhausted;
    return a[i] === b[j];
  };
  const removed = new Uint8Array(a.length);
  try {
    for (const [from, to] of diff_core(0, a.length, 0, b.length, same)) removed.fill(1, from, to);
  } catch (thrown) {
    if (thrown === exhausted) return undefined;
    throw thrown;
  }
  return a.filter((_, index) => !removed[index]);
}

function ofMiddle(a: readonly number[], b: readonly number[]): number[] {
  if (a.length === 0 || b.length === 0) return [];
  if (a.length * b.length <= TABLE_CELLS) return byTable(a, b);
  const [inA, inB] = [new Set(a), new Set(b)];
  const [left, right] = [a.filter((symbol) => inB.has(symbol)), b.filter((symbol) => inA.has(symbol))];
  const distinct = new Set(left).size;
  const repeats = distinct < left.length || distinct < right.length;
  return (repeats && byMyers(left, right)) || byOccurrence(left, right);
}

/** The symbols that both lists hold in the same order. */
export function commonSubsequence(a: readonly number[], b: readonly number[]): number[] {
  const shorter = Math.min(a.length, b.length);
  let tail = 0;
  while (tail < shorter && a[a.length - 1 - tail] === b[b.length - 1 - tail]) tail++;
  let head = 0;
  while (head + tail < shorter && a[head] === b[head]) head++;
  const middle = ofMiddle(a.slice(head, a.length - tail), b.slice(head, b.length - tail));
  return a.slice(0, head).concat(middle, a.slice(a.length - tail));
}
