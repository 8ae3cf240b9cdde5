/** Differences in which operations of a plan are carried out, and in what order. */
import { isFromTerraform } from "@terrane/compare";
import type { Snapshot, Step } from "../format.ts";
import type { Expected } from "../judge.ts";
import { awaitedBy, invocationsIn, type Order, plannedOperations } from "../operations.ts";
import type { Outcome } from "../play.ts";
import {
  addressIn,
  areInSiblingModules,
  blockName,
  changeFor,
  changesOf,
  flagValues,
  instanceAt,
  isInKeyedModule,
  isNarrowed,
  operationsOf,
  type PlannedChange,
  type Played,
  plansExactly,
  type Rule,
} from "./rule.ts";
import { blockOf, isInBlockOf } from "./source.ts";
import { isPriorOf, leaving, objectsAfter, objectsIn, type StoredObject, withObjects, withoutPriors } from "./state.ts";

/** The flags of a narrowed step, with each change of its plan as a target. */
export function withChangesAsTargets(step: Step, plan: string): string[] {
  const all = changesOf(plan).flatMap(({ address, previous_address }) => [address, previous_address ?? address]);
  const targets = new Set([...flagValues(step, "-target"), ...all]);
  const others = step.args.filter((arg) => !/^-(target|exclude)=/.test(arg));
  return [...others, ...Array.from(targets, (target) => `-target=${target}`)];
}

/** Without the deposed objects that a narrowed plan leaves alone, which those targets would bring along. */
export function withoutIdleDeposed(objects: readonly StoredObject[], plan: string): StoredObject[] {
  const changes = changesOf(plan);
  return objects.filter((object) => !object.deposed || changes.some((change) => isPriorOf(change, object)));
}

/** OpenTofu applies again with each planned change as a target, so that it skips none. The plan stays the first one. */
export const wholeNarrowedPlan: Rule = async ({ step, before, edited, expected, replay }) => {
  const { plan, order, stdout, status } = expected;
  if (!isNarrowed(step) || plan === undefined || !order) return undefined;
  const planned = plannedOperations(plan);
  if (planned.every((operation) => operation in order)) return undefined;
  const stored = objectsIn(edited);
  const shown = withoutIdleDeposed(stored, plan);
  const files = shown.length < stored.length ? withObjects(edited, shown) : before;
  const whole = await replay(files, withChangesAsTargets(step, plan));
  if (!plansExactly(whole, planned)) return undefined;
  // No change names a data source that the plan has read, so the targets may leave it out.
  const wasRead = ({ address }: StoredObject): boolean =>
    instanceAt(address).resource.mode === "data" && !planned.includes(`read ${address}`);
  const objects = [
    ...objectsAfter(before, whole).filter((each) => !wasRead(each)),
    ...objectsAfter(before, expected).filter(wasRead),
  ];
  return leaving(before, { ...whole, plan, stdout, status, unstable: expected.unstable }, objects);
};

/** Terraform orders the forgetting of an object like its deletion, so it applies without those objects. The plan stays the first one. */
export const forgettingOutOfOrder: Rule = async ({ edited, expected, ask }) => {
  const { plan, stdout, status, unstable } = expected;
  const forgotten = changesOf(plan).filter(({ change }) => change.actions.join() === "forget");
  if (!isFromTerraform(plan) || forgotten.length === 0) return undefined;
  const start = withObjects(edited, withoutPriors(objectsIn(edited), forgotten));
  const outcome = await ask(start);
  if (!plansExactly(outcome, plannedOperations(plan!))) return undefined;
  const wasHeldBack = objectsAfter(edited, expected).some((object) =>
    forgotten.some((change) => isPriorOf(change, object)),
  );
  if (!wasHeldBack) return { ...expected, order: outcome.order };
  return leaving(start, { ...outcome, plan, stdout, status, unstable }, objectsAfter(start, outcome));
};

/** A planned value, with each unknown part filled in from the stored one. */
function filled(known: unknown, unknown: unknown, stored: unknown): unknown {
  if (unknown === true) return stored;
  const part = (whole: unknown, key: string): unknown => Object(whole)[key];
  // The state wraps a value of no fixed type.
  if (part(stored, "type") !== undefined)
    return { ...Object(stored), value: filled(known, unknown, part(stored, "value")) };
  if (known === null || typeof known !== "object") return known;
  const keys = Object.keys({ ...known, ...Object(unknown) });
  const entries = keys.map((key) => [key, filled(part(known, key), part(unknown, key), part(stored, key))] as const);
  return Array.isArray(known) ? entries.map(([, item]) => item) : Object.fromEntries(entries);
}

/** Whether an operation fails by the `fail` argument or the provisioner of its object. */
function mustFail({ before }: Played, { address, deposed, change }: PlannedChange, action: string): boolean {
  const fail = (action === "delete" ? change.before : change.after)?.["fail"];
  if (fail === action || (fail === "halfway" && action !== "delete")) return true;
  const text = blockOf(before, address)?.text ?? "";
  if (!text.includes("exit 1")) return false;
  if (!text.includes("when = destroy")) return action === "create";
  const isTainted = objectsIn(before).some(
    (object) => object.status && object.attributes["id"] === change.before?.["id"],
  );
  return action === "delete" && !deposed && !isTainted && change.actions.join() !== "create,delete";
}

/** Whether a step failed, and only by what a generated scenario means to fail. */
export function failedAsMeant({ failed, errors = [] }: Outcome): boolean {
  const meant = /^Simulated failure|'exit 1'|It does not hold/;
  return failed && errors.length > 0 && errors.every(({ text }) => meant.test(text));
}

/** The files, and the state among them, with all that is meant to fail made to succeed. */
export function withoutFailures(files: Snapshot): Snapshot {
  const healed = (text: string): string =>
    text
      .replace(/^ *fail = .*/gm, "")
      .replace(/"fail": ?"\w+"/g, '"fail": null')
      .replaceAll("exit 1", "exit 0")
      .replaceAll('== "never"', '!= "never"');
  return Object.fromEntries(Object.entries(files).map(([name, text]) => [name, healed(text)]));
}

/**
 * The objects after one more operation of the plan. The new object's dependencies and marks are those among `healthy`,
 * which OpenTofu stores where nothing fails. Only what the plan leaves unknown is taken from Terrane's.
 */
function carriedOut(
  played: Played,
  healthy: readonly StoredObject[],
  objects: readonly StoredObject[],
  operation: string,
): StoredObject[] {
  const planned = changeFor(changesOf(played.expected.plan), operation)!;
  const { address, change } = planned;
  const action = operation.split(" ")[0]!;
  const fails = mustFail(played, planned, action);
  if (action === "delete") return objects.filter((object) => fails || !isPriorOf(planned, object));
  if (change.after?.["fail"] === action) return [...objects];

  const isCurrent = (object: StoredObject): boolean => object.address === address && !object.deposed;
  const ours = objectsAfter(played.before, played.actual);
  let text = JSON.stringify(ours.find(isCurrent) ?? { address, attributes: {} });
  // A new id is another in each program's run.
  for (const other of objects) {
    const id = ours.find((object) => object.address === other.address && !object.deposed)?.attributes["id"];
    if (typeof id === "string" && !other.deposed && other.address !== address)
      text = text.replaceAll(id, String(other.attributes["id"]));
  }
  const own: StoredObject = JSON.parse(text);
  const made: StoredObject = {
    ...(healthy.find(isCurrent) ?? { address, provider: "" }),
    status: fails && action === "create" ? "tainted" : undefined,
    attributes: Object(filled(change.after, change.after_unknown, own.attributes)),
  };
  const setAside = (object: StoredObject): StoredObject[] =>
    action === "create" ? [{ ...object, deposed: "00000000" }] : [];
  return [...objects.flatMap((object) => (isCurrent(object) ? setAside(object) : object)), made];
}

/** An order in which no operation waits for one in another instance of the same module call. */
export function withoutSiblingEdges(order: Order): Order {
  const ownEdges = (name: string): string[] => {
    const isOwn = (other: string): boolean => !areInSiblingModules(addressIn(name), addressIn(other));
    const through = (isPassed: (other: string) => boolean): string[] =>
      awaitedBy(Object.fromEntries(Object.entries(order).filter(([other]) => isPassed(other))), name);
    // A reference reaches the same objects in every instance, but a deletion is ordered against single operations.
    const direct = through(isOwn);
    const shared = through((other) => isOwn(other) || !other.startsWith("delete "));
    return awaitedBy(order, name).filter((other) => {
      if (addressIn(other) === addressIn(name)) return true;
      return isOwn(other) && (other.startsWith("delete ") ? direct : shared).includes(other);
    });
  };
  return Object.fromEntries(Object.keys(order).map((name) => [name, ownEdges(name)]));
}

/** The edges between instances of one module leave the order, and each operation that only they held back is run. */
export const independentModuleInstances: Rule = async (played) => {
  const { before, expected, actual } = played;
  const theirs = expected.order ?? {};
  const operations = Object.keys(theirs);
  const order = withoutSiblingEdges(theirs);
  const freed = operations.filter((name) => order[name]!.length < awaitedBy(theirs, name).length);

  // A condition fails outside any operation, so the order does not show what it holds back.
  const hasFailedCondition = actual.errors?.some(({ text }) => /(pre|post)condition/.test(text)) ?? false;
  const started = operationsOf(expected, "start");
  const finished = operationsOf(expected, "done");
  const done = new Set(finished);
  const events = [...(expected.events ?? [])];
  const extra: string[] = [];
  let objects = objectsAfter(before, expected);
  const isDue = (name: string): boolean => {
    if (started.includes(name) || extra.includes(name) || !order[name]!.every((other) => done.has(other))) return false;
    // One that nothing held back was an update that turned out to change nothing.
    if (awaitedBy(theirs, name).every((other) => finished.includes(other)) && !hasFailedCondition) return false;
    const isFreed = freed.includes(name) || order[name]!.some((other) => extra.includes(other));
    if (!hasFailedCondition) return isFreed;
    return (isFreed || isInKeyedModule(addressIn(name))) && operationsOf(actual, "start").includes(name);
  };
  const isHeldBack = expected.failed && operations.some(isDue);
  const healthy = isHeldBack ? objectsAfter(before, await played.ask(withoutFailures(before))) : [];
  for (let next = operations.find(isDue); next && isHeldBack; next = operations.find(isDue)) {
    const invocation = new Map(invocationsIn(expected.plan ?? "{}")).get(next);
    const fails = invocation
      ? Boolean(invocation.config_values?.fail)
      : mustFail(played, changeFor(changesOf(expected.plan), next)!, next.split(" ")[0]!);
    extra.push(next);
    events.push(["start", next], [fails ? "failed" : "done", next]);
    if (!fails) done.add(next);
    if (!invocation) objects = carriedOut(played, healthy, objects, next);
  }
  if (freed.length + extra.length === 0) return undefined;
  const reached = [...freed, ...extra].filter((name) => !started.includes(name)).map(addressIn);
  const further = actual.errors?.filter(({ place }) => isInBlockOf(before, reached, place)) ?? [];
  const outcome = { ...expected, order, events, errors: expected.errors && [...expected.errors, ...further] };
  return extra.length > 0 ? leaving(before, outcome, objects) : outcome;
};

/** The order, in which a deletion also waits for those of the objects that a test picks among its dependents. */
function deletedAfter(
  { before, expected }: Played,
  test: (dependent: PlannedChange, needed: PlannedChange) => boolean,
): Order {
  const changes = changesOf(expected.plan);
  const stored = objectsIn(before);
  const priorOf = (change: PlannedChange): StoredObject | undefined =>
    stored.find((object) => isPriorOf(change, object));
  const order = { ...expected.order };
  const deletions = Object.keys(order).filter((name) => name.startsWith("delete "));
  for (const name of deletions) {
    const needed = changeFor(changes, name)!;
    const oldName = blockName(priorOf(needed)?.address ?? needed.address);
    const dependents = deletions.filter((other) => {
      const dependent = changeFor(changes, other)!;
      if (!priorOf(dependent)?.dependencies?.includes(oldName) || !test(dependent, needed)) return false;
      return !areInSiblingModules(dependent.address, needed.address) && !awaitedBy(order, other).includes(name);
    });
    order[name] = [...order[name]!, ...dependents];
  }
  return order;
}

/** The outcome under a stricter order: what a failure now holds back is undone. */
function heldBackBy(order: Order, { before, expected }: Played): Expected | undefined {
  if (!expected.failed) return undefined;
  const changes = changesOf(expected.plan);
  const stored = objectsIn(before);
  const priorOf = (change: PlannedChange): StoredObject | undefined =>
    stored.find((object) => isPriorOf(change, object));
  const done = operationsOf(expected, "done");
  const held = operationsOf(expected, "start").filter((name) =>
    awaitedBy(order, name).some((other) => !done.includes(other)),
  );
  if (held.length === 0) return undefined;

  let objects = objectsAfter(before, expected);
  for (const address of new Set(held.map(addressIn))) {
    const isUnmade = held.includes(`create ${address}`) || held.includes(`update ${address}`);
    if (isUnmade) objects = objects.filter((object) => object.address !== address || object.deposed);
    for (const name of held.filter((other) => addressIn(other) === address && !other.startsWith("create "))) {
      const change = changeFor(changes, name)!;
      const prior = priorOf(change);
      if (!prior) continue;
      const isReplaced = !isUnmade && done.includes(`create ${address}`);
      const attributes = Object(filled(change.change.before, false, prior.attributes));
      const kept = { ...prior, address, attributes, deposed: prior.deposed ?? (isReplaced ? "00000000" : undefined) };
      objects = [...objects.filter((object) => !isPriorOf(change, object)), kept];
    }
  }
  const events = expected.events?.filter(([, name]) => !held.includes(name));
  const stillFailing = operationsOf({ ...expected, events }, "failed").map(addressIn);
  const errors = expected.errors?.filter(
    ({ place }) => !isInBlockOf(before, held.map(addressIn), place) || isInBlockOf(before, stillFailing, place),
  );
  return leaving(before, { ...expected, order, events, errors }, objects);
}

/** A stored dependency on an object's old address orders its deletion. */
export const deletionAcrossMove: Rule = (played) => {
  const stored = objectsIn(played.before);
  const hasMoved = (change: PlannedChange): boolean =>
    !stored.some((object) => object.address === change.address && isPriorOf(change, object));
  return heldBackBy(
    deletedAfter(played, (_, needed) => hasMoved(needed)),
    played,
  );
};

/** The stored dependencies of a deposed object order the deletions of what it needs. */
export const deletionAfterDeposed: Rule = (played) =>
  heldBackBy(
    deletedAfter(played, ({ deposed }) => deposed !== undefined),
    played,
  );

/** The order of an apply whose deletions had lost their stored dependencies, with what those add. */
export function storedOrder(played: Played): Order {
  const { before, expected } = played;
  const changes = changesOf(expected.plan);
  const stored = objectsIn(before);
  const order = { ...expected.order };
  const priorOf = (name: string): StoredObject | undefined =>
    stored.find((object) => isPriorOf(changeFor(changes, name)!, object));
  const needs = (name: string, other: string): boolean =>
    Boolean(priorOf(name)?.dependencies?.includes(blockName(addressIn(other)))) &&
    !areInSiblingModules(addressIn(name), addressIn(other));
  const makings = Object.keys(order).filter((name) => /^(create|update) /.test(name));
  for (const deletion of Object.keys(order).filter((name) => name.startsWith("delete "))) {
    const prior = priorOf(deletion);
    const actions = changeFor(changes, deletion)!.change.actions.join();
    const isLate =
      actions === "delete" ? Boolean(prior?.deposed ?? prior?.create_before_destroy) : actions === "create,delete";
    for (const making of makings.filter((name) => needs(deletion, name) || needs(name, deletion))) {
      const [first, second] = isLate ? [making, deletion] : [deletion, making];
      if (!awaitedBy(order, first).includes(second)) order[second] = [...order[second]!, first];
    }
  }
  return deletedAfter({ ...played, expected: { ...expected, order } }, () => true);
}

/** The outcome of such an apply under that order. */
export function withStoredOrder(played: Played): Expected {
  return heldBackBy(storedOrder(played), played) ?? played.expected;
}

/** An operation that OpenTofu starts and fails does not start, where Terrane finds a value of its block still unknown. */
export const unknownDuringApply: Rule = ({ step, before, expected, actual }) => {
  const refusals = actual.errors?.filter(({ text }) => text.startsWith("Value still unknown")) ?? [];
  const unstarted = operationsOf(expected, "failed").filter((name) =>
    refusals.some(({ place }) => isInBlockOf(before, [addressIn(name)], place)),
  );
  if (!isNarrowed(step) || unstarted.length === 0) return undefined;
  const others = expected.errors?.filter(({ place }) => !isInBlockOf(before, unstarted.map(addressIn), place)) ?? [];
  return {
    ...expected,
    events: expected.events?.filter(([, name]) => !unstarted.includes(name)),
    errors: [...others, ...refusals],
  };
};
