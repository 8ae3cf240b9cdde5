/** The objects that an `import` block asks for. */
import type { AbsResourceInstance, InstanceKey } from "@terrane/addrs";
import type { Import } from "@terrane/configs";
import { type Diagnostic, error, hasErrors, type SourceRange } from "@terrane/diagnostics";
import { type EvalContext, evaluate, type Expression } from "@terrane/hcl";
import { keyFromValue, keysOf } from "@terrane/lang";
import { convert, isRestricted, stringType, type Value } from "@terrane/values";
import * as Result from "effect/Result";
import { expand, expandKnown } from "../expand/instances.ts";
import type { ModuleScope } from "../expand/module-scope.ts";
import type { Evaluator } from "./evaluator.ts";

/** One object to import. */
export interface WantedImport {
  readonly address: AbsResourceInstance;
  /** It is empty where `identity` names the object. */
  readonly id: string;
  /** As it was written: it is not yet checked against the provider's schema. */
  readonly identity?: Value | undefined;
  /** The import block's, where one asks for it. */
  readonly range: SourceRange | undefined;
  /** Where to point if no resource can take it, if not at its block. */
  readonly targetRange?: SourceRange | undefined;
}

function idValue({ id, byIdentity }: Import, context: EvalContext, diagnostics: Diagnostic[]): Value | undefined {
  const written = evaluate(id, context, diagnostics);
  if (byIdentity)
    return ("entries" in written || written.kind === "unknown") && !written.hasMarks ? written : undefined;
  const value = Result.getOrUndefined(convert(written, stringType));
  return value && value.kind !== "null" && !isRestricted(value) ? value : undefined;
}

function refuseId({ id, byIdentity }: Import, diagnostics: Diagnostic[]): void {
  if (hasErrors(diagnostics)) return;
  const identity =
    "The identity must be an object that is known while planning, and holds nothing sensitive or ephemeral.";
  const detail = "The id must be a string that is known while planning, and is not empty, sensitive or ephemeral.";
  diagnostics.push(
    byIdentity ? error("Invalid import identity", identity, id.range) : error("Invalid import id", detail, id.range),
  );
}

/** The context for each object that a block asks for, as far as `expanding` tells them. */
function contextsOf(
  evaluator: Evaluator,
  scope: ModuleScope,
  block: Import,
  expanding: typeof expand,
  diagnostics: Diagnostic[],
): EvalContext[] {
  const repetition = block.forEach && { kind: "for_each" as const, expression: block.forEach, allowTuple: true };
  const outer = evaluator.contextOf(scope);
  const instances = expanding(repetition, outer, diagnostics);
  if (typeof instances !== "object") return [];
  const byIndex = block.forEach && evaluate(block.forEach, outer, []).kind === "tuple";
  return keysOf(instances.expansion).map((key) =>
    evaluator.contextOf(scope, { key: byIndex ? Number(key) : key, eachValue: instances.each?.get(String(key)) }),
  );
}

/** Reports the ids of a block that cannot be right, whatever the inputs are. */
export function checkImport(evaluator: Evaluator, scope: ModuleScope, block: Import, diagnostics: Diagnostic[]): void {
  for (const context of contextsOf(evaluator, scope, block, expand, diagnostics))
    if (!idValue(block, context, diagnostics)) refuseId(block, diagnostics);
}

/** The expression that keeps a block's objects from being known, if one does, with its context. */
export function unknownInImport(
  evaluator: Evaluator,
  scope: ModuleScope,
  block: Import,
): { readonly expression: Expression; readonly context: EvalContext } | undefined {
  const outer = evaluator.contextOf(scope);
  const { forEach, id, key, module } = block;
  if (forEach && expand({ kind: "for_each", expression: forEach, allowTuple: true }, outer, []) === "unknown")
    return { expression: forEach, context: outer };
  const parts = [id, key, ...module.map((step) => step.key)].filter((part) => part !== undefined);
  for (const context of contextsOf(evaluator, scope, block, expand, [])) {
    const problems: Diagnostic[] = [];
    const expression = parts.find((part) => evaluate(part, context, problems).hasUnknowns);
    if (expression && !hasErrors(problems)) return { expression, context };
  }
  return undefined;
}

/** The objects that a block asks for in one instance of its module. Each address and id must be known. */
export function wantedImports(
  evaluator: Evaluator,
  scope: ModuleScope,
  block: Import,
  diagnostics: Diagnostic[],
): WantedImport[] {
  return contextsOf(evaluator, scope, block, expandKnown, diagnostics).map((context) => {
    const keyOf = (expression: Expression | undefined): InstanceKey =>
      expression && keyFromValue(evaluate(expression, context, diagnostics), expression.range, diagnostics);
    const module = [...scope.address, ...block.module.map((step) => ({ name: step.name, key: keyOf(step.key) }))];
    const address: AbsResourceInstance = { kind: "instance", module, resource: block.resource, key: keyOf(block.key) };
    const value = idValue(block, context, diagnostics);
    const id = value?.kind === "string" ? value.value : "";
    const identity = block.byIdentity && !value?.hasUnknowns ? value : undefined;
    if (id === "" && !identity) refuseId(block, diagnostics);
    const targetRange = scope.config.dialect.blamesImportTarget ? block.toRange : undefined;
    return { address, id, identity, range: block.range, targetRange };
  });
}
