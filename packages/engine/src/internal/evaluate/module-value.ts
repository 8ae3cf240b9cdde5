/** The value that a reference to a module call gives. */
import type { Config } from "@terrane/configs";
import { type Diagnostic, didYouMean, error } from "@terrane/diagnostics";
import { applySteps } from "@terrane/hcl";
import type { Reference, Subject } from "@terrane/lang";
import { dynamicType, listType, mapType, objectType, unknownValue, type Value, zipObject } from "@terrane/values";
import { assemble } from "../expand/instances.ts";
import type { CallValues, ModuleScope } from "../expand/module-scope.ts";

type ModuleSubject = Extract<Subject, { kind: "module" }>;

function callValue(call: CallValues): Value {
  return (call.whole ??= assemble(call.expansion, (key) => {
    const { config, outputs } = call.scopes.get(key)!;
    const names = [...config.module.outputs.keys()];
    return zipObject(
      names,
      names.map((name) => outputs.get(name) ?? unknownValue()),
    );
  }));
}

/** Follows the key and the output that a reference names, from the value of the whole call. */
function within(whole: Value, { traversal, consumed }: Reference, diagnostics: Diagnostic[]): Value {
  return applySteps(whole, traversal.steps.slice(1, consumed), diagnostics);
}

function checkOutput(
  { module, path }: Config,
  name: string,
  { traversal }: Reference,
  diagnostics: Diagnostic[],
): void {
  if (module.outputs.has(name)) return;
  const wayOut = didYouMean(name, module.outputs.keys()) || " Add an output block to that module.";
  diagnostics.push(
    error("Undeclared output", `module.${path.at(-1)} has no output "${name}".${wayOut}`, traversal.range),
  );
}

/** The value as far as the call's instances and their outputs are worked out. */
export function moduleValue(
  scope: ModuleScope,
  subject: ModuleSubject,
  reference: Reference,
  diagnostics: Diagnostic[],
): Value {
  const call = scope.calls.get(subject.name);
  if (!call) return unknownValue();
  if (subject.output === undefined) return callValue(call);
  const instance = call.scopes.get(subject.key);
  // Other outputs may be unfinished, so this value of the call is not kept.
  if (!instance) return within(callValue({ ...call }), reference, diagnostics);
  checkOutput(instance.config, subject.output, reference, diagnostics);
  return instance.outputs.get(subject.output) ?? unknownValue();
}

/** The value during validation: unknown, with a type that says how the call repeats and which outputs it has. */
export function moduleOutline(
  scope: ModuleScope,
  { name, key, output }: ModuleSubject,
  reference: Reference,
  diagnostics: Diagnostic[],
): Value {
  const child = scope.config.children.get(name)!;
  const repeated = child.caller?.call.repetition?.kind;
  const keyKind = repeated === "count" ? "number" : repeated === "for_each" ? "string" : "undefined";
  if (output !== undefined && typeof key === keyKind) {
    checkOutput(child, output, reference, diagnostics);
    return unknownValue();
  }
  const one = objectType(Array.from(child.module.outputs.keys(), (each) => [each, dynamicType] as const));
  const type = repeated === "count" ? listType(one) : repeated === "for_each" ? mapType(one) : one;
  return within(unknownValue(type), reference, diagnostics);
}
