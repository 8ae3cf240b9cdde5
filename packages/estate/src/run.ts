/** Each operation from start to end. Its roots share modules and providers, and nothing is shared between two runs. */
import { type DiagnosticsError, error } from "@terrane/diagnostics";
import { NotApprovedError, OptionError } from "@terrane/node";
import { consentOf, failIfCancelled } from "@terrane/node/project";
import * as Effect from "effect/Effect";
import * as Scope from "effect/Scope";
import { type Estate, openEstate } from "./internal/estate.ts";
import { checkReady } from "./internal/readiness.ts";
import type { Layout } from "./layout.ts";
import { type AppliedRoot, applyEstate, type Consent, partOf } from "./operations/apply.ts";
import { initEstate } from "./operations/init.ts";
import { listEstate } from "./operations/list.ts";
import { readEstatePlan, writeEstatePlan } from "./operations/plan-file.ts";
import { planEstate } from "./operations/plan.ts";
import type { ApplyOptions, EstateOptions, InitOptions, PlanOptions } from "./options.ts";
import type { EstatePlan } from "./plan.ts";

/** What an apply did, with each root after those that it follows. */
export interface Applied {
  readonly plan: EstatePlan;
  readonly roots: readonly AppliedRoot[];
}

function operation<A, E, R>(
  name: string,
  options: EstateOptions,
  use: (estate: Estate) => Effect.Effect<A, E, R>,
): Effect.Effect<A, E | DiagnosticsError, R> {
  const work = Effect.scopedWith((scope) => Effect.flatMap(Scope.provide(openEstate(options), scope), use));
  return Effect.withSpan(options.signal ? failIfCancelled(work) : work, `terrane.estate.${name}`);
}

/** Finds the roots, their links and their order. It needs no `init`, and reaches no server. */
export function list(options: EstateOptions = {}): Effect.Effect<Layout, DiagnosticsError> {
  return operation("list", options, listEstate);
}

/** Sets up each root's backend, and installs each provider and module once. It gives the names of the roots. */
export function init(options: InitOptions = {}): Effect.Effect<readonly string[], DiagnosticsError> {
  return operation("init", options, (estate) => initEstate(estate, options));
}

/** Plans each root against the planned outputs of those before it. */
export function plan(options: PlanOptions = {}): Effect.Effect<EstatePlan, DiagnosticsError> {
  return operation("plan", options, (estate) =>
    planEstate(estate, options.destroy ? "destroy" : "normal", options.refresh),
  );
}

/** Reads every object again, with no lock and no write. `renderDrift` of `@terrane/format` shows what changed outside. */
export function drift(options: EstateOptions = {}): Effect.Effect<EstatePlan, DiagnosticsError> {
  return operation("drift", { ...options, lock: false }, (estate) => planEstate(estate, "refresh-only"));
}

/** Writes a plan to a file. Each root's part is encrypted if its configuration says so. */
export function writePlan(
  made: EstatePlan,
  path: string,
  options: EstateOptions = {},
): Effect.Effect<void, DiagnosticsError> {
  return operation("writePlan", options, (estate) => writeEstatePlan(estate, made, path));
}

/** Reads what `writePlan` wrote. */
export function readPlan(path: string, options: EstateOptions = {}): Effect.Effect<EstatePlan, DiagnosticsError> {
  return operation("readPlan", options, (estate) => readEstatePlan(estate, path));
}

function consentFrom<E, R>({ approve, approveMore, saved }: ApplyOptions<E, R>): Consent<R> {
  if (!approveMore) return () => Effect.succeed(!approve && !saved);
  return (beyond, root) =>
    Effect.map(
      consentOf("approveMore", () => approveMore(beyond, root), "nothing more"),
      Boolean,
    );
}

/** Makes a plan, or takes `saved`, and carries it out. Nothing begins unless every state is as the plan found it. */
export function apply<E = never, R = never>(
  options: ApplyOptions<E, R> = {},
): Effect.Effect<Applied, DiagnosticsError | E, R> {
  return operation(
    "apply",
    options,
    Effect.fnUntraced(function* (estate) {
      const { saved, approve, refresh, destroy: destroys } = options;
      if (saved && (saved.mode === "refresh-only" || (destroys && saved.mode !== "destroy"))) {
        const detail = destroys ? "It is no plan to destroy." : "It only tells of drift.";
        return yield* new OptionError({ diagnostics: [error("Cannot apply this plan of an estate", detail)] });
      }
      const made = saved
        ? yield* partOf(estate, saved)
        : yield* planEstate(estate, destroys ? "destroy" : "normal", refresh);
      if (approve && !(yield* consentOf("approve", () => approve(made))))
        return yield* new NotApprovedError({
          diagnostics: [error("The plan was not approved", "Nothing was changed.")],
        });
      // No lock was held while the plan waited for its answer.
      if (approve || !saved) yield* checkReady(estate, made, []);
      return { plan: made, roots: yield* applyEstate(estate, made, consentFrom(options), saved !== undefined) };
    }),
  );
}

/** Destroys every object, each root before those that it follows. */
export function destroy<E = never, R = never>(
  options: Omit<ApplyOptions<E, R>, "destroy"> = {},
): Effect.Effect<Applied, DiagnosticsError | E, R> {
  return apply({ ...options, destroy: true });
}
