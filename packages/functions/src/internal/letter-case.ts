/** Unicode's simple case mappings, which turn one code point into one: `ß` has no capital, and no sigma is final. */

const ASCII = /^[\x00-\x7f]*$/;

function isOneCodePoint(text: string): boolean {
  return String.fromCodePoint(text.codePointAt(0)!).length === text.length;
}

function upperLetter(letter: string): string {
  const full = letter.toUpperCase();
  if (isOneCodePoint(full)) return full;
  // A Greek vowel with iota below expands under the full mapping, yet has a capital of its own.
  const code = letter.charCodeAt(0);
  if (code >= 0x1f80 && code <= 0x1faf) return String.fromCharCode(code | 8);
  return "ᾳῃῳ".includes(letter) ? String.fromCharCode(code + 9) : letter;
}

function titleLetter(letter: string): string {
  const digraph = "ǄǅǆǇǈǉǊǋǌǱǲǳ".indexOf(letter);
  if (digraph >= 0) return "ǅǈǋǲ"[Math.floor(digraph / 3)]!;
  return /[\u10d0-\u10ff]/.test(letter) ? letter : upperLetter(letter);
}

/** Text in capitals. */
export function toUpper(text: string): string {
  return ASCII.test(text) ? text.toUpperCase() : text.replace(/./gsu, upperLetter);
}

/** Text in small letters. */
export function toLower(text: string): string {
  if (ASCII.test(text)) return text.toLowerCase();
  return text.replace(/./gsu, (letter) => (letter === "İ" ? "i" : letter.toLowerCase()));
}

/** Text with each word's first letter in title case. Words end at white space and at ASCII punctuation other than `_`. */
export function toTitle(text: string): string {
  return text.replace(/(?<=^|[^\w\u0080-\u{10ffff}]|\p{White_Space})./gsu, titleLetter);
}
