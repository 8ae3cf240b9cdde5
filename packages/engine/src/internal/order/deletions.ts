/**
 * The order of deletions, which follows the dependencies in the state since the configuration may be gone:
 *
 * - An object is deleted after every object that depends on it.
 * - It is deleted before its own replacement, and before anything is made that it depends on or that depends on it.
 * - Under create_before_destroy, and for a deposed object, that second rule is reversed.
 * - A deposed object has the dependencies of the current one, and also its own, unless those make a cycle.
 * - A stored dependency on an address that this plan moves holds for the new address too, unless that makes a cycle.
 * - Forgetting an object changes nothing real, so it has no place in the order.
 * - Different instances of one module do not wait for each other.
 */
import { type ConfigResource, configResourceOf, formatAddress, formatModule, sameModulePath } from "@terrane/addrs";
import type { ResourceChange } from "@terrane/plans";
import type { State } from "@terrane/states";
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

/** All that decides an operation's place. */
interface Standing {
  readonly role: Role;
  readonly dependencies: readonly ConfigResource[];
  /** A deposed object's own, which may be from a configuration that had them the other way round. */
  readonly former: readonly ConfigResource[];
}

/** The operations of one block in one module instance that have one standing. */
interface Cohort extends Group, Standing {
  readonly block: ConfigResource;
  readonly module: string;
}

/** The groups of one block: over all the instances of its module, and within each. */
interface Groups {
  readonly all: Partial<Record<Role, Group>>;
  readonly within: Map<string, Partial<Record<Role, Group>>>;
}

/** An edge that yields to a cycle: one that follows a move or a former dependency, or one between two providers, since one may be configured from the other's objects. */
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

const NONE: readonly ConfigResource[] = [];

function standingOf({ state, dependenciesOf }: OrderInput, step: Making | Removal): Standing {
  const { address, deposed } = step.change;
  const instance = state.instances.get(formatAddress(address));
  const stored = address.resource.mode === "managed" ? instance?.current : undefined;
  if (step.kind === "make")
    return { role: "make", dependencies: stored?.dependencies ?? dependenciesOf(step.node), former: NONE };
  const former = (deposed === undefined ? undefined : instance?.deposed.get(deposed)?.dependencies) ?? NONE;
  return { role: isLate(state, step) ? "late" : "early", dependencies: stored?.dependencies ?? NONE, former };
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

  add(step: Making | Removal, { role, dependencies, former }: Standing): void {
    const module = formatModule(step.change.address.module);
    if (!this.#byNode.has(step.node)) this.#byNode.set(step.node, new Map());
    const byModule = this.#byNode.get(step.node)!;
    if (!byModule.has(module)) byModule.set(module, []);
    const known = byModule.get(module)!;
    let cohort = known.find(
      (other) => other.role === role && other.dependencies === dependencies && other.former === former,
    );
    if (!cohort) {
      cohort = { ...newGroup(step.change), role, block: step.node.address, module, dependencies, former };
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
    for (const dependency of [...cohort.dependencies, ...cohort.former]) {
      for (const { address } of this.#moves.get(formatAddress(dependency)) ?? []) {
        const { early, late } = address === cohort.block ? {} : this.#near(cohort, address, this.#find(address)!);
        for (const group of [early, late]) if (group) this.#follow(group, cohort, "deletion", true);
      }
    }
  }

  /** Orders a cohort against the operations of some blocks that it depends on. With `soft`, each edge yields to a cycle. */
  connect(cohort: Cohort, dependencies: readonly ConfigResource[], soft?: true): void {
    const own = this.#find(cohort.block);
    for (const dependency of dependencies) {
      const groups = this.#find(dependency);
      if (!groups || groups === own) continue;
      const { make, early, late } = this.#near(cohort, dependency, groups);
      if (cohort.role === "make") {
        if (early) cohort.start.waits.push(early.end);
        late?.start.waits.push(cohort.end);
        continue;
      }
      if (early) this.#follow(early, cohort, "deletion", soft);
      if (late) this.#follow(late, cohort, "deletion", soft);
      if (make && cohort.role === "early") this.#follow(make, cohort, "making", soft);
      else if (make) this.#follow(cohort, make, "making", soft);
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

function formerOnly({ dependencies, former }: Standing): readonly ConfigResource[] {
  if (former.length === 0) return former;
  const present = new Set(dependencies.map(formatAddress));
  return former.filter((dependency) => !present.has(formatAddress(dependency)));
}

/** Adds the edges that order deletions, and gives those that may be dropped. */
export function orderDeletions(input: OrderInput): SoftEdge[] {
  const ordering = new Ordering();
  const makers = new Map<string, Making>();
  for (const step of input.operations) if (step.kind === "make") makers.set(formatAddress(step.change.address), step);
  for (const step of input.operations) {
    if (step.change.action === "forget") continue;
    const standing = standingOf(input, step);
    const { role } = standing;
    ordering.add(step, standing);
    const maker = role === "make" ? undefined : makers.get(formatAddress(step.change.address));
    if (maker && role === "early") maker.waits.push(step);
    else if (maker) step.waits.push(maker);
  }
  // These come first, and so are the first to yield. A deposed object stops waiting for what is made before a deletion stops waiting for it.
  for (const cohort of ordering.cohorts) ordering.connect(cohort, formerOnly(cohort), true);
  ordering.soft.sort((a, b) => Number(a.against === "deletion") - Number(b.against === "deletion"));
  for (const cohort of ordering.cohorts) {
    ordering.connect(cohort, cohort.dependencies);
    ordering.followMoves(cohort);
  }
  return ordering.soft;
}
