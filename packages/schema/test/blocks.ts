/** Short ways to write schemas and objects, and generators of values. */
import * as V from "@terrane/values";
import * as Result from "effect/Result";
import fc from "fast-check";
import { type Block, coerceValue, type Rules } from "../src/index.ts";

export const must = Result.getOrThrow;
export const optional = (rules?: Rules, type: V.Type = V.stringType) => ({ type, optional: true, rules });
export const computed = (rules?: Rules, type: V.Type = V.stringType) => ({ type, computed: true, rules });
export const lowerCase = (value) => V.stringValue(value.value.toLowerCase());

/** Data as a value, in which "?" is unknown. */
export function loose(data: unknown): V.Value {
  return V.transform(V.fromPlain(data), (part) => (part.value === "?" ? V.unknownValue(V.dynamicType) : part));
}

export const fit = (block: Block, data: unknown) => must(coerceValue(block, loose(data)));

/** A value as data, in which an unknown is "?". */
export function plain(value: V.Value): unknown {
  return JSON.parse(JSON.stringify(V.toPlain(value), (_, part) => (part === undefined ? "?" : part)));
}

export function valuesOf(type: V.Type, texts: readonly string[], unknowns: boolean): fc.Arbitrary<V.Value> {
  return fc.oneof(
    { weight: 6, arbitrary: knownOf(type, texts, unknowns) },
    { weight: 1, arbitrary: fc.constant(V.nullValue(type)) },
    { weight: unknowns ? 1 : 0, arbitrary: fc.constant(V.unknownValue(type)) },
  );
}

export function knownOf(type: V.Type, texts: readonly string[], unknowns: boolean): fc.Arbitrary<V.Value> {
  const of = (inner: V.Type) => valuesOf(inner, texts, unknowns);
  const text = fc.constantFrom(...texts);
  switch (type.kind) {
    case "dynamic":
      return fc.oneof(of(V.stringType), of(V.setType(V.numberType)), of(V.objectType([["type", V.boolType]])));
    case "string":
      return text.map(V.stringValue);
    case "number":
      return fc.constantFrom("0", "-1.5", "0.1", "18446744073709551617").map((n) => V.numberValue(V.parseNumber(n)));
    case "bool":
      return fc.boolean().map(V.boolValue);
    case "tuple":
      return fc.tuple(...type.elements.map(of)).map(V.tupleValue);
    case "object":
      return fc
        .tuple(...[...type.attributes].map(([name, inner]) => of(inner).map((item) => [name, item])))
        .map(V.objectValue);
    case "map":
      return fc
        .array(fc.tuple(text, of(type.element)), { maxLength: 3 })
        .map((entries) => V.mapValue(entries, type.element));
    default:
      return fc
        .array(of(type.element), { maxLength: 3 })
        .map((items) => (type.kind === "set" ? V.setValue : V.listValue)(items, type.element));
  }
}
