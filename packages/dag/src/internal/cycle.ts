/** Finding a shortest cycle. */
import type { Edges, Structure } from "./edges.ts";

/** The shortest way from `start` back to itself among the nodes that are left, if it has fewer than `limit` nodes. */
function loopThrough(start: number, edges: Edges, removed: Uint8Array, limit: number): number[] | undefined {
  const cameFrom = new Map<number, number>();
  let frontier = [start];
  for (let length = 1; length < limit && frontier.length > 0 && !cameFrom.has(start); length++) {
    const next: number[] = [];
    for (const from of frontier) {
      edges.forEach(from, (to) => {
        if (removed[to] || cameFrom.has(to)) return;
        cameFrom.set(to, from);
        next.push(to);
      });
    }
    frontier = next;
  }
  if (!cameFrom.has(start)) return undefined;
  const backwards: number[] = [];
  for (let node = cameFrom.get(start)!; node !== start; node = cameFrom.get(node)!) backwards.push(node);
  return [start].concat(backwards.reverse());
}

/**
 * Searches from one node after another. A node that has been searched is removed, and with it all that can then be on
 * no cycle, so a graph without cycles takes no search, and one long ring takes one.
 */
export function shortestCycle({ dependencies, dependents }: Structure): number[] | undefined {
  const outgoing = dependencies.degrees();
  const incoming = dependents.degrees();
  const removed = new Uint8Array(outgoing.length);
  const remove = (first: number): void => {
    const stack = [first];
    for (let node = stack.pop(); node !== undefined; node = stack.pop()) {
      if (removed[node]) continue;
      removed[node] = 1;
      dependencies.forEach(node, (to) => --incoming[to]! === 0 && stack.push(to));
      dependents.forEach(node, (from) => --outgoing[from]! === 0 && stack.push(from));
    }
  };
  for (let node = 0; node < removed.length; node++) {
    if (!removed[node] && (outgoing[node] === 0 || incoming[node] === 0)) remove(node);
  }
  let best: number[] | undefined;
  for (let node = 0; node < removed.length; node++) {
    if (removed[node]) continue;
    best = loopThrough(node, dependencies, removed, best?.length ?? Infinity) ?? best;
    remove(node);
  }
  return best;
}
