/** The functions of the built-in provider, `provider::terraform::*`. */
import { type Diagnostic, formatLocation } from "@terrane/diagnostics";
import {
  type EagerFunction,
  evaluate,
  formatSource,
  isIdentifier,
  justAttributes,
  parse,
  printValue,
  simpleContext,
} from "@terrane/hcl";
import { dynamicType, objectValue, stringType, stringValue, unknownValue, type Value } from "@terrane/values";
import { define, refuse, refuseQuoting, text, value } from "./internal/definition.ts";
import { checkWrittenSize } from "./internal/limits.ts";

function decodeVariables(source: string): Value {
  const body = parse({ name: "<text>", text: source });
  const attributes = justAttributes(body.value);
  const problems: Diagnostic[] = [...body.diagnostics, ...attributes.diagnostics];
  const context = simpleContext({});
  const entries = Array.from(
    attributes.value,
    ([name, { expression }]) => [name, evaluate(expression, context, problems)] as const,
  );
  const problem = problems.find(({ severity }) => severity === "error");
  if (!problem) return objectValue(entries);
  return refuseQuoting(
    `${problem.range ? formatLocation(problem.range) : "<text>"}: ${problem.summary}: ${problem.detail}`,
    0,
  );
}

function encodeVariables(variables: Value): string {
  if (variables.kind !== "object") refuse("it must be an object, with an attribute for each variable", 0);
  const lines = Array.from(variables.entries, ([name, item]) =>
    isIdentifier(name)
      ? `${name} = ${printValue(item)}\n`
      : refuseQuoting(`${JSON.stringify(name)} cannot name a variable`, 0),
  );
  return formatSource(lines.join("")).value;
}

function encoder(description: string, name: string, encode: (subject: Value) => string): EagerFunction {
  return define({
    description,
    parameters: [value(name)],
    nullable: true,
    returns: stringType,
    call([subject]) {
      checkWrittenSize(subject);
      return subject.hasUnknowns ? unknownValue(stringType) : stringValue(encode(subject));
    },
  });
}

/** `decode_tfvars`, `encode_expr` and `encode_tfvars`, by name. */
export const terraformProviderFunctions: ReadonlyMap<string, EagerFunction> = new Map([
  [
    "decode_tfvars",
    define({
      description: "Reads the text of a .tfvars file into an object.",
      parameters: [text("content")],
      nullable: true,
      returns: dynamicType,
      call: ([source]) => decodeVariables(source),
    }),
  ],
  ["encode_expr", encoder("Writes a value as an expression that gives it.", "expr", printValue)],
  ["encode_tfvars", encoder("Writes an object as the text of a .tfvars file.", "input", encodeVariables)],
]);
