/** Reads the native syntax one token at a time, outside templates. The current token lives in the scanner's fields. */
import type { BinaryOperator } from "../expression.ts";
import { BOM, CR, isDigit, LF, lineEnd, nameEnd, numberEnd, SPACE, TAB } from "./characters.ts";

/** What a token is. A sign is its own text; `heredoc` is the whole opening line. */
export type Token =
  | BinaryOperator
  | ("(" | ")" | "[" | "]" | "{" | "}" | "~}" | "," | "." | "..." | "?" | ":" | "::" | "=" | "=>" | "!" | '"')
  | ("name" | "number" | "heredoc" | "newline" | "comment" | "invalid" | "end");

const SIGNS: (Token | undefined)[] = Array.from({ length: 128 });
for (const sign of [
  "(",
  ")",
  "[",
  "]",
  "{",
  "}",
  ",",
  ".",
  "?",
  ":",
  "=",
  "!",
  '"',
  "<",
  ">",
  "+",
  "-",
  "*",
  "/",
  "%",
] as const) {
  SIGNS[sign.charCodeAt(0)] = sign;
}

/** The sign of several characters that starts with `first`, if one stands at `at`. */
function longSign(text: string, at: number, first: number): Token | undefined {
  const second = text.charCodeAt(at + 1);
  switch (first) {
    case 61:
      return second === 61 ? "==" : second === 62 ? "=>" : undefined;
    case 33:
      return second === 61 ? "!=" : undefined;
    case 60:
      return second === 61 ? "<=" : undefined;
    case 62:
      return second === 61 ? ">=" : undefined;
    case 38:
      return second === 38 ? "&&" : undefined;
    case 124:
      return second === 124 ? "||" : undefined;
    case 58:
      return second === 58 ? "::" : undefined;
    case 126:
      return second === 125 ? "~}" : undefined;
    case 46:
      return second === 46 && text.charCodeAt(at + 2) === 46 ? "..." : undefined;
    default:
      return undefined;
  }
}

/** A text, and the token at which its reading stands. */
export class Scanner {
  readonly text: string;
  token: Token = "newline";
  start: number;
  /** The end of the token, and so where the next is read from. */
  end: number;

  constructor(text: string, start = text.charCodeAt(0) === BOM ? 1 : 0) {
    this.text = text;
    this.start = start;
    this.end = start;
  }

  /** Moves to the next token. A line comment does not include its line ending. */
  scan(): Token {
    const text = this.text;
    let at = this.end;
    let code = 0;
    while (at < text.length && ((code = text.charCodeAt(at)) === SPACE || code === TAB)) at++;
    this.start = at;
    if (at >= text.length) return this.found("end", text.length);
    if (code === LF) return this.found("newline", at + 1);
    if ((code >= 97 && code <= 122) || code === 95 || (code >= 65 && code <= 90) || code > 127) {
      const end = nameEnd(text, at);
      if (end > at) return this.found("name", end);
      return this.found("invalid", at + (text.codePointAt(at)! > 0xffff ? 2 : 1));
    }
    if (isDigit(code)) return this.found("number", numberEnd(text, at));
    if (code === CR && text.charCodeAt(at + 1) === LF) return this.found("newline", at + 2);
    if (code === 35 || (code === 47 && text[at + 1] === "/")) return this.found("comment", lineEnd(text, at));
    if (code === 47 && text[at + 1] === "*") {
      const close = text.indexOf("*/", at + 2);
      return close < 0 ? this.found("invalid", text.length) : this.found("comment", close + 2);
    }
    if (code === 60 && text[at + 1] === "<") return this.heredoc(at);
    const sign = longSign(text, at, code) ?? SIGNS[code];
    return sign ? this.found(sign, at + sign.length) : this.found("invalid", at + 1);
  }

  private heredoc(at: number): Token {
    const marker = at + (this.text[at + 2] === "-" ? 3 : 2);
    const end = nameEnd(this.text, marker);
    const feed = this.text.charCodeAt(end) === CR ? end + 1 : end;
    if (end > marker && this.text.charCodeAt(feed) === LF) return this.found("heredoc", feed + 1);
    return this.found("invalid", at + 2);
  }

  private found(token: Token, end: number): Token {
    this.end = end;
    this.token = token;
    return token;
  }
}
