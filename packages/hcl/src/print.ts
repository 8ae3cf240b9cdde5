/** Values as source text. */
import { formatNumber, isInfinite, type Value } from "@terrane/values";
import { layOut } from "./internal/layout.ts";
import { isIdentifier } from "./parse.ts";

const SHORT_ESCAPES: Record<string, string> = {
  "\n": "\\n",
  "\r": "\\r",
  "\t": "\\t",
  '"': '\\"',
  "\\": "\\\\",
  $: "$$",
  "%": "%%",
};

function escaped(character: string): string {
  const digits = character.codePointAt(0)!.toString(16);
  return (
    SHORT_ESCAPES[character] ?? (digits.length > 4 ? `\\U${digits.padStart(8, "0")}` : `\\u${digits.padStart(4, "0")}`)
  );
}

/** A quoted string that gives exactly this text. */
export function printString(text: string): string {
  if (/^[ !#&-[\]-~]*$/.test(text)) return `"${text}"`;
  return `"${text.replace(/["\\]|[$%](?=\{)|[^\p{L}\p{M}\p{N}\p{P}\p{S} ]/gu, escaped)}"`;
}

function written(value: Value): string {
  switch (value.kind) {
    case "null":
    case "unknown":
      return "null";
    case "bool":
      return String(value.value);
    case "number":
      if (!isInfinite(value.value)) return formatNumber(value.value);
      return formatNumber(value.value).startsWith("-") ? "-1 / 0" : "1 / 0";
    case "string":
      return printString(value.value);
    case "map":
    case "object": {
      // A bare "for" straight after the brace would start a for expression.
      const lines = Array.from(value.entries, ([key, item], index) => {
        const bare = isIdentifier(key) && (key !== "for" || index > 0);
        return `${bare ? key : printString(key)} = ${written(item)}\n`;
      });
      return lines.length > 0 ? `{\n${lines.join("")}}` : "{}";
    }
    default:
      return `[${value.items.map(written).join(", ")}]`;
  }
}

/**
 * A formatted expression that gives the value, but for its type: collections come back as tuples and objects.
 * Marks are ignored, so a sensitive value is written out. An unknown is written as `null`.
 */
export function printValue(value: Value): string {
  return layOut(written(value));
}
