/** The `source` and `version` of a module call, which are needed before anything else can be loaded. */
import { type Diagnostic, hasErrors } from "@terrane/diagnostics";
import { type EvalContext, type Expression, evaluate } from "@terrane/hcl";
import { convert, stringType } from "@terrane/values";
import * as Result from "effect/Result";
import type { ModuleCall } from "../module.ts";
import { checkedConstraint } from "./version-argument.ts";
import { isLocalSource } from "./files.ts";
import type { Reader } from "./reader.ts";

/** The string, null for a null, or undefined after an error. */
function staticText(
  reader: Reader,
  name: string,
  expression: Expression,
  context: EvalContext,
): string | null | undefined {
  const diagnostics: Diagnostic[] = [];
  const value = reader.take({ value: evaluate(expression, context, diagnostics), diagnostics });
  if (hasErrors(diagnostics)) return undefined;
  const summary = `Invalid module ${name}`;
  if (value.hasMarks)
    return reader.error(
      summary,
      `A module's ${name} is shown and stored, so it cannot be sensitive or ephemeral.`,
      expression.range,
    );
  const text = Result.getOrUndefined(convert(value, stringType));
  if (text?.kind === "null") return null;
  return text?.kind === "string"
    ? text.value
    : reader.error(summary, `A module's ${name} must be a string that is known before planning.`, expression.range);
}

/** Evaluates and checks where a call's module comes from. */
export function evaluateSource(
  reader: Reader,
  call: ModuleCall,
  context: EvalContext,
): { source: string; version: string | undefined } | undefined {
  const source = staticText(reader, "source", call.source, context);
  const version = call.version ? staticText(reader, "version", call.version, context) : null;
  if (source === undefined || version === undefined) return undefined;
  if (!source)
    return reader.error(
      "Invalid module source",
      'The source is empty. Give a path such as "./network", or a remote address.',
      call.source.range,
    );
  if (version === null) return { source, version: undefined };
  const range = call.version?.range;
  if (isLocalSource(source))
    return reader.error(
      "Invalid module version",
      "Only a module from a registry has versions. Remove this argument.",
      range,
    );
  return checkedConstraint(reader, version, range) === undefined ? undefined : { source, version };
}
