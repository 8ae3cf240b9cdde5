/** Numbers in fixed and exponent notation, rounded half to even from their exact values. */
import { formatNumber, type Num, toBigInt } from "@terrane/values";

/** A magnitude as 0.DIGITS × 10^point. The digits have no zero at either end, so zero has none. */
interface Decimal {
  readonly digits: string;
  readonly point: number;
}

function decimal(padded: string, point: number): Decimal {
  const first = padded.search(/[1-9]/);
  if (first < 0) return { digits: "", point: 1 };
  let end = padded.length;
  while (padded[end - 1] === "0") end--;
  return { digits: padded.slice(first, end), point: point - first };
}

function shortest(n: Num): Decimal {
  const [whole = "", fraction = ""] = formatNumber(n).replace("-", "").split(".");
  return decimal(whole + fraction, whole.length);
}

function exact(n: Num): Decimal {
  const places = Math.max(0, -n.exponent);
  const scaled = toBigInt(n) ?? n.mantissa * 5n ** BigInt(places);
  const digits = String(scaled).replace("-", "");
  return decimal(digits, digits.length - places);
}

function round({ digits, point }: Decimal, count: number): Decimal {
  if (count < 0) return decimal("", 0);
  if (count >= digits.length) return { digits, point };
  const kept = BigInt(digits.slice(0, count));
  const dropped = digits.slice(count);
  const up = dropped === "5" ? kept % 2n === 1n : dropped > "5";
  const result = String(up ? kept + 1n : kept);
  return decimal(result, point + result.length - count);
}

function fixed({ digits, point }: Decimal, places: number): string {
  const whole = point > 0 ? digits.slice(0, point).padEnd(point, "0") : "0";
  const fraction = point > 0 ? digits.slice(point) : "0".repeat(-point) + digits;
  return places > 0 ? `${whole}.${fraction.padEnd(places, "0")}` : whole;
}

function scientific({ digits, point }: Decimal, places: number): string {
  const exponent = String(Math.abs(point - 1)).padStart(2, "0");
  return `${fixed({ digits, point: 1 }, places)}e${point < 1 ? "-" : "+"}${exponent}`;
}

/** The magnitude of a finite number under printf's `e`, `f` or `g`. With no precision, `g` gives every digit needed. */
export function notate(n: Num, style: "e" | "f" | "g", precision: number | undefined): string {
  if (style === "g") {
    const significant = precision === undefined ? undefined : Math.max(1, precision);
    const value = significant ? round(exact(n), significant) : shortest(n);
    const { digits, point } = value;
    const plain = point > -4 && point <= (significant ?? 6);
    return plain ? fixed(value, digits.length - point) : scientific(value, digits.length - 1);
  }
  const places = precision ?? 6;
  const value = exact(n);
  return style === "e"
    ? scientific(round(value, places + 1), places)
    : fixed(round(value, value.point + places), places);
}
