/** The native parser's place in a file: the current token, whether line endings count, and how parsing gives up. */
import { type Diagnostic, error, type SourceFile, type SourceRange } from "@terrane/diagnostics";
import { MAX_DEPTH, MAX_TOKENS } from "./limits.ts";
import { Scanner, type Token } from "./scanner.ts";

/** Thrown to abandon what is being parsed. It is no Error, since it never leaves the package and needs no stack. */
export class SyntaxProblem {
  readonly diagnostic: Diagnostic;
  /** Whether to give up on the whole file. */
  readonly fatal: boolean;

  constructor(diagnostic: Diagnostic, fatal = false) {
    this.diagnostic = diagnostic;
    this.fatal = fatal;
  }
}

/** What both parsers count against the limits. */
export class Budget {
  depth = 0;
  private tokens = 0;

  spend(file: SourceFile, at: number): void {
    if (++this.tokens <= MAX_TOKENS) return;
    const detail = `A file may hold ${MAX_TOKENS} tokens at most. Split it into several.`;
    throw new SyntaxProblem(error("File too large", detail, { file, start: at, end: at }), true);
  }

  descend(file: SourceFile, at: number): void {
    if (++this.depth <= MAX_DEPTH) return;
    const detail = `Blocks and expressions may nest ${MAX_DEPTH} levels deep at most. Give an inner part a name of its own, such as a local value.`;
    throw new SyntaxProblem(error("Nesting too deep", detail, { file, start: at, end: at + 1 }), true);
  }
}

const DESCRIPTIONS: Partial<Record<Token, string>> = {
  name: "a name",
  number: "a number",
  heredoc: "a heredoc",
  newline: "the end of the line",
  end: "the end of the text",
  '"': "a string",
};

function adviceOnInvalid(found: string): [summary: string, detail: string] {
  if (found.startsWith("/*")) return ["Unclosed comment", 'End this comment with "*/".'];
  if (found === "<<")
    return ["Invalid heredoc", "A heredoc opens with <<NAME or <<-NAME, and nothing else may follow on that line."];
  const code = `U+${found.codePointAt(0)!.toString(16).toUpperCase().padStart(4, "0")}`;
  let advice = `The character ${code} may appear only in a string or a comment.`;
  if ("'`‘’“”".includes(found)) advice = 'Write strings between straight double quotes, as in "text".';
  else if (found === ";")
    advice = "Semicolons separate nothing here. Use a new line between arguments, and a comma between items.";
  else if (found === "&" || found === "|") advice = `There are no bitwise operators. Did you mean "${found}${found}"?`;
  else if (found === "$") advice = 'Only a string needs "${ }". Outside one, write the expression alone.';
  return ["Invalid character", advice];
}

/** A scanner with what a parse gathers on its way: diagnostics, and its use of the limits. */
export class Cursor extends Scanner {
  readonly file: SourceFile;
  readonly budget = new Budget();
  readonly diagnostics: Diagnostic[] = [];
  /** Whether a line ending is a token. It is in a body and an object, and not in brackets, parentheses or `${ }`. */
  lines = true;
  /** The end of the token before the current one. */
  previousEnd = 0;

  constructor(file: SourceFile) {
    super(file.text);
    this.file = file;
  }

  /** Moves past the current token. */
  advance(): void {
    this.previousEnd = this.end;
    this.budget.spend(this.file, this.end);
    let token = this.scan();
    while (token === "comment" || (token === "newline" && !this.lines)) token = this.scan();
  }

  at(token: Token): boolean {
    return this.token === token;
  }

  atKeyword(word: string): boolean {
    return this.token === "name" && this.end - this.start === word.length && this.text.startsWith(word, this.start);
  }

  /** Moves past the current token if it is this one. */
  take(token: Token): boolean {
    if (this.token !== token) return false;
    this.advance();
    return true;
  }

  expect(token: Token, wanted: string): void {
    if (!this.take(token)) this.unexpected(wanted);
  }

  takeName(wanted: string): string {
    const name = this.text.slice(this.start, this.end);
    this.expect("name", wanted);
    return name;
  }

  /** Moves past an opening bracket, inside which line endings do not count. Gives what `close` needs. */
  open(): boolean {
    const outer = this.lines;
    this.lines = false;
    this.advance();
    return outer;
  }

  /** Moves past the bracket that closes the one at `opening`. */
  close(token: Token, outer: boolean, opening: number, wanted: string): void {
    if (this.token === "end") this.unclosed(opening, token);
    this.lines = outer;
    this.expect(token, wanted);
  }

  descend(): void {
    this.budget.descend(this.file, this.start);
  }

  ascend(): void {
    this.budget.depth--;
  }

  range(start: number, end: number): SourceRange {
    return { file: this.file, start, end };
  }

  /** From `start` to the end of the last token taken. */
  since(start: number): SourceRange {
    return this.range(start, this.previousEnd);
  }

  fail(summary: string, detail: string, start = this.start, end = this.end): never {
    throw new SyntaxProblem(error(summary, detail, this.range(start, end)));
  }

  unclosed(opening: number, closing: string): never {
    this.fail(
      "Unclosed bracket",
      `Nothing closes this "${this.text[opening]}". Add the "${closing}".`,
      opening,
      opening + 1,
    );
  }

  unexpected(wanted: string): never {
    if (this.token === "invalid") {
      const found = this.text.slice(this.start, Math.min(this.end, this.start + 2));
      this.fail(...adviceOnInvalid(found), this.start, this.start + found.length);
    }
    this.fail("Invalid syntax", `Expected ${wanted}, but found ${DESCRIPTIONS[this.token] ?? `"${this.token}"`}.`);
  }
}
