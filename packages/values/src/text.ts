/** The rules for strings: their normal form, their order and their characters. */

// Nothing below the combining marks changes under NFC or joins a neighbour in a grapheme, CR LF aside.
const beyondLatin = /[\u0300-\uffff]/;
// The two orders differ only where both strings have one of these.
const highUnit = /[\ud800-\uffff]/;
const mayJoin = /[\u0300-\uffff]|\r/;
const virama = /\u094d|\u09cd|\u0acd|\u0b4d|\u0c4d|\u0d4d/;
const delimiters = "-_:;/\\,.(){}[]|?!~ \t@#$%^&*+\"'";
let segmenter: Intl.Segmenter | undefined;

/** A string in NFC, the form of every string value and key. */
export function normalizeString(text: string): string {
  return beyondLatin.test(text) ? text.normalize("NFC") : text;
}

/** Orders strings by their UTF-8 bytes, where JavaScript orders by UTF-16 units. */
export function compareStrings(a: string, b: string): number {
  if (a === b) return 0;
  if (!highUnit.test(a) || !highUnit.test(b)) return a < b ? -1 : 1;
  const shared = Math.min(a.length, b.length);
  for (let i = 0; i < shared; i++) {
    const x = a.charCodeAt(i);
    const y = b.charCodeAt(i);
    if (x !== y) return unitRank(x) < unitRank(y) ? -1 : 1;
  }
  return Math.sign(a.length - b.length);
}

function unitRank(unit: number): number {
  return unit >= 0xd800 && unit < 0xe000 ? unit + 0x10000 : unit;
}

/** Splits a string into the characters that a reader sees, by the rules of Unicode 15.0. */
export function graphemes(text: string): string[] {
  if (!mayJoin.test(text)) return text.split("");
  segmenter ??= new Intl.Segmenter("en", { granularity: "grapheme" });
  const clusters: string[] = [];
  // Each step of the segmenter costs the length of its input, so it is fed a window at a time.
  for (let start = 0, width = 128; start < text.length; ) {
    const end = start + width + ((text.codePointAt(start + width - 1) ?? 0) > 0xffff ? 1 : 0);
    const found = Array.from(segmenter.segment(text.slice(start, end)), (part) => part.segment);
    if (end < text.length) found.pop();
    width = found.length === 0 ? width * 2 : 128;
    for (const cluster of found) {
      start += cluster.length;
      // Later versions of Unicode join Indic conjuncts.
      if (virama.test(cluster)) for (const part of cluster.split(/(?<=\p{M}|\u200d)(?=\p{Lo})/u)) clusters.push(part);
      else clusters.push(cluster);
    }
  }
  return clusters;
}

/** The length of a string as the language counts it. */
export function graphemeCount(text: string): number {
  return mayJoin.test(text) ? graphemes(text).length : text.length;
}

/** The part of a known beginning that stays the same whatever follows: its last character may yet take an accent. */
export function safePrefix(text: string): string {
  const normal = normalizeString(text);
  const last = mayJoin.test(normal) ? (graphemes(normal).at(-1) ?? "") : normal.slice(-1);
  return last.length === 1 && delimiters.includes(last) ? normal : normal.slice(0, normal.length - last.length);
}
