/** Positive numbers as strings of decimal digits. */

/** The number 0.digits × 10^point. The digits neither begin nor end with a zero. */
export interface Digits {
  readonly digits: string;
  readonly point: number;
}

function trimmed(digits: string, point: number): Digits {
  let end = digits.length;
  while (digits[end - 1] === "0") end--;
  return { digits: digits.slice(0, end), point };
}

/** Every digit of mantissa × 2^exponent. */
export function exactDigits(mantissa: bigint, exponent: number): Digits {
  const text = String(exponent >= 0 ? mantissa << BigInt(exponent) : mantissa * 5n ** BigInt(-exponent));
  return trimmed(text, text.length + Math.min(0, exponent));
}

/** Keeps at most `count` digits. A tie goes to the even one. */
export function roundDigits(number: Digits, count: number, direction: "up" | "down" | "nearest"): Digits {
  if (number.digits.length <= count) return number;
  const kept = BigInt(number.digits.slice(0, count));
  const lost = number.digits.slice(count);
  const nearerAbove = lost === "5" ? kept % 2n === 1n : lost > "5";
  const text = String(direction === "up" || (direction === "nearest" && nearerAbove) ? kept + 1n : kept);
  return trimmed(text, number.point + text.length - count);
}

/** Writes the number without an exponent. */
export function plainNotation({ digits, point }: Digits): string {
  if (point <= 0) return `0.${"0".repeat(-point)}${digits}`;
  return point >= digits.length ? digits.padEnd(point, "0") : `${digits.slice(0, point)}.${digits.slice(point)}`;
}
