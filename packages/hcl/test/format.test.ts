import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describeWith, scratchDirectory } from "@terrane/presets/testing";
import { fromPlain, identical } from "@terrane/values";
import fc from "fast-check";
import { expect, test } from "vitest";
import { formatSource, parse, printValue } from "../src/index.ts";
import { run } from "./context.ts";
import { files } from "./sources.ts";

test.each([
  ["a=1 # x\nlong  =22  # y\n\nb= 3\n", "a    = 1  # x\nlong = 22 # y\n\nb = 3\n"],
  ["a=1\nlong={\nb=[\n1]\n}\n", "a = 1\nlong = {\n  b = [\n  1]\n}\n"],
  ["a=f({\nb=-1- 2\n})\n", "a = f({\n  b = -1 - 2\n})\n"],
  ["a=<<E\n  x ${ y }\nE\nbb=1\n", "a  = <<E\n  x ${y}\nE\nbb = 1\n"],
  ["\ufeffé=1\r\nab=2\r\n", "é  = 1\r\nab = 2\r\n"],
  ["resource a  b{ }", 'resource "a" "b" {}'],
  ['a="${ b }"\nc=["${d}"]\ne="${f}g"\n', 'a = b\nc = ["${d}"]\ne = "${f}g"\n'],
  ['a="${b ?\nc : d}"\n', "a = (b ?\nc : d)\n"],
  [
    'variable "a" { type="list" }\nvariable "b" { type=map }\nc { type=map }\n',
    'variable "a" { type = list(string) }\nvariable "b" { type = map(any) }\nc { type = map }\n',
  ],
])("%j is formatted", (text, wanted) => expect(formatSource(text)).toEqual({ value: wanted, diagnostics: [] }));

test.each([
  ["a = b[true]\n", "a = b[true]\n"],
  ['a "b$c" {}\n', 'a "b$c" {}\n'],
  ['a = "${ # c\nb}"\n', "a = ( # c\nb)\n"],
])("%j keeps its meaning, which OpenTofu's formatter loses", (text, wanted) =>
  expect(formatSource(text).value).toBe(wanted),
);

test("a file with an error is given back as it is", () => {
  expect(formatSource("a=1\nb=")).toMatchObject({ value: "a=1\nb=", diagnostics: [{ summary: "Invalid syntax" }] });
});

test("a printed value is formatted, and reads back", () => {
  expect(printValue(fromPlain({ for: [1, null], "g h": "${x}\u0007", z: {} }))).toBe(
    '{\n  "for" = [1, null]\n  "g h" = "$${x}\\u0007"\n  z     = {}\n}',
  );
  const text = fc.string({ unit: fc.constantFrom(...'$%{}"\\\n\r~a😀\u0301\u2028') });
  const property = fc.property(fc.dictionary(text, fc.oneof(text, fc.jsonValue())), (data) => {
    const value = fromPlain(data);
    return identical(run(printValue(value)).value, value);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

describeWith(["tofu"], "formatSource", () => {
  test("writes the bytes that tofu fmt writes, wherever those still parse", () => {
    const texts = fc.sample(files, { seed: 1, numRuns: 300 }).filter((text) => parse(text).diagnostics.length === 0);
    const directory = scratchDirectory(Object.fromEntries(texts.map((text, at) => [`${at}.tf`, text])));
    execFileSync("tofu", ["fmt"], { cwd: directory });
    const pairs = texts
      .map((text, at) => [formatSource(text).value, readFileSync(join(directory, `${at}.tf`), "utf8")] as const)
      .filter(([, theirs]) => parse(theirs).diagnostics.length === 0);
    expect(pairs.length).toBeGreaterThan(200);
    expect(pairs.filter(([ours, theirs]) => ours !== theirs)).toEqual([]);
  });
});
