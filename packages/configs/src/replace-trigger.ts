/** The attribute that an item of `replace_triggered_by` watches for one instance. */
import type { Diagnostic } from "@terrane/diagnostics";
import { type EvalContext, evaluate } from "@terrane/hcl";
import { attributeStep, indexStep, type Path } from "@terrane/values";
import type { ReplaceTrigger } from "./module.ts";

/** A trigger's whole path, with its computed keys evaluated in the context of the instance that it may replace. */
export function triggerPath(
  { path, computedSteps }: ReplaceTrigger,
  context: EvalContext,
  diagnostics: Diagnostic[],
): Path {
  const rest = computedSteps.map((step) =>
    typeof step === "string" ? attributeStep(step) : indexStep(evaluate(step, context, diagnostics)),
  );
  return [...path, ...rest];
}
