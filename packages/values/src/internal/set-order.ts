/**
 * The order of a set's elements, which shows in `tolist` and in state. Strings, numbers and bools are in their natural
 * order, and other values in that of a sort key; then come unknowns, then null.
 */
import { formatNumber } from "../decimal.ts";
import { compareNumbers, type Num } from "../number.ts";
import { compareStrings } from "../text.ts";
import type { Value } from "../value.ts";
import { exactDigits, plainNotation, roundDigits } from "./digits.ts";
import { magnitude, mantissaOf } from "./float.ts";

/** Sorts unmarked values of one type and drops repeats. Values that hold unknowns may differ, so all of those stay. */
export function canonicalElements(items: readonly Value[]): readonly Value[] {
  if (items.length < 2) return items;
  const known = items.filter((item) => item.kind !== "unknown" && item.kind !== "null");
  const result = known[0]?.kind === "string" ? orderStrings(known) : orderByKey(known);
  if (known[0]?.kind === "number") result.sort(compareScalars);
  for (const item of items) if (item.kind === "unknown") result.push(item);
  const absent = items.find((item) => item.kind === "null");
  if (absent !== undefined) result.push(absent);
  return result;
}

function compareScalars(a: Value, b: Value): number {
  if (a.kind === "string" && b.kind === "string") return compareStrings(a.value, b.value);
  return a.kind === "number" && b.kind === "number" ? compareNumbers(a.value, b.value) : 0;
}

function orderStrings(items: readonly Value[]): Value[] {
  return items
    .toSorted(compareScalars)
    .filter((item, i, all) => i === 0 || compareScalars(all[i - 1] ?? item, item) !== 0);
}

function orderByKey(items: readonly Value[]): Value[] {
  const groups = new Map<string, Value[]>();
  for (const item of items) {
    const key = keyOf(item, roundedNumber);
    const group = groups.get(key);
    if (group === undefined) groups.set(key, [item]);
    else group.push(item);
  }
  return [...groups].toSorted((a, b) => compareStrings(a[0], b[0])).flatMap(([, group]) => distinct(group));
}

// Keys hold ten digits of a number, so a group may be large and its members all different. They keep their given order.
function distinct(group: Value[]): Value[] {
  if (group.length === 1 || group[0]?.hasUnknowns) return group;
  const seen = new Set<string>();
  return group.filter((item) => seen.size < seen.add(keyOf(item, fullNumber)).size);
}

/** The elements in an order that depends on their content alone, for comparing sets whose keys tie. */
export function exactOrder(items: readonly Value[]): Value[] {
  const keyed = items.map((item) => ({ item, key: keyOf(item, fullNumber) }));
  return keyed.toSorted((a, b) => compareStrings(a.key, b.key)).map(({ item }) => item);
}

function keyOf(value: Value, numberKey: (n: Num) => string): string {
  switch (value.kind) {
    case "null":
      return "~";
    case "unknown":
      return "?";
    case "bool":
      return value.value ? "T" : "F";
    case "number":
      return numberKey(value.value);
    case "string":
      return quoted(value.value);
    case "map":
    case "object": {
      let key = "";
      for (const [name, item] of value.entries) {
        key += value.kind === "map" ? `${quoted(name)}:${keyOf(item, numberKey)};` : `${keyOf(item, numberKey)};`;
      }
      return value.kind === "map" ? `{${key}}` : `<${key}>`;
    }
    default: {
      const keys = value.items.map((item) => `${keyOf(item, numberKey)};`);
      const key = (value.kind === "set" && numberKey === fullNumber ? keys.toSorted() : keys).join("");
      return value.kind === "tuple" ? `<${key}>` : `[${key}]`;
    }
  }
}

function fullNumber(n: Num): string {
  return n.exponent < 0 || n.mantissa === 0n ? formatNumber(n) : `${n.mantissa}p${n.exponent}`;
}

/** As C's `%.10g`. */
function roundedNumber(n: Num): string {
  if (Math.abs(n.small) < 1e10 || Math.abs(n.small) === Infinity) return formatNumber(n);
  const mantissa = mantissaOf(n);
  const sign = mantissa < 0n ? "-" : "";
  const short = roundDigits(exactDigits(magnitude(mantissa), n.exponent), 10, "nearest");
  const power = short.point - 1;
  if (power >= -4 && power < 10) return sign + plainNotation(short);
  const exponent = (power < 0 ? "-" : "+") + String(Math.abs(power)).padStart(2, "0");
  return `${sign}${plainNotation({ digits: short.digits, point: 1 })}e${exponent}`;
}

const plainAscii = /^[ !#-[\]-~]*$/;
let escaped: RegExp | undefined;

function quoted(text: string): string {
  if (plainAscii.test(text)) return `"${text}"`;
  escaped ??= /["\\]|[^ \p{L}\p{M}\p{N}\p{P}\p{S}]/gu;
  return `"${text.replace(escaped, escape)}"`;
}

function escape(character: string): string {
  const letter = 'abfnrtv"\\'['\u0007\b\f\n\r\t\v"\\'.indexOf(character)];
  if (letter !== undefined) return `\\${letter}`;
  const code = character.codePointAt(0) ?? 0;
  const hex = code.toString(16);
  if (code < 0x80) return `\\x${hex.padStart(2, "0")}`;
  return code < 0x10000 ? `\\u${hex.padStart(4, "0")}` : `\\U${hex.padStart(8, "0")}`;
}
