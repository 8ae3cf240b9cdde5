/** Values as JSON text. */
import { isInfinite, stringifyJson, type Value, valueToJson } from "@terrane/values";
import { refuse } from "./definition.ts";
import { checkWrittenSize } from "./limits.ts";

/** A wholly known value as compact JSON, without its type. */
export function jsonText(value: Value): string {
  checkWrittenSize(value, (part) => {
    if (part.kind === "number" && isInfinite(part.value)) refuse("JSON has no way to write an infinity");
  });
  return stringifyJson(valueToJson(value));
}
