/** Whether a data source or an ephemeral resource must wait for changes that only an apply will make. */
import { formatAddress } from "@terrane/addrs";
import type { Config } from "@terrane/configs";
import type { Reference } from "@terrane/lang";
import { hasConditions } from "../evaluate/check-results.ts";
import type { ModuleScope } from "../expand/module-scope.ts";
import type { ConfigNode, ResourceNode } from "../graph/node.ts";
import { resolveReference } from "../graph/resolve.ts";
import { ordered } from "../graph/uses.ts";
import type { Draft } from "./draft.ts";
import { awaitsNeighbour } from "./unsettled.ts";

/** The resources that a node waits for, directly or not. */
function behind(draft: Draft, node: ConfigNode): ConfigNode[] {
  return draft.dependenciesOf(node).map((address) => draft.walk.session.graph.resources.get(formatAddress(address))!);
}

/** What the `depends_on` of a block in a module names. */
function named(draft: Draft, from: ResourceNode, config: Config, references: readonly Reference[]): ConfigNode[] {
  const resolving = { modules: draft.walk.session.graph.modules, diagnostics: [] };
  const use = ordered(config, references);
  return references.flatMap((reference) => resolveReference(resolving, from, use, reference) ?? []);
}

/** The calls whose `depends_on` holds for a node: those around it, and in one dialect those that it names as a whole. */
function callsOver({ config, edges }: ResourceNode): Pick<NonNullable<Config["caller"]>, "config" | "call">[] {
  const calls = (config.dialect.readsAwaitWholeCalls ? edges : []).flatMap(({ to }) =>
    to.kind === "completion" ? { config, call: to.block } : [],
  );
  for (let { caller } = config; caller; caller = caller.config.caller) calls.push(caller);
  return calls;
}

/** The resources whose changes put a read off. Conditions may read anything, so then all that it waits for counts. */
function awaited(draft: Draft, node: ResourceNode): ConfigNode[] {
  if (hasConditions(node)) return behind(draft, node);
  const found = node.edges.map(({ to }) => to).filter(({ kind }) => kind === "resource");
  const withBehind = (other: ConfigNode): ConfigNode[] => [other, ...behind(draft, other)];
  // A block's own `depends_on` that names a resource means that one. Any other, and a call's, also means all behind it.
  const own = named(draft, node, node.config, node.block.dependsOn);
  const inherited = callsOver(node).flatMap(({ config, call }) => named(draft, node, config, call.dependsOn));
  return found.concat(
    own.flatMap((other) => (other.kind === "resource" ? other : withBehind(other))),
    inherited.flatMap(withBehind),
  );
}

/** Tells, for each instance of a node's module, whether something that it depends on is going to change. */
export function pendingDependencies(draft: Draft, node: ResourceNode): (scope: ModuleScope) => boolean {
  if (awaitsNeighbour(draft, node)) return () => true;
  const changing = [...new Set(awaited(draft, node))].filter(
    (other) =>
      (other.kind === "resource" || other.kind === "orphan") &&
      other.address.resource.mode === "managed" &&
      draft.effectiveChanges(other),
  );
  if (changing.some(({ config }) => config !== node.config)) return () => true;
  // Instances of one module do not wait for each other.
  return ({ label }) => changing.some((other) => draft.effectiveChanges(other)!.has(label));
}
