/** A plan while it is being made. */
import { type AbsResourceInstance, type ConfigResource, formatModule } from "@terrane/addrs";
import type { InputValue, Output } from "@terrane/configs";
import { type Diagnostic, error, type SourceRange } from "@terrane/diagnostics";
import { type Expansion, INSTANCE_LIMIT, keysOf } from "@terrane/lang";
import type { ActionInvocation, OutputChange, ResourceChange, StateCopies } from "@terrane/plans";
import type { State, StateInstance } from "@terrane/states";
import type { Value } from "@terrane/values";
import * as Effect from "effect/Effect";
import * as Semaphore from "effect/Semaphore";
import { Deferrals } from "../defer/deferrals.ts";
import type { WantedImport } from "../evaluate/imports.ts";
import type { DeclaredInstance } from "../evaluate/resource-conditions.ts";
import { usualRules } from "../evaluate/rules.ts";
import type { StoredGzips } from "../evaluate/stored-gzips.ts";
import type { Instances } from "../expand/instances.ts";
import { resourceDependencies } from "../graph/dependencies.ts";
import type {
  ActionNode,
  ConfigNode,
  ImportNode,
  ListNode,
  OrphanNode,
  ResourceNode,
  TriggerNode,
} from "../graph/node.ts";
import type { Selection } from "../graph/selection.ts";
import type { LiveObject } from "../objects/upgrade.ts";
import { blocksCreatedFirst } from "../order/create-first.ts";
import { Pacing } from "../pace/pacing.ts";
import type { Reported } from "../report.ts";
import type { Session } from "../session.ts";
import { outputChange } from "../state/outputs.ts";
import { type ObjectUpdate, type StateReader, StateWriter } from "../state/writer.ts";
import { Prefetch } from "../walk/prefetch.ts";
import { newWalk, type Walk } from "../walk/walk.ts";
import type { EarlierRounds } from "./earlier.ts";

type Work = Effect.Effect<void, Reported>;

/** What one kind of plan does with each kind of object. `planners.ts` has each kind. */
export interface Planner {
  /** What a failed precondition or postcondition is. */
  readonly conditionSeverity: Diagnostic["severity"];
  managed(draft: Draft, declared: DeclaredInstance): Work;
  /** `pending` says that something that it depends on is going to change. */
  data(draft: Draft, declared: DeclaredInstance, pending: boolean): Work;
  ephemeral(draft: Draft, declared: DeclaredInstance, pending: boolean): Work;
  /** An object that no configuration claims: the current one of an instance, or the one under a deposed key. */
  unclaimed(draft: Draft, node: ResourceNode | OrphanNode, instance: StateInstance, deposed?: string): Work;
  action?(draft: Draft, node: ActionNode): Work;
  trigger?(draft: Draft, node: TriggerNode): Work;
  list?(draft: Draft, node: ListNode): Work;
  import?(draft: Draft, node: ImportNode): Work;
  /** Whether the objects that a `removed` block keeps leave the state in this plan. */
  readonly forgetsRemoved?: boolean | undefined;
  /** Whether a declared instance may be left with no object, so that references must not see it. */
  readonly leavesGaps: boolean;
}

/** What sets one planning walk apart. */
export interface DraftSettings {
  readonly planner: Planner;
  readonly variables: ReadonlyMap<string, InputValue>;
  readonly timestamp: string | undefined;
  readonly selection: Selection;
  /** By printed new address, where each moved instance was. */
  readonly moved: ReadonlyMap<string, AbsResourceInstance>;
  /** Which objects are read again. "minimal" means those that the state alone would have changed or deleted. */
  readonly refresh: "all" | "minimal" | "none";
  /** The printed addresses of the instances to replace. */
  readonly replace: ReadonlySet<string>;
  readonly generateConfig: boolean;
  /** The copies of secrets in the state as the last run left it. */
  readonly copies: StateCopies;
  /** Undefined in a first round. */
  readonly earlier?: EarlierRounds | undefined;
  /** Whether the stored instance at a printed address has been read already in this run. */
  isFresh?(label: string, address: AbsResourceInstance): boolean;
  readonly gzips?: StoredGzips | undefined;
}

/** A stored object at its provider's present schema, and as it is now; that is undefined if it is gone. */
export interface StoredReading {
  readonly stored: LiveObject;
  readonly now: LiveObject | undefined;
}

/** What a planning walk has found so far. It alone writes the walk's state, which becomes the plan's prior state. */
export class Draft {
  readonly walk: Walk;
  readonly settings: DraftSettings;
  readonly state: StateReader;
  readonly changes: ResourceChange[] = [];
  readonly drift: ResourceChange[] = [];
  readonly outputs: OutputChange[] = [];
  readonly invocations: ActionInvocation[] = [];
  /** Where the plan differs from the peers' on purpose. */
  readonly notes = new Set<string>();
  readonly declared = new Map<string, Expansion>();
  /** By printed address. */
  readonly imports = new Map<string, WantedImport>();
  readonly dependenciesOf: (node: ConfigNode) => readonly ConfigResource[];
  readonly createdFirst: ReadonlySet<ConfigNode>;
  /** The refreshes that need not wait for the walk. */
  readonly early = new Prefetch<StoredReading>();
  /** Bounds how many providers run for those alone. */
  readonly earlyProviders: Semaphore.Semaphore;
  /** Undefined where the plan may not defer. */
  readonly deferrals: Deferrals | undefined;
  /** The printed addresses of the stored instances that were not read, since their provider is half-known. */
  readonly unread = new Set<string>();
  /** For each `terraform_remote_state` that has any, its outputs that stand for objects which are going to change. */
  readonly unsettled = new Map<ConfigNode, Set<string>>();
  readonly startedWithObjects: boolean;
  readonly #writer: StateWriter;
  /** The changes to current objects that do something: by node, by printed module instance, by printed address. */
  readonly #effective = new Map<ConfigNode, Map<string, Map<string, ResourceChange>>>();
  #instances = 0;

  constructor(session: Session, start: State, settings: DraftSettings) {
    const { variables, timestamp, planner, selection, copies, gzips } = settings;
    const { conditionSeverity } = planner;
    this.#writer = new StateWriter(start);
    this.state = this.#writer.reader;
    this.startedWithObjects = start.instances.size > 0;
    const rules = { ...usualRules, variables, pure: true, timestamp, conditionSeverity, copies, gzips };
    this.walk = {
      ...newWalk(session, rules, this.state),
      pacing: new Pacing(session.limits, session.options.parallelism),
    };
    this.earlyProviders = Semaphore.makeUnsafe(session.parallelism);
    this.settings = settings;
    this.deferrals = session.putOff && new Deferrals(session.graph, this.walk.evaluator.modules.root);
    this.dependenciesOf = resourceDependencies(session.graph, () => true);
    const resources = [...session.graph.resources.values()].filter((node) => node.kind === "resource");
    this.createdFirst = blocksCreatedFirst(resources.filter(selection.hasNode));
  }

  /**
   * Records what a block declares in one module instance, and tells whether that is within the limit; otherwise the
   * error is reported. Nesting multiplies, so the limit is on the total.
   */
  declare(label: string, { expansion }: Instances, range: SourceRange): boolean {
    this.declared.set(label, expansion);
    this.#instances += expansion.kind === "count" ? expansion.count : keysOf(expansion).length;
    if (this.#instances <= INSTANCE_LIMIT) return true;
    const detail = `With this block, the configuration declares more than ${INSTANCE_LIMIT} instances of resources and modules in all. Split it into several states.`;
    this.walk.session.report.add([error("Too many instances", detail, range)]);
    return false;
  }

  /** Records a change to the object at a printed address. */
  add(node: ConfigNode, label: string, change: ResourceChange): void {
    this.changes.push(change);
    if (change.action === "no-op" || change.action === "open" || change.deposed !== undefined) return;
    const module = formatModule(change.address.module);
    let byModule = this.#effective.get(node);
    if (!byModule) this.#effective.set(node, (byModule = new Map()));
    let byLabel = byModule.get(module);
    if (!byLabel) byModule.set(module, (byLabel = new Map()));
    byLabel.set(label, change);
  }

  /** The changes that do something to a resource, by printed module instance and by printed address. */
  effectiveChanges(node: ConfigNode): ReadonlyMap<string, ReadonlyMap<string, ResourceChange>> | undefined {
    return this.#effective.get(node);
  }

  /** An instance as the last run left it, at the address that it had then. */
  origin(instance: StateInstance, label: string): StateInstance {
    const address = this.settings.moved.get(label);
    return address ? { ...instance, address } : instance;
  }

  /** Changes an object of the prior state. */
  keep(update: ObjectUpdate): void {
    this.#writer.storeObject(update);
  }

  /** Puts an instance in the prior state with all its objects. */
  putInstance(instance: StateInstance): void {
    this.#writer.putInstance(instance);
  }

  /** Takes an instance out of the prior state, as a data source that is no longer declared. */
  dropInstance(address: AbsResourceInstance): void {
    this.#writer.dropInstance(address);
  }

  /** Records the change to a root output, and stores its value if that is known. */
  addOutput(block: Output, value: Value): void {
    this.outputs.push(outputChange(block, value, this.state.outputs.get(block.name)));
    if (!value.hasUnknowns) this.#writer.storeOutput(block, value);
  }

  /** Records that a root output stays as it is stored, if it is. */
  keepOutput(name: string): void {
    const stored = this.state.outputs.get(name);
    if (stored)
      this.outputs.push({
        name,
        action: "no-op",
        before: stored.value,
        after: stored.value,
        sensitive: stored.sensitive,
      });
  }

  /** The state as the walk has left it. */
  snapshot(): State {
    return this.#writer.snapshot();
  }
}
