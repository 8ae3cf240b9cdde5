import * as V from "@terrane/values";
import * as Result from "effect/Result";
import fc from "fast-check";
import { expect, test } from "vitest";
import { fromFlatmap, toFlatmap } from "../src/index.ts";
import { knownOf, must, plain } from "./blocks.ts";

const UNKNOWN = "74D93920-ED26-11E3-AC10-0800200C9A66";
const { stringType: text, numberType: number, boolType: bool } = V;
const rule = V.objectType([["port", number]]);
const read = (type: V.Type, keys) => fromFlatmap(new Map(Object.entries(keys)), V.objectType([["a", type]]));

test.each([
  ["map keys with dots", V.mapType(text), { "a.%": "2", "a.x": "1", "a.x.y": "2" }, { x: "1", "x.y": "2" }],
  ["a map counted with #", V.mapType(number), { "a.#": "1", "a.x": "1" }, { x: 1 }],
  [
    "hashed set indexes",
    V.setType(rule),
    { "a.#": "2", "a.99.port": "1", "a.~4.port": "2" },
    [{ port: 1 }, { port: 2 }],
  ],
  ["indexes as numbers", V.listType(text), { "a.#": "2", "a.10": "y", "a.9": "x" }, ["x", "y"]],
  ["an empty list", V.listType(text), { "a.#": "0" }, []],
  ["an absent list", V.listType(text), {}, null],
  ["an unknown", number, { a: UNKNOWN }, "?"],
  ["an unknown count", V.setType(text), { "a.#": UNKNOWN }, "?"],
  ["a bool written as 1", bool, { a: "1" }, true],
  ["a blank number", number, { a: "" }, null],
  ["a list of one that is now an object", rule, { "a.#": "1", "a.0.port": "1" }, { port: 1 }],
  ["a block with nothing set", V.listType(rule), { "a.#": "1" }, [{ port: null }]],
])("old states: %s", (_, type, keys, expected) => {
  const { value, dropped } = must(read(type, keys));
  expect([plain(value).a, dropped]).toEqual([expected, []]);
});

test("every key that has no place in the type is named", () => {
  const keys = { "a.#": "1", "a.0.port": "1", "a.0.old": "x", "a.0.port.x": "y", a_b: "z", "b.#": "0" };
  expect(must(read(V.listType(rule), keys)).dropped).toEqual(["a.0.old", "a.0.port.x", "a_b", "b.#"]);
});

test.each([
  [V.listType(text), { "a.#": "4000000000" }, "a.#: the count differs"],
  [V.setType(rule), { "a.#": "4000000000", "a.1.port": "1" }, "a.#: the count differs"],
  [V.mapType(text), { "a.%": "0", "a.x": "1" }, "a.%: the count differs"],
  [V.listType(text), { "a.#": "1", "a.x": "1" }, "a.x: an index must be a whole number"],
  [number, { a: "hunter2" }, "a: the value is not a number"],
  [rule, { "a.#": "2", "a.0.port": "1", "a.1.port": "2" }, "a: there is room for one object"],
])("damaged keys %# are an error that names the key", (type, keys, said) => {
  expect(must(Result.flip(read(type, keys))).message).toContain(said);
});

const awkward = ["", "a", "a.b", ".", "#", "%", "a.#", "\\%", "%2E", "0", "type", "__proto__", UNKNOWN, `\\${UNKNOWN}`];
const objectOf = (inner) =>
  fc
    .array(fc.tuple(fc.constantFrom("a", "a.b", "#", "%", "0"), inner), { maxLength: 3 })
    .map((fields) => V.objectType(fields));
const { type: types } = fc.letrec((tie) => ({
  type: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(text, number, bool),
    fc.tuple(fc.constantFrom(V.listType, V.setType, V.mapType), tie("type")).map(([make, element]) => make(element)),
    fc.array(tie("type"), { maxLength: 2 }).map(V.tupleType),
    objectOf(tie("type")),
  ),
}));

test("conversion both ways is lossless", () => {
  const typed = objectOf(fc.oneof(types, types, fc.constant(V.dynamicType))).chain((type) =>
    knownOf(type, awkward, true).map((value) => ({ type, value })),
  );
  const check = ({ type, value }) => {
    const back = must(fromFlatmap(new Map([...toFlatmap(value, type)].reverse()), type));
    expect([V.toPlain(back.value), V.formatType(back.value.type), back.dropped]).toEqual([
      V.toPlain(value),
      V.formatType(value.type),
      [],
    ]);
  };
  fc.assert(fc.property(typed, check), { seed: 1, numRuns: 2000 });
});

test("any keys give a value or an error, and never throw", () => {
  const key = fc
    .array(fc.constantFrom("a", "0", "1", "#", "%", ""), { minLength: 1, maxLength: 4 })
    .map((parts) => parts.join("."));
  const keys = fc.array(fc.tuple(key, fc.constantFrom("", "0", "1", "2", "true", UNKNOWN)), { maxLength: 5 });
  const check = (type, entries) =>
    Result.match(fromFlatmap(new Map(entries), type), {
      onSuccess: ({ value }) => V.conforms(value.type, type),
      onFailure: (problem) => problem._tag === "FlatmapError",
    });
  fc.assert(fc.property(objectOf(types), keys, check), { seed: 2, numRuns: 2000 });
});
