/** JSON text to expressions, with a range on each and no number rounded. */
import { error, type SourceFile, type SourceRange } from "@terrane/diagnostics";
import { boolValue, nullValue, numberValue, parseNumber, type Value } from "@terrane/values";
import type { Expression, JsonString, ObjectItem } from "../expression.ts";
import { BACKSLASH, BOM, CR, LF, QUOTE, SPACE, TAB } from "./characters.ts";
import { Budget, SyntaxProblem } from "./cursor.ts";

const WORD = /[\w.+-]+/y;
const NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?$/;
const ESCAPE = /\\(?:["\\/bfnrt]|u[\da-fA-F]{4})/y;

function wordValue(word: string): Value | undefined {
  if (word === "true" || word === "false") return boolValue(word === "true");
  if (word === "null") return nullValue();
  const number = NUMBER.test(word) ? parseNumber(word) : undefined;
  return number === undefined ? undefined : numberValue(number);
}

class JsonReader {
  private readonly file: SourceFile;
  private readonly text: string;
  private readonly budget = new Budget();
  private at = 0;

  constructor(file: SourceFile) {
    this.file = file;
    this.text = file.text;
  }

  document(): Expression {
    if (this.text.charCodeAt(0) === BOM)
      this.fail("JSON may not start with a byte order mark. Save the file as UTF-8 without one.");
    const value = this.value();
    if (this.peek() !== undefined) this.fail("Nothing may follow the first value.");
    return value;
  }

  private fail(detail: string, start = this.at, end = Math.min(start + 1, this.text.length)): never {
    throw new SyntaxProblem(error("Invalid JSON", detail, { file: this.file, start, end }));
  }

  private since(start: number): SourceRange {
    return { file: this.file, start, end: this.at };
  }

  /** The next character that is not white space. */
  private peek(): string | undefined {
    let code = this.text.charCodeAt(this.at);
    while (code === SPACE || code === LF || code === CR || code === TAB) code = this.text.charCodeAt(++this.at);
    return this.text[this.at];
  }

  private take(sign: string): boolean {
    if (this.peek() !== sign) return false;
    this.at++;
    return true;
  }

  private value(): Expression {
    const first = this.peek();
    const start = this.at;
    this.budget.spend(this.file, start);
    if (first === '"') return this.string();
    if (first === "[") {
      const items = this.items("]", () => this.value());
      return { kind: "tuple", range: this.since(start), items };
    }
    if (first === "{") {
      const items = this.items("}", () => this.property());
      return { kind: "jsonObject", range: this.since(start), items };
    }
    WORD.lastIndex = start;
    const word = WORD.exec(this.text)?.[0] ?? "";
    const value = wordValue(word);
    if (!value && first === undefined) this.fail("The text ends where a value should start.");
    if (!value && (first === "/" || first === "#"))
      this.fail('JSON has no comments. In a block, use a property named "//".');
    if (!value)
      this.fail("Expected a value: an object, an array, a string in double quotes, a number, true, false or null.");
    this.at += word.length;
    return { kind: "literal", range: this.since(start), value };
  }

  private items<A>(closing: string, item: () => A): A[] {
    const opening = this.at++;
    const items: A[] = [];
    if (this.take(closing)) return items;
    this.budget.descend(this.file, opening);
    for (;;) {
      items.push(item());
      this.budget.spend(this.file, this.at);
      if (this.take(closing)) break;
      if (this.peek() === undefined)
        this.fail(`Nothing closes this "${this.text[opening]}". Add the "${closing}".`, opening);
      const comma = this.at;
      if (!this.take(",")) this.fail(`Expected a comma or "${closing}".`);
      if (this.peek() === closing) this.fail("JSON allows no comma after the last item. Remove it.", comma);
    }
    this.budget.depth--;
    return items;
  }

  private property(): ObjectItem<JsonString> {
    if (this.peek() !== '"')
      this.fail('Expected a property\'s name in double quotes. For a comment, use a property named "//".');
    const key = this.string();
    if (!this.take(":")) this.fail('Expected ":" after the property\'s name.');
    return { key, value: this.value() };
  }

  private string(): JsonString {
    const { text, at: start } = this;
    let escaped = false;
    let at = start + 1;
    for (let code = text.charCodeAt(at); code !== QUOTE; code = text.charCodeAt(at)) {
      if (!(code >= SPACE))
        this.fail(
          "This string is not closed, or holds a line ending or tab, which JSON writes as \\n or \\t.",
          start,
          at,
        );
      if (code === BACKSLASH) {
        ESCAPE.lastIndex = at;
        if (!ESCAPE.test(text)) this.fail("JSON has no such escape. Write \\\\ for a backslash.", at);
        escaped = true;
        at = ESCAPE.lastIndex;
      } else at++;
    }
    this.at = at + 1;
    const decoded = escaped
      ? String(JSON.parse(text.slice(start, this.at))).replace(/\p{Cs}/gu, "\ufffd")
      : text.slice(start + 1, at);
    return { kind: "jsonString", range: this.since(start), text: decoded };
  }
}

/** Reads a whole JSON document as an expression. */
export function parseJsonValue(file: SourceFile): Expression {
  return new JsonReader(file).document();
}
