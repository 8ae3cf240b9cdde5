import * as V from "@terrane/values";
import * as Result from "effect/Result";
import { describe, expect, test } from "vitest";
import {
  type Block,
  blockFromKeys,
  blockOf,
  diff,
  impliedType,
  nestedAttribute,
  validateConfig,
} from "../src/index.ts";
import { computed, fit, loose, must, optional } from "./blocks.ts";

const problems = (block: Block, data: unknown) =>
  validateConfig(block, loose(data)).map(({ path, message }) => `${V.formatPath(path)}: ${message}`);

const port = {
  type: V.numberType,
  required: true,
  rules: { validate: (n) => (V.toPlain(n) > 0 ? undefined : "it must be positive") },
};
const block = blockOf({
  attributes: {
    id: computed(),
    name: { type: V.stringType, required: true },
    file: optional({ conflictsWith: ["text"] }),
    text: optional({ conflictsWith: ["file"] }),
    sizes: optional({}, V.listType(V.numberType)),
    hosts: nestedAttribute("map", { port }, { optional: true }),
  },
  blocks: { rule: { nesting: "list", block: blockOf({ attributes: { port } }), minItems: 1, maxItems: 2 } },
});

test("every problem is reported at once, with its path", () => {
  const config = {
    nme: "x",
    id: "1",
    file: "f",
    text: "t",
    sizes: [1, "x"],
    hosts: { a: {} },
    rule: [{ port: 0 }, { port: [] }, 5],
  };
  expect(problems(block, config)).toEqual([
    'nme: there is no such argument. Did you mean "name"?',
    "file: this conflicts with text: set only one of them",
    'hosts["a"].port: this argument is required',
    "id: this attribute is computed, and cannot be set",
    "name: this argument is required",
    "rule: there may be at most 2, but there are 3",
    "rule[0].port: it must be positive",
    expect.stringMatching(/^rule\[1\]\.port: expected a number/),
    "rule[2]: an object is needed",
    expect.stringMatching(/^sizes\[1\]: expected a number/),
  ]);
});

test.each([
  [{ name: 1, rule: [{ port: "80" }] }, []],
  [{ name: "?", file: "?", text: "t", hosts: { a: { port: "?" } }, rule: "?" }, []],
  [{ name: "n" }, ["rule: this block is required"]],
  [{ name: "n", rule: [] }, ["rule: there must be at least 1, but there are 0"]],
  [{ name: "n", rule: { port: 1 } }, ["rule: a list of objects is needed"]],
])("validation %#", (config, expected) => expect(problems(block, config)).toEqual(expected));

describe("a block from keys", () => {
  const built = must(
    blockFromKeys({
      required: ["name", "rule.*.port"],
      optional: ["rule.*.note", "tags.%", "zones.*", "timeouts.create"],
      computed: ["id"],
      computedOnUpdate: ["etag"],
      updatedInPlace: ["rule", "tags"],
      forcesReplacement: ["rule.*.port"],
    }),
  );
  const config = { name: "n", rule: [{ port: "1" }] };

  test("has the shape that its keys spell", () => {
    expect(V.formatType(impliedType(built))).toBe(
      "object({etag=string,id=string,name=string,rule=list(object({note=string,port=string})),tags=map(string),timeouts=object({create=string}),zones=list(string)})",
    );
  });

  test("requires a pattern's key of every element", () => {
    expect(problems(built, { name: "n", rule: [{ port: 1 }, { note: "x" }] })).toEqual([
      "rule[1].port: this argument is required",
    ]);
  });

  test.each([
    [{ tags: { a: "b" } }, "update", ["etag"]],
    [{ rule: [{ port: "1", note: "x" }] }, "update", ["etag"]],
    [{ rule: [{ port: "2" }] }, "replace", ["etag", "id"]],
    [{ zones: ["a"] }, "replace", ["etag", "id"]],
  ])("plans %j as %s", (edit, action, unknown) => {
    const found = diff(built, fit(built, { ...config, id: "1", etag: "e" }), fit(built, { ...config, ...edit }));
    expect([found.action, [...found.attributes].filter(([, one]) => one.computed).map(([key]) => key)]).toEqual([
      action,
      unknown,
    ]);
  });

  test.each([
    [{ required: ["a..b"] }, "a..b is not a key"],
    [{ required: ["a", "a.*"] }, "a has two shapes"],
    [{ required: ["a"], computed: ["a"] }, "a is required, so it is neither optional nor computed"],
    [{ required: ["key_name"], updatedInPlace: ["key"] }, "key matches no key"],
  ])("is refused for %j", (lists, said) => expect(must(Result.flip(blockFromKeys(lists))).message).toBe(said));
});
