/** Numbers to and from decimal text. */
import {
  bitLength,
  isSmall,
  LITERAL_PRECISION,
  magnitude,
  MAX_DECIMAL_EXPONENT,
  type Num,
  rounded,
  roundedQuotient,
  smallNumber,
  withinRange,
} from "./internal/float.ts";
import { exactDigits, plainNotation, roundDigits } from "./internal/digits.ts";

const shortInteger = /^-?\d{1,15}$/;
const infinity = /^[+-]?[Ii]nf$/;
const decimal = /^([+-]?)(\d*)(?:\.(\d*))?(?:([eEpP])([+-]?\d+))?$/;

/** Reads a decimal number, or `Inf`, at 512 bits. Gives undefined for other text, and beyond 1e100000 or 1e-100000. */
export function parseNumber(text: string): Num | undefined {
  if (shortInteger.test(text)) return smallNumber(Number(text), LITERAL_PRECISION);
  if (infinity.test(text)) return smallNumber(text.startsWith("-") ? -Infinity : Infinity, LITERAL_PRECISION);
  const [, sign, whole = "", fraction = "", letter = "e", power = "0"] = decimal.exec(text) ?? [];
  const digits = whole + fraction;
  if (digits === "" || digits.length > 2 * MAX_DECIMAL_EXPONENT) return undefined;
  const mantissa = sign === "-" ? -BigInt(digits) : BigInt(digits);
  if (mantissa === 0n) return smallNumber(sign === "-" ? -0 : 0, LITERAL_PRECISION);
  const twos = Number(power) - fraction.length;
  const fives = letter.toLowerCase() === "e" ? twos : -fraction.length;
  if (Math.abs(twos) > 4 * MAX_DECIMAL_EXPONENT) return undefined;
  const scale = 5n ** BigInt(Math.abs(fives));
  return withinRange(
    fives < 0
      ? roundedQuotient(mantissa, scale, twos, LITERAL_PRECISION)
      : rounded(mantissa * scale, twos, LITERAL_PRECISION),
  );
}

/** The shortest decimal that reads back as this number at its precision, never with an exponent. */
export function formatNumber(n: Num): string {
  if (!isSmall(n)) return (n.mantissa < 0n ? "-" : "") + shortest(n);
  if (Number.isFinite(n.small)) return Object.is(n.small, -0) ? "-0" : String(n.small);
  return n.small < 0 ? "-Inf" : "+Inf";
}

function shortest(n: Num): string {
  // Widened by one bit beyond the precision, the mantissa lies one unit from each end of the span that rounds to it.
  const padding = n.precision + 1 - bitLength(n.mantissa);
  const middle = magnitude(n.mantissa) << BigInt(padding);
  const exponent = n.exponent - padding;
  const exact = exactDigits(middle, exponent);
  const low = exactDigits(middle - 1n, exponent).digits;
  const high = exactDigits(middle + 1n, exponent).digits;
  const endsCount = padding > 1;
  for (let count = 1; count < exact.digits.length; count++) {
    const digit = digitAt(exact.digits, count);
    const room = digitAt(high, count) - digit;
    const down = digitAt(low, count) !== digit || (endsCount && count === low.length);
    const up = room !== 0 && (endsCount || room > 1 || count < high.length);
    if (down && up) return plainNotation(roundDigits(exact, count, "nearest"));
    if (down || up) return plainNotation(roundDigits(exact, count, up ? "up" : "down"));
  }
  return plainNotation(exact);
}

function digitAt(digits: string, position: number): number {
  return position <= digits.length ? digits.charCodeAt(position - 1) - 48 : 0;
}
