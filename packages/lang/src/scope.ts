/** Evaluating expressions among a module's objects. */
import type { Diagnostic } from "@terrane/diagnostics";
import type { EvalContext, HclFunction } from "@terrane/hcl";
import { unknownValue, type Value } from "@terrane/values";
import * as Result from "effect/Result";
import { parseReference, type Reference } from "./reference.ts";

/** The values and functions in reach of an expression. */
export interface Scope {
  /** The value of the subject, as far as `reference.consumed`. After adding an error, it gives an unknown. */
  lookup(reference: Reference, diagnostics: Diagnostic[]): Value;
  /** A built-in function is asked for without its `core::` prefix. */
  function(name: string): HclFunction | undefined;
  /** Candidates for a misspelt function. */
  functionNames?(): Iterable<string>;
}

/** The context in which names mean what a scope says. It is cheap enough to make for each instance. */
export function scopeContext(scope: Scope): EvalContext {
  return {
    resolve(traversal, diagnostics) {
      const parsed = parseReference(traversal);
      if (Result.isSuccess(parsed)) {
        return { value: scope.lookup(parsed.success, diagnostics), consumed: parsed.success.consumed };
      }
      diagnostics.push(...parsed.failure.diagnostics);
      return { value: unknownValue(), consumed: traversal.steps.length };
    },
    function: (name) => scope.function(name.startsWith("core::") ? name.replace(/^core::(?!.*::)/, "") : name),
    functionNames: () => scope.functionNames?.() ?? [],
  };
}
