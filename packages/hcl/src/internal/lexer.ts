/** Reads every token of a text, inside templates too, with no regard for grammar: for layout, and to get past an error. */
import { CR, heredocEnd, heredocMarker, LF, opensSequence, QUOTE, textEnd } from "./characters.ts";
import { Scanner, type Token } from "./scanner.ts";

/** A token, or a template's text, the opening (`${`, `%{~`) or closing of a sequence in it, or its own end. */
export type Lexeme = Token | "text" | "${" | "}$" | "closingQuote" | "closingMarker";

/** What is open: a brace, a template's sequence, a quoted string, or a heredoc. */
type Mode = "{" | "${" | '"' | { readonly marker: string };

/** A scanner that also reads the tokens inside templates. */
export class Lexer extends Scanner {
  private readonly modes: Mode[] = [];

  next(): Lexeme {
    const mode = this.modes.at(-1);
    if (mode === '"') return this.inTemplate(undefined);
    if (typeof mode === "object") return this.inTemplate(mode.marker);
    const token = this.scan();
    if (token === "{" || token === '"') this.modes.push(token);
    else if (token === "heredoc") this.modes.push({ marker: heredocMarker(this.text.slice(this.start, this.end)) });
    else if ((token === "}" || token === "~}") && this.modes.pop() === "${") return "}$";
    return token;
  }

  private inTemplate(marker: string | undefined): Lexeme {
    const { text, end: at } = this;
    this.start = at;
    if (at >= text.length) return "end";
    if (opensSequence(text, at)) {
      this.modes.push("${");
      this.end = at + (text[at + 2] === "~" ? 3 : 2);
      return "${";
    }
    const code = text.charCodeAt(at);
    if (marker === undefined && (code === QUOTE || code === LF || code === CR)) {
      // A string that is left open is taken to end with its line.
      this.modes.pop();
      if (code === QUOTE) this.end++;
      return "closingQuote";
    }
    const closing = marker !== undefined && text.charCodeAt(at - 1) === LF ? heredocEnd(text, at, marker) : -1;
    if (closing >= 0) {
      this.modes.pop();
      this.end = closing;
      return "closingMarker";
    }
    this.end = Math.max(at + 1, textEnd(text, at, marker === undefined));
    return "text";
  }
}

/** 1 for a lexeme that opens a bracket, -1 for one that closes it. */
export function bracketChange(lexeme: Lexeme): number {
  if (lexeme === "{" || lexeme === "[" || lexeme === "(" || lexeme === "${") return 1;
  return lexeme === "}" || lexeme === "]" || lexeme === ")" || lexeme === "}$" ? -1 : 0;
}
