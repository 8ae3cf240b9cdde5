/** Bounds on results that can be far larger than their arguments. */
import type { Value } from "@terrane/values";
import { refuse } from "./definition.ts";
import { entriesOf, itemsOf } from "./shapes.ts";

/** The longest string that a function builds by repeating or expanding its input. */
export const MAX_TEXT_LENGTH = 128 * 1024 * 1024;

/** The most values that a function builds by multiplying its input. */
const MAX_ELEMENTS = 5_000_000;

/** Refuses a string of this length before it is built. */
export function checkTextLength(length: number): void {
  if (length > MAX_TEXT_LENGTH) refuse(`the result would be longer than the limit of ${MAX_TEXT_LENGTH} characters`);
}

/** Refuses a result of this many values before it is built. */
export function checkElementCount(count: number): void {
  if (count > MAX_ELEMENTS) refuse(`the result would hold more than the limit of ${MAX_ELEMENTS} values`);
}

/** Joins strings, unless the separators would make the result too long. */
export function joinWithin(parts: readonly string[], separator: string): string {
  checkTextLength((parts.length - 1) * separator.length);
  return parts.join(separator);
}

/** Visits every value inside one. Parts are shared, so a small value can be vast when written out: that is refused. */
export function checkWrittenSize(root: Value, visit?: (value: Value) => void): void {
  let count = 0;
  let length = 0;
  const walk = (value: Value): void => {
    checkElementCount(++count);
    if (value.kind === "string") checkTextLength((length += value.value.length));
    visit?.(value);
    itemsOf(value).forEach(walk);
    entriesOf(value).forEach(walk);
  };
  walk(root);
}
