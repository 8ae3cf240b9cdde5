import { describe, expect, it } from "vitest";
import { parseScenario } from "../src/scenario/format.ts";
import { sift } from "../src/scenario/listed.ts";

/** The name of the listed difference that explains a difference in the result, if one does. */
function explanation(flags: string, expected: object, actual: object) {
  const outcome = (part: object) => [{ failed: false, changed: {}, ...part }];
  const difference = { step: 1, path: "result", expected: "one", actual: "another" };
  return sift(parseScenario("a.case", `=== apply ${flags}`), outcome(expected), outcome(actual), [difference])
    .listed[0];
}

describe("the differences that the manual lists", () => {
  it("cover an import that a target leaves out, only where Terrane has planned", () => {
    const refusal = { failed: true, complaint: "Configuration for import target does not exist" };
    const failedApply = { failed: true, plan: "{}" };
    expect(explanation("-target=t.a", refusal, failedApply)).toBe("an import that is left out is no error");
    expect(explanation("-target=t.a", refusal, { failed: true })).toBeUndefined();
    expect(explanation("", refusal, failedApply)).toBeUndefined();
  });

  it("cover a failed postcondition, only of a narrowed apply that does more than OpenTofu's", () => {
    const made = { events: ["start", "done"].map((kind) => [kind, "create t.a"]) };
    const refused = { ...made, failed: true, complaint: "A postcondition of the resource failed" };
    expect(explanation("-target=t.a", {}, refused)).toBe("a narrowed apply carries out its whole plan");
    expect(explanation("-target=t.a", made, refused)).toBeUndefined();
    expect(explanation("", {}, refused)).toBeUndefined();
  });
});
