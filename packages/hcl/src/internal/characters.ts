/** The lexical rules of the native syntax, as functions from an offset to the offset where something ends. */

/** The codes of the characters that more than one reader looks for. */
export const TAB = 9;
export const LF = 10;
export const CR = 13;
export const SPACE = 32;
export const QUOTE = 34;
export const BACKSLASH = 92;
export const BOM = 0xfeff;
const DOLLAR = 36;
const PERCENT = 37;
const OPEN_BRACE = 123;

/** Whether a code is that of an ASCII digit. */
export function isDigit(code: number): boolean {
  return code >= 48 && code <= 57;
}

/** Unicode white space, which unlike JavaScript's `\s` takes in U+0085 and leaves out U+FEFF. */
export function isSpace(code: number): boolean {
  if (code <= SPACE) return code === SPACE || (code >= TAB && code <= CR);
  return code >= 0x85 && /\p{White_Space}/u.test(String.fromCharCode(code));
}

/** The end of the identifier at `start`, or `start` where there is none. */
export function nameEnd(text: string, start: number): number {
  let at = start;
  for (; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if ((code >= 97 && code <= 122) || code === 95 || (code >= 65 && code <= 90)) continue;
    if (at > start && (isDigit(code) || code === 45)) continue;
    if (code < 128) break;
    // The joiners became identifier characters in a later Unicode than the one that HCL follows.
    const name = /[\p{ID_Start}_](?:(?![\u200c\u200d])[\p{ID_Continue}-]){0,4096}/uy;
    name.lastIndex = start;
    return name.test(text) ? name.lastIndex : start;
  }
  return at;
}

/** The end of the number at `start`. It takes in dots and exponents greedily, so `1.2.3` is one bad number. */
export function numberEnd(text: string, start: number): number {
  let end = start;
  for (let at = start; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (isDigit(code)) end = at + 1;
    else if (code === 101 || code === 69) {
      if (text[at + 1] === "+" || text[at + 1] === "-") at++;
      if (!isDigit(text.charCodeAt(at + 1))) break;
    } else if (code !== 46) break;
  }
  return end;
}

/** The offset of the line ending at or after `start`, or the end of the text. */
export function lineEnd(text: string, start: number): number {
  const feed = text.indexOf("\n", start);
  if (feed < 0) return text.length;
  return feed > start && text.charCodeAt(feed - 1) === CR ? feed - 1 : feed;
}

/** Whether `${` or `%{` stands at an offset. */
export function opensSequence(text: string, at: number): boolean {
  const code = text.charCodeAt(at);
  return (code === DOLLAR || code === PERCENT) && text.charCodeAt(at + 1) === OPEN_BRACE;
}

/** The end of a template's plain text: the next `${`, `%{`, CR, LF or, in a quoted string, closing quote. */
export function textEnd(text: string, start: number, quoted: boolean): number {
  for (let at = start; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code > PERCENT) {
      if (code === BACKSLASH && quoted && text.charCodeAt(at + 1) >= SPACE) at++;
    } else if (code === LF || code === CR || (code === QUOTE && quoted)) return at;
    else if (code >= DOLLAR) {
      const next = text.charCodeAt(at + 1);
      if (next === OPEN_BRACE) return at;
      if (next === code && text.charCodeAt(at + 2) === OPEN_BRACE) at += 2;
    }
  }
  return text.length;
}

/** If the line at `start` closes a heredoc, the offset of its line ending; otherwise -1. */
export function heredocEnd(text: string, start: number, marker: string): number {
  let at = start;
  while (text.charCodeAt(at) !== LF && isSpace(text.charCodeAt(at))) at++;
  if (!text.startsWith(marker, at)) return -1;
  at += marker.length;
  while (text.charCodeAt(at) !== LF && isSpace(text.charCodeAt(at))) at++;
  if (text.charCodeAt(at) !== LF) return -1;
  return text.charCodeAt(at - 1) === CR ? at - 1 : at;
}

/** The marker in a heredoc's opening, `<<-MARKER` and its line ending. */
export function heredocMarker(opening: string): string {
  return opening.slice(opening[2] === "-" ? 3 : 2).trimEnd();
}
