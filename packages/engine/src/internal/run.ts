/** One walk over the configuration, and the values that it works out. Nothing here outlives the walk. */
import type { Config, InputValue, Variable } from "@terrane/configs";
import type { Diagnostic } from "@terrane/diagnostics";
import type { WorkingState } from "@terrane/states";
import * as Effect from "effect/Effect";
import * as Semaphore from "effect/Semaphore";
import type { EngineEvent } from "../events.ts";
import type { RunOptions } from "../options.ts";
import { CheckBook } from "./evaluate/check-book.ts";
import { Functions } from "./evaluate/functions.ts";
import { StoredValues } from "./evaluate/stored-values.ts";
import type { Instances } from "./expand/instances.ts";
import { ModuleScope } from "./expand/module-scope.ts";
import type { ConfigGraph } from "./graph/node.ts";
import type { ProviderPool } from "./providers/pool.ts";
import { type Report, type Reported, stopHere } from "./report.ts";
import type { Session } from "./session.ts";

const DEFAULT_PARALLELISM = 10;
const NO_SCOPES: readonly ModuleScope[] = [];

/** What sets one walk apart. */
export interface RunSettings {
  /** `inspect` evaluates against a state and changes nothing. */
  readonly phase: "validate" | "plan" | "apply" | "inspect";
  readonly state: WorkingState;
  /** Where references find the objects that the walk gives no value; `state` unless set. */
  readonly stored?: WorkingState | undefined;
  readonly variables: ReadonlyMap<string, InputValue>;
  readonly timestamp?: string | undefined;
  /** Whether functions such as `timestamp` are unknown; in validation and planning unless set. */
  readonly pure?: boolean | undefined;
  /** What a failed precondition or postcondition is; an error unless set. */
  readonly conditionSeverity?: Diagnostic["severity"] | undefined;
}

/** Work on a node, or undefined where it is done already. */
export type Visit = Effect.Effect<void, Reported> | undefined;

/** The state of one walk. */
export class Run implements Session {
  readonly options: RunOptions;
  readonly graph: ConfigGraph;
  readonly providers: ProviderPool;
  readonly report: Report;
  readonly phase: RunSettings["phase"];
  readonly state: WorkingState;
  readonly variables: ReadonlyMap<string, InputValue>;
  readonly conditionSeverity: Diagnostic["severity"];
  readonly parallelism: number;
  readonly root: ModuleScope;
  readonly stored: StoredValues;
  readonly functions: Functions;
  readonly checks = new CheckBook();
  /** Why the data source of a check could not be read, by the check's printed address. */
  readonly unreadChecks = new Map<string, string>();
  /** What closes each open ephemeral resource, in the order of opening. */
  readonly leases: Effect.Effect<void>[] = [];
  readonly #scopes = new Map<Config, ModuleScope[]>();
  readonly #slots: Semaphore.Semaphore;

  constructor(session: Session, settings: RunSettings) {
    this.options = session.options;
    this.graph = session.graph;
    this.providers = session.providers;
    this.report = session.report;
    this.phase = settings.phase;
    this.state = settings.state;
    this.variables = settings.variables;
    this.conditionSeverity = settings.conditionSeverity ?? "error";
    this.parallelism = session.options.parallelism ?? DEFAULT_PARALLELISM;
    this.root = new ModuleScope(session.options.config);
    this.stored = new StoredValues(settings.stored ?? settings.state);
    this.functions = new Functions(this, settings.timestamp, settings.pure);
    this.#scopes.set(this.root.config, [this.root]);
    this.#slots = Semaphore.makeUnsafe(this.parallelism);
  }

  /** Whether a root variable that was not given counts as unknown, rather than taking its default or being missed. */
  inputsUnknown(variable: Variable): boolean {
    return this.phase === "validate" || (this.phase === "inspect" && !variable.default);
  }

  /** The instances of a module that are expanded so far. */
  scopesOf(config: Config): readonly ModuleScope[] {
    return this.#scopes.get(config) ?? NO_SCOPES;
  }

  /** The instance of a module that cannot be repeated, as one that configures a provider. */
  soleScopeOf(config: Config): ModuleScope {
    return this.scopesOf(config)[0] ?? new ModuleScope(config);
  }

  /** Makes the instances of a module call. */
  openCall(parent: ModuleScope, child: Config, instances: Instances): void {
    if (!this.#scopes.has(child)) this.#scopes.set(child, []);
    const all = this.#scopes.get(child)!;
    for (const scope of parent.open(child, instances)) all.push(scope);
  }

  emit(event: EngineEvent): void {
    this.options.onEvent?.(event);
  }

  /**
   * Runs a pass at once, and again after making any calls to providers' functions that it lacked. Its diagnostics are
   * reported about `address`, and an error among them fails.
   */
  evaluate<A>(pass: (diagnostics: Diagnostic[]) => A, address?: string): Effect.Effect<A, Reported> {
    const diagnostics: Diagnostic[] = [];
    const value = pass(diagnostics);
    const missing = this.functions.takeMissing();
    if (missing) return Effect.flatMap(this.functions.answer(missing), () => this.evaluate(pass, address));
    if (diagnostics.length > 0 && this.report.add(diagnostics, address)) return stopHere;
    return value === undefined ? (Effect.void as Effect.Effect<A>) : Effect.succeed(value);
  }

  /** Works on each item, within the run's parallelism. A failure fails the whole only after the others are done. */
  forEach<A>(items: readonly A[], work: (item: A) => Effect.Effect<void, Reported>): Effect.Effect<void, Reported> {
    if (items.length === 0) return Effect.void;
    let next = 0;
    let failed = false;
    const noteFailure = (): void => void (failed = true);
    // A permit is taken for each item, so that a long list keeps no other work waiting.
    const worker = Effect.whileLoop({
      while: () => next < items.length,
      body: () => {
        const item = items[next++]!;
        return Effect.orElseSucceed(this.#slots.withPermit(Effect.suspend(() => work(item))), noteFailure);
      },
      step: () => {},
    });
    const count = Math.min(items.length, this.parallelism);
    const all = count === 1 ? worker : Effect.replicateEffect(worker, count, { concurrency: count, discard: true });
    return Effect.flatMap(all, () => (failed ? stopHere : Effect.void));
  }
}
