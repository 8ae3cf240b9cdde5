/**
 * The spread of create_before_destroy: an old object cannot go while another old object still needs it, so the setting
 * passes from each object that has it to all that the object waits for.
 */
import type { InstanceKey } from "@terrane/addrs";
import type { State } from "@terrane/states";
import type { ConfigNode, ResourceNode } from "../graph/node.ts";
import { isLate } from "./deletions.ts";
import type { ApplyStep } from "./step.ts";

/** What asks for the setting, and all that it waits for. */
function spread<N>(asking: Iterable<N>, waitsOf: (node: N) => Iterable<N>): Set<N> {
  const found = new Set(asking);
  for (const node of found) for (const other of waitsOf(node)) found.add(other);
  return found;
}

function edgesOf({ edges }: ConfigNode): ConfigNode[] {
  return edges.map(({ to }) => to);
}

/** The blocks whose replacements a plan creates first, given the resources that may ask for it. */
export function blocksCreatedFirst(resources: readonly ResourceNode[]): ReadonlySet<ConfigNode> {
  return spread<ConfigNode>(
    resources.filter(({ block }) => block.createBeforeDestroy),
    (node) => edgesOf(node).filter(({ kind }) => kind !== "action"),
  );
}

/**
 * The steps of an apply whose objects are stored with the setting. As in OpenTofu, only a dependent that is itself made
 * or judged passes it on, unless the dialect lets any block of `nodes` do so. A deletion passes it on only to what its provider reads, so this comes before deletions are ordered.
 */
export function stepsCreatedFirst(
  state: State,
  roots: readonly ApplyStep[],
  nodes: readonly ConfigNode[],
): ReadonlySet<ApplyStep> {
  const byBlock = nodes[0]?.config.dialect.idleSpreadsCreateFirst;
  const idle = byBlock ? nodes.filter((node) => node.kind === "resource" && node.block.createBeforeDestroy) : [];
  const asks = (step: ApplyStep): boolean =>
    step.kind === "remove"
      ? isLate(state, step)
      : step.kind === "make" && (step.node.block.createBeforeDestroy || (!byBlock && step.deposedKey !== undefined));
  const found = spread(roots.filter(asks), ({ waits }) => waits);
  if (found.size + idle.length === 0) return found;
  // It also passes through the arguments of a whole module that no step waits for.
  const withinModules = [...found].flatMap((step) =>
    step.kind === "evaluate" && step.node.kind === "completion" ? edgesOf(step.node) : [],
  );
  const named = new Map<ConfigNode, Set<InstanceKey>>();
  for (const { edges } of spread([...withinModules, ...idle], edgesOf))
    for (const { to, key } of edges) named.set(to, (named.get(to) ?? new Set<InstanceKey>()).add(key));
  const makings = roots.filter((step) => step.kind === "make").filter(({ node }) => named.has(node));
  // A key that no step has stands for the whole resource, as it does in the order.
  const unmatched = new Map(Array.from(named, ([node, keys]) => [node, new Set(keys)]));
  for (const { node, change } of makings) unmatched.get(node)!.delete(change.address.key);
  for (const step of makings)
    if (named.get(step.node)!.has(step.change.address.key) || unmatched.get(step.node)!.size > 0) found.add(step);
  return found;
}
