/**
 * The order of deletions, which follows the dependencies in the state since the configuration may be gone:
 *
 * - An object is deleted after every object that depends on it.
 * - It is deleted before its own replacement, and before anything is made that it depends on or that depends on it.
 * - Under create_before_destroy, and for a deposed object, that second rule is reversed.
 * - A stored dependency on an address that this plan moves holds for the new address too, unless that makes a cycle.
 * - Forgetting an object changes nothing real, so it has no place in the order.
 * - Different instances of one module do not wait for each other.
 */
import { type ConfigResource, configResourceOf, formatAddress, formatModule, sameModulePath } from "@terrane/addrs";
import type { ResourceChange } from "@terrane/plans";
import type { State } from "@terrane/states";
import { mergeDependencies } from "../graph/dependencies.ts";
import type { ConfigNode, OrphanNode, ResourceNode } from "../graph/node.ts";
import { type ApplyStep, type Barrier, barrier, type Making, type Removal } from "./step.ts";

/** What an operation is, as far as order goes. A late deletion is one that waits for what is made. */
type Role = "make" | "early" | "late";

/** Operations that wait, and are waited for, as one. */
interface Group {
  readonly start: Barrier;
  readonly end: Barrier;
  /** The provider configuration of one of them. */
  readonly provider: string;
}

/** The operations of one block in one module instance that have one role and one list of dependencies. */
interface Cohort extends Group {
  readonly role: Role;
  readonly block: ConfigResource;
  readonly module: string;
  readonly dependencies: readonly ConfigResource[];
}

/** The groups of one block: over all the instances of its module, and within each. */
interface Groups {
  readonly all: Partial<Record<Role, Group>>;
  readonly within: Map<string, Partial<Record<Role, Group>>>;
}

/** An edge that yields to a cycle: one that follows a move, or one between two providers, since one may be configured from the other's objects. */
export interface SoftEdge {
  readonly from: ApplyStep;
  readonly to: ApplyStep;
  /** What it orders a deletion against. */
  readonly against: "action" | "making" | "deletion";
}

/** What the order is worked out from. */
export interface OrderInput {
  readonly state: State;
  readonly operations: readonly (Making | Removal)[];
  readonly dependenciesOf: (node: ConfigNode) => readonly ConfigResource[];
}

/** Whether a deletion waits for what is made: that of a deposed object, or of one stored as create_before_destroy. */
export function isLate(state: State, { change, deposedKey }: Removal): boolean {
  const stored = state.instances.get(formatAddress(change.address))?.current;
  return deposedKey !== undefined || (change.address.resource.mode === "managed" && !!stored?.createBeforeDestroy);
}

function roleOf(
  { state, dependenciesOf }: OrderInput,
  step: Making | Removal,
): { role: Role; dependencies: readonly ConfigResource[] } {
  const { address, deposed } = step.change;
  const instance = state.instances.get(formatAddress(address));
  const stored = address.resource.mode === "managed" ? instance?.current : undefined;
  if (step.kind === "make") return { role: "make", dependencies: stored?.dependencies ?? dependenciesOf(step.node) };
  const own = deposed === undefined ? undefined : instance?.deposed.get(deposed)?.dependencies;
  const dependencies =
    own && stored ? mergeDependencies(own, stored.dependencies) : (own ?? stored?.dependencies ?? []);
  return { role: isLate(state, step) ? "late" : "early", dependencies };
}

function newGroup({ provider }: ResourceChange): Group {
  return { start: barrier(), end: barrier(), provider: formatAddress(provider.config) };
}

function join(group: Group, first: ApplyStep, last: ApplyStep): void {
  first.waits.push(group.start);
  group.end.waits.push(last);
}

class Ordering {
  readonly soft: SoftEdge[] = [];
  readonly cohorts: Cohort[] = [];
  readonly #byNode = new Map<ResourceNode | OrphanNode, Map<string, Cohort[]>>();
  readonly #groups = new Map<string, Groups>();
  /** By the printed address of a block, the other blocks that its objects have moved to. */
  readonly #moves = new Map<string, Set<ResourceNode | OrphanNode>>();
  readonly #groupsOf = new Map<ConfigResource, Groups | undefined>();

  add(step: Making | Removal, role: Role, dependencies: readonly ConfigResource[]): void {
    const module = formatModule(step.change.address.module);
    if (!this.#byNode.has(step.node)) this.#byNode.set(step.node, new Map());
    const byModule = this.#byNode.get(step.node)!;
    if (!byModule.has(module)) byModule.set(module, []);
    const known = byModule.get(module)!;
    let cohort = known.find((other) => other.role === role && other.dependencies === dependencies);
    if (!cohort) {
      cohort = { ...newGroup(step.change), role, block: step.node.address, module, dependencies };
      known.push(cohort);
      this.#register(cohort, step.change);
    }
    join(cohort, step, step);
    const { previousAddress } = step.change;
    const from = previousAddress && formatAddress(configResourceOf(previousAddress));
    if (from && from !== formatAddress(step.node.address))
      this.#moves.set(from, (this.#moves.get(from) ?? new Set()).add(step.node));
  }

  /** Orders a cohort's deletions before those of the objects that it knew under another address. */
  followMoves(cohort: Cohort): void {
    if (cohort.role === "make" || this.#moves.size === 0) return;
    for (const dependency of cohort.dependencies) {
      for (const { address } of this.#moves.get(formatAddress(dependency)) ?? []) {
        const { early, late } = address === cohort.block ? {} : this.#near(cohort, address, this.#find(address)!);
        for (const group of [early, late]) if (group) this.#follow(group, cohort, "deletion", true);
      }
    }
  }

  /** Orders a cohort against the operations of each block that it depends on. */
  connect(cohort: Cohort): void {
    const own = this.#find(cohort.block);
    for (const dependency of cohort.dependencies) {
      const groups = this.#find(dependency);
      if (!groups || groups === own) continue;
      const { make, early, late } = this.#near(cohort, dependency, groups);
      if (cohort.role === "make") {
        if (early) cohort.start.waits.push(early.end);
        late?.start.waits.push(cohort.end);
        continue;
      }
      if (early) this.#follow(early, cohort, "deletion");
      if (late) this.#follow(late, cohort, "deletion");
      if (make && cohort.role === "early") this.#follow(make, cohort, "making");
      else if (make) this.#follow(cohort, make, "making");
    }
  }

  /** The groups of a block that concern a cohort: for a block beside it, only those in its own module instance. */
  #near(cohort: Cohort, block: ConfigResource, { all, within }: Groups): Groups["all"] {
    return sameModulePath(block.module, cohort.block.module) ? (within.get(cohort.module) ?? {}) : all;
  }

  #follow(second: Group, first: Group, against: SoftEdge["against"], soft = second.provider !== first.provider): void {
    second.start.waits.push(first.end);
    if (soft) this.soft.push({ from: second.start, to: first.end, against });
  }

  #find(block: ConfigResource): Groups | undefined {
    if (!this.#groupsOf.has(block)) this.#groupsOf.set(block, this.#groups.get(formatAddress(block)));
    return this.#groupsOf.get(block);
  }

  #register(cohort: Cohort, change: ResourceChange): void {
    this.cohorts.push(cohort);
    const label = formatAddress(cohort.block);
    if (!this.#groups.has(label)) this.#groups.set(label, { all: {}, within: new Map() });
    const { all, within } = this.#groups.get(label)!;
    if (!within.has(cohort.module)) within.set(cohort.module, {});
    for (const groups of [all, within.get(cohort.module)!])
      join((groups[cohort.role] ??= newGroup(change)), cohort.start, cohort.end);
  }
}

/** Adds the edges that order deletions, and gives those that may be dropped. */
export function orderDeletions(input: OrderInput): SoftEdge[] {
  const ordering = new Ordering();
  const makers = new Map<string, Making>();
  for (const step of input.operations) if (step.kind === "make") makers.set(formatAddress(step.change.address), step);
  for (const step of input.operations) {
    if (step.change.action === "forget") continue;
    const { role, dependencies } = roleOf(input, step);
    ordering.add(step, role, dependencies);
    const maker = role === "make" ? undefined : makers.get(formatAddress(step.change.address));
    if (maker && role === "early") maker.waits.push(step);
    else if (maker) step.waits.push(maker);
  }
  for (const cohort of ordering.cohorts) {
    ordering.connect(cohort);
    ordering.followMoves(cohort);
  }
  return ordering.soft;
}
