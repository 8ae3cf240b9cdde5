import { expect, test } from "vitest";
import { accepted, refused } from "./rules.ts";
import { load, settings, told } from "./support.ts";

test.each(refused)("refuses with %j", (words, files) => {
  const { diagnostics } = load(files);
  expect(told(diagnostics)).toContain(words);
  expect(diagnostics.filter(({ severity }) => severity === "error")).toHaveLength(1);
  expect(diagnostics.every(({ range }) => range?.file.name.endsWith(".tf"))).toBe(true);
});

test.each(accepted)("accepts with the warning %j: %j", (words, files) => {
  const { diagnostics } = load(files);
  expect(told(diagnostics)).toBe("");
  expect(told(diagnostics, "warning")).toEqual(words && expect.stringContaining(words));
});

test.each([
  [">= 1.12", true],
  ["= 1.5.7", true],
  ["> 1.15.3, != 1.15.4", true],
  ["~> 1.11.0", true],
  [">= 1.16", false],
  ["< 1.0", false],
  ["> 1.3, < 1.2", false],
])("required_version %j is met: %s", (constraint, met) => {
  expect(told(load(settings(`required_version = "${constraint}"`)).diagnostics) === "").toBe(met);
});

test("a cloud block is refused by name, unless an override gives a backend in its place", () => {
  expect(told(load(settings("cloud {}")).diagnostics)).toContain("The cloud block is not supported");
  expect(load({ "main.tf": settings("cloud {}"), "override.tf": settings('backend "local" {}') }).diagnostics).toEqual(
    [],
  );
});
