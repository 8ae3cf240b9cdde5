/** Plans in which the peer finds a cycle, although their changes can be ordered. */
import type { Snapshot } from "../format.ts";
import type { Expected } from "../judge.ts";
import { type OperationEvent, plannedOperations } from "../operations.ts";
import { storedOrder, withChangesAsTargets, withoutIdleDeposed, withStoredOrder } from "./operations.ts";
import {
  addressIn,
  blockName,
  changeFor,
  changesOf,
  instanceAt,
  isNarrowed,
  type PlannedChange,
  type Played,
  type Rule,
  operationsOf,
  refusals,
  resourcesIn,
  withMembers,
} from "./rule.ts";
import { blockOf, triggersBefore } from "./source.ts";
import {
  isPriorOf,
  objectsIn,
  type StoredObject,
  withEachObject,
  withHiddenObjects,
  withObjects,
  withoutPriors,
} from "./state.ts";

/** An outcome whose apply met a cycle before it did anything, as if the plan had been refused. */
export function asRefused(outcome: Expected): Expected {
  const { plan, stdout, events = [] } = outcome;
  if (plan === undefined || events.length > 0 || refusals(outcome, /^Cycle: /).length === 0) return outcome;
  return { ...outcome, plan: undefined, stdout: undefined, status: 1, refusedPlan: plan, refusedText: stdout };
}

/** Whether the peer saved its plan and refused it for a cycle, in a configuration that triggers actions. */
function hasActionCycle({ before, expected }: Pick<Played, "before" | "expected">): boolean {
  return expected.refusedPlan !== undefined && Object.values(before).some((text) => text.includes("action_trigger {"));
}

/** Whether it is a making that waits for another provider's deletion. As in Terraform, that yields to what a `before` action reads. */
function yieldsToAction(files: Snapshot, name: string, awaited: string): boolean {
  if (!/^(create|update) /.test(name) || !awaited.startsWith("delete ")) return false;
  const [own, other] = [name, awaited].map((each) => instanceAt(addressIn(each)).resource.type);
  return own !== other && triggersBefore(files, addressIn(awaited));
}

/** The refused plan's apply, played without the objects that some of its changes delete. Nothing if all else is not as planned. */
async function playedWithout(
  { step, before, expected, ask }: Played,
  deleted: readonly PlannedChange[],
): Promise<{ outcome: Expected; deletions: string[] } | undefined> {
  const plan = expected.refusedPlan!;
  const rest = withoutPriors(objectsIn(before), deleted);
  const start = withObjects(before, withoutIdleDeposed(rest, plan));
  const answer = await ask(start, isNarrowed(step) ? withChangesAsTargets(step, plan) : undefined);
  const outcome = withHiddenObjects(withObjects(before, rest), start, plan, answer);
  const [planned, replayed] = [plannedOperations(plan), plannedOperations(outcome.plan ?? "{}")];
  const deletions = planned.filter((name) => name.startsWith("delete ") && !replayed.includes(name));
  const isAsPlanned = [...replayed, ...deletions].sort().join() === planned.sort().join();
  return isAsPlanned && !outcome.failed ? { outcome, deletions } : undefined;
}

/** An object that the apply leaves alone has the dependencies of the plan's prior state, in which none was hidden. */
function withPlannedDependencies(before: Snapshot, outcome: Expected): Expected {
  const prior = resourcesIn(JSON.parse(outcome.plan!).prior_state?.values?.root_module);
  const made = operationsOf(outcome, "start").map(addressIn);
  const restated = withEachObject(before, outcome, (object) => {
    const planned = prior.find(({ address }) => address === object.address);
    return planned && !object.deposed && !made.includes(object.address)
      ? { ...object, dependencies: planned.depends_on }
      : object;
  });
  return restated ?? outcome;
}

/**
 * The plan is the refused one. Only deletions close such a cycle, so its apply is played without their objects: all of
 * them, or else those of blocks with actions. They take their places by their stored dependencies. Nothing may fail in it.
 */
async function withoutDeletedObjects(played: Played): Promise<Expected | undefined> {
  const { before, expected } = played;
  const plan = expected.refusedPlan!;
  const changes = changesOf(plan);
  const deleted = changes.filter(({ change }) => change.actions.includes("delete"));
  const triggering = deleted.filter(({ address }) => blockOf(before, address)?.text.includes("action_trigger {"));
  const replayed = (await playedWithout(played, deleted)) ?? (await playedWithout(played, triggering));
  if (!replayed) return undefined;

  const { outcome, deletions } = replayed;
  const order = { ...outcome.order };
  for (const name of deletions) {
    const making = `create ${addressIn(name)}`;
    const { actions } = changeFor(changes, name)!.change;
    order[name] = actions.join() === "create,delete" ? [making] : [];
    if (actions.join() === "delete,create") order[making] = [...order[making]!, name];
  }
  const events = deletions.flatMap((name): OperationEvent[] => [
    ["start", name],
    ["done", name],
  ]);
  const whole = { ...outcome, plan, stdout: expected.refusedText, order, events: [...outcome.events!, ...events] };
  const edges = Object.entries(storedOrder({ ...played, expected: whole }));
  const firm = edges.map(([name, awaited]) => [name, awaited.filter((other) => !yieldsToAction(before, name, other))]);
  return withPlannedDependencies(before, { ...whole, order: Object.fromEntries(firm) });
}

/** No stored dependency is to blame for a cycle through actions. */
export const cycleThroughActions: Rule = (played) =>
  hasActionCycle(played) ? withoutDeletedObjects(played) : undefined;

/** The objects to delete lose their stored dependencies, which breaks the cycle and changes no plan. */
export const cycleAmongDeletions: Rule = async (played) => {
  const { step, before, expected, replay } = played;
  // A destroy may meet the cycle before it has a plan to save.
  const deletesAll = step.args.includes("-destroy") && !isNarrowed(step);
  if (refusals(expected, /Cycle: .*\(destroy/).length === 0 || !(expected.refusedPlan ?? deletesAll)) return undefined;
  if (refusals(played.actual, /^Cycle among/).length > 0) return undefined;
  const deletions = changesOf(expected.refusedPlan).filter(({ change }) => change.actions.includes("delete"));
  const isDeleted = (object: StoredObject): boolean =>
    deletesAll || deletions.some((change) => isPriorOf(change, object));
  const stored = objectsIn(before);
  const files = withObjects(
    before,
    stored.map((object) => (isDeleted(object) ? { ...object, dependencies: [] } : object)),
  );
  const outcome = await replay(files);
  if (outcome.refusedPlan && expected.refusedPlan) return withoutDeletedObjects(played);
  const restated = { ...outcome, plan: withMembers(outcome.plan, expected.refusedPlan, ["prior_state"]) };
  const restored = withEachObject(before, restated, (object) => {
    const old = stored.find(({ attributes }) => attributes["id"] === object.attributes["id"]);
    if (!old || !isDeleted(old)) return object;
    return { ...object, dependencies: [...new Set([...(object.dependencies ?? []), ...(old.dependencies ?? [])])] };
  });
  // A destroy also takes an order from the configuration. Where that is against the stored one, the stored one holds.
  const changes = changesOf(outcome.plan);
  const isAgainstStored = (name: string, awaited: string): boolean => {
    const id = deletesAll && changeFor(changes, name)?.change.before?.["id"];
    const own = stored.find(({ attributes }) => id && attributes["id"] === id);
    return own?.dependencies?.includes(blockName(addressIn(awaited))) ?? false;
  };
  const edges = Object.entries(outcome.order ?? {});
  const order = Object.fromEntries(
    edges.map(([name, all]) => [name, all.filter((other) => !isAgainstStored(name, other))]),
  );
  return withStoredOrder({ ...played, expected: { ...(restored ?? restated), order } });
};
