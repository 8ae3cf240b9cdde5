/** Looking for moves in a plan, with trial plans that nobody is shown. */
import { plan } from "@terrane/engine";
import type { Plan } from "@terrane/plans";
import { ProviderCatalog } from "@terrane/providers";
import { type FoundMoves, fewestBlocks, findMoves, moveNotes } from "@terrane/refactor";
import * as Effect from "effect/Effect";
import type { Inputs } from "../root-module.ts";
import type { Workbench } from "../workbench.ts";

/** What a plan was made with. */
export type Bench = Pick<Workbench, "catalog" | "run"> & { readonly variables: Inputs };

/** The most trials that an ordinary plan waits for. */
const TRIALS_FOR_A_NOTE = 6;

/** Finds the moves in a plan. */
export function searchMoves(
  { catalog, run, variables }: Bench,
  made: Plan,
  maxTrials?: number,
): Effect.Effect<FoundMoves> {
  const request = { ...run, variables, onEvent: undefined, refresh: false, allowDeferral: made.deferral !== undefined };
  return findMoves({
    plan: made,
    config: run.config,
    maxTrials,
    tryOut: (state, narrowing) =>
      plan({ ...request, ...narrowing, state }).pipe(
        Effect.provideService(ProviderCatalog, catalog),
        // Its errors fail nothing, so whoever watches the calls must be able to tell them from the plan's own.
        Effect.annotateSpans("trial", true),
        Effect.map(({ value }) => value),
      ),
  });
}

/** The plan, with notes on the deletions and creations that are one object. */
export function withMoveNotes(bench: Bench, made: Plan): Effect.Effect<Plan> {
  return Effect.map(searchMoves(bench, made, TRIALS_FOR_A_NOTE), (found) => {
    const notes = moveNotes(found, fewestBlocks(made, bench.run.config, found).blocks);
    return notes.length === 0 ? made : { ...made, notes: [...(made.notes ?? []), ...notes] };
  });
}
