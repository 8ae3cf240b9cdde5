/** Binary floating point of any precision: the representation and its rounding. */

/** A number: a binary float that carries its precision. Treat it as opaque, and use the functions of this package. */
export class Num {
  /** The value when it is a safe integer, a zero of either sign or an infinity; otherwise NaN. */
  readonly small: number;
  /** Where `small` is NaN, the value is this odd integer times two to the power of `exponent`. */
  readonly mantissa: bigint;
  readonly exponent: number;
  /** The bits to which results are rounded; at least 53. */
  readonly precision: number;

  constructor(small: number, mantissa: bigint, exponent: number, precision: number) {
    this.small = small;
    this.mantissa = mantissa;
    this.exponent = exponent;
    this.precision = precision;
  }
}

// V8 lays out a field by the first number in it, and is slow to convert every instance when another kind comes.
void new Num(Number.NaN, 1n, 0, 53);

/** The precision of a number that was written in decimal. */
export const LITERAL_PRECISION = 512;

/** Numbers print without an exponent, so magnitudes beyond ten to this power, or its inverse, are refused. */
export const MAX_DECIMAL_EXPONENT = 100_000;
const MAX_BINARY_EXPONENT = Math.ceil(MAX_DECIMAL_EXPONENT * Math.log2(10)) + 1;

/** A safe integer, a zero or an infinity. */
export function smallNumber(value: number, precision: number): Num {
  return new Num(value, 0n, 0, precision);
}

/** Whether `small` holds the value. */
export function isSmall(n: Num): boolean {
  return !Number.isNaN(n.small);
}

/** The integer which, times two to the power of `exponent`, is this finite number. */
export function mantissaOf(n: Num): bigint {
  return isSmall(n) ? BigInt(n.small) : n.mantissa;
}

/** The absolute value. */
export function magnitude(n: bigint): bigint {
  return n < 0n ? -n : n;
}

/** The bits in the absolute value. */
export function bitLength(n: bigint): number {
  const hex = magnitude(n).toString(16);
  return (hex.length - 1) * 4 + 32 - Math.clz32(Number.parseInt(hex.charAt(0), 16));
}

/** Divides a non-negative integer by two to a positive power, to the nearest and on a tie to the even. */
export function shiftRounding(n: bigint, bits: number): bigint {
  const shift = BigInt(bits);
  const kept = n >> shift;
  const twiceLost = (n - (kept << shift)) << 1n;
  const unit = 1n << shift;
  return twiceLost > unit || (twiceLost === unit && (kept & 1n) === 1n) ? kept + 1n : kept;
}

/** The number of this precision that is nearest to mantissa × 2^exponent. */
export function rounded(mantissa: bigint, exponent: number, precision: number): Num {
  if (mantissa === 0n) return smallNumber(0, precision);
  const excess = Math.max(0, bitLength(mantissa) - precision);
  const kept = excess > 0 ? shiftRounding(magnitude(mantissa), excess) : magnitude(mantissa);
  const zeros = bitLength(kept & -kept) - 1;
  const odd = (mantissa < 0n ? -kept : kept) >> BigInt(zeros);
  const scale = exponent + excess + zeros;
  if (scale >= 0 && bitLength(odd) + scale <= 53) return smallNumber(Number(odd << BigInt(scale)), precision);
  return new Num(Number.NaN, odd, scale, precision);
}

/** The number of this precision that is nearest to dividend / divisor × 2^exponent. */
export function roundedQuotient(dividend: bigint, divisor: bigint, exponent: number, precision: number): Num {
  const shift = Math.max(0, precision + 2 + bitLength(divisor) - bitLength(dividend));
  const scaled = magnitude(dividend) << BigInt(shift);
  const quotient = scaled / magnitude(divisor);
  // One more bit records a remainder, so that it is not taken for a tie.
  const sticky = (quotient << 1n) | (quotient * magnitude(divisor) === scaled ? 0n : 1n);
  return rounded(dividend < 0n === divisor < 0n ? sticky : -sticky, exponent - shift - 1, precision);
}

/** The number, unless it is too large or too near zero to be written out. */
export function withinRange(n: Num): Num | undefined {
  return isSmall(n) || Math.abs(n.exponent + bitLength(n.mantissa)) <= MAX_BINARY_EXPONENT ? n : undefined;
}
