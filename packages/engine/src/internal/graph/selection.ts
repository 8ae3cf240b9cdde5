/** What `-target` and `-exclude` leave of the graph. */
import {
  type AbsAction,
  type AbsResourceInstance,
  type ConfigResource,
  configResourceOf,
  formatAddress,
  modulePathOf,
  type Target,
  targetContains,
  targetTouches,
} from "@terrane/addrs";
import { configAt } from "@terrane/configs";
import type { StateInstance } from "@terrane/states";
import { type ActionNode, type ConfigGraph, type ConfigNode, isRootOutput } from "./node.ts";

/** The addresses that narrow a run. At most one of the lists is used. */
export interface Narrowing {
  readonly targets: readonly Target[];
  readonly excludes: readonly Target[];
  readonly invoke?: AbsAction | undefined;
}

/** The part of a configuration that a run works on. */
export interface Selection {
  /** Whether anything is left out. */
  readonly partial: boolean;
  hasNode(node: ConfigNode): boolean;
  /** Whether an instance of a selected resource is worked on. */
  hasInstance(node: ConfigNode, address: AbsResourceInstance): boolean;
  /** Whether its deposed objects are. Nothing refers to those, so a target brings them at most with their whole module. */
  hasDeposed(node: ConfigNode, address: AbsResourceInstance): boolean;
}

/** The selection that leaves nothing out. */
export const everything: Selection = {
  partial: false,
  hasNode: () => true,
  hasInstance: () => true,
  hasDeposed: () => true,
};

/** Whether any of the targets holds an address. */
export function anyContains(targets: readonly Target[], address: Target): boolean {
  return targets.some((target) => targetContains(target, address));
}

function anyTouches(targets: readonly Target[], block: ConfigResource): boolean {
  return targets.some((target) => targetTouches(target, block));
}

function coversWholly(target: Target, block: ConfigResource): boolean {
  return (
    target.kind !== "instance" && target.module.every(({ key }) => key === undefined) && targetTouches(target, block)
  );
}

/** Whether a node is worked out for its own sake: a root output, which is stored, or a variable with rules to meet. */
function isWantedUnread(node: ConfigNode): boolean {
  return isRootOutput(node) || (node.kind === "variable" && node.block.validations.length > 0);
}

/** The root outputs and validated variables that read some resource, only selected ones, and nothing that is unfinished. */
function valuesWithin(
  { order }: ConfigGraph,
  selected: ReadonlySet<ConfigNode>,
  unfinished: readonly ConfigNode[],
): ConfigNode[] {
  const readsSelected = new Set<ConfigNode>();
  const readsOthers = new Set(unfinished);
  for (const node of order) {
    if (node.kind === "resource" || node.kind === "orphan")
      (selected.has(node) ? readsSelected : readsOthers).add(node);
    for (const { to } of node.edges) {
      if (readsSelected.has(to)) readsSelected.add(node);
      if (readsOthers.has(to)) readsOthers.add(node);
    }
  }
  return order.filter((node) => isWantedUnread(node) && readsSelected.has(node) && !readsOthers.has(node));
}

/** The selection of the given nodes and all that they wait for. */
function selectWithAncestors({ graph }: ConfigGraph, nodes: readonly ConfigNode[]): Selection {
  const selected = new Set([...nodes, ...graph.ancestors(nodes)]);
  return { ...everything, partial: true, hasNode: (node) => selected.has(node) };
}

/** The node of the action at an address. */
export function findAction({ modules }: ConfigGraph, { module, type, name }: AbsAction): ActionNode | undefined {
  const [root] = modules.keys();
  const config = configAt(root!, modulePathOf(module));
  return config && modules.get(config)!.actions.get(`action.${type}.${name}`);
}

/** Some nodes with what they wait for, and the outputs that read only that. */
function selectFor(configGraph: ConfigGraph, nodes: readonly ConfigNode[]): Selection {
  const needed = new Set([...nodes, ...configGraph.graph.ancestors(nodes)]);
  return selectWithAncestors(configGraph, [...nodes, ...valuesWithin(configGraph, needed, [])]);
}

/** The lists of a query, and what they wait for. */
export function selectLists(configGraph: ConfigGraph): Selection {
  return selectWithAncestors(
    configGraph,
    configGraph.order.filter(({ kind }) => kind === "list"),
  );
}

/** Some nodes with the triggers of each resource that they bring along: no change is made without its actions. */
function withTriggers({ graph, order }: ConfigGraph, nodes: readonly ConfigNode[]): readonly ConfigNode[] {
  const triggers = order.filter((node) => node.kind === "trigger");
  for (let all = nodes; triggers.length > 0; ) {
    const reached = new Set([...all, ...graph.ancestors(all)]);
    const more = triggers.filter((node) => reached.has(node.resource) && !reached.has(node));
    if (more.length === 0) return all;
    all = [...all, ...more];
  }
  return nodes;
}

/** What depends on some nodes. That includes a resource whose actions do. */
function dependentsWithTriggers({ graph }: ConfigGraph, nodes: readonly ConfigNode[]): ReadonlySet<ConfigNode> {
  const dependents = new Set(graph.descendants(nodes));
  const own = new Set(nodes);
  for (const node of dependents) {
    if (node.kind !== "trigger" || own.has(node.resource) || dependents.has(node.resource)) continue;
    for (const other of [node.resource, ...graph.descendants([node.resource])]) dependents.add(other);
  }
  return dependents;
}

/** A target brings what it depends on; an exclusion takes its dependents out with it. */
export function select(
  configGraph: ConfigGraph,
  { targets, excludes, invoke }: Narrowing,
  stored: Iterable<StateInstance> = [],
): Selection {
  if (invoke) return selectFor(configGraph, [findAction(configGraph, invoke)!]);
  if (targets.length === 0 && excludes.length === 0) return everything;
  const { graph, modules } = configGraph;
  const resources = [...configGraph.resources.values()];
  const given = targets.length > 0 ? targets : excludes;
  const named = resources.filter(({ address }) => anyTouches(given, address));
  let chosen: readonly ConfigNode[] = named;
  if (targets.length === 0) {
    const dependents = dependentsWithTriggers(configGraph, named);
    chosen = resources.filter(
      (node) => !dependents.has(node) && !excludes.some((target) => coversWholly(target, node.address)),
    );
  }
  chosen = withTriggers(configGraph, chosen);
  const needed = new Set([...chosen, ...graph.ancestors(chosen)]);
  const narrowed = new Set<ConfigNode>(named);
  const hasInstance: Selection["hasInstance"] = (node, address) =>
    !narrowed.has(node) || anyContains(given, address) === targets.length > 0;
  const wholeModule = ({ config }: ConfigNode): ConfigNode | undefined => modules.get(config)!.completion;
  const isInNeededModule = (node: ConfigNode): boolean => {
    const whole = wholeModule(node);
    return whole !== undefined && needed.has(whole);
  };
  const hasDeposed: Selection["hasDeposed"] = (node, address) => {
    if (targets.length === 0) return hasInstance(node, address);
    return anyContains(targets, address) || (node.config.dialect.targetsBringDeposed && isInNeededModule(node));
  };
  // A module is not complete while a deposed object in it is passed over.
  const unfinished = Array.from(targets.length > 0 ? stored : []).flatMap(({ address, deposed }) => {
    const node = deposed.size > 0 && configGraph.resources.get(formatAddress(configResourceOf(address)));
    return (node && !hasDeposed(node, address) && !isInNeededModule(node) && wholeModule(node)) || [];
  });
  const values = valuesWithin(configGraph, needed, unfinished);
  return { ...selectWithAncestors(configGraph, [...chosen, ...values]), hasInstance, hasDeposed };
}

/** What the checks read, and the root outputs through other values. Reading a whole module means reading its outputs, and no more. */
function readThroughValues({ order }: ConfigGraph): Set<ConfigNode> {
  const reached = new Set(order.filter((node) => isRootOutput(node) || node.kind === "check"));
  for (const node of reached) {
    for (const { to } of node.edges) {
      if (isRootOutput(node) && to.kind === "resource") continue;
      if (node.kind !== "completion" || ["output", "call", "completion"].includes(to.kind)) reached.add(to);
    }
  }
  return reached;
}

/**
 * The selection for an apply that makes or judges these resources. Of the root outputs it has those that read one of
 * them or what they wait for. As in OpenTofu, such an output may also name a resource that is left out, as long as
 * no check reads that one, nor any output through another value. A target with nothing to do counts only where an output reaches it so.
 */
export function selectForApply(configGraph: ConfigGraph, narrowing: Narrowing, made: readonly ConfigNode[]): Selection {
  const selection = select(configGraph, narrowing);
  const { graph, order, resources } = configGraph;
  if (!selection.partial || narrowing.invoke || order[0]?.config.dialect.narrowedOutputs === "planned")
    return selection;
  const reached = readThroughValues(configGraph);
  const wanted = [...resources.values()].filter((node) =>
    narrowing.targets.length > 0 ? anyTouches(narrowing.targets, node.address) : selection.hasNode(node),
  );
  const starts = [...made, ...wanted.filter((node) => reached.has(node))];
  const current = new Set([...starts, ...graph.ancestors(starts)]);
  const [fresh, stale] = [new Set<ConfigNode>(), new Set<ConfigNode>()];
  for (const node of order.filter((each) => current.has(each) || reached.has(each))) {
    if (node.kind === "resource") (current.has(node) ? fresh : stale).add(node);
    for (const found of [fresh, stale]) if (node.edges.some(({ to }) => found.has(to))) found.add(node);
  }
  const isDue = (node: ConfigNode): boolean => fresh.has(node) && !stale.has(node);
  return { ...selection, hasNode: (node) => (isRootOutput(node) ? isDue(node) : selection.hasNode(node)) };
}
