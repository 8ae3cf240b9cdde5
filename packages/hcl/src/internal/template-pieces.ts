/** A template as a flat row of text and sequences, and the rules that take white space out of it. */
import type { Expression, ForExpression } from "../expression.ts";
import { isSpace } from "./characters.ts";

/** Text. Outside quotes each line is a piece of its own, which is as far as a `~` reaches. */
export interface TextPiece {
  readonly kind: "text";
  text: string;
  readonly start: number;
  readonly end: number;
}

/** What a `${ }` or `%{ }` says. */
export type Sequence =
  | { readonly kind: "value" | "if"; readonly expression: Expression }
  | { readonly kind: "for"; readonly head: Pick<ForExpression, "keyName" | "valueName" | "collection"> }
  | { readonly kind: "else" | "endif" | "endfor" };

/** One part of a template: text, or a sequence with its place. */
export type Piece = TextPiece | (Sequence & { readonly start: number; readonly end: number });

function indentOf(text: string): number {
  let at = 0;
  while (isSpace(text.charCodeAt(at))) at++;
  return at;
}

/** The text without the white space at its start. */
export function stripStart(text: string): string {
  return text.slice(indentOf(text));
}

/** The text without the white space at its end. */
export function stripEnd(text: string): string {
  let end = text.length;
  while (isSpace(text.charCodeAt(end - 1))) end--;
  return text.slice(0, end);
}

/**
 * Takes the common indentation off the lines of a `<<-` heredoc. Blank lines neither count nor change. This comes
 * after `~` has done its work, so a line whose ending was stripped runs on into the next.
 */
export function flush(pieces: readonly Piece[]): void {
  const indented: TextPiece[] = [];
  let common = Infinity;
  let lineStart = true;
  for (const piece of pieces) {
    if (piece.kind !== "text") {
      if (lineStart) return;
      continue;
    }
    const lineEnd = piece.text.endsWith("\n");
    const indent = lineStart ? indentOf(piece.text) : 0;
    if (lineStart && !(lineEnd && indent === piece.text.length)) {
      common = Math.min(common, indent);
      indented.push(piece);
    }
    lineStart = lineEnd;
  }
  for (const piece of indented) piece.text = piece.text.slice(common);
}
