/** Planning each root against the planned outputs of those before it. */
import { formatAddress } from "@terrane/addrs";
import type { Graph } from "@terrane/dag";
import { type DiagnosticsError, warning } from "@terrane/diagnostics";
import {
  checkInitialized,
  planProject,
  type Project,
  type Upstream,
  type UpstreamPlan,
  withUpstream,
} from "@terrane/node/project";
import { hasDeferred, isEffective, type Plan } from "@terrane/plans";
import * as Effect from "effect/Effect";
import { plannedRoot } from "../internal/causes.ts";
import { ESTATE_FILE } from "../internal/estate-file.ts";
import { type Estate, settingsOf } from "../internal/estate.ts";
import { runPhase } from "../internal/phase.ts";
import { select, warnOfIncomplete, warnOfStale, warnOfUnresolved } from "../internal/selection.ts";
import { type Survey, type SurveyedRoot, survey } from "../internal/survey.ts";
import { graphOf } from "../layout.ts";
import type { EstatePlan, PlannedRoot } from "../plan.ts";

function changesObjects(plan: Plan): boolean {
  return (
    hasDeferred(plan) ||
    plan.changes.some((change) => change.address.resource.mode === "managed" && isEffective(change))
  );
}

/** Whether a reader would find, or be led to, anything else after the apply than it does now. */
function bearsOnReaders({ plan, unsettled }: UpstreamPlan): boolean {
  const changes = plan.outputs.some(({ action }) => action !== "no-op") || (plan.deferral?.outputs.length ?? 0) > 0;
  return changes || unsettled.size > 0 || plan.previousState.lineage === "";
}

/** The plans of one run so far. */
class Planning {
  readonly planned = new Map<string, PlannedRoot>();
  readonly #upstream = new Map<string, UpstreamPlan>();
  /** The roots that change objects, or follow one that does. */
  readonly #disturbed = new Set<string>();
  /** The same, through the order of the estate file alone. */
  readonly #awaited = new Set<string>();
  readonly #estate: Estate;
  readonly #owners: Survey["owners"];
  readonly #order: Graph<string>;

  constructor(estate: Estate, { owners }: Survey, order: Graph<string>) {
    this.#estate = estate;
    this.#owners = owners;
    this.#order = order;
  }

  /** Plans a root whose turn has come. */
  plan(
    root: SurveyedRoot,
    project: Project,
    mode: EstatePlan["mode"],
    refresh: boolean | undefined,
  ): Effect.Effect<void, DiagnosticsError> {
    return Effect.gen({ self: this }, function* () {
      const { name, path, environment, after, told } = root;
      const foreseen: Record<string, string> = {};
      let unsettled: ReadonlySet<string> = new Set();
      const pending = mode === "normal" && told.some((earlier) => this.#awaited.has(earlier));
      const upstream: Upstream = {
        pending,
        onUnsettled: (outputs) => (unsettled = outputs),
        planOf: (identity, reader) => {
          const source = mode === "normal" ? this.#sourceOf(root, identity, formatAddress(reader)) : undefined;
          if (source === undefined) return undefined;
          foreseen[formatAddress(reader)] = source;
          return this.#upstream.get(source);
        },
      };
      yield* checkInitialized(project, settingsOf(this.#estate, root).backendConfig);
      const { saved, run } = yield* planProject(
        withUpstream(project, upstream),
        { mode, refresh, allowDeferral: true },
        "Plan",
      );
      const { plan } = saved;
      const waits =
        hasDeferred(plan) ||
        plan.changes.some(({ action, reason }) => action === "read" && reason !== "read_because_check_nested");
      // An earlier root's apply may change this one's objects or what it looks up, and no output need tell of that.
      const disturbed = mode === "normal" && after.some((earlier) => this.#disturbed.has(earlier));
      const provisional = disturbed || (waits && Object.keys(foreseen).length > 0);
      if (disturbed || changesObjects(plan)) this.#disturbed.add(name);
      if (pending || changesObjects(plan)) this.#awaited.add(name);
      const record = { name, path, environment, after, foreseen, provisional };
      this.#upstream.set(name, { root: name, plan, unsettled });
      this.planned.set(name, plannedRoot(project, record, { saved, config: run.config }, this.planned));
    });
  }

  /** The earlier root whose plan a reader takes, if it takes any. */
  #sourceOf({ name, after }: SurveyedRoot, identity: string, reader: string): string | undefined {
    const owner = this.#owners.get(identity);
    if (owner === undefined || owner === name || !this.#order.has(owner)) return undefined;
    if (after.includes(owner) || this.#order.ancestors([name]).has(owner))
      return bearsOnReaders(this.#upstream.get(owner)!) ? owner : undefined;
    const detail = `${reader} in "${name}" turns out to read "${owner}", so this plan does not show what changes there would do. Add after = ["${owner}"] to the root's block in ${ESTATE_FILE}.`;
    this.#estate.warn(warning("A link is not in the order", detail));
    return undefined;
  }
}

/** Plans the roots that the options ask for. Only a normal plan needs an order: the others read the stored states. */
export const planEstate = Effect.fnUntraced(function* (
  estate: Estate,
  mode: EstatePlan["mode"],
  refresh?: boolean,
): Effect.fn.Return<EstatePlan, DiagnosticsError> {
  const found = yield* survey(estate);
  const roots = yield* select(estate, found);
  if (mode !== "refresh-only") {
    warnOfUnresolved(estate, found, roots);
    warnOfStale(estate, found.roots, roots, mode === "destroy");
    if (estate.options.changed !== undefined) warnOfIncomplete(estate, found.roots);
  }
  const order = graphOf(mode === "normal" ? roots : roots.map((root) => ({ ...root, after: [] })));
  const planning = new Planning(estate, found, order);
  const id = crypto.randomUUID();
  const result = (): EstatePlan => ({ id, mode, roots: roots.flatMap(({ name }) => planning.planned.get(name) ?? []) });
  const visit = Effect.fnUntraced(function* (root: SurveyedRoot, project: Project) {
    // A root that was never applied has nothing that could drift, and may read states that do not exist either.
    if (mode === "refresh-only" && (yield* project.storage.state).instances.size === 0) return;
    yield* planning.plan(root, project, mode, refresh);
  });
  yield* runPhase(estate, { phase: "plan", roots, order, visit, partial: result });
  return result();
});
