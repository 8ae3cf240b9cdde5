import { runExample } from "@terrane/presets/testing";
import * as Result from "effect/Result";
import { expect, test } from "vitest";
import * as V from "../src/index.ts";

const of = V.fromPlain;
const text = V.unknownValue(V.stringType);
const secret = V.mark(of("hunter2"), V.SENSITIVE);
const strings = V.listType(V.stringType);
const to = (value: V.Value, type: V.Type): V.Value => Result.getOrThrow(V.convert(value, type));
const bound = (n: number, inclusive = true): V.Refinements["min"] => ({ value: V.fromInt(n), inclusive });

test("the README example runs", async () => {
  expect(await runExample()).toEqual(['{"note":null,"ports":[80,443]}']);
});

test("keys are normalized, in UTF-8 order, and all ordinary", () => {
  const value = V.objectValue(["🙂", "\uffee", "e\u0301", "__proto__"].map((key) => [key, of(1)]));
  expect(Object.keys(V.toPlain(value) as object)).toEqual(["__proto__", "é", "\uffee", "🙂"]);
});

test.each([
  ["abc", 3],
  ["\r\n", 1],
  ["👨‍👩‍👧", 1],
  ["क्षि", 2],
  ["a🇫🇷".repeat(300), 600],
  [`a${"\u0301".repeat(500)}b`, 2],
])("graphemes of string %# are counted", (string, count) => {
  expect(V.graphemeCount(string)).toBe(count);
  expect(V.graphemes(string).join("")).toBe(string);
});

test.each([
  [
    ["b", null, "A", "10", "9", "b"],
    ["10", "9", "A", "b", null],
  ],
  [
    [10, 9, -1.5, 10],
    [-1.5, 9, 10],
  ],
  [
    [true, false, true],
    [false, true],
  ],
  [
    [{ n: 9 }, { n: 10 }, { n: 100 }],
    [{ n: 100 }, { n: 10 }, { n: 9 }],
  ],
  [
    [["b"], [], ["a"], ["a", "z"]],
    [["a", "z"], ["a"], ["b"], []],
  ],
])("the set of %j is ordered", (given, ordered) => {
  expect(V.toPlain(to(of(given), V.setType(V.dynamicType)))).toEqual(ordered);
});

test("sets are equal whatever the order in which elements with tied keys were given", () => {
  const items = [of([12345678901]), of([12345678902])];
  expect(V.identical(V.setValue(items), V.setValue(items.toReversed()))).toBe(true);
});

test("a set keeps every unknown, takes its elements' marks, and is no list until they are known", () => {
  const set = V.setValue([text, secret, text]);
  expect([set.items.length, V.hasMark(set, V.SENSITIVE), set.items.some((item) => item.hasMarks)]).toEqual([
    3,
    true,
    false,
  ]);
  expect(V.lengthBounds(set)).toEqual({ min: 1, max: 3 });
  expect(to(set, strings)).toMatchObject({ kind: "unknown", type: strings, hasMarks: true });
  expect(V.toPlain(V.unknownAsNull(set))).toEqual(["hunter2", null]);
});

test("marks come off by path and go back on", () => {
  const value = V.mark(
    V.objectValue([
      ["a", V.listValue([of("x"), secret])],
      ["m", V.mapValue([["k", V.mark(secret, V.EPHEMERAL)]])],
    ]),
    "own",
  );
  const paths = V.markedPaths(value);
  expect(paths.map(({ path }) => V.formatPath(path))).toEqual(["", "a[1]", 'm["k"]']);
  expect(V.unmarkDeep(value).hasMarks).toBe(false);
  expect(V.markedPaths(V.markPaths(V.unmarkDeep(value), paths))).toEqual(paths);
  expect(V.deepMarks(value)).toEqual(new Set(["own", V.SENSITIVE, V.EPHEMERAL]));
  expect(V.valueAt(value, V.pathsWithMark(value, V.SENSITIVE)[0]!)).toBe(secret);
});

test("a transform shares what it leaves alone, and retypes what it changes", () => {
  const value = of({ a: [1], b: [2] });
  const changed = V.transform(value, (inner, path) => (V.formatPath(path) === "b[0]" ? of("x") : inner));
  expect(V.formatType(changed.type)).toBe("object({a=tuple([number]),b=tuple([string])})");
  expect(V.valueAt(changed, [V.attributeStep("a")])).toBe(V.valueAt(value, [V.attributeStep("a")]));
});

test.each([
  [V.numberType, { notNull: true, min: bound(2), max: bound(2) }, 2],
  [V.numberType, { min: bound(2), max: bound(2) }, undefined],
  [strings, { notNull: true, minLength: 2, maxLength: 2 }, [undefined, undefined]],
  [V.setType(V.stringType), { notNull: true, minLength: 2, maxLength: 2 }, undefined],
  [V.mapType(V.stringType), { notNull: true, maxLength: 0 }, {}],
])("refinements %# collapse only where they leave one answer", (type, refinements, plain) => {
  expect(V.toPlain(V.unknownValue(type, refinements))).toEqual(plain);
});

test.each([
  [text, of(null), undefined],
  [text, of(1), false],
  [V.unknownValue(V.stringType, { notNull: true }), of(null), false],
  [V.unknownValue(V.stringType, { prefix: "a-" }), of("b"), false],
  [V.unknownValue(V.stringType, { prefix: "a-" }), of("a-b"), undefined],
  [V.unknownValue(V.numberType, { min: bound(1, false) }), of(1), false],
  [V.unknownValue(strings, { minLength: 1 }), V.listValue([], V.stringType), false],
  [V.tupleValue([text, of(1)]), of(["a", 2]), undefined],
  [V.tupleValue([of(1), text]), of([2, "a"]), false],
  [V.tupleValue([V.unknownValue()]), of(["a", "b"]), false],
  [V.listValue([of(1)]), of([1]), false],
  [V.nullValue(V.stringType), V.nullValue(V.numberType), true],
])("equality %# is decided as far as it can be", (a, b, verdict) => {
  expect([V.toPlain(V.equals(a, b)), V.toPlain(V.equals(b, a))]).toEqual([verdict, verdict]);
});

test("an origin survives conversion and comparison, and makes no difference to sameness", () => {
  const plain = V.objectValue([["id", text]]);
  const traced = V.withOrigins(V.withOrigins(plain, "a.b"), "c.d");
  const origin = { address: "a.b", path: [V.attributeStep("id")] };
  expect(V.originOf(of(1), to(traced, V.mapType(V.numberType)))).toEqual(origin);
  expect(V.originOf(V.equals(traced, of({ id: "x" })))).toEqual(origin);
  expect(V.identical(plain, traced)).toBe(true);
});

test("a conversion keeps marks, shares the wanted type, and returns a value that fits already", () => {
  const list = to(V.tupleValue([V.mark(of(1), V.SENSITIVE)]), strings);
  expect(list.type).toBe(strings);
  expect(V.pathsWithMark(list, V.SENSITIVE).map(V.formatPath)).toEqual(["[0]"]);
  expect(to(list, V.listType(V.stringType))).toBe(list);
});

test.each([
  [of({ a: ["x"] }), V.mapType(V.listType(V.numberType)), "a[0]: expected a number, but the string does not hold one"],
  [V.mark(of({ hunter2: [] }), V.SENSITIVE), V.mapType(V.boolType), ": expected a bool, but found a tuple"],
  [of({}), V.objectType([["a", V.stringType]]), ': the required attribute "a" is missing'],
  [of([1, []]), V.listType(V.dynamicType), ": the elements of a list need one type, and these have none in common"],
])("failed conversion %# says where and why, without secrets", (value, type, said) => {
  const error = Result.getOrThrow(Result.flip(V.convert(value, type)));
  expect(`${V.formatPath(error.path)}: ${error.message}`).toBe(said);
});
