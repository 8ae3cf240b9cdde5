import { error, warning } from "@terrane/diagnostics";
import { diagnosticToJson, renderDiagnostic, renderOutputs, renderState, renderValue } from "@terrane/format";
import { parseState } from "@terrane/states";
import {
  EPHEMERAL,
  fromPlain,
  listType,
  mapValue,
  mark,
  nullValue,
  SENSITIVE,
  setValue,
  stringType,
  stringValue,
  tupleValue,
  unknownValue,
} from "@terrane/values";
import * as Result from "effect/Result";
import { describe, expect, it } from "vitest";
import { fixture, recordedSchemas } from "./sample.ts";

const a = stringValue("a");

it("renders a state as OpenTofu did", () => {
  const state = Result.getOrThrow(parseState(fixture("state.json")));
  expect(renderState(state, recordedSchemas("plan-every-nesting")).trimEnd()).toBe(fixture("state.txt").trimEnd());
});

describe("a value", () => {
  it.each([
    [fromPlain({ a: [1, true], "b c": null }), '{\n  "a" = [\n    1,\n    true,\n  ]\n  "b c" = null\n}'],
    [setValue([a], stringType), 'toset([\n  "a",\n])'],
    [mapValue([], stringType), "tomap({})"],
    [nullValue(stringType), "tostring(null)"],
    [nullValue(listType(stringType)), "tolist(null) /* of string */"],
    [stringValue("x\nEOT"), "<<EOT_\nx\nEOT\nEOT_"],
    [
      tupleValue([mark(a, SENSITIVE), mark(a, EPHEMERAL), unknownValue()]),
      "[\n  (sensitive value),\n  (ephemeral value),\n  (known after apply),\n]",
    ],
  ])("is printed with its type, case %#", (value, expected) => {
    expect(renderValue(value)).toBe(expected);
  });

  it("of a sensitive output is not printed", () => {
    expect(
      renderOutputs(
        new Map([
          ["z", { value: a, sensitive: false }],
          ["pw", { value: a, sensitive: true }],
        ]),
      ),
    ).toBe('pw = <sensitive>\nz = "a"\n');
  });
});

describe("a diagnostic", () => {
  const file = { name: "main.tf", text: 'resource "a" "b" {\n  é = var.x\n}\n' };
  const problem = { ...error("Undeclared", "Declare it.", { file, start: 25, end: 30 }), address: "a.b" };

  it("shows its place and marks its range", () => {
    expect(renderDiagnostic(problem)).toBe(`
Error: Undeclared

  with a.b,
  on main.tf line 2, in resource "a" "b":
   2:   é = var.x
            ^^^^^

Declare it.
`);
  });

  it("counts bytes as well as columns for tools", () => {
    expect(diagnosticToJson(problem)).toMatchObject({
      range: { filename: "main.tf", start: { line: 2, column: 7, byte: 26 }, end: { line: 2, column: 12, byte: 31 } },
      snippet: {
        context: 'resource "a" "b"',
        code: "  é = var.x",
        highlight_start_offset: 7,
        highlight_end_offset: 12,
      },
    });
  });

  it("escapes control characters", () => {
    expect(renderDiagnostic(warning("a\x1b[2J", "b\x07"))).toBe("\nWarning: a\\x1b[2J\n\nb\\a\n");
  });
});
