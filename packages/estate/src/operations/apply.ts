/** Carrying out an estate's plan: in order, with the real outputs, and no further than the plan showed. */
import { type DiagnosticsError, error } from "@terrane/diagnostics";
import { applySaved, checkApplicable, outdatedReads, type Project, withUpstream } from "@terrane/node/project";
import type { Plan } from "@terrane/plans";
import type { State } from "@terrane/states";
import * as Effect from "effect/Effect";
import * as Semaphore from "effect/Semaphore";
import { LayoutError } from "../errors.ts";
import { ESTATE_FILE } from "../internal/estate-file.ts";
import { type Estate, withRoot } from "../internal/estate.ts";
import { runPhase } from "../internal/phase.ts";
import { checkReady } from "../internal/readiness.ts";
import { named, narrowed, warnOfStale } from "../internal/selection.ts";
import { graphOf, type RootName } from "../layout.ts";
import type { EstatePlan, PlannedRoot } from "../plan.ts";

/** What was done in one root. */
export interface AppliedRoot extends RootName {
  /** The plans that were carried out: the reviewed one or the one that took its place, and then any later rounds. */
  readonly plans: readonly Plan[];
  readonly state: State;
}

/** Says whether a root may do what the plan did not show. */
export type Consent<R> = (beyond: Plan, root: string) => Effect.Effect<boolean, DiagnosticsError, R>;

/** The part of a saved plan that `only` names, once all that must go before it has been applied by other runs. */
export const partOf = Effect.fnUntraced(function* (
  estate: Estate,
  plan: EstatePlan,
): Effect.fn.Return<EstatePlan, DiagnosticsError> {
  const { only, changed } = estate.options;
  const gone = plan.roots.find(
    ({ path, environment }) => environment !== undefined && !estate.file.roots.get(path)?.environments.has(environment),
  );
  const problem = gone
    ? `It has the root "${gone.name}", and ${ESTATE_FILE} no longer does. Make a new plan.`
    : changed !== undefined &&
      "Which roots have changed is decided when planning. Apply the plan whole, or name roots of it.";
  if (problem) return yield* new LayoutError({ diagnostics: [error("Cannot apply this plan of an estate", problem)] });
  const roots = only ? narrowed(plan.roots, yield* named(plan.roots, only)) : plan.roots;
  const names = new Set(roots.map(({ name }) => name));
  const before = graphOf(plan.roots, plan.mode === "destroy" ? "reverse" : "forward").ancestors(names);
  yield* Effect.forEach(roots, (root) => withRoot(estate, root, (project) => checkApplicable(project, root.saved)), {
    concurrency: estate.parallelRoots,
  });
  yield* checkReady(
    estate,
    { ...plan, roots },
    plan.roots.filter(({ name }) => before.has(name) && !names.has(name)),
  );
  if (plan.mode === "normal") warnOfStale(estate, plan.roots, roots, false);
  return { ...plan, roots };
});

/** Applies a plan that is approved and ready. Each root checks its state again under its own lock. With `receipt`, other runs can tell that it is applied. */
export const applyEstate = Effect.fnUntraced(function* <R>(
  estate: Estate,
  { id, mode, roots }: EstatePlan,
  consent: Consent<R>,
  receipt: boolean,
): Effect.fn.Return<AppliedRoot[], DiagnosticsError, R> {
  const applied = new Map<string, AppliedRoot>();
  const asking = Semaphore.makeUnsafe(1);
  const visit = Effect.fnUntraced(function* (
    { name, path, environment, saved, provisional }: PlannedRoot,
    project: Project,
  ) {
    const afresh = provisional || (yield* outdatedReads(project, saved.plan)).length > 0;
    const plans = afresh ? [] : [saved.plan];
    const state = yield* applySaved(
      withUpstream(project, { pending: false, planOf: () => undefined }),
      saved,
      {},
      {
        afresh,
        receipt: receipt ? id : undefined,
        consent: (beyond) => asking.withPermit(consent(beyond, name)),
        onRound: (plan) => plans.push(plan),
      },
    );
    applied.set(name, { name, path, environment, plans, state });
  });
  yield* runPhase(estate, {
    phase: "apply",
    roots,
    order: graphOf(roots, mode === "destroy" ? "reverse" : "forward"),
    visit,
  });
  return roots.map(({ name }) => applied.get(name)!);
});
