import { expect, test } from "vitest";
import { admitsVersion, compareVersions, parseVersion, parseVersionConstraint } from "../src/index.ts";

test.each([
  ["1.2", "1.2.0", "provider", true],
  [">= 1.2, != 1.3.0", "1.3.0", "provider", false],
  ["~> 1.2", "1.9.0", "provider", true],
  ["~> 1.2", "2.0.0", "provider", false],
  ["~> 1.2.3", "1.3.0", "provider", false],
  ["~> 1", "2.0.0", "provider", false],
  ["~> 1", "2.0.0", "module", true],
  [">= 1.0", "2.0.0-beta", "provider", false],
  ["2.0.0-beta", "v2.0.0-beta+build", "module", true],
] as const)("%s admits %s of a %s: %s", (constraint, version, of, expected) => {
  expect(admitsVersion(parseVersionConstraint(constraint)!, parseVersion(version)!, of)).toBe(expected);
});

test.each(["", "latest", ">= 1,", "=> 1", "1.x"])("%j is no constraint", (text) => {
  expect(parseVersionConstraint(text)).toBeUndefined();
});

test("versions sort by number, with prereleases first", () => {
  const ordered = ["1.2.0-2", "1.2.0-10", "1.2.0-a", "1.2.0-a.1", "1.2.0", "1.10.0"];
  expect(ordered.toReversed().sort((a, b) => compareVersions(parseVersion(a)!, parseVersion(b)!))).toEqual(ordered);
});
