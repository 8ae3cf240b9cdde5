/** Warnings for the deprecated outputs that a reference to a module call reads. */
import type { Config, Output } from "@terrane/configs";
import { type Diagnostic, type SourceRange, warning } from "@terrane/diagnostics";
import { childrenOf, type Expression, type Step } from "@terrane/hcl";
import type { ConfigNode } from "./node.ts";
import { expressionsOf, type Use } from "./uses.ts";

/** The warning for reading one output of a called module, if that is deprecated. */
export function deprecatedOutput(child: Config, { name, deprecated }: Output, range: SourceRange): Diagnostic[] {
  if (deprecated === undefined) return [];
  return [warning(`The output "${name}" of module.${child.path.at(-1)} is deprecated`, deprecated, range)];
}

function namesIn(steps: readonly Step[]): string[] {
  return steps.flatMap((step) =>
    step.kind === "attribute" ? step.name : step.kind === "splat" ? namesIn(step.each) : [],
  );
}

/** The attributes that an expression takes of what may be an instance of a call: of a loop's variable, a splat or a computed key. */
function attributesTaken(node: Expression, bound: readonly string[] = []): string[] {
  if (node.kind === "reference") return bound.includes(node.traversal.root) ? namesIn(node.traversal.steps) : [];
  const inner = node.kind === "for" ? [...bound, node.valueName] : bound;
  const own = node.kind === "access" ? namesIn(node.steps) : [];
  return [...own, ...childrenOf(node).flatMap((child) => attributesTaken(child, inner))];
}

/**
 * The same for a reference to a whole call or instance. It reads the outputs that its expression goes on to name, and
 * all of them where it is itself the value of an output or of a resource's argument.
 */
export function deprecatedWithin(child: Config, from: ConfigNode, use: Use, range: SourceRange): Diagnostic[] {
  const outputs = [...child.module.outputs.values()].filter(({ deprecated }) => deprecated !== undefined);
  const around = (outputs.length > 0 ? expressionsOf(use) : []).find(
    ({ range: own }) => own.file === range.file && own.start <= range.start && range.end <= own.end,
  );
  if (!around) return [];
  const isValue = from.kind === "output" || (from.kind === "resource" && around !== from.block.repetition?.expression);
  const taken = attributesTaken(around);
  const read = around.kind === "reference" && isValue ? outputs : outputs.filter(({ name }) => taken.includes(name));
  return read.flatMap((output) => deprecatedOutput(child, output, range));
}
