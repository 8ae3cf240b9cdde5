import fc from "fast-check";
import { expect, test } from "vitest";
import * as V from "../src/index.ts";
import { number } from "./arbitraries.ts";

const show = (n: V.Num | undefined): string | undefined => n && V.formatNumber(n);
const root = V.fromFloat(Math.SQRT2);

test.each([
  ["1e3", "1000"],
  ["+1", "1"],
  [".5", "0.5"],
  ["5.", "5"],
  ["007", "7"],
  ["-0", "-0"],
  ["1E-2", "0.01"],
  ["1.5P-1", "0.75"],
  ["inf", "+Inf"],
  ["-Inf", "-Inf"],
  ["9223372036854775809", "9223372036854775809"],
  ["1e160", `1${"0".repeat(160)}`],
])("%s reads and prints", (text, printed) => {
  expect(show(V.parseNumber(text))).toBe(printed);
});

test.each(["", ".", "1e", " 1", "0x10", "1_0", "NaN", "infinity", "1e9999999999", "1e100002", "1e-100002"])(
  "%j is refused",
  (text) => {
    expect(V.parseNumber(text)).toBeUndefined();
  },
);

test.each([
  ["0.3", V.addNumbers(number("0.1"), number("0.2"))],
  [`0.${"3".repeat(154)}5`, V.divideNumbers(number("1"), number("3"))],
  ["0.33333333333333333334", V.divideNumbers(V.fromInt(1), V.fromInt(3))],
  ["0.47140452079103173", V.divideNumbers(root, V.fromFloat(3))],
  ["2.00000000000000027343234630647693", V.multiplyNumbers(root, root)],
  ["1180591620717411300000", V.fromFloat(2 ** 70)],
  ["-0", V.multiplyNumbers(number("0"), number("-1"))],
  ["-Inf", V.divideNumbers(number("1"), number("-0"))],
  ["-2", V.moduloNumbers(number("-5"), number("3"))],
  ["5", V.moduloNumbers(number("5"), number("0"))],
  ["1.5", V.moduloNumbers(number("5.5"), number("2"))],
  ["0", V.ceilNumber(number("-0.5"))],
  ["-2", V.floorNumber(number("-1.5"))],
  [undefined, V.divideNumbers(number("0"), number("0"))],
  [undefined, V.subtractNumbers(number("Inf"), number("Inf"))],
  [undefined, V.moduloNumbers(number("2"), number("Inf"))],
  [undefined, V.multiplyNumbers(number("1e60000"), number("1e60000"))],
])("arithmetic gives %s", (printed, result) => {
  expect(show(result)).toBe(printed);
});

test("a fraction equals itself at another precision, though it does not compare as equal", () => {
  expect(V.numberEquals(V.fromFloat(0.1), number("0.1"))).toBe(true);
  expect(V.compareNumbers(V.fromFloat(0.1), number("0.1"))).toBe(1);
});

test("doubles survive, and at 53 bits arithmetic is that of doubles", () => {
  const moderate = fc.double({ min: -1e100, max: 1e100, noNaN: true }).filter((x) => Math.abs(x) > 1e-100);
  const property = fc.property(fc.double({ noNaN: true }), moderate, moderate, (x, a, b) => {
    expect(V.toFloat(V.fromFloat(x))).toBe(x);
    expect(V.toFloat(number(String(a)))).toBe(a);
    expect(V.toFloat(V.addNumbers(V.fromFloat(a), V.fromFloat(b))!)).toBe(a + b);
    expect(V.toFloat(V.divideNumbers(V.fromFloat(a), V.fromFloat(b))!)).toBe(a / b);
    expect(V.compareNumbers(V.fromFloat(x), V.fromFloat(a))).toBe(x < a ? -1 : Number(x > a));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
