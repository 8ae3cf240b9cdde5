import type { Diagnostic } from "@terrane/diagnostics";
import { type Body, type Expression, parse, parseExpression, parseJsonSyntax } from "@terrane/hcl";
import {
  EPHEMERAL,
  fromPlain,
  listType,
  mapType,
  mark,
  SENSITIVE,
  setValue,
  stringType,
  unknownValue,
  type Value,
} from "@terrane/values";
import { scopeContext } from "../src/index.ts";

const variables: Record<string, Value> = {
  unknown: unknownValue(),
  unknown_list: unknownValue(listType(stringType)),
  unknown_map: unknownValue(mapType(stringType)),
  partly_known_set: setValue([fromPlain("a"), unknownValue(stringType)]),
  strings: setValue([fromPlain("b"), fromPlain("a")]),
  numbers: setValue([fromPlain(1)]),
  secret_list: mark(fromPlain([1]), SENSITIVE),
  secret_map: mark(fromPlain({ hunter2: [] }), SENSITIVE),
  secret_number: mark(fromPlain(2), SENSITIVE),
  secret_flag: mark(fromPlain(true), SENSITIVE),
  fleeting_map: mark(fromPlain({ a: 1 }), EPHEMERAL),
};

export const context = scopeContext({
  lookup: ({ subject }) => (subject.kind === "variable" && variables[subject.name]) || unknownValue(),
  function: () => undefined,
});

export const expression = (text: string): Expression => parseExpression({ name: "e.tf", text }).value;

/** A body from JSON, or from native text in which `;` ends a line. */
export function body(source: string | object): Body {
  const parsed =
    typeof source === "string"
      ? parse({ name: "main.tf", text: source.replaceAll(";", "\n") })
      : parseJsonSyntax({ name: "main.tf.json", text: JSON.stringify(source) });
  if (parsed.diagnostics.length > 0) throw new Error(parsed.diagnostics[0]!.detail);
  return parsed.value;
}

export const told = (diagnostics: readonly Diagnostic[]): string =>
  diagnostics.map(({ summary, detail }) => `${summary}: ${detail}`).join("\n");
