/** Finds where an unknown result came from. */
import type { Origin, Value } from "../value.ts";
import { childrenOf } from "./nodes.ts";

/** The origin of the first unknown that has one, at any depth. */
export function firstOrigin(values: Iterable<Value>): Origin | undefined {
  for (const value of values) {
    if (!value.hasUnknowns) continue;
    const origin = value.kind === "unknown" ? value.origin : firstOrigin(childrenOf(value));
    if (origin !== undefined) return origin;
  }
  return undefined;
}
