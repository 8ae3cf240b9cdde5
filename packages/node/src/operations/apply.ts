/** Carrying out a plan. */
import type { StateStore } from "@terrane/backends";
import { type Config, finalVariableValue, type InputValue } from "@terrane/configs";
import { type Diagnostic, type DiagnosticsError, error, failure } from "@terrane/diagnostics";
import { apply } from "@terrane/engine";
import { sameLocks } from "@terrane/installer";
import type { Plan, SavedPlan } from "@terrane/plans";
import type { State, StateInstance } from "@terrane/states";
import { identical, unmarkDeep } from "@terrane/values";
import * as Effect from "effect/Effect";
import { ApplyError, StalePlanError } from "../errors.ts";
import type { Task } from "../internal/disk.ts";
import { askFor } from "../internal/variables.ts";
import type { Project } from "../internal/project.ts";
import type { Planned } from "./plan.ts";
import { savedConfig, savedLocks } from "./saved-plan.ts";

type Inputs = ReadonlyMap<string, InputValue>;

function carryOut(
  project: Project,
  { saved, catalog, run }: Planned,
  store: StateStore,
  variables: Inputs,
): Task<State> {
  const recorded = Effect.provide(apply({ ...run, plan: saved.plan, variables }), store.recorder);
  return project.engine(recorded, catalog).pipe(
    Effect.flatMap(({ value, diagnostics }) => {
      const errors = project.warn(diagnostics);
      return errors.length > 0 ? Effect.fail(new ApplyError(errors, value)) : Effect.succeed(value);
    }),
  );
}

/** Applies what `planProject` has just planned, under the lock that it took. */
export function applyPlanned(project: Project, planned: Planned): Task<State> {
  return Effect.flatMap(Effect.all([project.store, project.inputs]), ([store, variables]) =>
    carryOut(project, planned, store, variables),
  );
}

function staleness({ previousState: planned }: Plan, present: State): Diagnostic | undefined {
  if (planned.lineage !== "" && planned.lineage !== present.lineage) {
    const detail = "It was made from a state of another lineage than the one that is here now. Make a new plan.";
    return error("Saved plan does not match the state", detail);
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
  const given = yield* askFor(ephemeral, yield* project.variablesOf(module), project.options.askVariable);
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
  return yield* project.accept({ value: given.values, diagnostics });
});

/** Applies a plan that was made earlier, with its own configuration, backend and workspace. */
export const applySaved = Effect.fnUntraced(function* (
  project: Project,
  saved: SavedPlan,
): Effect.fn.Return<State, DiagnosticsError> {
  const { plan, workspace } = saved;
  if (plan.errored)
    return yield* failure(
      "Cannot apply an incomplete plan",
      "Planning stopped on errors. Correct them, and plan again.",
    );
  if (plan.changes.some(({ generatedConfig }) => generatedConfig)) {
    const detail = "Review the blocks that it generated, which its own configuration lacks, and make a new plan.";
    return yield* failure("Cannot apply a plan that generated configuration", detail);
  }
  if (!sameLocks(yield* savedLocks(saved), yield* project.locks)) {
    const detail = "It was made with other providers than .terraform.lock.hcl now selects. Make a new plan.";
    return yield* failure("Saved plan does not match the lock file", detail);
  }
  const config = yield* savedConfig(project, saved);
  const variables = yield* variablesAgain(project, plan, config);
  const store = yield* (yield* project.connect(saved.backend)).open(workspace);
  yield* project.lock(store, "OperationTypeApply");
  const stale = staleness(plan, yield* project.read(store));
  if (stale) return yield* new StalePlanError({ diagnostics: [stale] });
  const catalog = yield* project.catalog(config, plan.previousState);
  return yield* carryOut(
    project,
    { saved, catalog, run: { ...project.runOptions(config), workspace } },
    store,
    variables,
  );
});
