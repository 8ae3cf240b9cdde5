/** Differences around actions, which only Terraform has. */
import type { Snapshot } from "../format.ts";
import type { Expected } from "../judge.ts";
import { awaitedBy, type OperationEvent, plannedOperations } from "../operations.ts";
import { diffLines } from "../view.ts";
import { storedOrder, withChangesAsTargets } from "./operations.ts";
import {
  addressIn,
  blockName,
  changeFor,
  changesOf,
  flagValues,
  instanceAt,
  isNarrowed,
  type PlannedChange,
  type Played,
  type Rule,
} from "./rule.ts";
import { blockOf } from "./source.ts";
import { isPriorOf, objectsAfter, objectsIn, withHiddenObjects, withObjects } from "./state.ts";

/** Whether the peer saved its plan and refused it for a cycle, in a configuration that triggers actions. */
export function hasActionCycle({ before, expected }: Pick<Played, "before" | "expected">): boolean {
  return expected.refusedPlan !== undefined && Object.values(before).some((text) => text.includes("action_trigger {"));
}

/** Whether it is a making that waits for another provider's deletion. As in Terraform, that yields to what a `before` action reads. */
function yieldsToAction(files: Snapshot, name: string, awaited: string): boolean {
  if (!/^(create|update) /.test(name) || !awaited.startsWith("delete ")) return false;
  const [own, other] = [name, awaited].map((each) => instanceAt(addressIn(each)).resource.type);
  return own !== other && /events = .*before_/.test(blockOf(files, addressIn(awaited))?.text ?? "");
}

/** The refused plan's apply, played without the objects that some of its changes delete. Nothing if all else is not as planned. */
async function playedWithout(
  { step, before, expected, ask }: Played,
  deleted: readonly PlannedChange[],
): Promise<{ outcome: Expected; deletions: string[] } | undefined> {
  const plan = expected.refusedPlan!;
  const rest = objectsIn(before).filter((object) => !deleted.some((change) => isPriorOf(change, object)));
  // The added targets would bring along the deposed objects that a narrowed plan leaves alone.
  const shown = rest.filter((object) => !object.deposed || changesOf(plan).some((change) => isPriorOf(change, object)));
  const start = withObjects(before, shown);
  const answer = await ask(start, isNarrowed(step) ? withChangesAsTargets(step, plan) : undefined);
  const outcome = withHiddenObjects(withObjects(before, rest), start, plan, answer);
  const [planned, replayed] = [plannedOperations(plan), plannedOperations(outcome.plan ?? "{}")];
  const deletions = planned.filter((name) => name.startsWith("delete ") && !replayed.includes(name));
  const isAsPlanned = [...replayed, ...deletions].sort().join() === planned.sort().join();
  return isAsPlanned && !outcome.failed ? { outcome, deletions } : undefined;
}

/**
 * The plan is the refused one. Only deletions close such a cycle, so its apply is played without their objects: all of
 * them, or else those of blocks with actions. They take their places by their stored dependencies. Nothing may fail in it.
 */
export const cycleThroughActions: Rule = async (played) => {
  const { before, expected } = played;
  if (!hasActionCycle(played)) return undefined;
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
  return { ...whole, order: Object.fromEntries(firm) };
};

/** A deletion that waits, through a `before` action, for that of an object which it depends on comes first instead. */
export const deletionBeforeAction: Rule = ({ before, expected }) => {
  const theirs = expected.order ?? {};
  const objects = [...objectsIn(before), ...objectsAfter(before, expected)];
  const order = { ...theirs };
  for (const name of Object.keys(theirs).filter((each) => each.startsWith("delete "))) {
    const needed = objects.flatMap(({ address, dependencies = [] }) =>
      address === addressIn(name) ? dependencies : [],
    );
    const actions = theirs[name]!.filter((other) => other.startsWith("invoke "));
    const later = actions
      .flatMap((action) => awaitedBy(theirs, action))
      .filter((other) => other.startsWith("delete ") && needed.includes(blockName(addressIn(other))));
    if (later.length > 0) order[name] = order[name]!.filter((other) => !actions.includes(other));
    for (const other of later) order[other] = [...order[other]!, name];
  }
  return { ...expected, order };
};

/** The instances of an invoked action are printed by their keys, and not by chance. */
export const invokedInOrder: Rule = ({ step, expected }) => {
  if (flagValues(step, "-invoke").length === 0) return undefined;
  const [summary = "", ...entries] = diffLines(expected.stdout ?? "")
    .join("\n")
    .split(/\n(?= {2}# action\.)/);
  return { ...expected, stdout: [summary, ...entries.sort()].join("\n") };
};
