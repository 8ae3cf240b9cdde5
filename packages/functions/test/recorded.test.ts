import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { answer } from "./evaluation.ts";

// Each line is an expression, a tab, and what a plan of OpenTofu 1.11.5 made of it.
test.each(readdirSync("test/fixtures/recorded"))("the calls in %s give what OpenTofu gives", (name) => {
  const lines = readFileSync(`test/fixtures/recorded/${name}`, "utf8").trimEnd().split("\n");
  const calls = lines.map((line) => line.split("\t")[0]!);
  expect(calls.map((call) => `${call}\t${answer(call)}`)).toEqual(lines);
});
