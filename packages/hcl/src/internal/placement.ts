/** Where edits go in a text, so that they sit among their neighbours as if typed there. */
import type { SourceRange } from "@terrane/diagnostics";
import type { NativeBody } from "../body.ts";
import { BOM } from "./characters.ts";
import { Lexer } from "./lexer.ts";
import { Scanner } from "./scanner.ts";
import type { Splice } from "./splice.ts";

/** What is added at the end of a body: an argument or a block, written as if at the left margin. */
export interface Addition {
  readonly kind: "argument" | "block";
  readonly text: string;
}

function lineStart(text: string, at: number): number {
  const start = at === 0 ? 0 : text.lastIndexOf("\n", at - 1) + 1;
  return start === 0 && at > 0 && text.charCodeAt(0) === BOM ? 1 : start;
}

function blanksEnd(text: string, start: number): number {
  let at = start;
  while (text[at] === " " || text[at] === "\t") at++;
  return at;
}

function blanksStart(text: string, end: number): number {
  let at = end;
  while (text[at - 1] === " " || text[at - 1] === "\t") at--;
  return at;
}

/** The blanks that start the line on which an offset lies. */
export function marginAt(text: string, at: number): string {
  const start = lineStart(text, at);
  return text.slice(start, blanksEnd(text, start));
}

/** The line ending that a text uses first. */
export function lineEndingOf(text: string): string {
  return text[text.indexOf("\n") - 1] === "\r" ? "\r\n" : "\n";
}

/** Moves every line but the first in by a margin. The lines of heredocs are content, and stay as they are. */
export function indented(code: string, margin: string, ending: string): string {
  const lexer = new Lexer(`${code}\n`);
  let result = "";
  let at = 0;
  for (let lexeme = lexer.next(); lexeme !== "end" && lexer.end <= code.length; lexeme = lexer.next()) {
    if (lexeme !== "newline") continue;
    const isBlank = code[lexer.end] === "\n" || code[lexer.end] === "\r";
    result += code.slice(at, lexer.start) + ending + (isBlank ? "" : margin);
    at = lexer.end;
  }
  return result + code.slice(at);
}

/** Takes out an item, with its lines unless a comment or a brace shares them. */
export function removal({ file: { text }, start, end }: SourceRange): Splice {
  const from = blanksStart(text, start);
  const to = blanksEnd(text, end);
  const ending = text.startsWith("\r\n", to) ? 2 : text[to] === "\n" ? 1 : 0;
  if (ending === 0 && to < text.length) return { start, end: to, text: "" };
  return { start: from, end: from === lineStart(text, start) ? to + ending : to, text: "" };
}

/** The start of the line after the one on which an item ends, past any comments, or the end of the text. */
function nextLine(text: string, end: number): number {
  const scanner = new Scanner(text, end);
  while (scanner.scan() === "comment");
  return scanner.end;
}

function isOnOneLine({ range }: NativeBody): boolean {
  const scanner = new Scanner(range.file.text, range.start + 1);
  while (scanner.scan() === "comment");
  return scanner.token !== "newline";
}

/** A block has an empty line before it, unless it is the first thing in its body. */
function written(additions: readonly Addition[], margin: string, ending: string, isFirst: boolean): string {
  const lines = additions.map(({ kind, text }, index) => {
    const gap = kind === "block" && (index > 0 || !isFirst) ? ending : "";
    return gap + margin + indented(text, margin, ending) + ending;
  });
  return lines.join("");
}

/** Adds arguments after a body's last argument and blocks at its end. A block on one line is opened up. */
export function insertions(body: NativeBody, isFile: boolean, additions: readonly Addition[]): Splice[] {
  const { file, start, end } = body.range;
  const { text } = file;
  const ending = lineEndingOf(text);
  const outer = isFile ? "" : marginAt(text, start);
  const ofKind = (kind: Addition["kind"]): Addition[] => additions.filter((addition) => addition.kind === kind);
  const all = [...ofKind("argument"), ...ofKind("block")];
  const last = body.attributes.at(-1);
  if (!isFile && isOnOneLine(body)) {
    const margin = `${outer}  `;
    const content = blanksEnd(text, start + 1);
    const closing = ending + written(all, margin, ending, !last) + outer;
    if (content === end - 1) return [{ start: start + 1, end: content, text: closing }];
    return [
      { start: start + 1, end: content, text: ending + margin },
      { start: blanksStart(text, end - 1), end: end - 1, text: closing },
    ];
  }
  const neighbour = last ?? body.blocks[0];
  const margin = neighbour ? marginAt(text, neighbour.range.start) : isFile ? "" : `${outer}  `;
  const insertion = (at: number, items: readonly Addition[], isFirst: boolean): Splice[] => {
    const opening = at === lineStart(text, at) || text.length === 0 ? "" : ending;
    return items.length === 0 ? [] : [{ start: at, end: at, text: opening + written(items, margin, ending, isFirst) }];
  };
  const bottom = isFile ? end : blanksStart(text, end - 1);
  const middle = last ? nextLine(text, last.range.end) : isFile || !neighbour ? bottom : nextLine(text, start + 1);
  if (middle === bottom) return insertion(bottom, all, !neighbour);
  return [...insertion(middle, ofKind("argument"), false), ...insertion(bottom, ofKind("block"), false)];
}
