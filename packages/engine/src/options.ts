/** What a caller gives the engine. */
import type { AbsAction, AbsResourceInstance, ModuleInstance, ProviderConfigAddress, Target } from "@terrane/addrs";
import type { Config, InputValue } from "@terrane/configs";
import type { Diagnosed } from "@terrane/diagnostics";
import type { FileReader } from "@terrane/functions";
import type { BorrowedSecrets, Plan, PlanMode, ResourceChange } from "@terrane/plans";
import type { Provider } from "@terrane/providers";
import type { State } from "@terrane/states";
import type { Value } from "@terrane/values";
import type * as Effect from "effect/Effect";
import type { EngineEvent } from "./events.ts";

/** How a test puts something else in the place of providers. */
export interface StandIns {
  /** Whether a provider configuration is a mock, which is started but neither evaluated nor configured. */
  isMock(configuration: ProviderConfigAddress): boolean;
  /** What answers for one instance, given the provider that otherwise would. */
  providerFor(address: AbsResourceInstance, configuration: ProviderConfigAddress, provider: Provider): Provider;
  /** The outputs of a module instance in which nothing is evaluated or made, if it is one. Those left out are null. */
  outputsOf?(module: ModuleInstance): ReadonlyMap<string, Value> | undefined;
  /** Receives the value of each ephemeral instance, which no plan or state holds. */
  onEphemeral?(address: AbsResourceInstance, value: Value): void;
}

/** How hard one provider may be pressed. Each refresh, read, import and change counts as a call. */
export interface ProviderLimit {
  readonly atOnce?: number | undefined;
  /** Calls are spaced evenly, so this may be a fraction. */
  readonly perSecond?: number | undefined;
}

/** What another state's reader will find once that state's own plan is applied. */
export interface Foresight {
  /** The data source's whole object. Where it has unknowns, it is read during the apply. */
  readonly value: Value;
  /** The outputs that stand for objects which are going to change. A read that is given one of them waits for the apply. */
  readonly unsettled: ReadonlySet<string>;
}

/** How a plan sees the plans of other root modules, which will be applied before it. */
export interface Neighbours {
  /** Whether one that passes it no data is going to change, so that all reads wait, as under a call's `depends_on`. */
  readonly pending: boolean;
  /** Answers in place of a `terraform_remote_state` whose configuration is known. Undefined has it read as usual. */
  foresee(address: AbsResourceInstance, config: Value): Effect.Effect<Foresight | undefined>;
  /** The `terraform_remote_state` instances of a state that hold another root's sensitive outputs. */
  secretsIn(state: State): Effect.Effect<readonly BorrowedSecrets[]>;
  /** Receives those of this plan's own outputs that are unsettled. */
  onUnsettled?(outputs: ReadonlySet<string>): void;
}

/** What every phase needs. */
export interface RunOptions {
  readonly config: Config;
  readonly files: FileReader;
  readonly workspace: string;
  /** What `path.cwd` gives. */
  readonly workingDirectory: string;
  /** How many objects are worked on at once. Unless set it is 10, and refreshes find their own level. */
  readonly parallelism?: number | undefined;
  /** By a provider's name, as `aws` for all its configurations or `aws.west` for one. */
  readonly providerLimits?: Readonly<Record<string, ProviderLimit>> | undefined;
  readonly onEvent?: ((event: EngineEvent) => void) | undefined;
  readonly standIns?: StandIns | undefined;
  readonly neighbours?: Neighbours | undefined;
}

/** What to plan. */
export interface PlanOptions extends RunOptions {
  readonly state: State;
  /** Values for the root module's variables. */
  readonly variables: ReadonlyMap<string, InputValue>;
  readonly mode?: PlanMode | undefined;
  /** Whether objects are read again before they are compared; true unless set. */
  readonly refresh?: boolean | undefined;
  /** Whether only those are read again that the state alone would have changed or deleted. */
  readonly minimalRefresh?: boolean | undefined;
  readonly targets?: readonly Target[] | undefined;
  readonly excludes?: readonly Target[] | undefined;
  readonly replace?: readonly AbsResourceInstance[] | undefined;
  /** The action to invoke. The plan then changes no resource, and refreshes only what that action reads. */
  readonly invoke?: AbsAction | undefined;
  /** Whether an import with no resource block gets one written for it. */
  readonly generateConfig?: boolean | undefined;
  /** Whether what cannot be planned yet is left to a later round, rather than refused. */
  readonly allowDeferral?: boolean | undefined;
  /** The rounds that this one follows, in order, each applied in full. What they have seen is not read or planned again. */
  readonly earlier?: readonly Plan[] | undefined;
  /** What `plantimestamp()` gives; that of the first of the `earlier` rounds, or the present time, unless set. */
  readonly timestamp?: string | undefined;
  /** Receives what an interrupted fiber cannot give, once providers have ended. The diagnostics hold an error. */
  readonly onInterrupted?: ((outcome: Diagnosed<undefined>) => void) | undefined;
}

/** Adds fields of its own to the states that an apply stores. They never cause a write by themselves. */
export interface StateAnnotator {
  /** For the state that the apply starts from, and so for each snapshot of it. */
  starting(state: State): State;
  /** For the final state, given the changes that were carried out in full. */
  ending(state: State, done: ReadonlySet<ResourceChange>): State;
}

/** What to apply. */
export interface ApplyOptions extends RunOptions {
  readonly plan: Plan;
  readonly annotator?: StateAnnotator | undefined;
  /** Values for ephemeral variables, which no plan holds. Any others are ignored. */
  readonly variables?: ReadonlyMap<string, InputValue> | undefined;
  /** Receives at the end the root module's locals that the apply worked out, which `uuid()` would not give again. */
  readonly onLocals?: ((locals: ReadonlyMap<string, Value>) => void) | undefined;
  /** Receives what an interrupted fiber cannot give, once running calls have answered and the state is saved. */
  readonly onInterrupted?: ((outcome: Diagnosed<State>) => void) | undefined;
}

/** What to do against a state without planning. */
export interface StateOptions extends RunOptions {
  readonly state: State;
  readonly variables: ReadonlyMap<string, InputValue>;
}

/** Among which values to evaluate expressions. */
export interface ScopeOptions extends StateOptions {
  /** Resources have their planned values, and functions such as `timestamp` are unknown. */
  readonly plan?: Plan | undefined;
  /** The instance of a module in which expressions are evaluated; the root module unless set. */
  readonly module?: ModuleInstance | undefined;
  /** What `onEphemeral` received. Any other ephemeral instance is unknown, since none is opened. */
  readonly ephemerals?: readonly { readonly address: AbsResourceInstance; readonly value: Value }[] | undefined;
  /** What is left of the apply that gave the state: its plan, which knows the copies of secrets, and what `onLocals` received. */
  readonly applied?:
    | (Pick<Plan, "timestamp"> & Partial<Pick<Plan, "changes">> & { readonly locals: ReadonlyMap<string, Value> })
    | undefined;
}
