/** What an expression gives, as text that shows its types, marks and refinements. */
import { formatNumber, formatType, type Refinements, type Value } from "@terrane/values";

/** The answer for an expression that is refused. */
export const REFUSED = "an error";

/** The answer for an expression on which a program breaks down. */
export const CRASHED = "a crash";

/** The answer for a value that holds an infinity, which no plan can store. */
export const INFINITE = "an infinity";

function refinementsText({ notNull, prefix, min, max, minLength, maxLength }: Refinements): string {
  const facts = [
    notNull && "not null",
    prefix && `starts with ${JSON.stringify(prefix)}`,
    min && `${min.inclusive ? ">=" : ">"} ${formatNumber(min.value)}`,
    max && `${max.inclusive ? "<=" : "<"} ${formatNumber(max.value)}`,
    minLength && `length >= ${minLength}`,
    maxLength !== undefined && `length <= ${maxLength}`,
  ];
  return facts.map((fact) => (fact ? `, ${fact}` : "")).join("");
}

function contentText(value: Value): string {
  const label = "element" in value.type ? formatType(value.type) : "";
  if ("items" in value) return `${label}[${value.items.map(answerOf).join(", ")}]`;
  if ("entries" in value)
    return `${label}{${Array.from(value.entries, ([key, item]) => `${JSON.stringify(key)} = ${answerOf(item)}`).join(", ")}}`;
  if (value.kind === "null") return `null(${formatType(value.type)})`;
  if (value.kind === "unknown") return `unknown(${formatType(value.type)}${refinementsText(value.refinements ?? {})})`;
  return value.kind === "number" ? formatNumber(value.value) : JSON.stringify(value.value);
}

/** The answer for an expression that has this value. */
export function answerOf(value: Value): string {
  return value.marks ? `sensitive(${contentText(value)})` : contentText(value);
}
