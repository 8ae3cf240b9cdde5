/**
 * Values as YAML, byte for byte as OpenTofu writes them, since a change of layout would change `user_data` and replace
 * servers. No library for JavaScript folds and escapes in this way.
 */
import { formatNumber, stringValue, type Value } from "@terrane/values";

const WIDTH = 80;
const MAX_SIMPLE_KEY_BYTES = 128;
const UNPRINTABLE = /[^\n\x20-\x7e\xa0-\ud7ff\ue000-\ufefe\uff00-\ufffd]/;
const NEEDS_ESCAPE = /[^\x20-\x7e\xa0-\ud7ff\ue000-\ufefe\uff00-\ufffd]|["\\\u2028\u2029]/gu;
const ESCAPED = '\0\x07\b\t\n\v\f\r\x1b"\\\x85\xa0\u2028\u2029';
const ESCAPE_LETTERS = '0abtnvfre"\\N_LP';

function escape(character: string): string {
  const letter = ESCAPE_LETTERS[ESCAPED.indexOf(character)];
  if (letter) return `\\${letter}`;
  const code = character.codePointAt(0)!;
  const [prefix, digits] = code <= 0xff ? ["x", 2] : code <= 0xffff ? ["u", 4] : ["U", 8];
  return `\\${prefix}${code.toString(16).toUpperCase().padStart(digits, "0")}`;
}

/** In a string that starts with a byte order mark, as a file from Windows may, every character is escaped. */
const escaped = (text: string): string => text.replace(text.startsWith("\ufeff") ? /./gsu : NEEDS_ESCAPE, escape);

/** A string in quotes that starts at a column, folded at the first space past the width. */
function quoted(text: string, column: number, indent: number): string {
  const body = escaped(text);
  let result = '"';
  let from = 0;
  let room = WIDTH - column;
  for (let at = body.indexOf(" ", Math.max(1, room)); at >= 0 && at < body.length - 1; at = body.indexOf(" ", at + 1)) {
    if (at - from < room || body[at - 1] === " ") continue;
    // A space at the start of a line would be lost without a backslash.
    const guard = body[at + 1] === " " ? "\\" : "";
    result += `${body.slice(from, at)}\n${" ".repeat(indent)}${guard}`;
    from = at + 1;
    room = WIDTH + 1 - indent - guard.length;
  }
  return `${result}${body.slice(from)}"\n`;
}

function literal(text: string, indent: number): string {
  const hint = /^[ \n\u2028\u2029]/.test(text) ? "2" : "";
  const ended = /[\n\u2028\u2029]/.test(text.at(-1)!);
  const chomping = !ended ? "-" : /[\n\u2028\u2029]/.test(text.at(-2) ?? "\n") ? "+" : "";
  const body = text.replace(/[^\n\u2028\u2029]+/g, (line) => " ".repeat(indent) + line);
  return `|${hint}${chomping}\n${body}${ended ? "" : "\n"}`;
}

/** A value that takes no lines of its own, to the end of its line; undefined for a collection with elements. */
function inline(value: Value, column: number, indent: number): string | undefined {
  if (value.kind === "string") {
    const text = value.value;
    const block = text.includes("\n") && !UNPRINTABLE.test(text) && !/ (?:[\n\u2028\u2029]|$)/.test(text);
    return block ? literal(text, indent) : quoted(text, column, indent);
  }
  if ("items" in value) return value.items.length === 0 ? "[]\n" : undefined;
  if ("entries" in value) return value.entries.size === 0 ? "{}\n" : undefined;
  if (value.kind === "number") return `${formatNumber(value.value)}\n`;
  return value.kind === "bool" ? `${value.value}\n` : "null\n";
}

/** A value that starts at the column `indent`, as it does after `- `. */
function block(value: Value, indent: number): string {
  const margin = " ".repeat(indent);
  if ("items" in value && value.items.length > 0)
    return value.items.map((item) => `- ${block(item, indent + 2)}`).join(margin);
  if (!("entries" in value) || value.entries.size === 0) return inline(value, indent, Math.max(2, indent))!;
  return Array.from(value.entries, ([key, item]) => {
    if (Buffer.byteLength(key) > MAX_SIMPLE_KEY_BYTES || /[\n\r\x85\u2028\u2029]/.test(key)) {
      return `? ${block(stringValue(key), indent + 2)}${margin}: ${block(item, indent + 2)}`;
    }
    const label = `"${escaped(key)}":`;
    const short = inline(item, indent + label.length + 1, indent + 2);
    if (short) return `${label} ${short}`;
    const inner = "items" in item ? indent : indent + 2;
    return `${label}\n${" ".repeat(inner)}${block(item, inner)}`;
  }).join(margin);
}

/** A wholly known value as one YAML document. */
export function writeYaml(value: Value): string {
  const plain = value.kind === "null" || value.kind === "bool" || value.kind === "number";
  return block(value, 0) + (plain ? "...\n" : "");
}
