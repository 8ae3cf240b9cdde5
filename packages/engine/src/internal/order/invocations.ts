/**
 * The place of actions in an apply, which is that of Terraform 1.15:
 *
 * - An action waits for what it and its trigger read. An entry of `actions` runs for every instance before the next does,
 *   and the next waits for what it reads even where it does not run.
 * - A change waits for the `before` actions of every instance of its resource, and for what they read even where they do
 *   not run. So does a deletion, unless that would close a cycle.
 * - An `after` action waits for every instance of its resource, and likewise for its deletions.
 * - What depends on a resource does not wait for its `after` actions. What depends on its whole module does.
 */
import { formatAddress } from "@terrane/addrs";
import type { ActionTrigger } from "@terrane/configs";
import { type ActionInvocation, type InvocationTrigger, isBefore } from "@terrane/plans";
import type { ModuleScope } from "../expand/module-scope.ts";
import type { ConfigNode, Edge } from "../graph/node.ts";
import type { SoftEdge } from "./deletions.ts";
import { type ApplyStep, type Barrier, barrier, type Invoking, type Making, type Removal } from "./step.ts";

/** What the graph of an apply offers for placing its invocations. */
export interface Placing {
  readonly operations: readonly (Making | Removal)[];
  /** The step for an invocation, which waits for its action; undefined after an error. */
  stepOf(invocation: ActionInvocation): Invoking | undefined;
  /** What a reference from a module instance waits for. */
  waitFor(edge: Pick<Edge, "to" | "key">, scope: ModuleScope): ApplyStep;
}

/** What an entry of a trigger, and those before it on the same side of the change, read. */
function edgesUpTo(node: ConfigNode, blocks: readonly ActionTrigger[], own: InvocationTrigger): Edge[] {
  const written = blocks.slice(0, own.block + 1).flatMap(({ events, condition, actions }, at) => {
    if (!events.some((event) => isBefore(event) === isBefore(own.event))) return [];
    return [...(condition ? [condition] : []), ...(at < own.block ? actions : actions.slice(0, own.index))];
  });
  return node.edges.filter(({ range: read }) =>
    written.some(({ range }) => read?.file === range.file && read.start >= range.start && read.start < range.end),
  );
}

/** An invocation that a change triggers. */
interface Triggered {
  readonly step: Invoking;
  readonly trigger: InvocationTrigger;
}

/** Makes each entry of `actions` wait for the one before, and gives what waits for the last. */
function inSequence(triggered: readonly Triggered[], start: Barrier): ApplyStep {
  const byEntry = ({ trigger: a }: Triggered, { trigger: b }: Triggered): number =>
    a.block - b.block || a.index - b.index;
  const sorted = triggered.toSorted(byEntry);
  let [earlier, current] = [start, barrier()];
  for (const [at, each] of sorted.entries()) {
    if (at > 0 && byEntry(sorted[at - 1]!, each) !== 0) [earlier, current] = [current, barrier()];
    each.step.waits.push(earlier);
    current.waits.push(each.step);
  }
  return current;
}

/** Gives the steps of a plan's invocations, and the edges to them that may be dropped. */
export function placeInvocations(
  invocations: readonly ActionInvocation[],
  triggerNodeOf: (making: Making) => ConfigNode,
  { operations, stepOf, waitFor }: Placing,
): { steps: Invoking[]; soft: SoftEdge[] } {
  const makings = new Map<string, Making>();
  const removals = new Map<string, Removal[]>();
  const resourceOf = ({ change }: Making | Removal): string => formatAddress({ ...change.address, key: undefined });
  for (const step of operations) {
    if (step.kind === "make") makings.set(formatAddress(step.change.address), step);
    else if (!removals.get(resourceOf(step))?.push(step)) removals.set(resourceOf(step), [step]);
  }
  const steps: Invoking[] = [];
  const soft: SoftEdge[] = [];
  const yielding = (from: ApplyStep, to: ApplyStep): void => {
    from.waits.push(to);
    soft.push({ from, to, against: "action" });
  };
  const resources = new Map<string, Record<"before" | "after", Triggered[]>>();
  for (const invocation of invocations) {
    const bare = stepOf(invocation);
    const { trigger } = invocation;
    if (bare && !trigger) steps.push(bare);
    if (!bare || !trigger) continue;
    const making = makings.get(formatAddress(trigger.resource))!;
    const blocks = making.node.block.actionTriggers!;
    const step: Invoking = { ...bare, cause: { block: blocks[trigger.block]!, making } };
    steps.push(step);
    for (const edge of edgesUpTo(triggerNodeOf(making), blocks, trigger)) step.waits.push(waitFor(edge, step.scope));
    const resource = resourceOf(making);
    if (!resources.has(resource)) resources.set(resource, { before: [], after: [] });
    resources.get(resource)![isBefore(trigger.event) ? "before" : "after"].push({ step, trigger });
    if (!isBefore(trigger.event)) step.waits.push(waitFor({ to: making.node, key: undefined }, step.scope));
  }
  const prepared = new Map<string, ApplyStep>();
  for (const [resource, { before, after }] of resources) {
    const [ready, deleted] = [inSequence(before, barrier()), barrier()];
    prepared.set(resource, ready);
    inSequence(after, deleted);
    for (const removal of removals.get(resource) ?? []) {
      yielding(removal, ready);
      yielding(deleted, removal);
    }
  }
  for (const making of makings.values()) {
    const ready = prepared.get(resourceOf(making));
    if (ready) making.waits.push(ready);
  }
  return { steps, soft };
}
