import { readFileSync } from "node:fs";
import { DiagnosticsError, rangeText } from "@terrane/diagnostics";
import { originOf } from "@terrane/values";
import { expect, test } from "vitest";
import { run, show } from "./context.ts";

function answer(source: string): string {
  const { value, diagnostics } = run(source);
  return diagnostics.length > 0 ? "error" : show(value);
}

// Each line is an expression and what OpenTofu 1.11.5 makes of it.
test("expressions give what OpenTofu gives", () => {
  const lines = readFileSync("test/fixtures/evaluation.txt", "utf8").trimEnd().split("\n");
  const sources = lines.map((line) => line.split("  ==>  ")[0]!);
  expect(sources.map((source) => `${source}  ==>  ${answer(source)}`)).toEqual(lines);
});

test.each([
  ["<<E\n  a\n b\nE\n", "  a\n b\n"],
  ["<<-E\n    a\n\n  b\n  E\n", "  a\n\nb\n"],
  ["<<-E\n  a\n${1}\n  E\n", "  a\n1\n"],
  ["<<-E\n  %{ for n in [1, 2] ~}\n  ${n}\n  %{ endfor ~}\n  E\n", "  1\n  2\n"],
  ["<<E\r\na\r\nE\r\n", "a\r\n"],
  ["<<E\n\\n $${a} %%{b}\nEE\nE\n", "\\n ${a} %{b}\nEE\n"],
  ['"a ${~ 1 ~} b"', "a1b"],
])("the template %j gives %j", (source, text) => expect(answer(source)).toBe(JSON.stringify(text)));

test("an unknown string keeps the text before its first unknown part", () => {
  expect(run('"id-${local.s}-x"').value).toMatchObject({ refinements: { notNull: true, prefix: "id-" } });
  expect(answer('"id-${local.s}" == "other"')).toBe("false");
});

test.each([
  '"a${local.s}"',
  "local.n + 1",
  "!local.b",
  "local.b ? 1 : 2",
  "[for x in local.l : x]",
  "upper(local.s)",
  "local.l[*]",
])("%s keeps the origin of its unknown", (source) => expect(originOf(run(source).value)?.address).toBe("late"));

test.each([
  ["locl.k", "locl.k", 'Did you mean "local"?'],
  ["{ name = 1 }.nmae", ".nmae", 'Did you mean "name"?'],
  ['uper("a")', "uper", 'Did you mean "upper"?'],
  ['1 + "a"', '"a"', "must be a number"],
  ["[1][2]", "[2]", "from 0 to 0"],
  ['refuse("x")', '"x"', "x will not do"],
])("the error in %s is at %s", (source, place, advice) => {
  const { diagnostics } = run(source);
  expect(diagnostics.map(({ range }) => rangeText(range!))).toEqual([place]);
  expect(diagnostics[0]!.detail).toContain(advice);
});

test.each([
  'refuse(sensitive("hush"))',
  '{ a = 1 }[sensitive("hush")]',
  "sensitive({ hush = 1 }).hus",
  '{ for k in sensitive(["hush", "hush"]) : k => 1 }',
  '[for k in sensitive(["hush"]) : refuse(k)]',
])("the error of %s shows no secret", (source) => {
  expect(new DiagnosticsError(run(source)).message).toMatch(/^(?![^]*hush)./);
});
