/** Planning: from a configuration and a state to the changes that would make them agree. */
import { compareInstances, formatAddress } from "@terrane/addrs";
import type { Diagnosed } from "@terrane/diagnostics";
import { type BorrowedSecrets, compareInvocations, type Plan, type ResourceChange, StateCopies } from "@terrane/plans";
import type { ProviderCatalog } from "@terrane/providers";
import type { AppliedMoves } from "@terrane/states";
import { compareStrings, unmarkDeep, type Value } from "@terrane/values";
import * as Effect from "effect/Effect";
import { StoredGzips } from "./internal/evaluate/stored-gzips.ts";
import { ModuleTree } from "./internal/expand/module-tree.ts";
import { everything, select } from "./internal/graph/selection.ts";
import { buildApplyGraph } from "./internal/order/graph.ts";
import { concludeDeferral } from "./internal/plan/conclude-deferral.ts";
import { planDestruction } from "./internal/plan/destroy.ts";
import { Draft, type DraftSettings } from "./internal/plan/draft.ts";
import { EarlierRounds } from "./internal/plan/earlier.ts";
import { makeMoves } from "./internal/plan/moves.ts";
import {
  beforeDestroyPlanner,
  changePlanner,
  destroyPlanner,
  invokePlanner,
  minimalPlanner,
  refreshPlanner,
} from "./internal/plan/planners.ts";
import { noteUnvisitedMoves } from "./internal/plan/prior.ts";
import { relevantAttributes } from "./internal/plan/relevant.ts";
import { checkRequest, undeclaredAction, unmatchedRequests } from "./internal/plan/request.ts";
import { unsettledOutputs } from "./internal/plan/unsettled.ts";
import { planChanges } from "./internal/plan/walk.ts";
import { schemasInUse } from "./internal/providers/schemas.ts";
import { Report, type Reported, stopHere } from "./internal/report.ts";
import { type Command, openSession, runCommand, type Session } from "./internal/session.ts";
import { validateConfig } from "./internal/validate/walk.ts";
import type { PlanOptions } from "./options.ts";

/** The options with their defaults. */
type Request = PlanOptions &
  Pick<Plan, "mode" | "targets" | "excludes" | "replace" | "timestamp"> & {
    readonly borrowed: readonly BorrowedSecrets[];
  };

function newDraft(session: Session, request: Request, start: AppliedMoves, own: Partial<DraftSettings>): Draft {
  const copies = new StateCopies(request.state, session.graph.schemas, request.borrowed);
  const earlier = request.earlier?.length ? new EarlierRounds(request.earlier) : undefined;
  return new Draft(
    request.allowDeferral && !request.invoke ? { ...session, putOff: new Map() } : session,
    { ...start.state, outputs: copies.inOutputs(start.state.outputs) },
    {
      planner: changePlanner,
      variables: request.variables,
      timestamp: request.timestamp,
      selection: own.selection ?? select(session.graph, request, start.state.instances.values()),
      moved: start.moved,
      refresh: request.refresh === false ? "none" : "all",
      replace: new Set(request.replace.map(formatAddress)),
      generateConfig: request.generateConfig ?? false,
      copies,
      earlier,
      isFresh: (_, address) => earlier?.saw(address) ?? false,
      gzips: new StoredGzips(request.state),
      ...own,
    },
  );
}

/** Plans as usual to learn what exists, and keeps only the state, the errors, and which instances it could not read. */
const refreshFirst = Effect.fnUntraced(function* (
  session: Session,
  request: Request,
  start: AppliedMoves,
): Effect.fn.Return<AppliedMoves & { readonly unread: ReadonlySet<string> }, Reported> {
  const report = new Report();
  const draft = newDraft({ ...session, report }, request, start, { planner: beforeDestroyPlanner });
  yield* planChanges(draft);
  if (report.failed) session.report.add(report.diagnostics);
  if (session.report.failed) return yield* stopHere;
  const unread = new Set([...draft.unread, ...(draft.deferrals?.held ?? [])]);
  return { state: draft.snapshot(), moved: new Map(), blocked: [], unread };
});

const draftDestruction = Effect.fnUntraced(function* (session: Session, request: Request, moved: AppliedMoves) {
  const refreshes = request.refresh !== false && moved.state.instances.size + moved.state.outputs.size > 0;
  const start = refreshes ? yield* refreshFirst(session, request, moved) : { ...moved, unread: new Set<string>() };
  // Here providers are configured from the state and no instances are counted, so the rest can be read after all.
  const draft = newDraft(session, request, start, {
    planner: destroyPlanner,
    selection: everything,
    refresh: start.unread.size > 0 ? "all" : "none",
    isFresh: (label) => !start.unread.has(label),
  });
  yield* planDestruction(draft, request);
  // A plan to destroy starts from the refreshed objects, and so shows no drift, however late they were read.
  if (start.unread.size > 0) draft.drift.length = 0;
  return draft;
});

const draftRefresh = Effect.fnUntraced(function* (session: Session, request: Request, start: AppliedMoves) {
  const draft = newDraft(session, request, start, {
    planner: request.invoke ? invokePlanner(request.invoke) : refreshPlanner,
  });
  yield* planChanges(draft);
  if (draft.settings.selection.partial) noteUnvisitedMoves(draft);
  return draft;
});

const draftChanges = Effect.fnUntraced(function* (session: Session, request: Request, start: AppliedMoves) {
  const minimal = { planner: minimalPlanner, refresh: "minimal" } as const;
  const draft = newDraft(session, request, start, request.minimalRefresh ? minimal : {});
  if (request.minimalRefresh)
    draft.notes.add("Drift was not looked for: only the objects that would change or be deleted were refreshed.");
  yield* planChanges(draft);
  return draft;
});

const DRAFTERS = { normal: draftChanges, "refresh-only": draftRefresh, destroy: draftDestruction } as const;

function inOrder(changes: ResourceChange[]): ResourceChange[] {
  return changes.sort(
    (a, b) => compareInstances(a.address, b.address) || compareStrings(a.deposed ?? "", b.deposed ?? ""),
  );
}

/** The variables as they were given or defaulted, which is all that an apply needs to work them out again. */
function variablesOf({ config, variables }: Request): Pick<Plan, "variables" | "ephemeralVariables"> {
  const kept = new Map<string, Value>();
  const ephemeralVariables: string[] = [];
  for (const { name, ephemeral, default: fallback } of config.module.variables.values()) {
    const value = variables.get(name)?.value ?? fallback;
    if (ephemeral && variables.has(name)) ephemeralVariables.push(name);
    else if (value && !ephemeral) kept.set(name, unmarkDeep(value));
  }
  return { variables: kept, ephemeralVariables };
}

function finish(request: Request, start: AppliedMoves, draft: Draft): Plan {
  const { walk, changes, drift, outputs, declared } = draft;
  const { graph, report } = walk.session;
  const deferred =
    draft.deferrals && concludeDeferral(draft, draft.deferrals, { previous: request.state, moved: start.state });
  const checks = walk.evaluator.checks.results(graph.order);
  request.neighbours?.onUnsettled?.(unsettledOutputs(draft));
  const { name, inferred } = request.config.dialect;
  const priorState = { ...draft.snapshot(), checkResults: [] };
  return {
    mode: request.mode,
    dialect: { name, inferred },
    timestamp: request.timestamp,
    errored: report.failed,
    ...variablesOf(request),
    targets: request.targets,
    excludes: request.excludes,
    replace: request.replace,
    invoke: request.invoke,
    invocations: draft.invocations.length > 0 ? draft.invocations.sort(compareInvocations) : undefined,
    changes: inOrder(changes),
    drift: inOrder(drift),
    outputs: outputs.sort((a, b) => compareStrings(a.name, b.name)),
    relevantAttributes: relevantAttributes(draft),
    declared,
    notes: [...draft.notes].sort(compareStrings),
    deferral: deferred && {
      ...deferred,
      refresh: request.refresh === false ? "none" : request.minimalRefresh ? "minimal" : "all",
    },
    checks,
    previousState: request.state,
    priorState,
    schemas: schemasInUse(graph, [...priorState.instances.values(), ...changes, ...drift]),
  };
}

const makePlan = Effect.fnUntraced(function* (request: Request, report: Report) {
  yield* report.check(checkRequest(request));
  const start = yield* makeMoves(request.config, request.state, request, report);
  const session = yield* openSession(request, start.state.instances, report);
  yield* report.check(undeclaredAction(session.graph, request.invoke));
  yield* validateConfig(session);
  const result = finish(request, start, yield* DRAFTERS[request.mode](session, request, start));
  if (report.failed) return result;
  report.add(unmatchedRequests(result));
  // Only deletions can close a cycle that the configuration does not have.
  if (!result.changes.some(({ action }) => action.includes("delete"))) return result;
  const rehearsal = buildApplyGraph(session.graph, new ModuleTree(request.config, request.standIns), result);
  return report.add(rehearsal.diagnostics) ? { ...result, errored: true } : result;
});

/** Validates and plans. Beside errors there may be a partial plan, which is marked as errored. */
export function plan(options: PlanOptions): Effect.Effect<Diagnosed<Plan | undefined>, never, ProviderCatalog> {
  const { targets = [], excludes = [], replace = [] } = options;
  const mode = options.invoke && options.mode !== "destroy" ? "refresh-only" : (options.mode ?? "normal");
  const command: Command = {
    name: "plan",
    options,
    attributes: { mode },
    onInterrupted: (diagnostics) => options.onInterrupted?.({ value: undefined, diagnostics }),
  };
  return runCommand(command, (report) => {
    const timestamp =
      options.timestamp ?? options.earlier?.[0]?.timestamp ?? new Date().toISOString().replace(/\.\d+Z$/, "Z");
    return Effect.flatMap(options.neighbours?.secretsIn(options.state) ?? Effect.succeed([]), (borrowed) =>
      makePlan({ ...options, mode, targets, excludes, replace, timestamp, borrowed }, report),
    );
  });
}
