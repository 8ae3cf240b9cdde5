/** Whether the states are still as a plan found them, and whether the roots that must go first have gone. */
import { formatAddress } from "@terrane/addrs";
import { type Diagnostic, type DiagnosticsError, error } from "@terrane/diagnostics";
import { StalePlanError } from "@terrane/node";
import { hasReceipt, outdatedReads, type Project, staleness } from "@terrane/node/project";
import { hasChanges, isReplacement, type Plan, type ResourceChange, type SavedPlan } from "@terrane/plans";
import type { State } from "@terrane/states";
import { identical, unmarkDeep } from "@terrane/values";
import * as Effect from "effect/Effect";
import type { EstatePlan, PlannedRoot } from "../plan.ts";
import { type Estate, withRoot } from "./estate.ts";
import { relocatedDiagnostic } from "./relocate.ts";

const presentState = Effect.fnUntraced(function* ({ storage }: Project, { backend, workspace }: SavedPlan) {
  return yield* storage.read(yield* (yield* storage.connect(backend)).open(workspace));
});

const changesSince = Effect.fnUntraced(function* (project: Project, { saved, foreseen }: PlannedRoot) {
  const stale = staleness(saved.plan, yield* presentState(project, saved));
  if (stale) return [stale];
  return (yield* outdatedReads(project, saved.plan, new Set(Object.keys(foreseen)))).map((address) =>
    error(
      "Saved plan is stale",
      `The state that ${address} reads has changed since the plan was made, or cannot be read. Make a new plan.`,
    ),
  );
});

/** Whether a state has the objects and the outputs that the plan was sure of. */
function isApplied(plan: Plan, state: State): boolean {
  const isDone = ({ address, action, deposed }: ResourceChange): boolean => {
    if (address.resource.mode !== "managed" || deposed !== undefined) return true;
    const object = state.instances.get(formatAddress(address))?.current;
    return action === "create" || isReplacement(action) ? object?.tainted === false : action !== "delete" || !object;
  };
  const hasOutput = ({ name, action, after }: Plan["outputs"][number]): boolean => {
    const stored = state.outputs.get(name)?.value;
    if (action === "no-op" || after.hasUnknowns) return true;
    return stored ? identical(unmarkDeep(stored), unmarkDeep(after)) : after.kind === "null";
  };
  return plan.changes.every(isDone) && plan.outputs.every(hasOutput);
}

function notApplied(
  project: Project,
  { name, saved }: PlannedRoot,
  id: string,
): Effect.Effect<Diagnostic[], DiagnosticsError> {
  const detail = `The plan changes "${name}" first, and its state does not have those changes. Apply that root from this plan and then this one, or make a new plan.`;
  return Effect.map(presentState(project, saved), (state) =>
    hasReceipt(state, id) && isApplied(saved.plan, state) ? [] : [error("An earlier root is not applied yet", detail)],
  );
}

/** Fails, before anything is locked, unless a plan can be applied now. `earlier` are those that other runs apply first. */
export const checkReady = Effect.fnUntraced(function* (
  estate: Estate,
  { id, roots: taken }: EstatePlan,
  earlier: readonly PlannedRoot[],
): Effect.fn.Return<void, DiagnosticsError> {
  const checks = [
    ...taken.map((root) => ({ root, check: changesSince })),
    ...earlier.filter(({ saved }) => hasChanges(saved.plan)).map((root) => ({ root, check: notApplied })),
  ];
  const found = yield* Effect.forEach(
    checks,
    ({ root, check }) =>
      Effect.map(
        withRoot(estate, root, (project) => check(project, root, id)),
        (problems) => problems.map((each) => relocatedDiagnostic(root, each)),
      ),
    { concurrency: estate.parallelRoots },
  );
  if (found.flat().length > 0) yield* new StalePlanError({ diagnostics: found.flat() });
});
