/** Evaluating the root module's variables and locals before there is a state, for its backend and encryption. */
import type { EvalContext, HclFunction } from "@terrane/hcl";
import { staticScope } from "./internal/static-scope.ts";
import type { Module } from "./module.ts";
import type { InputValue } from "./variables.ts";

/** What is known before planning starts. */
export interface StaticOptions {
  /** Values for the root module's variables. One that is missing is an error only where it is used. */
  readonly variables: ReadonlyMap<string, InputValue>;
  readonly functions: ReadonlyMap<string, HclFunction>;
  readonly workspace: string;
  /** What `path.cwd` gives. */
  readonly workingDirectory: string;
}

/** The context of the root module in which only variables, locals, paths and the workspace have values. */
export function staticContext(root: Module, options: StaticOptions): EvalContext {
  return staticScope(root, ".", (name) => options.variables.get(name), options);
}
