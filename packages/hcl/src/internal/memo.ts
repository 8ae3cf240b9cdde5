/**
 * Work on a large collection is not done again for each instance. Without this, `keys(big)[count.index]` or
 * `element(big[*].id, count.index)` would cost the square of the size.
 */
import type { Diagnostic } from "@terrane/diagnostics";
import { identical, type Value } from "@terrane/values";

/** Below this many elements, doing the work again costs about as much as looking it up. */
const LARGE = 32;

interface Outcome {
  readonly operation: unknown;
  readonly inputs: readonly Value[];
  readonly result: Value;
}

/** By a large input, then by the place in the source. An entry lives as long as that input. */
const outcomes = new WeakMap<Value, Map<object, Outcome | undefined>>();

/** Whether work on a value is worth remembering. */
export function isLarge(value: Value): boolean {
  switch (value.kind) {
    case "list":
    case "set":
    case "tuple":
      return value.items.length >= LARGE;
    case "map":
    case "object":
      return value.entries.size >= LARGE;
    default:
      return false;
  }
}

/** A constant such as `{}` is built anew each time. Only plain ones are compared, as equality ignores marks and origins. */
function isSame(a: Value, b: Value): boolean {
  if (a === b) return true;
  if (a.hasMarks || b.hasMarks || a.hasUnknowns || isLarge(a)) return false;
  // Equal numbers may differ in precision, which arithmetic shows.
  return isNumberless(a) && identical(a, b);
}

function isNumberless(value: Value): boolean {
  if ("items" in value) return value.items.every(isNumberless);
  return "entries" in value ? [...value.entries.values()].every(isNumberless) : value.kind !== "number";
}

/**
 * What `compute` gives, which must depend only on `operation` and `inputs`. The result is kept from the second time
 * that one `site` meets one large input, so what is computed once holds no memory. One with diagnostics is never kept.
 */
export function remembered(
  site: object,
  operation: unknown,
  inputs: readonly Value[],
  diagnostics: readonly Diagnostic[],
  compute: () => Value,
): Value {
  const anchor = inputs.find(isLarge);
  if (!anchor) return compute();
  let sites = outcomes.get(anchor);
  if (!sites) outcomes.set(anchor, (sites = new Map()));
  const last = sites.get(site);
  const matches = last && last.operation === operation && last.inputs.length === inputs.length;
  if (matches && last.inputs.every((input, index) => isSame(input, inputs[index]!))) return last.result;
  const before = diagnostics.length;
  const result = compute();
  sites.set(site, sites.has(site) && diagnostics.length === before ? { operation, inputs, result } : undefined);
  return result;
}
