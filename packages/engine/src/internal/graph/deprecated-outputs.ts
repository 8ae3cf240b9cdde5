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

/** By where a reference to a call starts, the attributes that are taken of what comes from it. */
type Taken = Map<number, string[]>;

/**
 * Notes the attributes that an expression takes after a splat or a computed key, or of a loop's variable. Gives the
 * references to calls that its value may come from; `bound` has those of each loop's variable.
 */
function noteTaken(node: Expression, bound: ReadonlyMap<string, readonly number[]>, taken: Taken): readonly number[] {
  const take = (origins: readonly number[], steps: readonly Step[]): readonly number[] => {
    const names = namesIn(steps);
    for (const origin of origins) taken.get(origin)!.push(...names);
    return names.length > 0 ? [] : origins;
  };
  if (node.kind === "reference") {
    const { root, steps, range } = node.traversal;
    if (bound.has(root) || root !== "module") return take(bound.get(root) ?? [], steps);
    taken.set(range.start, []);
    return [range.start];
  }
  const [first, ...others] = childrenOf(node);
  const source = first ? noteTaken(first, bound, taken) : [];
  const inner = node.kind === "for" ? new Map(bound).set(node.valueName, source) : bound;
  const rest = others.flatMap((child) => noteTaken(child, inner, taken));
  if (node.kind === "access") return take(source, node.steps);
  return [...new Set(node.kind === "for" ? rest : [...source, ...rest])];
}

const takenByExpression = new WeakMap<Expression, Taken>();

function takenIn(expression: Expression): Taken {
  let taken = takenByExpression.get(expression);
  if (!taken) {
    takenByExpression.set(expression, (taken = new Map()));
    noteTaken(expression, new Map(), taken);
  }
  return taken;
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
  const taken = takenIn(around).get(range.start) ?? [];
  const read = around.kind === "reference" && isValue ? outputs : outputs.filter(({ name }) => taken.includes(name));
  return read.flatMap((output) => deprecatedOutput(child, output, range));
}
