/** The graph of an apply: the plan's operations, and only those values that they, the outputs and the conditions need. */
import { type AbsModule, configResourceOf, formatAddress, type InstanceKey, targetContains } from "@terrane/addrs";
import type { Config } from "@terrane/configs";
import { Graph } from "@terrane/dag";
import { type Diagnosed, type Diagnostic, error } from "@terrane/diagnostics";
import { type ActionInvocation, deletes, type Expansion, type Plan, type ResourceChange } from "@terrane/plans";
import { hasConditions } from "../evaluate/check-results.ts";
import { expansionOver } from "../expand/instances.ts";
import type { ModuleScope } from "../expand/module-scope.ts";
import type { ModuleTree } from "../expand/module-tree.ts";
import { resourceDependencies } from "../graph/dependencies.ts";
import {
  type ConfigGraph,
  type ConfigNode,
  type Edge,
  findResource,
  isRootOutput,
  nodeLabel,
  type OrphanNode,
  providerOfStored,
  type ResourceNode,
} from "../graph/node.ts";
import { findAction, selectForApply } from "../graph/selection.ts";
import { stepsCreatedFirst } from "./create-first.ts";
import { graphFrom, withoutCycles } from "./cycles.ts";
import { orderDeletions, type SoftEdge } from "./deletions.ts";
import { placeInvocations } from "./invocations.ts";
import { postponedDeletions } from "./postponed.ts";
import { type ApplyStep, barrier, type Evaluation, type Invoking, type Making, type Removal } from "./step.ts";

/** The steps of an apply, with no cycle. */
export interface ApplyGraph {
  readonly graph: Graph<ApplyStep>;
  readonly operations: readonly (Making | Removal)[];
  readonly dependenciesOf: ReturnType<typeof resourceDependencies>;
  /** The steps whose objects are stored as create_before_destroy. */
  readonly createdFirst: ReadonlySet<ApplyStep>;
}

/** A node in one module instance: its evaluation, and what a reference to it waits for. */
interface Entry {
  readonly start: Evaluation;
  readonly end: ApplyStep;
  /** The steps for a resource's keyed instances. A reference to one by a constant key waits for no other. */
  instances: Map<InstanceKey, Making> | undefined;
}

/** The instances that the state has for a call that a narrowed plan left out, since an output may read them. */
function storedExpansion(plan: Plan, scope: ModuleScope, child: Config): Expansion {
  const call: AbsModule = { kind: "module", module: [...scope.address, { name: child.path.at(-1)!, key: undefined }] };
  const depth = scope.address.length;
  const keys = new Set<InstanceKey>();
  for (const { address } of child.caller?.call.repetition ? plan.priorState.instances.values() : [])
    if (targetContains(call, address)) keys.add(address.module[depth]!.key);
  return expansionOver(child.caller?.call.repetition, [...keys]);
}

/** Makes the module instances that the plan declared. */
function openScopes(modules: ModuleTree, plan: Plan, waiting: ReadonlySet<string>): void {
  const scopes = [modules.root];
  for (const scope of scopes) {
    for (const [name, child] of scope.config.children) {
      const declared = plan.declared.get(scope.callLabel(child));
      if (!declared && waiting.has(scope.callLabel(child))) continue;
      const expansion = declared ?? (plan.mode === "destroy" ? undefined : storedExpansion(plan, scope, child));
      if (!expansion) continue;
      modules.open(scope, child, { expansion });
      for (const opened of scope.calls.get(name)!.scopes.values()) if (!opened.overridden) scopes.push(opened);
    }
  }
}

function newDeposedKey(): string {
  return crypto.randomUUID().slice(0, 8);
}

class Builder {
  readonly roots: ApplyStep[] = [];
  readonly operations: (Making | Removal)[] = [];
  readonly diagnostics: Diagnostic[] = [];
  readonly #graph: ConfigGraph;
  readonly #modules: ModuleTree;
  readonly #plan: Plan;
  /** By module instance first, since most nodes have one instance and a module has many nodes. */
  readonly #entries = new Map<ModuleScope, Map<ConfigNode, Entry>>();
  readonly #gathered = new Map<ConfigNode, Map<ModuleScope, ApplyStep>>();
  readonly #unconnected: Evaluation[] = [];

  readonly #waiting: ReadonlySet<string>;
  readonly #isPostponed: (change: ResourceChange) => boolean;

  constructor(graph: ConfigGraph, modules: ModuleTree, plan: Plan, waiting: ReadonlySet<string>) {
    this.#waiting = waiting;
    this.#isPostponed = postponedDeletions(plan);
    this.#graph = graph;
    this.#modules = modules;
    this.#plan = plan;
  }

  entry(node: ConfigNode, scope: ModuleScope): Entry {
    let entries = this.#entries.get(scope);
    if (!entries) this.#entries.set(scope, (entries = new Map()));
    let entry = entries.get(node);
    if (!entry) {
      const start: Evaluation = { kind: "evaluate", node, scope, waits: [] };
      // What reads something deferred is left out: it would take the instances that are not known for none.
      const waits = this.#waiting.size > 0 && this.#waiting.has(scope.valueLabel(node) ?? "");
      const end = waits ? barrier() : node.kind === "resource" ? barrier([start]) : start;
      entries.set(node, (entry = { start, end, instances: undefined }));
      if (!waits) this.#unconnected.push(start);
    }
    return entry;
  }

  change(change: ResourceChange): void {
    const { address, action } = change;
    if (action === "open") return;
    const graph = this.#graph;
    const scope = this.#modules.root.descendant(address.module);
    const node =
      (scope && findResource(graph.modules.get(scope.config)!, address.resource)) ??
      graph.resources.get(formatAddress(configResourceOf(address)));
    if (action === "no-op" && !(node && hasConditions(node))) return;
    const removes = action === "delete" || action === "forget";
    if (!node || (!removes && (node.kind !== "resource" || !scope))) {
      const detail = `The plan changes ${formatAddress(address)}, which its configuration does not declare. If that configuration was generated, plan again now that it is written.`;
      return void this.diagnostics.push(error("Plan does not fit the configuration", detail));
    }
    const deposedKey = action === "create-delete" ? newDeposedKey() : change.deposed;
    // An object that is replaced and not deleted leaves the state as its successor enters it.
    if ((removes || deletes(action)) && !this.#isPostponed(change)) this.#remove(node, change, deposedKey);
    if (!removes && node.kind === "resource") this.#make(node, scope!, change, deposedKey);
  }

  /** Adds the steps that invoke actions, and gives the edges to them that may be dropped. */
  invoke(invocations: readonly ActionInvocation[]): SoftEdge[] {
    const triggers = new Map(
      this.#graph.order.flatMap((node) => (node.kind === "trigger" ? [[node.resource, node] as const] : [])),
    );
    const { steps, soft } = placeInvocations(invocations, ({ node }) => triggers.get(node)!, {
      operations: this.operations,
      stepOf: (invocation) => this.#invoking(invocation),
      waitFor: (edge, scope) => this.#stepFor(edge, scope),
    });
    for (const step of steps) {
      this.roots.push(step);
      const { parent, config } = step.scope;
      const whole = this.#graph.modules.get(config)!.completion;
      if (parent && whole) this.entry(whole, parent).start.waits.push(step);
    }
    return soft;
  }

  /** Has each deletion wait for what its block's `before` actions read, whether or not they run. Those edges may be dropped. */
  holdDeletions(): SoftEdge[] {
    const soft: SoftEdge[] = [];
    for (const from of this.operations) {
      const { kind, node, change } = from;
      if (kind !== "remove" || node.kind !== "resource" || !node.block.actionTriggers) continue;
      // The object's own module instance may be gone.
      const { module } = change.address;
      const scopes = module.map((_, depth) => this.#modules.root.descendant(module.slice(0, depth + 1)));
      const scope = scopes.findLast((each) => each !== undefined) ?? this.#modules.root;
      for (const edge of node.edges.filter(({ to }) => to.kind === "action")) {
        const to = this.#stepFor(edge, scope);
        from.waits.push(to);
        soft.push({ from, to, against: "action" });
      }
    }
    return soft;
  }

  #invoking(invocation: ActionInvocation): Invoking | undefined {
    const node = findAction(this.#graph, invocation.address);
    const scope = this.#modules.root.descendant(invocation.address.module);
    if (node && scope) return { kind: "invoke", node, scope, invocation, waits: [this.entry(node, scope).end] };
    const detail = `The plan invokes ${formatAddress(invocation.address)}, which its configuration does not declare.`;
    return void this.diagnostics.push(error("Plan does not fit the configuration", detail));
  }

  /** Gives every evaluation that is needed its own needs. */
  connect(): void {
    for (let step = this.#unconnected.pop(); step; step = this.#unconnected.pop()) {
      const { node, scope } = step;
      if (scope.overridden || this.#fromState(node, scope)) continue;
      const needed = this.#needs(node).map((edge) => this.#stepFor(edge, scope));
      step.waits = step.waits.length === 0 ? needed : [...step.waits, ...needed];
    }
  }

  #needs(node: ConfigNode): Edge[] {
    return node.edges.filter(({ to }) => {
      if (to.kind === "import" || to.kind === "orphan" || to.kind === "check") return false;
      return node.kind !== "completion" || to.config === node.config || this.#completes(to);
    });
  }

  /** What an edge from within a module instance leads to. An argument of a call may read a call beside that one. */
  #stepFor({ to, key }: Pick<Edge, "to" | "key">, scope: ModuleScope): ApplyStep {
    const own = scope.ancestor(to.config);
    if (!own) return this.#gather(to, scope.nearest(to.config));
    const entry = this.entry(to, own);
    return entry.instances?.get(key) ?? entry.end;
  }

  /** Whether the plan left a resource alone, so that references take its value from the state. */
  #fromState(node: ConfigNode, scope: ModuleScope): boolean {
    return node.kind === "resource" && !this.#plan.declared.has(scope.resourceLabel(node));
  }

  /** A module is complete once its objects are made, its variables validated and its outputs known. Nothing else needs evaluating. */
  #completes(node: ConfigNode): boolean {
    if (node.kind === "variable") return node.block.validations.length > 0 || node.config.dialect.awaitsUnreadArguments;
    if (node.kind === "resource") return node.block.address.mode !== "ephemeral" && node.block.check === undefined;
    return node.kind === "output" || node.kind === "completion";
  }

  /**
   * Waits for a node of a called module, in every instance that the call has in `scope`. With no instance, it still waits
   * for what the node would have read outside.
   */
  #gather(node: ConfigNode, scope: ModuleScope): ApplyStep {
    if (!this.#gathered.has(node)) this.#gathered.set(node, new Map());
    const gathered = this.#gathered.get(node)!;
    if (!gathered.has(scope)) {
      const call = node.config.caller?.config === scope.config ? scope.calls.get(node.config.path.at(-1)!) : undefined;
      const ends = call?.scopes.size
        ? Array.from(call.scopes.values(), (instance) => this.entry(node, instance).end)
        : this.#needs(node).map((edge) => this.#stepFor(edge, scope));
      gathered.set(scope, ends.length === 1 ? ends[0]! : barrier(ends));
    }
    return gathered.get(scope)!;
  }

  #make(node: ResourceNode, scope: ModuleScope, change: ResourceChange, deposedKey: string | undefined): void {
    const entry = this.entry(node, scope);
    const step: Making = { kind: "make", node, scope, change, deposedKey, waits: [entry.start] };
    entry.end.waits.push(step);
    if (change.address.key !== undefined) (entry.instances ??= new Map()).set(change.address.key, step);
    this.roots.push(step);
    if (change.action !== "no-op") this.operations.push(step);
  }

  #remove(node: ResourceNode | OrphanNode, change: ResourceChange, deposedKey: string | undefined): void {
    const asked = change.action !== "forget" && change.address.resource.mode === "managed";
    const provider = asked ? providerOfStored(this.#graph, node, change.provider) : undefined;
    const waits = provider ? [this.entry(provider, this.#modules.soleScopeOf(provider.config)).end] : [];
    const step: Removal = { kind: "remove", node, provider, change, deposedKey, waits };
    this.roots.push(step);
    this.operations.push(step);
  }
}

function stepLabel(step: ApplyStep): string[] {
  if (step.kind === "barrier") return [];
  if (step.kind === "evaluate") return [nodeLabel(step.node)];
  if (step.kind === "invoke") return [`invoking ${formatAddress(step.invocation.address)}`];
  return [`${step.kind === "make" ? "making" : "deleting"} ${formatAddress(step.change.address)}`];
}

/** Whether a node is evaluated for its own sake. A check comes after all that is made. */
function isWanted(node: ConfigNode): boolean {
  if (node.kind === "resource") return false;
  return hasConditions(node) || isRootOutput(node);
}

/** Works out the steps of a plan, and makes its module instances in `modules`. */
export function buildApplyGraph(
  configGraph: ConfigGraph,
  modules: ModuleTree,
  plan: Plan,
): Diagnosed<ApplyGraph | undefined> {
  const waiting = new Set(plan.deferral?.waiting);
  openScopes(modules, plan, waiting);
  const builder = new Builder(configGraph, modules, plan, waiting);
  const { roots, operations, diagnostics } = builder;
  plan.changes.forEach((change) => builder.change(change));
  const aroundActions = plan.invocations && diagnostics.length === 0 ? builder.invoke(plan.invocations) : [];
  if (diagnostics.length > 0) return { value: undefined, diagnostics };
  if (plan.mode !== "destroy") {
    aroundActions.push(...builder.holdDeletions());
    const makings = roots.filter((step) => step.kind === "make").map(({ node }) => node);
    const selection = selectForApply(configGraph, plan, makings);
    for (const node of configGraph.order.filter((candidate) => isWanted(candidate) && selection.hasNode(candidate)))
      for (const scope of modules.scopesOf(node.config)) roots.push(builder.entry(node, scope).end);
  }
  builder.connect();
  const createdFirst = stepsCreatedFirst(plan.priorState, roots, configGraph.order);

  const isCheck = ({ node }: Making | Removal): boolean => node.kind === "resource" && node.block.check !== undefined;
  const checks = operations.filter(isCheck);
  if (checks.length > 0) {
    const made = barrier(
      operations.filter((step) => step.kind === "make" && step.node.address.resource.mode === "managed"),
    );
    for (const step of checks) step.waits.push(made);
  }
  const forgotten = new Set(operations.filter(({ change }) => change.action === "forget").map(({ node }) => node));
  const counts = (orphan: OrphanNode): boolean => forgotten.has(orphan) && orphan.config.dialect.dependsOnForgotten;
  const dependenciesOf = resourceDependencies(configGraph, counts, true);
  const ordered = operations.some(({ kind }) => kind === "remove");
  const soft = ordered ? orderDeletions({ state: plan.priorState, operations, dependenciesOf }) : [];
  const graph = ordered ? withoutCycles(roots, [...aroundActions, ...soft]) : graphFrom(roots);
  if (graph instanceof Graph) return { value: { graph, operations, dependenciesOf, createdFirst }, diagnostics };
  const lines = graph.flatMap(stepLabel).map((label) => `  ${label}`);
  const detail = `Each of these waits for the next, and the last for the first:\n${lines.join("\n")}\n\nMake the change in two applies, or set create_before_destroy alike on these resources.`;
  return { value: undefined, diagnostics: [error("Cycle among the planned changes", detail)] };
}
