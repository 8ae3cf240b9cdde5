import { parseVersionConstraint } from "@terrane/configs";
import fc from "fast-check";
import { expect, it } from "vitest";
import {
  allowsModule,
  allowsProvider,
  formatProviderConstraint,
  newest,
  parseProviderConstraint,
} from "../src/internal/version.ts";

const releases = "0.0.1 0.1.0 0.1.5 0.2.0 1.0.0 1.2.0 1.2.5 1.3.0-beta1 1.3.0 1.4.0+meta 2.0.0 2.1.0 3.0.0-rc1".split(
  " ",
);

it.each([
  ["~> 1", "~> 1.0", "1.4.0+meta"],
  ["~> 1.2.0", "~> 1.2.0", "1.2.5"],
  ["~> 0.1", "~> 0.1", "0.2.0"],
  ["~>0.0.1", "~> 0.0.1", "0.0.1"],
  ["1", "1.0.0", "1.0.0"],
  ["= 01.2", "1.2.0", "1.2.0"],
  ["1.3-beta1", "1.3.0-beta1", "1.3.0-beta1"],
  [">= 3.0.0-rc1", ">= 3.0.0-rc1", undefined],
  ["~> 1.3.0-beta1", "~> 1.3.0-beta1", "1.3.0"],
  ["3.0.0-rc1, >= 1.0", ">= 1.0.0, 3.0.0-rc1", "3.0.0-rc1"],
  ["< 1.3", "< 1.3.0", "1.2.5"],
  ["!= 2.1", "!= 2.1.0", "2.0.0"],
  ["1.4.0", "1.4.0", undefined],
  ["1.4.0+meta", "1.4.0+meta", "1.4.0+meta"],
  [
    "~>1.2.0, ~>1.2,>=1.2,>1.2,=1.2,<=1.2,<1.2,!=1.2, >= 1.2.0",
    "> 1.2.0, >= 1.2.0, 1.2.0, ~> 1.2.0, ~> 1.2, <= 1.2.0, < 1.2.0, != 1.2.0",
    undefined,
  ],
])("spells the provider constraint %s as %s and picks %s, as OpenTofu does", (text, spelt, picked) => {
  const clauses = parseProviderConstraint(text)!;
  expect(formatProviderConstraint(clauses)).toBe(spelt);
  expect(newest(releases, (version) => allowsProvider(clauses, version))).toBe(picked);
});

it.each(["v1.2.0", "1.*", "", ">=1.0 <2", "1.0.0.0", "=> 1.0", ">=  1.0", "^1.0", "~ 1.0", "1.0.0,"])(
  "refuses the provider constraint %j",
  (text) => expect(parseProviderConstraint(text)).toBeUndefined(),
);

it.each([
  ["~> 1", "2.1.0"],
  ["~> 1.0", "1.4.0+meta"],
  ["v1.2", "1.2.0"],
  ["1.4.0", "1.4.0+meta"],
  [">= 3.0.0-rc1", undefined],
  ["3.0.0-rc1", "3.0.0-rc1"],
])("picks for the module constraint %s the version %s, as OpenTofu does", (text, picked) => {
  expect(newest(releases, (version) => allowsModule(parseVersionConstraint(text)!, version))).toBe(picked);
});

it("spells a constraint the same whatever the order of its terms, and reads that spelling back", () => {
  const term = fc
    .tuple(
      fc.constantFrom("", "=", "!=", ">", ">=", "<", "<=", "~>"),
      fc.array(fc.nat(2), { minLength: 1, maxLength: 3 }),
    )
    .map(([operator, numbers]) => operator + numbers.join("."));
  const spell = (text: string): string => formatProviderConstraint(parseProviderConstraint(text)!)!;
  const property = fc.property(fc.array(term, { minLength: 1 }), (terms) => {
    expect(spell(terms.toReversed().join())).toBe(spell(terms.join()));
    expect(spell(spell(terms.join()))).toBe(spell(terms.join()));
  });
  fc.assert(property, { seed: 1 });
});
