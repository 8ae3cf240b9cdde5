/** Whether the canonical layout puts a space between two neighbouring tokens of a line. */
import { bracketChange, type Lexeme } from "./lexer.ts";

/** A token and the number of spaces before it. */
export interface Word {
  readonly lexeme: Lexeme;
  readonly text: string;
  spaces: number;
}

const JOINS_PREVIOUS = new Set<Lexeme>(["newline", ".", ",", "...", "text", "closingQuote", "closingMarker"]);
const JOINS_NEXT = new Set<Lexeme>([".", "!", '"', "heredoc", "text"]);

/** After these, a minus sign negates. After anything else, `=>` and `${` included, it is laid out as a subtraction. */
const BEFORE_NEGATION = new Set("( { [ = : , ? + - * / % == != < <= > >= && || !".split(" "));

/** `earlier` is the token before `left`, unless `left` starts its column. */
export function isSpaced(earlier: Lexeme | undefined, left: Word, right: Lexeme): boolean {
  const { lexeme } = left;
  if (JOINS_PREVIOUS.has(right) || JOINS_NEXT.has(lexeme)) return false;
  switch (lexeme) {
    case ",":
      return true;
    case "-":
      return earlier !== undefined && !BEFORE_NEGATION.has(earlier);
    case "{":
      return right !== "}";
    case "${":
      return right === "{";
    case "::":
      return right !== "name";
    case "name":
      if (right === "(" || right === "::") return false;
      if (left.text === "in" && earlier === "name") return true;
      break;
    case "}":
      if (right === "}$") return true;
      break;
    case "}$":
      if (right === "${") return false;
      break;
  }
  if (right === "[" && (lexeme === "name" || lexeme === "number" || bracketChange(lexeme) < 0)) return false;
  return right === "}" || (bracketChange(lexeme) <= 0 && bracketChange(right) >= 0);
}
