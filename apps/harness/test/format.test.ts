import { describe, expect, it } from "vitest";
import { formatScenario, parseScenario, withEdits } from "../src/scenario/format.ts";

const TEXT = `About it.

=== apply! -var=a=1 '-target=a.b["x y"]'
--- main.tf
é
--- win.tf (crlf) (bom)
a
--- end.tf (no-final-newline)
b
=== run state list
--- main.tf (removed)
`;

describe("scenario files", () => {
  it("read into steps, and are written back as they were", () => {
    const scenario = parseScenario("a.case", TEXT);
    expect(scenario.steps.map(({ kind, mustFail, args }) => [kind, mustFail, args])).toEqual([
      ["apply", true, ["-var=a=1", '-target=a.b["x y"]']],
      ["run", false, ["state", "list"]],
    ]);
    expect(formatScenario(scenario)).toBe(TEXT);
  });

  it("write and remove files as their notes say", () => {
    const [first, second] = parseScenario("a.case", TEXT).steps;
    const files = withEdits({}, first!);
    expect(files).toEqual({ "main.tf": "\xc3\xa9\n", "win.tf": "\xef\xbb\xbfa\r\n", "end.tf": "b" });
    expect(Object.keys(withEdits(files, second!))).toEqual(["win.tf", "end.tf"]);
  });

  it.each([
    ["CRLF", TEXT.replaceAll("\n", "\r\n")],
    ["a byte order mark", `\ufeff${TEXT}`],
    ["no final newline", TEXT.trimEnd()],
  ])("mean the same with %s", (_, text) => {
    expect(parseScenario("a.case", text)).toEqual(parseScenario("a.case", TEXT));
  });

  it.each([
    ["nothing", "a.case: there is no step"],
    ["\n=== destroy", "a.case:2: a step is apply, plan or run"],
    ["=== plan '-var", "a.case:1: a step is"],
    ["=== plan\nlocals {}", "a.case:2: this line belongs to no file"],
    ["=== plan\n--- a/../../b.tf", "a.case:2: a/../../b.tf is outside"],
    ["=== plan\n--- a.tf (gone)", "a.case:2: a file's note is one of"],
    ["=\0=\0=\0", "UTF-16"],
  ])("refuse %j", (text, message) => {
    expect(() => parseScenario("a.case", text)).toThrow(message);
  });
});
