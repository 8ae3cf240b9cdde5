/** The old spellings that formatting replaces: bare labels, quoted types, and a string that is one interpolation. */
import { rangeText, type SourceRange } from "@terrane/diagnostics";
import type { NativeBlock, NativeBody } from "../body.ts";
import type { Expression } from "../expression.ts";
import { printString } from "../print.ts";
import { bracketChange, type Lexeme, Lexer } from "./lexer.ts";
import type { Splice } from "./splice.ts";

const TYPES = new Map([
  ["list", "list(any)"],
  ["map", "map(any)"],
  ["set", "set(any)"],
  ['"string"', "string"],
  ['"list"', "list(string)"],
  ['"map"', "map(string)"],
]);

interface Lexed {
  readonly lexeme: Lexeme;
  readonly start: number;
  readonly end: number;
  /** How many brackets, and how many quoted strings, are open around it. */
  readonly brackets: number;
  readonly quotes: number;
  /** Whether it ends a line. A line comment does, and holds its line ending. */
  readonly breaks: boolean;
}

function lex(text: string): Lexed[] {
  const lexer = new Lexer(text);
  const found: Lexed[] = [];
  let brackets = 0;
  let quotes = 0;
  for (let lexeme = lexer.next(); lexeme !== "end"; lexeme = lexer.next()) {
    const { start } = lexer;
    const lineComment = lexeme === "comment" && !text.startsWith("/*", start);
    if (lineComment) lexer.next();
    found.push({ lexeme, start, end: lexer.end, brackets, quotes, breaks: lineComment || lexeme === "newline" });
    brackets += bracketChange(lexeme);
    quotes += lexeme === '"' ? 1 : lexeme === "closingQuote" ? -1 : 0;
  }
  return found;
}

/** `"${inner}"` as `inner`, which gets parentheses if it runs over several lines. */
function unwrapped(range: SourceRange): string | undefined {
  const quoted = rangeText(range);
  if (quoted[0] !== '"') return undefined;
  const inside = quoted.slice(quoted[3] === "~" ? 4 : 3, quoted.at(-3) === "~" ? -3 : -2);
  const all = lex(inside);
  const isContent = ({ lexeme }: Lexed): boolean => lexeme !== "newline";
  const tokens = all.slice(all.findIndex(isContent), all.findLastIndex(isContent) + 1);
  if (tokens.some(({ lexeme, quotes }) => lexeme === "${" && quotes === 0)) return undefined;
  const first = tokens[0]!;
  const last = tokens.at(-1)!;
  const inner = inside.slice(first.start, last.end);
  const enclosed = first.lexeme === "(" && last.lexeme === ")";
  const needsParentheses = tokens.some(
    (token) => (token.lexeme === "newline" && !enclosed) || (token.breaks && token.brackets === 0 && token !== last),
  );
  // Nothing may share a line with a heredoc's marker, nor a line break come before the brace of a one-line block.
  const after = new Lexer(range.file.text, range.end);
  let next = after.next();
  if (last.lexeme === "closingMarker" && (needsParentheses || next !== "newline")) return undefined;
  while (next === "comment") next = after.next();
  return needsParentheses || (last.breaks && next === "}") ? `(${inner})` : inner;
}

function respelled(expression: Expression, isType: boolean): string | undefined {
  if (isType) return TYPES.get(rangeText(expression.range));
  return expression.kind === "interpolation" ? unwrapped(expression.range) : undefined;
}

function gather(body: NativeBody, owner: NativeBlock | undefined, splices: Splice[], isFile: boolean): void {
  for (const { name, expression } of body.attributes) {
    const text = respelled(expression, name === "type" && owner?.type === "variable");
    if (text !== undefined) splices.push({ start: expression.range.start, end: expression.range.end, text });
  }
  for (const block of body.blocks) {
    const labels = block.labels.map((label) => ` ${printString(label)}`).join("");
    if (labels) splices.push({ start: block.range.start + block.type.length, end: block.range.end, text: labels });
    gather(block.body, isFile ? block : undefined, splices, false);
  }
}

/** The replacements for a file, in order. */
export function respellings(file: NativeBody): Splice[] {
  const splices: Splice[] = [];
  gather(file, undefined, splices, true);
  return splices.sort((a, b) => a.start - b.start);
}
