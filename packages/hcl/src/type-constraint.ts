/** Type constraints, such as `list(object({ port = optional(number, 80) }))`. */
import { type Diagnosed, type Diagnostic, didYouMean, error, type SourceRange } from "@terrane/diagnostics";
import {
  boolType,
  convert,
  dynamicType,
  formatPath,
  listType,
  mapType,
  normalizeString,
  numberType,
  objectType,
  setType,
  stringType,
  tupleType,
  type Type,
  type Value,
} from "@terrane/values";
import * as Result from "effect/Result";
import { asCall, asKeyword, asList, asMap } from "./analysis.ts";
import { evaluate } from "./evaluate.ts";
import type { CallExpression, Expression } from "./expression.ts";
import type { TypeDefaults } from "./type-defaults.ts";

/** A type, with the defaults of its optional attributes if it has any. */
export interface TypeConstraint {
  readonly type: Type;
  readonly defaults?: TypeDefaults | undefined;
}

const EXAMPLES = new Map([
  ["list", "list(string)"],
  ["set", "set(string)"],
  ["map", "map(string)"],
  ["tuple", "tuple([string, number])"],
  ["object", "object({ name = string })"],
]);

function invalid(diagnostics: Diagnostic[], detail: string, range: SourceRange): TypeConstraint {
  diagnostics.push(error("Invalid type constraint", detail, range));
  return { type: dynamicType };
}

function simpleType(keyword: string | undefined): Type | undefined {
  return keyword === "any" ? dynamicType : [stringType, numberType, boolType].find(({ kind }) => kind === keyword);
}

function readOptional(call: CallExpression, diagnostics: Diagnostic[]): TypeConstraint & { fallback?: Value } {
  const [typeExpression, fallback, extra] = call.args;
  if (!typeExpression || extra)
    return invalid(diagnostics, "optional() takes a type and, if wanted, a default.", call.range);
  const constraint = read(typeExpression, diagnostics);
  if (!fallback) return constraint;
  const converted = convert(evaluate(fallback, undefined, diagnostics), constraint.type);
  if (Result.isSuccess(converted)) return { ...constraint, fallback: converted.success };
  const { path, message } = converted.failure;
  const place = path.length > 0 ? `at ${formatPath(path)}, ` : "";
  invalid(diagnostics, `This default does not fit the attribute's type: ${place}${message}.`, fallback.range);
  return constraint;
}

function readObject(argument: Expression, diagnostics: Diagnostic[]): TypeConstraint | undefined {
  const items = asMap(argument);
  if (!items) return undefined;
  const types = new Map<string, Type>();
  const optional: string[] = [];
  const values = new Map<string, Value>();
  const children = new Map<string, TypeDefaults>();
  for (const { key, value } of items) {
    const name = normalizeString(asKeyword(key) ?? "");
    if (name === "" || types.has(name)) {
      invalid(
        diagnostics,
        name ? `"${name}" is declared twice. Remove one.` : "An attribute's name must be a bare word, with no quotes.",
        key.range,
      );
      continue;
    }
    const call = asCall(value);
    if (call?.name === "optional") optional.push(name);
    const found: TypeConstraint & { fallback?: Value } =
      call?.name === "optional" ? readOptional(call, diagnostics) : read(value, diagnostics);
    types.set(name, found.type);
    if (found.fallback) values.set(name, found.fallback);
    if (found.defaults) children.set(name, found.defaults);
  }
  return {
    type: objectType(types, optional),
    defaults: values.size + children.size > 0 ? { values, children } : undefined,
  };
}

function readTuple(argument: Expression, diagnostics: Diagnostic[]): TypeConstraint | undefined {
  const items = asList(argument)?.map((item) => read(item, diagnostics));
  if (!items) return undefined;
  const children = new Map(items.flatMap(({ defaults }, index) => (defaults ? [[index, defaults] as const] : [])));
  return { type: tupleType(items.map(({ type }) => type)), defaults: children.size > 0 ? { children } : undefined };
}

function readCall(name: string, argument: Expression, diagnostics: Diagnostic[]): TypeConstraint | undefined {
  if (name === "object") return readObject(argument, diagnostics);
  if (name === "tuple") return readTuple(argument, diagnostics);
  const collectionOf = name === "list" ? listType : name === "set" ? setType : name === "map" ? mapType : undefined;
  if (!collectionOf) return undefined;
  const { type, defaults } = read(argument, diagnostics);
  return { type: collectionOf(type), defaults: defaults && { element: defaults } };
}

function advice(name: string | undefined): string {
  if (name === undefined) return "Expected a type, such as string or list(number), with no quotes around it.";
  if (EXAMPLES.has(name)) return `"${name}" takes one argument, as in ${EXAMPLES.get(name)}.`;
  if (name === "optional") return "optional() goes around the type of an object's attribute, and nowhere else.";
  if (simpleType(name)) return `"${name}" takes no arguments.`;
  return `There is no type named "${name}".${didYouMean(name, ["string", "number", "bool", "any", ...EXAMPLES.keys()])}`;
}

function read(expression: Expression, diagnostics: Diagnostic[]): TypeConstraint {
  const keyword = asKeyword(expression);
  const type = simpleType(keyword);
  if (type) return { type };
  const call = asCall(expression);
  const found = call?.args.length === 1 ? readCall(call.name, call.args[0]!, diagnostics) : undefined;
  return found ?? invalid(diagnostics, advice(keyword ?? call?.name), expression.range);
}

/** Reads an expression as a type constraint. A part that is wrong stands as `any`. */
export function parseTypeConstraint(expression: Expression): Diagnosed<TypeConstraint> {
  const diagnostics: Diagnostic[] = [];
  return { value: read(expression, diagnostics), diagnostics };
}
