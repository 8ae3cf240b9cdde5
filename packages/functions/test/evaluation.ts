/** Evaluates expressions with the built-in functions, and prints everything about their results. */
import { type Diagnostic, DiagnosticsError } from "@terrane/diagnostics";
import { evaluate, type HclFunction, parseExpression, simpleContext } from "@terrane/hcl";
import {
  boolType,
  dynamicType,
  EPHEMERAL,
  formatNumber,
  formatType,
  listType,
  mapType,
  mark,
  numberType,
  objectType,
  objectValue,
  type Refinements,
  setType,
  stringType,
  stringValue,
  tupleType,
  unknownValue,
  type Value,
  withOrigins,
} from "@terrane/values";
import { builtinFunctions, type FunctionHost, nodeFileReader, terraformProviderFunctions } from "../src/index.ts";

const unknownTypes = {
  s: stringType,
  n: numberType,
  b: boolType,
  d: dynamicType,
  l: listType(stringType),
  set: setType(stringType),
  m: mapType(stringType),
  o: objectType(Object.entries({ a: stringType, b: numberType })),
  t: tupleType([stringType, numberType]),
};

/** `u` holds an unknown of each kind of type. */
const variables = {
  u: withOrigins(objectValue(Object.entries(unknownTypes).map(([name, type]) => [name, unknownValue(type)])), "u"),
  fleeting: mark(stringValue("token"), EPHEMERAL),
};

const provided = new Map<string, HclFunction>(
  Array.from(terraformProviderFunctions, ([name, fn]) => [`provider::terraform::${name}`, fn]),
);

/** The value of an expression, and its errors as one text. */
export function run(text: string, options: Partial<FunctionHost> = {}): { value: Value; errors: string } {
  const extraFunction = (name: string) => provided.get(name);
  const host = { files: nodeFileReader("."), pure: true, planTimestamp: undefined, extraFunction, ...options };
  const parsed = parseExpression({ name: "test.tf", text });
  if (parsed.diagnostics.length > 0) throw new Error(`${text} does not parse`);
  const problems: Diagnostic[] = [];
  const context = simpleContext(variables, new Map([...builtinFunctions(host), ...provided]));
  const value = evaluate(parsed.value, context, problems);
  return { value, errors: new DiagnosticsError({ diagnostics: problems }).message };
}

function showRefinements({ notNull, prefix, min, max, minLength, maxLength }: Refinements): string {
  return [
    notNull && " not null",
    prefix && ` from ${JSON.stringify(prefix)}`,
    min && ` >=${formatNumber(min.value)}`,
    max && ` <=${formatNumber(max.value)}`,
    (minLength ?? maxLength) !== undefined && ` length ${minLength ?? 0}..${maxLength ?? ""}`,
  ]
    .filter(Boolean)
    .join("");
}

function showContent(value: Value): string {
  const label = "element" in value.type ? formatType(value.type) : "";
  switch (value.kind) {
    case "null":
      return `null<${formatType(value.type)}>`;
    case "unknown":
      return `unknown<${formatType(value.type)}${showRefinements(value.refinements ?? {})}>`;
    case "number":
      return formatNumber(value.value);
    case "string":
    case "bool":
      return JSON.stringify(value.value);
    case "map":
    case "object":
      return `${label}{${Array.from(value.entries, ([key, item]) => `${JSON.stringify(key)}: ${show(item)}`).join(", ")}}`;
    default:
      return `${label}[${value.items.map(show).join(", ")}]`;
  }
}

/** A value with its types, marks and refinements. */
export function show(value: Value): string {
  return value.marks ? `${[...value.marks].join("+")}(${showContent(value)})` : showContent(value);
}

/** What an expression gives, or "error". */
export function answer(text: string, options?: Partial<FunctionHost>): string {
  const { value, errors } = run(text, options);
  return errors ? "error" : show(value);
}
