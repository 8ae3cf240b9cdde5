/** What follows from the graph's shape: the dependencies that a state stores, and the spread of create_before_destroy. */
import { type ConfigResource, formatAddress } from "@terrane/addrs";
import { compareStrings } from "@terrane/values";
import type { ConfigGraph, ConfigNode, OrphanNode, ResourceNode } from "./node.ts";

const NONE = new Int32Array(0);

/**
 * Gives the resources that a node waits for, directly or not, sorted by address. One node always gives one array. Waiting
 * for a whole module means waiting for those of its own orphans that `counts` accepts.
 */
export function resourceDependencies(
  { order }: ConfigGraph,
  counts: (orphan: OrphanNode) => boolean,
): (node: ConfigNode) => readonly ConfigResource[] {
  const ranked = order
    .flatMap((node) =>
      node.kind === "resource" ||
      (node.kind === "orphan" && node.address.module.length === node.config.path.length && counts(node))
        ? [node]
        : [],
    )
    .map((node) => ({ node, label: formatAddress(node.address) }))
    .sort((a, b) => compareStrings(a.label, b.label));
  const ranks = new Map<ConfigNode, number>(ranked.map(({ node }, rank) => [node, rank]));
  const reached = new Map<ConfigNode, Int32Array>();
  const seenBy = new Int32Array(ranked.length).fill(-1);
  const found = new Int32Array(ranked.length);

  order.forEach((node, turn) => {
    let count = 0;
    let largest: Int32Array = NONE;
    const take = (rank: number): void => {
      if (seenBy[rank] === turn) return;
      seenBy[rank] = turn;
      found[count++] = rank;
    };
    for (const { to } of node.edges) {
      const rank = ranks.get(to);
      // What an import reads matters to one plan only.
      if (to.kind === "import" || (rank !== undefined && seenBy[rank] === turn)) continue;
      if (rank !== undefined) take(rank);
      const further = reached.get(to) ?? NONE;
      if (further.length > largest.length) largest = further;
      for (let index = 0; index < further.length; index++) take(further[index]!);
    }
    if (count > 0) reached.set(node, count === largest.length ? largest : found.slice(0, count).sort());
  });

  const lists = new Map<Int32Array, readonly ConfigResource[]>();
  return (node) => {
    const numbers = reached.get(node) ?? NONE;
    if (!lists.has(numbers))
      lists.set(
        numbers,
        Array.from(numbers, (rank) => ranked[rank]!.node.address),
      );
    return lists.get(numbers)!;
  };
}

/** Both sorted lists as one. It is `wanted` itself where the other adds nothing. */
export function mergeDependencies(
  wanted: readonly ConfigResource[],
  stored: readonly ConfigResource[],
): readonly ConfigResource[] {
  if (sameDependencies(wanted, stored)) return stored;
  const byLabel = new Map([...stored, ...wanted].map((address) => [formatAddress(address), address]));
  if (byLabel.size === wanted.length) return wanted;
  return [...byLabel].sort(([a], [b]) => compareStrings(a, b)).map(([, address]) => address);
}

/** Whether two sorted lists name the same resources. */
function sameDependencies(a: readonly ConfigResource[], b: readonly ConfigResource[]): boolean {
  return a === b || (a.length === b.length && a.every((address, index) => sameResource(address, b[index]!)));
}

function sameResource({ module, resource }: ConfigResource, other: ConfigResource): boolean {
  return (
    resource.name === other.resource.name &&
    resource.type === other.resource.type &&
    resource.mode === other.resource.mode &&
    module.length === other.module.length &&
    module.every((name, index) => name === other.module[index])
  );
}

/**
 * The nodes whose objects are created before they are destroyed: those among `resources` that ask for it, and all that
 * these wait for, since an old object cannot go while another old object still needs it.
 */
export function createdFirst({ graph }: ConfigGraph, resources: Iterable<ResourceNode>): ReadonlySet<ConfigNode> {
  const asking = [...resources].filter(({ block }) => block.createBeforeDestroy);
  return new Set([...asking, ...graph.ancestors(asking)]);
}
