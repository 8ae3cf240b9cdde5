/** Carrying out a plan. */
import type { StateStore } from "@terrane/backends";
import { type Config, finalVariableValue } from "@terrane/configs";
import { type Diagnosed, type Diagnostic, error } from "@terrane/diagnostics";
import { apply } from "@terrane/engine";
import { remember } from "@terrane/explain";
import { sameLocks } from "@terrane/installer";
import { hasChanges, type Plan, type SavedPlan } from "@terrane/plans";
import type { State, StateInstance } from "@terrane/states";
import { identical, unmarkDeep } from "@terrane/values";
import * as Effect from "effect/Effect";
import { askFor, readVariables } from "../internal/variables.ts";
import type { Project } from "../internal/project.ts";
import type { Planned } from "./plan.ts";
import { withReceipt } from "./receipt.ts";
import { inRounds, type Rounds } from "./rounds.ts";
import { providerVersions, savedConfig, savedLocks } from "./saved-plan.ts";
import {
  ApplyError,
  type ApplySavedFailure,
  type NotApprovedError,
  SavedPlanError,
  StalePlanError,
  type StateFailure,
  VariableError,
} from "../errors.ts";
import { refusal } from "../internal/failures.ts";
import { openCatalog } from "../internal/catalog.ts";
import { runOptions, runPhase } from "../internal/workbench.ts";
import { checkAgainstSaved } from "../internal/check-options.ts";
import type { PlanSettings } from "../options.ts";
import type { Inputs } from "../internal/root-module.ts";

const STOPPED = error("Interrupted", "The run was stopped as it ended.");

/** After an interruption, the fiber's cause also holds an `ApplyError` with all that was done. */
const carryOut = Effect.fnUntraced(function* (
  project: Project,
  { saved, catalog, run }: Planned,
  plan: Plan,
  store: StateStore,
  variables: Inputs,
): Effect.fn.Return<State, ApplyError> {
  let cutShort: ApplyError | undefined;
  const onInterrupted = ({ value, diagnostics }: Diagnosed<State>): void => {
    const errors = project.warn(diagnostics);
    cutShort = new ApplyError(errors.length > 0 ? errors : [STOPPED], value);
  };
  const annotator = remember({ ...run, plan, providerVersions: providerVersions(saved) });
  const recorded = Effect.provide(apply({ ...run, plan, variables, annotator, onInterrupted }), store.recorder);
  const { value, diagnostics } = yield* Effect.onInterrupt(
    runPhase(project, recorded, catalog),
    () => cutShort ?? Effect.void,
  );
  const errors = project.warn(diagnostics);
  return errors.length > 0 ? yield* new ApplyError(errors, value) : value;
});

function carryOutAll<E, R>(
  project: Project,
  planned: Planned,
  store: StateStore,
  variables: Inputs,
  rounds: Rounds<E, R>,
): Effect.Effect<State, ApplyError | NotApprovedError | E, R> {
  return inRounds(project, planned, variables, (plan) => carryOut(project, planned, plan, store, variables), rounds);
}

/** Applies what `planProject` has just planned, and any later rounds, under the lock that it took. */
export function applyPlanned<E = never, R = never>(
  project: Project,
  planned: Planned,
  rounds: Rounds<E, R> = {},
): Effect.Effect<State, StateFailure | ApplyError | NotApprovedError | E, R> {
  return Effect.flatMap(Effect.all([project.storage.store, project.root.inputs]), ([store, variables]) =>
    carryOutAll(project, planned, store, variables, rounds),
  );
}

/** Why a plan cannot be applied to a state, if it was made from another. */
export function staleness({ previousState: planned }: Plan, present: State): Diagnostic | undefined {
  if (planned.lineage !== "" && planned.lineage !== present.lineage) {
    const detail = "It was made from a state of another lineage than the one that is here now. Make a new plan.";
    return error("The saved plan is for another state", detail);
  }
  // The serial of a state that was recovered from a journal is not stored yet, so another run may have taken it.
  const same = ([address, { current }]: [string, StateInstance]): boolean =>
    present.instances.get(address)?.current?.attributes === current?.attributes;
  const alike = planned.serial === present.serial && planned.instances.size === present.instances.size;
  if (alike && [...planned.instances].every(same)) return undefined;
  return error("Saved plan is stale", "The state has changed since the plan was made. Make a new plan.");
}

/** A plan keeps its own values. One that is given again on purpose must be the same; an ephemeral one is taken anew. */
const variablesAgain = Effect.fnUntraced(function* (project: Project, plan: Plan, { module }: Config) {
  const ephemeral = plan.ephemeralVariables.flatMap((name) => module.variables.get(name) ?? []);
  const given = yield* askFor(
    ephemeral,
    yield* readVariables(module, project.directory, project.options),
    project.options.askVariable,
  );
  const diagnostics = given.diagnostics.filter(({ severity }) => severity === "error");
  for (const name of given.explicit) {
    const [variable, planned] = [module.variables.get(name)!, plan.variables.get(name)];
    if (variable.ephemeral || !planned) continue;
    const [again, before] = [given.values.get(name)!.value, planned].map((value) =>
      unmarkDeep(finalVariableValue(variable, value, undefined, `var.${name}`, diagnostics)),
    );
    if (identical(again!, before!)) continue;
    const detail = `The plan was made with another value of var.${name}. Leave the value out, or make a new plan.`;
    diagnostics.push(error("A saved plan's variable cannot change", detail));
  }
  return yield* project.accept({ value: given.values, diagnostics }, VariableError);
});

/** The configuration of a plan that is whole, and was made with the providers that the lock file selects. */
const applicableConfig = Effect.fnUntraced(function* (project: Project, saved: SavedPlan) {
  const { plan } = saved;
  if (plan.errored)
    return yield* refusal(
      SavedPlanError,
      "Cannot apply an incomplete plan",
      "Planning stopped on errors. Correct them, and plan again.",
    );
  if (plan.changes.some(({ generatedConfig }) => generatedConfig)) {
    const detail = "Review the blocks that it generated, which its own configuration lacks, and make a new plan.";
    return yield* refusal(SavedPlanError, "Cannot apply a plan that generated configuration", detail);
  }
  if (!sameLocks(yield* savedLocks(saved), yield* project.root.locks)) {
    const detail = "It was made with other providers than .terraform.lock.hcl now selects. Make a new plan.";
    return yield* refusal(SavedPlanError, "The saved plan is for other providers", detail);
  }
  return yield* savedConfig(project, saved);
});

/** Fails where `applySaved` would for the plan itself or for its providers. It reads no state and starts no provider. */
export const checkApplicable = Effect.fnUntraced(function* (
  project: Project,
  saved: SavedPlan,
): Effect.fn.Return<void, ApplySavedFailure> {
  yield* openCatalog(project, yield* applicableConfig(project, saved), saved.plan.previousState);
});

/** Applies a plan that was made earlier, with its own configuration, backend and workspace. `settings` must agree with it. */
export const applySaved = Effect.fnUntraced(function* <E = never, R = never>(
  project: Project,
  saved: SavedPlan,
  settings: PlanSettings = {},
  rounds: Rounds<E, R> = {},
): Effect.fn.Return<State, ApplySavedFailure | E, R> {
  yield* checkAgainstSaved(saved, settings, project.options.workspace);
  const { plan, workspace } = saved;
  const config = yield* applicableConfig(project, saved);
  const variables = yield* variablesAgain(project, plan, config);
  const backend = yield* project.storage.connect(saved.backend);
  yield* backend.checkPlanning?.(workspace) ?? Effect.void;
  const store = yield* backend.open(workspace);
  yield* project.storage.lock(store, "OperationTypeApply");
  const stale = staleness(plan, yield* project.storage.read(store));
  if (stale) return yield* new StalePlanError({ diagnostics: [stale] });
  const catalog = yield* openCatalog(project, config, plan.previousState);
  const planned = { saved, catalog, run: { ...runOptions(project, config), workspace } };
  const state = yield* carryOutAll(project, planned, store, variables, rounds);
  if (!rounds.receipt || !hasChanges(plan)) return state;
  return yield* Effect.catchTag(store.push(withReceipt(state, rounds.receipt)), "StateConflictError", Effect.die);
});
