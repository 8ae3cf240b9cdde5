/** Invoking one action. */
import { formatAddress } from "@terrane/addrs";
import { type Diagnostic, error, type SourceRange, warning } from "@terrane/diagnostics";
import {
  type ActionInvocation,
  type InvocationTrigger,
  isBefore,
  type Plan,
  type ResourceChange,
  triggerText,
} from "@terrane/plans";
import { checkCompatible } from "@terrane/providers";
import type { ActionCall } from "@terrane/states";
import { formatPath, unmarkDeep, type Value } from "@terrane/values";
import * as Effect from "effect/Effect";
import { type ReadyAction, readyAction } from "../objects/action.ts";
import type { Invoking } from "../order/step.ts";
import { locate } from "../providers/locate.ts";
import { type Reported, softened } from "../report.ts";
import type { Walk } from "../walk/walk.ts";
import type { OperationScheduler } from "./scheduler.ts";

const WITHHELD = "(output is not shown, since the action was given a sensitive or ephemeral value)";

/** Where a trigger names the action, if one does. */
function entryOf({ invocation: { trigger }, cause }: Invoking): SourceRange | undefined {
  return trigger && cause?.block.actions[trigger.index]?.range;
}

function departure(step: Invoking, { planned, config }: ReadyAction): Diagnostic | undefined {
  const { node, invocation } = step;
  const label = formatAddress(invocation.address);
  if (config.hasUnknowns) {
    const detail = `The configuration of ${label} reads something that is not made before it runs. Plan again without -target or -exclude, or use an event after the change.`;
    return error("Value still unknown", detail, entryOf(step) ?? node.block.range);
  }
  const [problem] = checkCompatible(node.schema.block, unmarkDeep(invocation.config), unmarkDeep(planned));
  if (!problem) return undefined;
  const detail = `With all its values known, ${label} has another ${formatPath(problem.path.slice(0, 1))} than was planned, so it was not invoked. Plan again.`;
  return error("Change differs from the plan", detail, node.block.range);
}

function callOf({ address, trigger }: ActionInvocation): ActionCall {
  const cause = trigger && `${triggerText(trigger)}, action ${trigger.index + 1} of trigger ${trigger.block + 1}`;
  return { address, action: "invoke", cause };
}

function taint(scheduler: OperationScheduler, { resource: address }: InvocationTrigger): Effect.Effect<void, Reported> {
  const { provider, current } = scheduler.state.get(address)!;
  return scheduler.record(address, { address, provider, object: { ...current!, tainted: true } });
}

/** The instance that triggers an action: as planned before its change, and as it was made after it. */
function callerOf({ scope, cause, invocation: { trigger } }: Invoking): Value | undefined {
  if (!cause || !trigger) return undefined;
  const { node, change } = cause.making;
  return isBefore(trigger.event) ? change.after : scope.resources.get(node.name)?.get(change.address.key);
}

/** Asks the provider. Nothing may interrupt this: the provider is told to stop, and its answer is recorded. */
const call = Effect.fnUntraced(function* (
  { session }: Walk,
  scheduler: OperationScheduler,
  step: Invoking,
  { provider, config, check }: ReadyAction,
): Effect.fn.Return<void, Reported> {
  const { node, invocation, cause } = step;
  const intent = callOf(invocation);
  yield* scheduler.intend(intent);
  scheduler.invoked.add(invocation);
  session.emit({ kind: "action-started", invocation });
  const start = process.uptime();
  let withheld = false;
  const onProgress = (message: string): void => {
    // What is made of a secret cannot be told from other output.
    if (!withheld) session.emit({ kind: "action-progress", invocation, message: config.hasMarks ? WITHHELD : message });
    withheld = config.hasMarks;
  };
  const invoking = provider?.invokeAction(node.block.type, unmarkDeep(config), onProgress);
  const given = invoking ? yield* invoking : { diagnostics: [], lost: false };
  // The detail of a failed command is its output.
  const hides = config.hasMarks && !given.lost;
  const answer = hides
    ? { ...given, diagnostics: given.diagnostics.map((each) => ({ ...each, detail: WITHHELD })) }
    : given;
  const errors = answer.diagnostics.filter(({ severity }) => severity === "error");
  const [first] = locate(errors, undefined, node.schema.block, config);
  const failure = first && [first.summary, first.detail].filter(Boolean).join(": ");
  const milliseconds = (process.uptime() - start) * 1000;
  session.emit({ kind: "action-finished", invocation, failure, milliseconds });
  const { trigger } = invocation;
  const onFailure = first && cause?.block.onFailure;
  const heard = onFailure === "continue" ? { diagnostics: answer.diagnostics.map(softened) } : answer;
  const tainting = onFailure === "taint" && trigger?.event === "after_create" ? taint(scheduler, trigger) : Effect.void;
  yield* check(heard, entryOf(step)).pipe(
    Effect.ensuring(Effect.ignore(tainting)),
    Effect.ensuring(answer.lost ? Effect.void : Effect.ignore(scheduler.settle(intent))),
  );
});

/** Evaluates an action again, checks that against the plan, and invokes it. */
export const invokeAction = Effect.fnUntraced(function* (
  walk: Walk,
  scheduler: OperationScheduler,
  step: Invoking,
): Effect.fn.Return<void, Reported> {
  const { node, scope, invocation } = step;
  const ready = yield* readyAction(
    walk,
    { node, scope, key: invocation.address.key, caller: callerOf(step) },
    node.block.range,
  );
  const refusal = departure(step, ready);
  if (refusal) return yield* walk.session.report.fail(refusal);
  yield* Effect.uninterruptible(call(walk, scheduler, step, ready));
});

/** A warning of the actions that were to follow a change which was made, and never started. No later plan has them. */
export function missedActions(
  { invocations = [] }: Plan,
  done: ReadonlySet<ResourceChange>,
  invoked: ReadonlySet<ActionInvocation>,
): Diagnostic[] {
  if (invoked.size === invocations.length) return [];
  const made = new Set([...done].filter(({ deposed }) => !deposed).map(({ address }) => formatAddress(address)));
  const lines = invocations.flatMap((invocation) => {
    const { address, trigger } = invocation;
    const isDue = trigger && !isBefore(trigger.event) && made.has(formatAddress(trigger.resource));
    return isDue && !invoked.has(invocation) ? `  ${formatAddress(address)}, at ${triggerText(trigger)}` : [];
  });
  const detail = `These were to follow a change that is now made, so no later plan has them:\n${lines.join("\n")}\n\nRun each that is still wanted with -invoke.`;
  return lines.length === 0 ? [] : [warning("Some actions were not invoked", detail)];
}
