/** An expression as a tree of text, which can be made smaller without knowing its syntax. */
import { parseExpression, traversalsOf } from "@terrane/hcl";

/** Pieces of source text, and the expressions between them. */
export interface Term {
  readonly parts: readonly (string | Term)[];
}

/** Joins text and terms, as a tagged template. */
export function term(text: TemplateStringsArray, ...inner: readonly (string | Term)[]): Term {
  return { parts: text.flatMap((piece, index) => [piece, inner[index] ?? ""]) };
}

/** A term with nothing inside. */
export function leaf(text: string): Term {
  return { parts: [text] };
}

/** Terms between brackets, with commas. */
export function listed(open: string, items: readonly Term[], close: string): Term {
  return { parts: [open, ...items.flatMap((item, index) => (index > 0 ? [", ", item] : [item])), close] };
}

/** The source text. */
export function textOf({ parts }: Term): string {
  return parts.map((part) => (typeof part === "string" ? part : textOf(part))).join("");
}

function descendants({ parts }: Term): Term[] {
  return parts.flatMap((part) => (typeof part === "string" ? [] : [part, ...descendants(part)]));
}

const SIMPLEST = ["1", '"a"', "true", "[]", "{}", "null", "var.s", "var.d"].map(leaf);

function edits({ parts }: Term): Term[] {
  return parts.flatMap((part, index) => {
    if (typeof part === "string") return [];
    const replaced = [...descendants(part), ...SIMPLEST, ...edits(part)].map((next) => parts.with(index, next));
    const comma = [index - 1, index + 1].find((at) => parts[at] === ", ");
    const dropped = comma === undefined ? [] : [parts.filter((_, at) => at !== index && at !== comma)];
    return [...replaced, ...dropped].map((next) => ({ parts: next }));
  });
}

function standsAlone(text: string): boolean {
  const { value, diagnostics } = parseExpression({ name: "term", text });
  return diagnostics.length === 0 && traversalsOf(value).every(({ root }) => root === "var");
}

function shorterThan(whole: Term, terms: readonly Term[]): Term[] {
  const size = textOf(whole).length;
  return [...new Map(terms.map((next) => [textOf(next), next]))]
    .filter(([text]) => text.length < size && standsAlone(text))
    .sort(([a], [b]) => a.length - b.length)
    .map(([, next]) => next);
}

/** The expressions inside this one that mean something alone, the shortest first. */
export function partsOf(whole: Term): Term[] {
  return shorterThan(whole, descendants(whole));
}

/** Shorter terms that resemble this one, the shortest first. */
export function smallerTerms(whole: Term): Term[] {
  return shorterThan(whole, [...descendants(whole), ...edits(whole)]);
}
