import { runExample } from "@terrane/presets/testing";
import * as V from "@terrane/values";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { applyDiff, type Block, blockOf, changesKey, diff, nestedAttribute } from "../src/index.ts";
import { computed, fit, lowerCase, must, optional, plain } from "./blocks.ts";

const forcesReplacement = true;
const change = (block: Block, prior: unknown, config: unknown) => diff(block, fit(block, prior), fit(block, config));

/** A line for each key. `-` is absent, `?` computed, and `!` forces the replacement. */
function lines(block: Block, prior: unknown, config: unknown): string[] | undefined {
  const found = change(block, prior, config);
  return (
    found &&
    [...found.attributes].map(
      ([key, one]) =>
        `${key} ${one.old ?? "-"} ${one.computed ? "?" : one.removed ? "-" : one.new}${one.requiresReplacement ? " !" : ""}`,
    )
  );
}

describe("attributes", () => {
  const block = blockOf({
    attributes: {
      id: computed(),
      key: optional({ forcesReplacement }),
      key_name: optional(),
      size: { ...optional({ default: V.stringValue("s") }), computed: true },
      zone: { ...optional(), computed: true },
    },
  });
  const prior = { id: "1", key: "k", key_name: "n", size: "s", zone: "z" };
  test.each([
    ["no change gives no diff", prior, { key: "k", key_name: "n" }, undefined],
    ["nothing to nothing", null, null, undefined],
    ["a creation", null, { key: "k" }, ["id - ?", "key - k", "size - s", "zone - ?"]],
    ["a deletion", { id: "1" }, null, ["id 1 -"]],
    ["key does not match key_name", prior, { key: "k", key_name: "m" }, ["key_name n m"]],
    ["an argument is removed, a computed one never", prior, { key: "k" }, ["key_name n -"]],
    ["a blank is not an absence", prior, { key: "k", key_name: "" }, ["key_name n "]],
    ["a default comes back", { ...prior, size: "xl" }, { key: "k", key_name: "n" }, ["size xl s"]],
    ["an unknown may be a change", prior, { key: "k", key_name: "?" }, ["key_name n ?"]],
    [
      "a replacement is complete, keeps the old values, and flags only its cause",
      prior,
      { key: "j", key_name: "m" },
      ["id 1 ?", "key k j !", "key_name n m", "size s s", "zone z ?"],
    ],
    ["removing forces too", { key: "k" }, {}, ["id - ?", "key k - !", "size - s", "zone - ?"]],
  ])("%s", (_, before, config, expected) => expect(lines(block, before, config)).toEqual(expected));

  test("changesKey matches whole segments", () => {
    const found = change(block, prior, { key: "k", key_name: "m" });
    expect(["key", "key_name", "*"].map((key) => changesKey(found, key))).toEqual([false, true, true]);
  });
});

describe("sets", () => {
  const rule = blockOf({
    attributes: { id: computed(), port: optional({ forcesReplacement }), note: optional({ normalize: lowerCase }) },
  });
  const block = blockOf({
    attributes: { names: optional({}, V.setType(V.stringType)), other: optional() },
    blocks: { rule: { nesting: "set", block: rule } },
  });
  const prior = {
    rule: [
      { id: "1", port: "80", note: "a" },
      { id: "2", port: "443", note: "b" },
    ],
  };
  test.each([
    ["order never matters", { names: ["a", "b"] }, { names: ["b", "a", "b"] }, undefined],
    [
      "one change brings the whole set",
      { names: ["a", "b"] },
      { names: ["c", "a"] },
      ["names.# 2 2", "names.0 a a", "names.1 b c"],
    ],
    [
      "no change brings none of it",
      prior,
      {
        other: "x",
        rule: [
          { port: "443", note: "B" },
          { port: "80", note: "a" },
        ],
      },
      ["other - x"],
    ],
    ["an emptied set keeps its count", { names: ["a"] }, { names: [] }, ["names.# 1 0", "names.0 a -"]],
  ])("%s", (_, before, config, expected) => expect(lines(block, before, config)).toEqual(expected));

  test("an element that stays keeps what was computed for it", () => {
    const found = change(block, prior, {
      rule: [
        { port: "80", note: "c" },
        { port: "443", note: "b" },
      ],
    });
    expect(found.action).toBe("update");
    expect(plain(found.planned).rule).toEqual([prior.rule[1], { id: "?", port: "80", note: "c" }]);
  });

  test("a forcing change inside an element replaces, and flags no other key", () => {
    const found = lines(block, prior, {
      rule: [
        { port: "81", note: "a" },
        { port: "443", note: "c" },
      ],
    });
    expect(found.filter((line) => line.endsWith("!"))).toEqual(["rule.0.port 80 81 !"]);
  });
});

describe("computed attributes", () => {
  const names = (config) => plain(config).rule.map(({ name }) => name);
  const block = blockOf({
    attributes: {
      id: computed(),
      name: optional(),
      name_prefix: optional(),
      a_url: computed({ computedWhen: ["host"] }),
      host: { ...optional({ computedWhen: ["name", "a_url"] }), computed: true },
      ports: computed({ computedWhen: ["rule.*.port"] }),
    },
    blocks: { rule: { nesting: "list", block: blockOf({ attributes: { name: optional(), port: optional() } }) } },
  });
  const config = { name: "n", rule: [{ name: "r", port: "1" }] };
  const prior = { ...config, id: "1", a_url: "u", host: "h", ports: "p" };
  test.each([
    ["follow chains, and end in a cycle", { name: "m" }, ["a_url u ?", "host h ?", "name n m"]],
    ["stop at one that is configured", { name: "m", host: "h" }, ["name n m"]],
    ["match whole segments", { name_prefix: "x" }, ["name_prefix - x"]],
    ["match a pattern", { rule: [{ name: "r", port: "2" }] }, ["ports p ?", "rule.0.port 1 2"]],
    ["ignore a pattern's siblings", { rule: [{ name: "s", port: "1" }] }, ["rule.0.name r s"]],
  ])("%s", (_, edit, expected) => expect(lines(block, prior, { ...config, ...edit })).toEqual(expected));

  test("blocks that are unknown may hide what a pattern names", () => {
    expect(lines(block, { ...prior, rule: [] }, { ...config, rule: "?" })).toEqual(["ports p ?", "rule.# 0 ?"]);
  });

  test("on update means on any update, and only then", () => {
    const stamped = blockOf({ attributes: { a: optional(), etag: computed({ computedOnUpdate: true }) } });
    expect(lines(stamped, { a: "1", etag: "e" }, { a: "1" })).toBeUndefined();
    expect(lines(stamped, { a: "1", etag: "e" }, { a: "2" })).toEqual(["a 1 2", "etag e ?"]);
  });

  test("their names may depend on the configuration", () => {
    const keyed = blockOf({
      attributes: { var: computed({ computedKeys: names }, V.mapType(V.stringType)) },
      blocks: Object.fromEntries(block.blocks),
    });
    const before = { rule: [{ name: "a" }], var: { a: "1" } };
    expect(lines(keyed, before, { rule: before.rule })).toBeUndefined();
    expect(plain(change(keyed, before, { rule: [{ name: "a" }, { name: "b" }] }).planned).var).toEqual({
      a: "1",
      b: "?",
    });
  });
});

test("a normaliser decides what is compared and stored, and the provider receives the original", () => {
  const hashed = (value) => V.stringValue(`#${value.value.trim().length}`);
  const block = blockOf({ attributes: { script: optional({ normalize: hashed }) } });
  expect(change(block, { script: "#3" }, { script: " abc " })).toBeUndefined();
  expect(change(block, { script: "#3" }, { script: "#3" })).toBeUndefined();
  const found = change(block, { script: "#3" }, { script: "abcd" });
  expect([plain(found.planned), plain(found.received)]).toEqual([{ script: "#4" }, { script: "abcd" }]);
  expect(lines(block, { script: "#3" }, { script: "?" })).toEqual(["script #3 ?"]);
});

test("a write-only value reaches the provider alone, and a sensitive one is flagged", () => {
  const block = blockOf({
    attributes: { token: { ...optional(), writeOnly: true }, key: { ...optional(), sensitive: true } },
  });
  expect(change(block, {}, { token: "t" })).toBeUndefined();
  const found = change(block, {}, { token: "t", key: "k" });
  expect([plain(found.planned).token, plain(found.received).token]).toEqual([null, "t"]);
  expect([...found.attributes]).toMatchObject([["key", { sensitive: true }]]);
});

describe("for any objects", () => {
  const attributes = {
    id: computed(),
    etag: computed({ computedOnUpdate: true }),
    name: optional({ normalize: lowerCase }),
    zone: { ...optional({ computedWhen: ["name"] }), computed: true },
    kind: optional({ forcesReplacement }),
    tags: optional({}, V.mapType(V.stringType)),
  };
  const inner = blockOf({ attributes });
  const block = blockOf({
    attributes: {
      ...attributes,
      one: nestedAttribute("single", attributes, { optional: true }),
      many: nestedAttribute("set", attributes, { optional: true }),
    },
    blocks: {
      list: { nesting: "list", block: inner },
      map: { nesting: "map", block: inner },
      set: { nesting: "set", block: blockOf({ attributes, blocks: { deep: { nesting: "set", block: inner } } }) },
    },
  });
  const text = fc.constantFrom("a", "A", "b");
  const fields = {
    name: text,
    zone: text,
    kind: fc.constant("k"),
    tags: fc.dictionary(fc.constantFrom("x", "x.y"), text),
  };
  const object = (more = {}) => fc.record({ ...fields, ...more }, { requiredKeys: [] });
  const several = (item) => fc.array(item, { maxLength: 3 });
  const configs = object({
    one: object(),
    many: several(object()),
    list: several(object()),
    map: fc.dictionary(fc.constantFrom("x", "x.y"), object()),
    set: several(object({ deep: several(object()) })),
  });
  const pairs = fc
    .tuple(configs, configs)
    .map(([first, second]) => [first, { ...first, ...second }].map((data) => fit(block, data)));
  const applied = (planned: V.Value) => {
    let count = 0;
    return V.transform(planned, (part) => (part.kind === "unknown" ? V.stringValue(`made${count++}`) : part));
  };
  const created = (config: V.Value) => applied(diff(block, fit(block, null), config).planned);

  test("merging a diff into the prior state gives the planned state, and a diff after apply is empty", () => {
    const check = ([first, second]) => {
      const prior = created(first);
      expect(diff(block, prior, first)).toBeUndefined();
      const found = diff(block, prior, second);
      if (!found) return;
      expect(plain(must(applyDiff(block, prior, found)))).toEqual(plain(found.planned));
      expect(diff(block, applied(found.planned), second)).toBeUndefined();
      expect([...found.attributes.values()].some((one) => one.requiresReplacement)).toBe(found.action === "replace");
    };
    fc.assert(fc.property(pairs, check), { seed: 1, numRuns: 150 });
  });
});

test("the README's example runs", async () => expect(await runExample()).toEqual(["rule.0.port 80 443"]));
