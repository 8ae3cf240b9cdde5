/** Each operation from start to end, in a project of its own. Nothing is shared between two runs. */
import { type DiagnosticsError, failure } from "@terrane/diagnostics";
import type { LockOutcome } from "@terrane/installer";
import { hasChanges, type Plan, type SavedPlan } from "@terrane/plans";
import type { State } from "@terrane/states";
import { type Plain, toPlain } from "@terrane/values";
import * as Effect from "effect/Effect";
import type { Task } from "./internal/disk.ts";
import { applyPlanned, applySaved } from "./operations/apply.ts";
import { type InitSettings, initProject } from "./operations/init.ts";
import { type PlanSettings, planProject } from "./operations/plan.ts";
import { type TestSettings, testProject } from "./operations/test.ts";
import { validateProject } from "./operations/validate.ts";
import type { ProjectOptions } from "./options.ts";
import { openProject, type Project } from "./internal/project.ts";
import type { TestResults } from "./test-results.ts";

/** What `init` takes. */
export interface InitOptions extends ProjectOptions, InitSettings {}

/** What `plan` takes. */
export interface PlanOptions extends ProjectOptions, PlanSettings {}

/** What `test` takes. */
export interface TestOptions extends ProjectOptions, TestSettings {}

/** What `apply` takes. */
export interface ApplyOptions extends PlanOptions {
  /** A plan from `plan`, to carry out in place of a new one. It is refused once the state has changed. */
  readonly saved?: SavedPlan | undefined;
  /** Sees a plan that has changes, before they are made. Unless set, every plan is approved. */
  readonly approve?: ((plan: Plan) => boolean | Promise<boolean>) | undefined;
}

/** The root module's outputs as ordinary data, the sensitive ones too. */
export type Outputs = Readonly<Record<string, Plain>>;

/** What an apply did. */
export interface Applied {
  readonly plan: Plan;
  readonly state: State;
  readonly outputs: Outputs;
}

/** The engine answers the signal itself, with a report. Any other work, such as a download, is interrupted. */
function within<A>(options: ProjectOptions, use: (project: Project) => Task<A>): Task<A> {
  return Effect.suspend(() => {
    const { signal } = options;
    let inEngine = false;
    const aroundEngine: ProjectOptions["aroundEngine"] = (work) =>
      Effect.acquireUseRelease(
        Effect.sync(() => (inEngine = true)),
        () => options.aroundEngine?.(work) ?? work,
        () => Effect.sync(() => (inEngine = false)),
      );
    const run = Effect.scoped(Effect.flatMap(openProject({ ...options, aroundEngine }), use));
    if (!signal) return run;
    const stopped = failure("Stopped", "The operation was cancelled through its signal.");
    const watch = Effect.callback<never, DiagnosticsError>((resume) => {
      const stop = (): void => (inEngine ? undefined : resume(Effect.fail(stopped)));
      signal.addEventListener("abort", stop, { once: true });
      return Effect.sync(() => signal.removeEventListener("abort", stop));
    });
    return signal.aborted ? stopped : Effect.raceFirst(watch, run);
  });
}

function outputsOf(state: State): Outputs {
  return Object.fromEntries(Array.from(state.outputs, ([name, { value }]) => [name, toPlain(value)]));
}

/** Sets up the backend, and installs modules and providers. With neither a backend block nor anything to download, it is not needed. */
export function init(options: InitOptions = {}): Effect.Effect<LockOutcome, DiagnosticsError> {
  return within(options, (project) => initProject(project, options));
}

/** Checks the configuration by itself, and fails with its errors. */
export function validate(options: ProjectOptions = {}): Effect.Effect<void, DiagnosticsError> {
  return within(options, validateProject);
}

/** Works out what would change. `encodePlan` of `@terrane/plans` turns the result into a plan file. */
export function plan(options: PlanOptions = {}): Effect.Effect<SavedPlan, DiagnosticsError> {
  return within(options, (project) => Effect.map(planProject(project, options, "Plan"), ({ saved }) => saved));
}

/** Makes a plan, or takes `saved`, and carries it out. */
export function apply(options: ApplyOptions = {}): Effect.Effect<Applied, DiagnosticsError> {
  const { saved, approve = () => true } = options;
  return within(
    options,
    Effect.fnUntraced(function* (project) {
      const planned = saved ? undefined : yield* planProject(project, options, "Apply");
      const made = (saved ?? planned!.saved).plan;
      if (hasChanges(made) && !(yield* Effect.promise(async () => approve(made))))
        return yield* failure("The plan was not approved", "Nothing was changed.");
      const state = yield* planned ? applyPlanned(project, planned) : applySaved(project, saved!);
      return { plan: made, state, outputs: outputsOf(state) };
    }),
  );
}

/** Destroys every object in the state. */
export function destroy(options: Omit<ApplyOptions, "mode" | "saved"> = {}): Effect.Effect<Applied, DiagnosticsError> {
  return apply({ ...options, mode: "destroy", saved: undefined });
}

/** The current state, with what an unfinished apply recorded. It takes no lock. */
export function readState(options: ProjectOptions = {}): Effect.Effect<State, DiagnosticsError> {
  return within(options, (project) => project.state());
}

/** The outputs in the current state. */
export function outputs(options: ProjectOptions = {}): Effect.Effect<Outputs, DiagnosticsError> {
  return Effect.map(readState(options), outputsOf);
}

/** Runs the `.tftest.hcl` files. A test that fails is in the results, and so is a stop by the signal. */
export function test(options: TestOptions = {}): Effect.Effect<TestResults, DiagnosticsError> {
  return Effect.scoped(Effect.flatMap(openProject(options), (project) => testProject(project, options)));
}
