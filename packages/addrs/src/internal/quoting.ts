/** Keys as quoted strings of the configuration language, both ways. */
import { AddressError } from "../error.ts";

const ESCAPES = new Map([
  ["n", "\n"],
  ["r", "\r"],
  ["t", "\t"],
  ['"', '"'],
  ["\\", "\\"],
]);
const LETTERS = new Map(Array.from(ESCAPES, ([letter, character]) => [character, letter]));
const PLAIN = /^[ !#&-[\]-~]*$/;

function escape(found: string): string {
  if (found === "$" || found === "%") return found + found;
  const letter = LETTERS.get(found);
  if (letter) return `\\${letter}`;
  const code = found.codePointAt(0)!;
  return code > 0xffff ? `\\U${code.toString(16).padStart(8, "0")}` : `\\u${code.toString(16).padStart(4, "0")}`;
}

/** Quotes a key. Template markers are doubled, and all that does not print is escaped. */
export function quote(key: string): string {
  if (PLAIN.test(key)) return `"${key}"`;
  return `"${key.replace(/["\\]|[$%](?=\{)|[^\p{L}\p{M}\p{N}\p{P}\p{S} ]/gu, escape)}"`;
}

function unescape(found: string): string {
  if (found === "$${" || found === "%%{") return found.slice(1);
  if (found === "${" || found === "%{") {
    throw new AddressError({
      message: `A key cannot hold a template. Write ${found[0]}${found} for a literal ${found}.`,
    });
  }
  const code = found.length > 2 ? Number.parseInt(found.slice(2), 16) : Number.NaN;
  const character = code <= 0x10ffff ? String.fromCodePoint(code) : ESCAPES.get(found.slice(1));
  if (character !== undefined) return character;
  throw new AddressError({ message: `A key holds the unknown escape ${found}. Write \\\\ for a backslash.` });
}

/** Reads the quoted key whose opening quote is at `start`; `end` is just past the closing one. Throws AddressError. */
export function unquote(text: string, start: number): { readonly key: string; readonly end: number } {
  let at = start + 1;
  while (text[at] !== '"') {
    if (at >= text.length || text[at] === "\n") throw new AddressError({ message: "A key lacks its closing quote." });
    at += text[at] === "\\" ? 2 : 1;
  }
  const raw = text.slice(start + 1, at);
  const key = PLAIN.test(raw)
    ? raw
    : raw.replace(/\\(?:u[\da-fA-F]{4}|U[\da-fA-F]{8}|[^])|\$?\$\{|%?%\{/g, unescape).normalize("NFC");
  return { key, end: at + 1 };
}
