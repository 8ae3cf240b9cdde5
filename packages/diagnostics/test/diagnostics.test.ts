import { runExample } from "@terrane/presets/testing";
import { expect, test } from "vitest";
import { DiagnosticsError, didYouMean, error, hasErrors, lineText, positionAt, warning } from "../src/index.ts";

const file = { name: "main.tf", text: "a\r\n🙂b\n\nlast" };

test.each([
  [0, 1, 1],
  [3, 2, 1],
  [5, 2, 2],
  [7, 3, 1],
  [12, 4, 5],
])("offset %i is line %i, column %i", (offset, line, column) => {
  expect(positionAt(file, offset)).toEqual({ line, column });
});

test("a line's text leaves out its ending", () => {
  expect([1, 2, 3, 4, 5].map((line) => lineText(file, line))).toEqual(["a", "🙂b", "", "last", ""]);
});

test.each([
  ["nmae", ' Did you mean "name"?'],
  ["Names", ' Did you mean "names"?'],
  ["zone", ""],
  ["xy", ""],
])("the suggestion for %s", (given, sentence) => {
  expect(didYouMean(given, ["names", "name", "id"])).toBe(sentence);
});

test("a failure's message lists its errors and not its warnings", () => {
  const diagnostics = [warning("Old", "Use new."), error("Bad", "Fix it.", { file, start: 5, end: 6 })];
  expect(hasErrors(diagnostics.slice(0, 1))).toBe(false);
  expect(new DiagnosticsError({ diagnostics }).message).toBe("main.tf:2: Bad: Fix it.");
});

test("the README example runs", async () => {
  expect(await runExample()).toEqual(['main.tf:2 Did you mean "region"?']);
});
