/** Generators of types and values, and a printer that writes them as HCL. */
import fc from "fast-check";
import * as V from "../src/index.ts";

const names = fc.constantFrom("a", "b", "c");
const texts = fc.constantFrom(
  "",
  "1",
  "true",
  "a",
  "a b",
  'a"',
  "a\n",
  "a!",
  "é",
  "\u00a0",
  "\u007f",
  "~",
  "\uffee",
  "🙂",
  "<",
  "]",
);
const numerals = fc.constantFrom(
  "0",
  "1",
  "2",
  "10",
  "-1",
  "1.5",
  "0.1",
  "0.00001",
  "0.001",
  "10000000000",
  "12345678901",
  "12345678902",
  "18446744073709551617",
);

export const number = (text: string): V.Num => V.parseNumber(text)!;

export function types(leaves: readonly V.Type[], optional = false, depth = 3): fc.Arbitrary<V.Type> {
  if (depth === 0) return fc.constantFrom(...leaves);
  const inner = types(leaves, optional, depth - 1);
  return fc.oneof(
    fc.constantFrom(...leaves),
    fc.constantFrom(...leaves),
    fc.tuple(fc.constantFrom(V.listType, V.setType, V.mapType), inner).map(([make, element]) => make(element)),
    fc.array(inner, { maxLength: 2 }).map(V.tupleType),
    fc.array(fc.tuple(names, inner, fc.boolean()), { maxLength: 2 }).map((fields) =>
      V.objectType(
        fields.map(([name, type]) => [name, type]),
        fields.filter((field) => optional && field[2]).map(([name]) => name),
      ),
    ),
  );
}

export const primitives = [V.stringType, V.numberType, V.boolType];

export function valuesOf(type: V.Type, unknowns = false): fc.Arbitrary<V.Value> {
  const refinements = fc.record({
    notNull: fc.boolean(),
    prefix: texts,
    minLength: fc.nat(2),
    min: numerals.map((text) => ({ value: number(text), inclusive: true })),
  });
  return fc.oneof(
    { weight: 8, arbitrary: knownOf(type, unknowns) },
    { weight: 1, arbitrary: fc.constant(V.nullValue(type)) },
    {
      weight: unknowns ? 1 : 0,
      arbitrary: fc.option(refinements, { nil: undefined }).map((known) => V.unknownValue(type, known)),
    },
  );
}

function knownOf(type: V.Type, unknowns: boolean): fc.Arbitrary<V.Value> {
  const of = (inner: V.Type): fc.Arbitrary<V.Value> => valuesOf(inner, unknowns);
  switch (type.kind) {
    case "dynamic":
      return fc.constant(V.nullValue());
    case "string":
      return texts.map(V.stringValue);
    case "number":
      return numerals.map((text) => V.numberValue(number(text)));
    case "bool":
      return fc.boolean().map(V.boolValue);
    case "tuple":
      return fc.tuple(...type.elements.map(of)).map(V.tupleValue);
    case "object":
      return fc
        .tuple(...Array.from(type.attributes, ([name, inner]) => fc.tuple(fc.constant(name), of(inner))))
        .map(V.objectValue);
    case "map":
      return fc
        .array(fc.tuple(names, of(type.element)), { maxLength: 3 })
        .map((entries) => V.mapValue(entries, type.element));
    default:
      return fc
        .array(of(type.element), { maxLength: 4 })
        .map((items) => (type.kind === "set" ? V.setValue : V.listValue)(items, type.element));
  }
}

/** A literal that converts to the value, given its type. */
export function literal(value: V.Value): string {
  return V.stringifyJson(V.valueToJson(value));
}
