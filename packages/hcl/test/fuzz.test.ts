import type { Diagnosed, Diagnostic } from "@terrane/diagnostics";
import fc from "fast-check";
import { expect, test } from "vitest";
import {
  type Body,
  evaluate,
  formatSource,
  justAttributes,
  parse,
  parseJsonSyntax,
  parseTemplate,
  sourceToJson,
} from "../src/index.ts";
import { context } from "./context.ts";
import { damaged, files } from "./sources.ts";

/** Evaluates all that was parsed, and gives the diagnostics that have no place inside the text. */
function misplaced(text: string, parsed: Diagnosed<Body>): Diagnostic[] {
  const diagnostics = [...parsed.diagnostics];
  for (const { expression } of justAttributes(parsed.value).value.values()) evaluate(expression, context, diagnostics);
  return diagnostics.filter(({ range }) => !range || range.start > range.end || range.end > text.length);
}

test("damaged native syntax gives diagnostics with places, and never throws", () => {
  const property = fc.property(damaged(files), (text) => {
    const parsed = parse(text);
    expect(misplaced(text, parsed)).toEqual([]);
    evaluate(parseTemplate(text).value, context, []);
    sourceToJson(text);
    expect(parse(formatSource(text).value).diagnostics).toHaveLength(parsed.diagnostics.length);
  });
  fc.assert(property, { seed: 1, numRuns: 1500 });
});

test("the JSON syntax takes what JSON.parse takes, and never throws", () => {
  const documents = fc.oneof(
    fc.dictionary(fc.string(), fc.jsonValue({ maxDepth: 3 })).map((data) => JSON.stringify(data)),
    files.map((text) => JSON.stringify(sourceToJson(text).value)),
  );
  const isDocument = (text: string) => {
    try {
      return /^\s*[[{]/.test(text) && JSON.parse(text) !== undefined;
    } catch {
      return false;
    }
  };
  const property = fc.property(damaged(documents), (text) => {
    fc.pre(!/e[+-]?\d{5}/.test(text));
    const parsed = parseJsonSyntax(text);
    expect([parsed.diagnostics.length === 0, misplaced(text, parsed)]).toEqual([isDocument(text), []]);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
