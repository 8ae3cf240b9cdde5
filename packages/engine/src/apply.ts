/** Applying: carrying out a plan, and recording each result as it comes. */
import { formatAddress } from "@terrane/addrs";
import type { InputValue } from "@terrane/configs";
import { type Diagnosed, error } from "@terrane/diagnostics";
import { type BorrowedSecrets, identityText, type Plan, StateCopies } from "@terrane/plans";
import type { ProviderCatalog } from "@terrane/providers";
import { type State, StateRecorder, WorkingState } from "@terrane/states";
import * as Effect from "effect/Effect";
import { missedActions } from "./internal/apply/invoke.ts";
import { startingState } from "./internal/apply/moved-dependencies.ts";
import { OperationScheduler } from "./internal/apply/scheduler.ts";
import { applySteps } from "./internal/apply/walk.ts";
import { type EvaluationRules, usualRules } from "./internal/evaluate/rules.ts";
import { StoredGzips } from "./internal/evaluate/stored-gzips.ts";
import { type ApplyGraph, buildApplyGraph } from "./internal/order/graph.ts";
import { type Report, stopHere } from "./internal/report.ts";
import { type Command, openSession, runCommand, type Session } from "./internal/session.ts";
import { newWalk } from "./internal/walk/walk.ts";
import type { ApplyOptions } from "./options.ts";

function variablesFor({ plan, config, variables }: ApplyOptions, report: Report): Map<string, InputValue> {
  const all = new Map<string, InputValue>(
    Array.from(plan.variables, ([name, value]) => [name, { value, origin: "the plan" }]),
  );
  for (const { name, ephemeral, range } of config.module.variables.values()) {
    const given = ephemeral ? variables?.get(name) : undefined;
    if (given && !config.dialect.lateEphemeralVariables && !plan.ephemeralVariables.includes(name)) {
      const detail = `var.${name} was not given to the plan, so the apply cannot set it. Leave it out, or plan again with it.`;
      report.add([error("Ephemeral variable was not planned with", detail, range)]);
    } else if (given) all.set(name, given);
    else if (plan.ephemeralVariables.includes(name)) {
      const detail = `var.${name} was given to the plan, which does not keep ephemeral values. Give it again, with -var, -var-file or TF_VAR_${name}.`;
      report.add([error("No value for ephemeral variable", detail, range)]);
    }
  }
  return all;
}

function applyRules(
  { timestamp, mode, previousState, priorState, schemas }: Plan,
  variables: ReadonlyMap<string, InputValue>,
  borrowed: readonly BorrowedSecrets[],
): EvaluationRules {
  return {
    ...usualRules,
    variables,
    pure: false,
    timestamp,
    applying: true,
    conditionSeverity: mode === "normal" ? "error" : "warning",
    warnsOfDeprecation: false,
    leftOutInstances: "none",
    copies: new StateCopies(priorState, schemas, borrowed),
    gzips: new StoredGzips(previousState),
  };
}

/** Says that the apply has begun. An imported object is in the state that it starts from, and is reported once that is stored. */
const announce = Effect.fnUntraced(function* (
  session: Session,
  scheduler: OperationScheduler,
  plan: Plan,
  { operations }: ApplyGraph,
) {
  const managed = operations.filter(({ change }) => change.address.resource.mode === "managed");
  session.emit({
    kind: "apply-started",
    operations: plan.mode === "destroy" ? managed.length : operations.length + (plan.invocations?.length ?? 0),
  });
  const imports = plan.changes.filter(({ importId }) => importId !== undefined);
  if (imports.length > 0) yield* scheduler.checkpoint();
  for (const { address, action, importId = "", beforeIdentity } of imports) {
    const name =
      importId === "" && beforeIdentity
        ? { key: "identity", value: identityText(beforeIdentity) }
        : { key: "id", value: importId };
    const event = { step: "import", address, action, name } as const;
    session.emit({ kind: "step-started", ...event });
    session.emit({ kind: "step-finished", ...event, failed: false, milliseconds: 0 });
  }
});

/** The instances that are not deferred. One that waits to be moved may name a provider that the configuration has lost. */
function instancesAtHand({ priorState, deferral }: Plan): State["instances"] {
  if (!deferral?.changes.length) return priorState.instances;
  const instances = new Map(priorState.instances);
  for (const { objects } of deferral.changes) for (const address of objects) instances.delete(formatAddress(address));
  return instances;
}

const applyPlan = Effect.fnUntraced(function* (options: ApplyOptions, report: Report, outcome: { state: State }) {
  const { plan } = options;
  if (plan.errored)
    return yield* report.fail(
      error("Plan is incomplete", "Planning ended on errors. Put those right, and plan again."),
    );
  const variables = variablesFor(options, report);
  if (report.failed) return yield* stopHere;
  const session = yield* openSession(options, instancesAtHand(plan), report);
  const borrowed = options.neighbours ? yield* options.neighbours.secretsIn(plan.priorState) : [];
  const walk = newWalk(session, applyRules(plan, variables, borrowed), new WorkingState(plan.priorState));
  const { modules, checks } = walk.evaluator;
  const { value: steps, diagnostics } = buildApplyGraph(session.graph, modules, plan);
  if (!steps) return yield* report.failWith(diagnostics);

  const recorder = yield* StateRecorder;
  const { annotator } = options;
  const start = startingState(plan);
  const scheduler = new OperationScheduler(session, annotator?.starting(start) ?? start, recorder);
  const finish = Effect.gen(function* () {
    outcome.state = scheduler.conclude(
      plan,
      plan.mode === "destroy" ? [] : checks.results(session.graph.order, plan.checks),
    );
    outcome.state = annotator?.ending(outcome.state, scheduler.done) ?? outcome.state;
    report.add(missedActions(plan, scheduler.done, scheduler.invoked));
    options.onLocals?.(modules.root.locals);
    outcome.state = yield* scheduler.finish(outcome.state);
    report.add(recorder.remarks ?? []);
  });
  yield* Effect.acquireUseRelease(
    scheduler.begin(),
    () => Effect.andThen(announce(session, scheduler, plan, steps), applySteps(walk, scheduler, plan, steps)),
    () => Effect.ignore(finish),
  );
});

/**
 * Carries out a plan that was made from the same configuration. The state is saved, and given, also after a failure or
 * an interruption; where nothing was started it is the state that the plan was made from.
 */
export function apply(options: ApplyOptions): Effect.Effect<Diagnosed<State>, never, ProviderCatalog | StateRecorder> {
  return Effect.suspend(() => {
    const outcome = { state: options.plan.previousState };
    const command: Command = {
      name: "apply",
      options,
      attributes: { mode: options.plan.mode },
      onInterrupted: (diagnostics) => options.onInterrupted?.({ value: outcome.state, diagnostics }),
    };
    const applying = runCommand(command, (report) => applyPlan(options, report, outcome));
    return Effect.map(applying, ({ diagnostics }) => ({ value: outcome.state, diagnostics }));
  });
}
