/** Arithmetic. An operation gives undefined where there is no answer, as for 0 / 0, or the answer is out of range. */
import { formatNumber } from "./decimal.ts";
import {
  bitLength,
  isSmall,
  LITERAL_PRECISION,
  magnitude,
  mantissaOf,
  Num,
  rounded,
  roundedQuotient,
  shiftRounding,
  smallNumber,
  withinRange,
} from "./internal/float.ts";

export type { Num };

/** An integer, with a precision of 64 bits or as many as it needs. */
export function fromInt(x: number | bigint): Num {
  if (typeof x === "number" && Number.isSafeInteger(x)) return smallNumber(x + 0, 64);
  const integer = BigInt(x);
  return rounded(integer, 0, Math.max(64, bitLength(integer)));
}

/** A double, with its precision of 53 bits. Throws a RangeError for NaN, which is not a number of the language. */
export function fromFloat(x: number): Num {
  if (Number.isNaN(x)) throw new RangeError("NaN is not a number that a value can hold.");
  if (Number.isSafeInteger(x) || !Number.isFinite(x)) return smallNumber(x, 53);
  let scaled = x;
  let exponent = 0;
  for (; !Number.isInteger(scaled); exponent -= 32) scaled *= 0x1_0000_0000;
  return rounded(BigInt(scaled), exponent, 53);
}

/** The nearest double. */
export function toFloat(n: Num): number {
  if (isSmall(n)) return n.small;
  const excess = Math.max(0, bitLength(n.mantissa) - 53, -1074 - n.exponent);
  const kept = excess > 0 ? shiftRounding(magnitude(n.mantissa), excess) : magnitude(n.mantissa);
  return signOf(n) * Number(kept) * 2 ** (n.exponent + excess);
}

/** Whether the number is one of the two infinities. */
export function isInfinite(n: Num): boolean {
  return Math.abs(n.small) === Infinity;
}

/** Whether the number is finite and whole. */
export function isInteger(n: Num): boolean {
  return n.exponent >= 0 && !isInfinite(n);
}

/** The number as a safe integer, if it is one. */
export function toInteger(n: Num): number | undefined {
  return Number.isFinite(n.small) ? n.small + 0 : undefined;
}

/** The number as a bigint, if it is finite and whole. */
export function toBigInt(n: Num): bigint | undefined {
  return isInteger(n) ? truncated(n) : undefined;
}

function truncated(n: Num): bigint {
  return n.exponent >= 0 ? mantissaOf(n) << BigInt(n.exponent) : n.mantissa / (1n << BigInt(-n.exponent));
}

/** The greatest whole number that is not above this one. */
export function floorNumber(n: Num): Num {
  if (n.small === 0) return smallNumber(0, n.precision);
  return n.exponent >= 0 ? n : rounded(n.mantissa >> BigInt(-n.exponent), 0, n.precision);
}

/** The least whole number that is not below this one. */
export function ceilNumber(n: Num): Num {
  return n.exponent >= 0 ? floorNumber(n) : rounded((n.mantissa >> BigInt(-n.exponent)) + 1n, 0, n.precision);
}

/** The number with the other sign. */
export function negateNumber(n: Num): Num {
  return new Num(-n.small, -n.mantissa, n.exponent, n.precision);
}

// Beside a zero or an infinity only the sign of the other operand counts, so doubles can work out the result.
function signOf(n: Num): number {
  if (isSmall(n)) return isInfinite(n) ? n.small : Math.sign(n.small);
  return n.mantissa < 0n ? -1 : 1;
}

function isExtreme(n: Num): boolean {
  return n.small === 0 || isInfinite(n);
}

function extreme(result: number, precision: number): Num | undefined {
  return Number.isNaN(result) ? undefined : smallNumber(result, precision);
}

function aligned(n: Num, exponent: number): bigint {
  return mantissaOf(n) << BigInt(n.exponent - exponent);
}

/** Orders numbers by their exact values: -1, 0 or 1. */
export function compareNumbers(a: Num, b: Num): number {
  if (isSmall(a) && isSmall(b)) return order(a.small, b.small);
  if (isExtreme(a) || isExtreme(b)) return order(signOf(a), signOf(b));
  const exponent = Math.min(a.exponent, b.exponent);
  return order(aligned(a, exponent), aligned(b, exponent));
}

function order<T extends number | bigint>(a: T, b: T): number {
  return a < b ? -1 : Number(a > b);
}

/** The language's equality. Fractions are equal when they print alike, so that 0.1 is 0.1 at every precision. */
export function numberEquals(a: Num, b: Num): boolean {
  if (isSmall(a) || isSmall(b)) return a.small === b.small;
  const same = a.mantissa === b.mantissa && a.exponent === b.exponent;
  if (a.exponent >= 0 || b.exponent >= 0 || a.precision === b.precision) return same;
  return formatNumber(a) === formatNumber(b);
}

function sum(a: Num, b: Num, precision: number): Num | undefined {
  const quick = a.small + b.small;
  if (Number.isSafeInteger(quick)) return smallNumber(quick, precision);
  if (isInfinite(a) || isInfinite(b)) return extreme(signOf(a) + signOf(b), precision);
  const exponent = Math.min(a.exponent, b.exponent);
  return withinRange(rounded(aligned(a, exponent) + aligned(b, exponent), exponent, precision));
}

function product(a: Num, b: Num, precision: number): Num | undefined {
  if (isExtreme(a) || isExtreme(b)) return extreme(signOf(a) * signOf(b), precision);
  return withinRange(rounded(mantissaOf(a) * mantissaOf(b), a.exponent + b.exponent, precision));
}

/** a + b, at the greater of the two precisions. */
export function addNumbers(a: Num, b: Num): Num | undefined {
  return sum(a, b, Math.max(a.precision, b.precision));
}

/** a - b, at the greater of the two precisions. */
export function subtractNumbers(a: Num, b: Num): Num | undefined {
  return addNumbers(a, negateNumber(b));
}

/** a × b. The precision grows to hold the product, up to 512 bits. */
export function multiplyNumbers(a: Num, b: Num): Num | undefined {
  const precision = Math.max(a.precision, b.precision);
  const quick = a.small * b.small;
  if (Number.isSafeInteger(quick)) return smallNumber(quick, precision);
  const n = product(a, b, LITERAL_PRECISION);
  return n && new Num(n.small, n.mantissa, n.exponent, Math.max(precision, bitLength(n.mantissa)));
}

/** a / b, at the greater of the two precisions. Dividing anything but zero by zero gives an infinity. */
export function divideNumbers(a: Num, b: Num): Num | undefined {
  const precision = Math.max(a.precision, b.precision);
  if (isExtreme(a) || isExtreme(b)) return extreme(signOf(a) / signOf(b), precision);
  if (a.small % b.small === 0) return smallNumber(a.small / b.small, precision);
  return withinRange(roundedQuotient(mantissaOf(a), mantissaOf(b), a.exponent - b.exponent, precision));
}

/** What is left of a after taking out a whole multiple of b, with the sign and precision of a. a % 0 is a. */
export function moduloNumbers(a: Num, b: Num): Num | undefined {
  if (b.small === 0) return a;
  if (isInfinite(a) || isInfinite(b)) return undefined;
  if (a.small > 0 && b.small > 0) return smallNumber(a.small % b.small, a.precision);
  const ratio = divideNumbers(a, b);
  const multiple = ratio && product(b, rounded(truncated(ratio), 0, a.precision), a.precision);
  return multiple && sum(a, negateNumber(multiple), a.precision);
}
