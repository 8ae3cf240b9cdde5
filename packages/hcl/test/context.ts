/** A context with unknowns of each type and a few functions, and a printer in the manner of `tofu console`. */
import type { Diagnostic, SourceFile } from "@terrane/diagnostics";
import * as V from "@terrane/values";
import * as Result from "effect/Result";
import { evaluate, FunctionError, type HclFunction, parseExpression, simpleContext } from "../src/index.ts";

function conversion(type: V.Type): HclFunction {
  const call = ([value]: readonly V.Value[]): V.Value => Result.getOrThrow(V.convert(value!, type));
  const parameter = {
    name: "v",
    type: V.dynamicType,
    allowNull: true,
    allowDynamic: true,
    allowMarked: true,
    allowUnknown: true,
  };
  return { parameters: [parameter], returnType: () => type, call };
}

const functions: Record<string, HclFunction> = {
  sensitive: {
    ...conversion(V.dynamicType),
    call: ([value]: readonly V.Value[]) => V.mark(value!, V.SENSITIVE),
  } as HclFunction,
  tostring: conversion(V.stringType),
  tonumber: conversion(V.numberType),
  tolist: conversion(V.listType(V.dynamicType)),
  toset: conversion(V.setType(V.dynamicType)),
  tomap: conversion(V.mapType(V.dynamicType)),
  upper: {
    parameters: [{ name: "text", type: V.stringType, allowDynamic: true }],
    returnType: () => V.stringType,
    refineResult: { notNull: true },
    call: ([text]) => V.stringValue(String(V.toPlain(text!)).toUpperCase()),
  },
  max: {
    parameters: [],
    variadic: { name: "numbers", type: V.numberType, allowDynamic: true },
    returnType: () => V.numberType,
    refineResult: { notNull: true },
    call: (numbers) => V.numberValue(Math.max(...numbers.map((number) => Number(V.toPlain(number))))),
  },
  refuse: {
    parameters: [{ name: "text", type: V.stringType }],
    returnType: () => V.stringType,
    call: ([text]) => {
      throw new FunctionError(`${String(V.toPlain(text!))} will not do`, 0);
    },
  },
};

const unknowns: Record<string, V.Type> = {
  d: V.dynamicType,
  s: V.stringType,
  n: V.numberType,
  b: V.boolType,
  l: V.listType(V.stringType),
  m: V.mapType(V.stringType),
  o: V.objectType([["a", V.stringType]]),
  t: V.tupleType([V.stringType]),
};
const local = V.objectValue([
  ["k", V.stringValue("k")],
  ...Object.entries(unknowns).map(([name, type]) => [name, V.unknownValue(type)] as const),
]);

export const context = simpleContext({ local: V.withOrigins(local, "late") }, functions);

export function run(source: string | SourceFile): { value: V.Value; diagnostics: Diagnostic[] } {
  const parsed = parseExpression(source);
  const diagnostics = [...parsed.diagnostics];
  return { value: evaluate(parsed.value, context, diagnostics), diagnostics };
}

export function show(value: V.Value): string {
  if (value.kind === "unknown") return value.marks ? "sensitive unknown" : "unknown";
  if (value.marks) return "sensitive";
  const typed = (text: string): string =>
    ["dynamic", "tuple", "object"].includes(value.type.kind) ? text : `to${value.type.kind}(${text})`;
  if (value.kind === "null") return typed("null");
  if (value.kind === "number") return V.formatNumber(value.value);
  if ("items" in value) return typed(`[${value.items.map(show).join(", ")}]`);
  if (!("entries" in value)) return JSON.stringify(value.value);
  const entries = [...value.entries].map(([key, item]) => `${JSON.stringify(key)} = ${show(item)} `);
  return typed(entries.length > 0 ? `{ ${entries.join("")}}` : "{}");
}
