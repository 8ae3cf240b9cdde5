/** Carrying out the runs of one test file, and destroying what they made. */
import type { InputValue, TestRun } from "@terrane/configs";
import { type Diagnostic, DiagnosticsError, hasErrors, warning } from "@terrane/diagnostics";
import { apply, plan, type RunOptions, type ScopeOptions, withScope } from "@terrane/engine";
import type { Plan } from "@terrane/plans";
import { ProviderCatalog } from "@terrane/providers";
import type { State } from "@terrane/states";
import { objectValue, type Value } from "@terrane/values";
import * as Effect from "effect/Effect";
import type { Sandbox, SuiteOptions } from "../options.ts";
import type { Leftovers, RunResult } from "../results.ts";
import { judgeAssertions } from "./assertions.ts";
import { isUnmetFailure, weighFailures } from "./expectations.ts";
import { runInputs, type Surroundings } from "./inputs.ts";
import { asCopies, ephemeralOutputs, outputsOf } from "./outputs.ts";
import { runConfig, unprotected } from "./run-config.ts";
import { stateKeyOf } from "./schedule.ts";
import { isReal, type RunStandIns } from "./stand-ins.ts";
import type { SuiteFile } from "../suite.ts";

/** What the files of a suite share. */
export interface SuiteContext
  extends Omit<Surroundings, "runs">,
    Required<Pick<SuiteOptions, "config" | "engine" | "catalogOf" | "sandboxes" | "onWarning">> {}

/** Whatever stops a run becomes its result, so the kind of failure does not matter. */
type Task<A> = Effect.Effect<A, DiagnosticsError>;

/** All that a run gave the engine, with which its objects can be destroyed later. */
interface Setup {
  readonly run: TestRun;
  readonly options: RunOptions & { readonly standIns: RunStandIns };
  readonly variables: ReadonlyMap<string, InputValue>;
  readonly catalog: ProviderCatalog["Service"];
}

/** A state, and the run that last applied to it. */
interface Holding {
  readonly sandbox: Sandbox;
  setup: Setup;
}

interface Performed {
  readonly diagnostics: readonly Diagnostic[];
  readonly plan: Plan | undefined;
  /** After an apply. */
  readonly state?: State;
  readonly applied?: ScopeOptions["applied"];
}

const NOT_APPLIED = warning(
  "The plan failed, so nothing was applied",
  "For a failure that comes while planning, set command = plan beside expect_failures.",
);

function withCatalog<A>(work: Effect.Effect<A, never, ProviderCatalog>, catalog: Setup["catalog"]): Effect.Effect<A> {
  return Effect.provideService(work, ProviderCatalog, catalog);
}

function hasObjects({ instances }: State): boolean {
  return [...instances.values()].some(({ address }) => address.resource.mode === "managed");
}

/** The runs of one file. Those with the same state key share a state. */
export class FileRunner {
  readonly #suite: SuiteContext;
  readonly #file: SuiteFile;
  readonly #outputs = new Map<string, Value>();
  readonly #sandboxes = new Map<string, Sandbox>();
  /** In the order in which they were last applied to. */
  #holdings: Holding[] = [];

  constructor(suite: SuiteContext, file: SuiteFile) {
    this.#suite = suite;
    this.#file = file;
  }

  /** Carries out one run. */
  run(run: TestRun): Effect.Effect<RunResult> {
    return Effect.catch(this.#attempt(run), ({ diagnostics }) =>
      Effect.succeed({ name: run.name, status: "error", diagnostics } as const),
    );
  }

  /** Destroys what the runs made, the latest first, and tells of what stays. */
  cleanUp(onLeftovers: (leftovers: Leftovers) => void): Effect.Effect<void> {
    return Effect.gen({ self: this }, function* () {
      for (const holding of this.#holdings.toReversed()) {
        const report = ({ diagnostics }: DiagnosticsError): Effect.Effect<void> =>
          Effect.sync(() => {
            for (const each of diagnostics) this.#suite.onWarning({ ...each, severity: "warning" });
          });
        yield* Effect.catch(this.#destroy(holding, onLeftovers), report);
      }
      for (const sandbox of this.#sandboxes.values())
        if (!this.#holdings.some((holding) => holding.sandbox === sandbox)) yield* sandbox.discard;
    });
  }

  #attempt(run: TestRun): Task<RunResult> {
    return Effect.gen({ self: this }, function* () {
      const { engine, sandboxes, catalogOf } = this.#suite;
      const original = this.#file.modules.get(run) ?? this.#suite.config;
      const found: Diagnostic[] = [];
      const { inputs, context } = runInputs(original, this.#file, run, { ...this.#suite, runs: this.#outputs }, found);
      const { config, standIns } = runConfig(original, this.#file, run, context, found);
      if (hasErrors(found)) return yield* new DiagnosticsError({ diagnostics: found });
      const variables = new Map([...inputs].filter(([name]) => config.module.variables.has(name)));
      const options = { ...engine, config, standIns };
      const setup: Setup = { run, options, variables, catalog: yield* catalogOf(original) };
      const key = stateKeyOf(run);
      if (!this.#sandboxes.has(key)) this.#sandboxes.set(key, yield* sandboxes.open);
      const sandbox = this.#sandboxes.get(key)!;
      const before = (yield* sandbox.store.read).state;

      const done = yield* this.#perform(setup, sandbox, before);
      found.push(...done.diagnostics);
      const { dialect } = config;
      const onlyUnmet =
        dialect.unmetFailureContinues &&
        done.state !== undefined &&
        !hasErrors(found.filter((each) => !isUnmetFailure(each)));
      if (hasErrors(found) && !onlyUnmet) return yield* new DiagnosticsError({ diagnostics: found });
      const state = done.state ?? done.plan?.priorState ?? before;
      const ephemerals = [...standIns.ephemerals.values()];
      const { applied } = done;
      const among = { ...options, variables, state, plan: done.state ? undefined : done.plan, applied, ephemerals };
      const outputs = outputsOf(config, done, yield* withCatalog(ephemeralOutputs(among), setup.catalog));
      const scope = { config, inputs, outputs, runs: objectValue(this.#outputs) };
      // In OpenTofu, a later run may hand a sensitive output to any variable.
      this.#outputs.set(run.name, dialect.exactRunOutputs ? outputs : asCopies(outputs));
      const outcome = done.plan && { config, plan: done.plan, state: done.state };
      if (run.assertions.length === 0)
        return { name: run.name, status: hasErrors(found) ? "fail" : "pass", diagnostics: found, outcome };

      const judging = withScope(among, (evaluate) => judgeAssertions(run.assertions, scope, evaluate));
      const { value, diagnostics } = yield* withCatalog(judging, setup.catalog);
      if (!value) return yield* new DiagnosticsError({ diagnostics });
      const status = hasErrors(value.problems)
        ? "error"
        : value.failures.length > 0 || hasErrors(found)
          ? "fail"
          : "pass";
      return { name: run.name, status, diagnostics: [...found, ...value.failures, ...value.problems], outcome };
    });
  }

  #perform(setup: Setup, sandbox: Sandbox, state: State): Task<Performed> {
    return Effect.gen({ self: this }, function* () {
      const { run, options, variables, catalog } = setup;
      const { mode, refresh, targets, replace, command, expectedFailures } = run;
      const planning = plan({ ...options, state, variables, mode, refresh, targets, replace });
      const { value: made, diagnostics } = yield* withCatalog(planning, catalog);
      if (command === "plan")
        return { plan: made, diagnostics: weighFailures(expectedFailures, made?.checks ?? [], diagnostics, command) };
      if (!made || hasErrors(diagnostics))
        return { plan: made, diagnostics: expectedFailures.length > 0 ? [...diagnostics, NOT_APPLIED] : diagnostics };

      yield* this.#hold(setup, sandbox, state);
      let locals: ReadonlyMap<string, Value> = new Map();
      const applying = apply({ ...options, plan: made, variables, onLocals: (found) => (locals = found) });
      const applied = yield* withCatalog(Effect.provide(applying, sandbox.store.recorder), catalog);
      // The apply judges the check blocks again.
      const checks = made.checks.flatMap(({ objectKind, objects }) => (objectKind === "check" ? objects : []));
      const earlier = diagnostics.filter(({ address }) => !checks.some((check) => check.address === address));
      const later = weighFailures(expectedFailures, applied.value.checkResults, applied.diagnostics, command);
      return {
        plan: made,
        state: applied.value,
        applied: { timestamp: made.timestamp, changes: made.changes, locals },
        diagnostics: [...earlier, ...later],
      };
    });
  }

  /** Notes that a run is about to apply. Real objects that it mocks go to a state of their own, with the run that made them. */
  #hold(setup: Setup, sandbox: Sandbox, state: State): Task<void> {
    return Effect.gen({ self: this }, function* () {
      const previous = this.#holdings.find((holding) => holding.sandbox === sandbox);
      const { takenOver } = setup.options.standIns;
      const real = [...state.instances].filter(([label, instance]) => takenOver.has(label) && isReal(instance));
      if (previous && real.length > 0) {
        const aside = yield* this.#suite.sandboxes.open;
        yield* aside.store.push({ ...state, instances: new Map(real) }, { force: true });
        this.#holdings.push({ sandbox: aside, setup: previous.setup });
      }
      this.#holdings = [...this.#holdings.filter((holding) => holding !== previous), { sandbox, setup }];
    });
  }

  #destroy({ sandbox, setup }: Holding, onLeftovers: (leftovers: Leftovers) => void): Task<void> {
    return Effect.gen({ self: this }, function* () {
      const { variables, catalog, run } = setup;
      const { config } = setup.options;
      const options = { ...setup.options, config: config.dialect.strictCleanUp ? unprotected(config) : config };
      let { state } = yield* sandbox.store.read;
      if (!hasObjects(state)) return yield* sandbox.discard;
      const planned = yield* withCatalog(plan({ ...options, state, variables, mode: "destroy" }), catalog);
      let { diagnostics } = planned;
      if (planned.value && !hasErrors(diagnostics)) {
        const applying = Effect.provide(apply({ ...options, plan: planned.value, variables }), sandbox.store.recorder);
        ({ value: state, diagnostics } = yield* withCatalog(applying, catalog));
      }
      if (!hasObjects(state)) return yield* sandbox.discard;
      const saving = Effect.tap(this.#suite.sandboxes.saveLeftovers(state), () => sandbox.discard);
      const savedTo = yield* Effect.orElseSucceed(saving, () => sandbox.store.location);
      return onLeftovers({ path: this.#file.path, run: run.name, state, savedTo, diagnostics });
    });
  }
}
