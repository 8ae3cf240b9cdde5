/** From steps to a graph, without the edges that yield to a cycle. */
import { Graph } from "@terrane/dag";
import type { SoftEdge } from "./deletions.ts";
import type { ApplyStep } from "./step.ts";

/** The graph of some steps and all that they wait for. */
export function graphFrom(roots: readonly ApplyStep[]): Graph<ApplyStep> {
  const graph = new Graph<ApplyStep>();
  roots.forEach((root) => graph.add(root));
  for (let index = 0; index < graph.nodes.length; index++) {
    const step = graph.nodes[index]!;
    step.waits.forEach((other) => graph.dependOn(step, other));
  }
  return graph;
}

/** In place of an edge from a group, one from each member that its other end does not wait for. */
function narrowed(graph: Graph<ApplyStep>, edge: SoftEdge): SoftEdge[] {
  const awaited = graph.ancestors([edge.to]);
  const members = new Set([edge.from]);
  for (const step of members)
    if (step.kind === "barrier") graph.dependentsOf(step).forEach((other) => members.add(other));
  return [...members]
    .filter((step) => step.kind !== "barrier" && !awaited.has(step))
    .map((from) => ({ ...edge, from }));
}

/** An edge, and for one from a deletion to an action, those of the block's other instances that close a cycle too. */
function withSiblings(graph: Graph<ApplyStep>, edge: SoftEdge, soft: readonly SoftEdge[]): SoftEdge[] {
  if (edge.against !== "action" || edge.from.kind !== "remove") return [edge];
  const { node } = edge.from;
  const awaited = graph.ancestors([edge.to]);
  return soft.filter(
    ({ from, to }) => to === edge.to && from.kind === "remove" && from.node === node && awaited.has(from),
  );
}

/** The graph without the soft edges that close a cycle, or the cycle that remains. The earlier ones yield first. */
export function withoutCycles(roots: readonly ApplyStep[], given: readonly SoftEdge[]): Graph<ApplyStep> | ApplyStep[] {
  const soft = [...given];
  for (;;) {
    const graph = graphFrom(roots);
    const cycle = graph.findCycle();
    if (!cycle) return graph;
    const next = new Map(cycle.map((step, index) => [step, cycle[(index + 1) % cycle.length]]));
    const closing = soft.filter(({ from, to }) => next.get(from) === to);
    // An action gives up its place only to keep deletions in their order.
    const making = closing[0]?.against === "action" ? closing.find(({ against }) => against === "making") : undefined;
    const edge = making ?? closing[0];
    if (!edge) return cycle;
    for (const { from, to } of withSiblings(graph, edge, soft)) from.waits = from.waits.filter((step) => step !== to);
    for (const kept of making ? narrowed(graph, making) : []) {
      kept.from.waits.push(kept.to);
      soft.push(kept);
    }
  }
}
