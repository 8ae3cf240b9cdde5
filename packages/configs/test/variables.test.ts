import { type Diagnostic, rangeText } from "@terrane/diagnostics";
import { fromPlain, toPlain } from "@terrane/values";
import { expect, test } from "vitest";
import { finalVariableValue, parseVariableFile, parseVariableText, type Variable } from "../src/index.ts";
import { overridden, told, valid } from "./support.ts";

const variable = (body: string): Variable => valid(`variable "v" {;${body};}`).module.variables.get("v")!;

test.each([
  ["default = 1", undefined, 1],
  ["default = 1", null, null],
  ["default = 1;nullable = false", null, 1],
  ["type = string", 1, "1"],
  ['type = object({ a = optional(string, "x"), b = optional(number) })', {}, { a: "x", b: null }],
  ['type = object({ a = optional(string, "x") })', null, null],
  ["", undefined, "No value for required variable"],
  ["nullable = false", null, "Invalid value for variable"],
  ["type = number", "many", "Invalid value for variable"],
])("with %j, %j becomes %j", (body, given, expected) => {
  const diagnostics: Diagnostic[] = [];
  const value = finalVariableValue(
    variable(body),
    given === undefined ? undefined : fromPlain(given),
    undefined,
    "var.v",
    diagnostics,
  );
  expect(diagnostics[0]?.summary ?? toPlain(value)).toEqual(expected);
});

test.each([
  ["", "[1]", "[1]"],
  ["type = number", "1", "1"],
  ["type = any", "[1]", [1]],
  ["type = map(string)", '{ a = "b" }', { a: "b" }],
])("with %j, the text %s is %j", (body, text, expected) => {
  expect(toPlain(parseVariableText(variable(body), text, "-var").value.value)).toEqual(expected);
});

test("no error shows a sensitive variable's value, in its words or its source", () => {
  const secret = variable("type = map(number);sensitive = true");
  const given = parseVariableFile({ name: "a.tfvars", text: 'v = { hunter2 = "hunter2" }' }).value.get("v")!;
  const diagnostics = [...parseVariableText(secret, "{ hunter2", "-var").diagnostics];
  finalVariableValue(secret, given.value, given.range, "var.v", diagnostics);
  expect(diagnostics.map(({ range }) => range && rangeText(range))).toEqual(['variable "v"', 'variable "v"']);
  expect(told(diagnostics)).not.toContain("hunter2");
  expect(told(diagnostics)).toContain("a.tfvars:1");
});

test("strings in a JSON file of values are not templates", () => {
  const { value } = parseVariableFile({ name: "a.tfvars.json", text: '{"a": "${x}"}' });
  expect(value.get("a")).toMatchObject({ value: { value: "${x}" }, origin: "a.tfvars.json" });
});

test.each([
  ["a = max(1, 2)", /function/i],
  ["a = var.b", /variable/i],
  ['variable "a" {}', /Declare the variable in a .tf file/],
])("a file of values refuses %s", (text, message) => {
  const { value, diagnostics } = parseVariableFile({ name: "a.tfvars", text });
  expect(told(value.get("a")?.problems ?? diagnostics)).toMatch(message);
});

test("a bad expression in a file of values is a problem of its own variable alone", () => {
  const { value, diagnostics } = parseVariableFile({ name: "a.tfvars", text: "a = b.c\nd = 1" });
  expect([diagnostics, value.get("a")!.problems?.length, value.get("d")!.problems]).toEqual([[], 1, undefined]);
});

test.each([
  ["type = string;default = 1", "type = any", "1"],
  [
    'type = object({ x = optional(string, "d") });default = {}',
    'type = object({ x = optional(string, "e"), y = optional(number, 2) })',
    { x: "d", y: null },
  ],
  ['type = object({ x = optional(string, "d") })', "default = {}", { x: "d" }],
  [
    'type = object({ x = optional(string, "d"), z = optional(string, "z") })',
    'type = object({ x = optional(string, "e"), z = optional(string) });default = {}',
    { x: "e", z: "z" },
  ],
])("%j overridden by %j has OpenTofu's default", (base, override, expected) => {
  const { module } = valid(overridden(`variable "v" {;${base};}`, `variable "v" {;${override};}`));
  expect(toPlain(module.variables.get("v")!.default!)).toEqual(expected);
});
