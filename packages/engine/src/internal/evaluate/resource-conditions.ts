/** The preconditions and postconditions of one resource instance. */
import type { Diagnostic } from "@terrane/diagnostics";
import type { Value } from "@terrane/values";
import * as Effect from "effect/Effect";
import type { ModuleScope } from "../expand/module-scope.ts";
import type { ResourceNode } from "../graph/node.ts";
import type { Reported } from "../report.ts";
import type { Run } from "../run.ts";
import { judge } from "./conditions.ts";
import { contextOf, type Own } from "./lookup.ts";

/** One declared instance of a resource. */
export interface Site extends Own {
  readonly node: ResourceNode;
  readonly scope: ModuleScope;
}

/** Judges and records the preconditions. */
export function judgePreconditions(run: Run, site: Site, diagnostics: Diagnostic[]): void {
  const { node, scope, key } = site;
  if (node.block.preconditions.length === 0) return;
  const strictness = { summary: "A precondition of the resource failed", severity: run.conditionSeverity };
  const verdicts = judge(node.block.preconditions, contextOf(run, scope, site), strictness, diagnostics);
  run.checks.record(node, scope.instanceLabel(node, key), verdicts);
}

/** Gives an instance its value for references, then judges and records its postconditions. */
export function settleInstance(run: Run, site: Site, value: Value | undefined): Effect.Effect<void, Reported> {
  const { node, scope, key } = site;
  const { preconditions, postconditions } = node.block;
  if (value) scope.resources.get(node.name)!.set(key, value);
  if (postconditions.length === 0) return Effect.void;
  const label = scope.instanceLabel(node, key);
  const strictness = { summary: "A postcondition of the resource failed", severity: run.conditionSeverity };
  return run.evaluate((diagnostics) => {
    const context = contextOf(run, scope, { ...site, self: value });
    run.checks.record(node, label, judge(postconditions, context, strictness, diagnostics), preconditions.length);
  }, label);
}
