/** The rounds that follow a plan which has deferred something. */
import { formatAddress, formatPattern } from "@terrane/addrs";
import { type Diagnostic, error } from "@terrane/diagnostics";
import { beyondApproval, isStuck, plan } from "@terrane/engine";
import { hasDeferred, isEffective, type Plan, type ResourceChange } from "@terrane/plans";
import type { State } from "@terrane/states";
import * as Effect from "effect/Effect";
import { ApplyError, NotApprovedError } from "../errors.ts";
import type { Project } from "../internal/project.ts";
import type { Inputs } from "../internal/root-module.ts";
import { runPhase } from "../internal/workbench.ts";
import type { Planned } from "./plan.ts";

/** How a caller takes part in the rounds after the first. */
export interface Rounds<E = never, R = never> {
  /** Asked about what a round does beyond all that was approved: a plan with only those changes. Unless set, the answer is no. */
  readonly consent?: ((beyond: Plan, round: number) => Effect.Effect<boolean, E, R>) | undefined;
  /** Told of each such round once it may go ahead. */
  readonly onRound?: ((plan: Plan, round: number) => void) | undefined;
  /** The plan was made with what other root modules were expected to give, so the first round too is planned anew and held to it. */
  readonly afresh?: boolean | undefined;
  /** An id to note in the state, for `hasReceipt`, after the last round of a saved plan that has changes. */
  readonly receipt?: string | undefined;
}

/** The lines that are listed in an error. */
const LISTED = 20;

function listed(lines: readonly string[]): string {
  const more = lines.length > LISTED ? [`and ${lines.length - LISTED} more`] : [];
  return [...lines.slice(0, LISTED), ...more].map((line) => `  ${line}`).join("\n");
}

/** What is deferred, each with the sentence that a function gives for it. */
function deferredLines({ deferral }: Plan, about: (causes: readonly string[]) => string): string[] {
  const blocks = deferral!.changes.map(
    ({ address, causes }) => `${formatPattern(address)}: ${about(causes.map(({ sentence }) => sentence))}`,
  );
  return blocks.length > 0 ? blocks : [...deferral!.waiting];
}

function stuck(next: Plan, round: number): Diagnostic {
  const lines = listed(deferredLines(next, (causes) => causes.join("; ")));
  const detail = `Round ${round} has nothing to apply, and these are still deferred:\n${lines}\n\nAll else is applied and stored. Make them follow from values that an apply can tell.`;
  return error("The rounds make no progress", detail);
}

function refused(next: Plan, beyond: readonly ResourceChange[], round: number): Diagnostic {
  const line = ({ address, action, importId }: ResourceChange): string =>
    `${formatAddress(address)}: ${action !== "no-op" ? action.replace("-", " and ") : importId === undefined ? "move" : "import"}`;
  const unapproved = new Set(beyond);
  const approved = next.changes.filter((change) => isEffective(change) && !unapproved.has(change));
  const rest = [...approved.map(line), ...deferredLines(next, () => "deferred")];
  // No later plan can tell that a trigger has fired.
  const triggered = next.changes.filter(({ trigger }) => trigger).map(({ address }) => formatAddress(address));
  const detail = [
    `Round ${round} was not started. It goes beyond what was approved:\n${listed(beyond.map(line))}`,
    rest.length > 0 && `Also left:\n${listed(rest)}`,
    `${round > 1 ? "The earlier rounds are applied and stored" : "Nothing in this state was changed"}. Plan and apply again to go on from there.`,
    triggered.length > 0 &&
      `That plan cannot know what replace_triggered_by has seen, so ask it to replace these:\n${listed(triggered)}`,
  ];
  return error("A later round was not approved", detail.filter(Boolean).join("\n\n"));
}

/** Plans the round after those that are done, from the state that they left. It warns only of what is new. */
const planNext = Effect.fnUntraced(function* (
  project: Project,
  { saved, catalog, run }: Planned,
  given: Inputs,
  earlier: readonly Plan[],
  state: State,
  warned: Set<string>,
): Effect.fn.Return<Plan, ApplyError> {
  const { mode, targets, excludes, replace, deferral, timestamp, variables: planned } = saved.plan;
  const variables = new Map(given);
  for (const [name, value] of planned) variables.set(name, { value, origin: "the plan" });
  const request = { ...run, state, variables, mode, targets, excludes, replace, timestamp, earlier };
  const planning = plan({
    ...request,
    refresh: deferral!.refresh !== "none",
    minimalRefresh: deferral!.refresh === "minimal",
    allowDeferral: true,
  });
  const { value, diagnostics } = yield* runPhase(project, planning, catalog);
  const isNew = ({ severity, summary, detail }: Diagnostic): boolean =>
    severity === "error" || warned.size < warned.add(`${summary}\n${detail}`).size;
  const errors = project.warn(diagnostics.filter(isNew));
  return value && errors.length === 0 ? value : yield* new ApplyError(errors, state);
});

/** Carries out a plan, and then one round after another until nothing is deferred. The caller holds the lock throughout. */
export const inRounds = Effect.fnUntraced(function* <E, R>(
  project: Project,
  first: Planned,
  variables: Inputs,
  carryOut: (plan: Plan) => Effect.Effect<State, ApplyError>,
  { consent, onRound, afresh }: Rounds<E, R>,
): Effect.fn.Return<State, ApplyError | NotApprovedError | E, R> {
  const { plan: reviewed } = first.saved;
  const done = afresh ? [] : [reviewed];
  const approved = [reviewed];
  const warned = new Set<string>();
  let state = afresh ? reviewed.previousState : yield* carryOut(reviewed);
  while (done.length === 0 || hasDeferred(done.at(-1)!)) {
    const round = done.length + 1;
    if (round > 1) project.emit({ kind: "round-started", round });
    const next = yield* planNext(project, first, variables, done, state, warned);
    if (isStuck(next)) return yield* new ApplyError([stuck(next, round)], state);
    const changes = beyondApproval(approved, next);
    if (changes.length > 0) {
      const beyond: Plan = { ...next, changes, outputs: [], deferral: undefined };
      if (!consent || !(yield* consent(beyond, round)))
        return yield* new NotApprovedError({ diagnostics: [refused(next, changes, round)] });
      approved.push(beyond);
    }
    onRound?.(next, round);
    state = yield* carryOut(next);
    done.push(next);
  }
  return state;
});
