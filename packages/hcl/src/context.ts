/** What names mean while an expression is evaluated. */
import type { Diagnostic } from "@terrane/diagnostics";
import type { Value } from "@terrane/values";
import type { Traversal } from "./expression.ts";
import type { HclFunction } from "./function.ts";

/** The value of a traversal's root and its first `consumed` steps. The evaluator takes the steps that are left. */
export interface Resolution {
  readonly value: Value;
  readonly consumed: number;
}

/** The variables and functions that an expression can use. */
export interface EvalContext {
  /** Undefined means that there is no such name, which the evaluator reports unless this call added a diagnostic. */
  resolve(traversal: Traversal, diagnostics: Diagnostic[]): Resolution | undefined;
  /** Without this method, or where it is undefined, no function may be called. */
  readonly function?: ((name: string) => HclFunction | undefined) | undefined;
  /** Candidates for a misspelt function. */
  readonly functionNames?: (() => Iterable<string>) | undefined;
  /** Candidates for a misspelt variable. */
  readonly variableNames?: (() => Iterable<string>) | undefined;
}

/** Things by name, in a map or a plain object. */
export type Named<A> = ReadonlyMap<string, A> | Readonly<Record<string, A>>;

function isMap<A>(named: Named<A>): named is ReadonlyMap<string, A> {
  return typeof named.get === "function" && Symbol.iterator in named;
}

function toMap<A>(named: Named<A>): ReadonlyMap<string, A> {
  return isMap(named) ? named : new Map(Object.entries(named));
}

/** A context that holds just these variables and functions. */
export function simpleContext(variables: Named<Value>, functions?: Named<HclFunction>): EvalContext {
  const table = functions && toMap(functions);
  return childContext(
    {
      resolve: () => undefined,
      function: table && ((name) => table.get(name)),
      functionNames: () => table?.keys() ?? [],
    },
    variables,
  );
}

/** A context that adds variables to another, hiding those of the same name. */
export function childContext(parent: EvalContext, variables: Named<Value>): EvalContext {
  const table = toMap(variables);
  return {
    resolve(traversal, diagnostics) {
      const value = table.get(traversal.root);
      return value ? { value, consumed: 0 } : parent.resolve(traversal, diagnostics);
    },
    function: parent.function && ((name) => parent.function?.(name)),
    functionNames: () => parent.functionNames?.() ?? [],
    variableNames: () => [...table.keys(), ...(parent.variableNames?.() ?? [])],
  };
}
