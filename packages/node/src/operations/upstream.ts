/** Planning against the plans of the root modules whose states a project reads. */
import { type AbsResourceInstance, formatAddress } from "@terrane/addrs";
import type { Foresight, Neighbours } from "@terrane/engine";
import { type BorrowedSecrets, type Plan, storedValue } from "@terrane/plans";
import type { State } from "@terrane/states";
import {
  identical,
  mark,
  nullValue,
  type Origin,
  transform,
  withMarks,
  SECRET_COPY,
  unknownValue,
  unmarkDeep,
  type Value,
} from "@terrane/values";
import * as Effect from "effect/Effect";
import { attributeOf, withAttributes } from "../internal/builtin/attributes.ts";
import {
  openRemoteState,
  readRemoteState,
  remoteStateSchema,
  storedOutputs,
  withOutputs,
} from "../internal/builtin/remote-state.ts";
import { remoteStateHost } from "../internal/catalog.ts";
import type { Project } from "../internal/project.ts";

/** A plan whose state another project reads. */
export interface UpstreamPlan {
  /** The name of its root module. */
  readonly root: string;
  readonly plan: Plan;
  /** Its outputs that stand for objects which are going to change. */
  readonly unsettled: ReadonlySet<string>;
}

/** The root modules that come before a project. */
export interface Upstream extends Omit<Neighbours, "foresee" | "secretsIn"> {
  /** The plan that will change the state which has this identity. Undefined has the state read as it is stored. */
  planOf(identity: string, reader: AbsResourceInstance): UpstreamPlan | undefined;
}

interface Output {
  readonly value: Value;
  readonly sensitive: boolean;
}

/** The origins that name their root module. */
const rooted = new WeakSet<Origin>();

/** A value whose unknowns say in which root module they arise. */
function withRootedOrigins(value: Value, root: string): Value {
  return transform(value, (part) => {
    if (part.kind !== "unknown" || !part.origin || rooted.has(part.origin)) return part;
    const origin = { ...part.origin, address: `${root}: ${part.origin.address}` };
    rooted.add(origin);
    return withMarks(unknownValue(part.type, part.refinements, origin), part.marks);
  });
}

/** The outputs that a plan will leave in its state, which holds no null one. */
function plannedOutputs(
  { root, plan: { outputs, deferral, previousState } }: UpstreamPlan,
  defaults: Value,
): Map<string, Output> {
  const found = new Map<string, Output>();
  for (const { name, after, sensitive } of outputs) {
    // An unknown may turn out null, and then the default, of whatever type, takes its place.
    const mayDefault = after.kind === "unknown" && "entries" in defaults && defaults.entries.has(name);
    if (after.kind !== "null")
      found.set(name, { value: mayDefault ? unknownValue() : withRootedOrigins(after, root), sensitive });
  }
  for (const name of deferral?.outputs ?? [])
    found.set(name, { value: unknownValue(), sensitive: previousState.outputs.get(name)?.sensitive ?? false });
  return found;
}

/** The peers hand a sensitive output on as an ordinary value. This mark hides it from people, and changes nothing else. */
function hidden(outputs: ReadonlyMap<string, Output>): Map<string, Pick<Output, "value">> {
  return new Map(
    Array.from(outputs, ([name, { value, sensitive }]) => [
      name,
      { value: sensitive ? mark(value, SECRET_COPY) : value },
    ]),
  );
}

/** The remote states that a state has read, by their printed addresses. */
function remoteStatesIn({ instances }: State): { label: string; address: AbsResourceInstance; stored: Value }[] {
  return [...instances].flatMap(([label, { address, current }]) =>
    address.resource.type === "terraform_remote_state" && current
      ? { label, address, stored: unmarkDeep(storedValue(current, remoteStateSchema)) }
      : [],
  );
}

/** A sensitive collection often has harmless parts, such as a name or a port, and the short ones occur all over a state. */
const SHORTEST_PART = 8;

function telltales(value: Value, isPart = false): Value[] {
  const parts = "items" in value ? value.items : "entries" in value ? [...value.entries.values()] : undefined;
  if (parts) return parts.flatMap((part) => telltales(part, true));
  return !isPart || (value.kind === "string" && value.value.length >= SHORTEST_PART) ? [value] : [];
}

/** Only the state that was read says which of its outputs are sensitive. One that cannot be read is reported when it is needed. */
const secretsIn = Effect.fnUntraced(function* (project: Project, state: State): Effect.fn.Return<BorrowedSecrets[]> {
  const known = new Map<string, State["outputs"]>();
  const outputsFor = Effect.fnUntraced(function* (address: AbsResourceInstance, config: Value) {
    const store = yield* openRemoteState(remoteStateHost(project), config, address);
    const identity = store.identity();
    if (!known.has(identity)) {
      known.set(identity, new Map());
      known.set(identity, yield* storedOutputs(store));
    }
    return known.get(identity);
  }, Effect.scoped);
  const found: BorrowedSecrets[] = [];
  for (const { address, stored } of remoteStatesIn(state)) {
    const outputs = yield* Effect.orElseSucceed(outputsFor(address, stored), () => undefined);
    const read = attributeOf(stored, "outputs");
    // An output may have got another value since it was read, or another name.
    const values = [...(outputs ?? [])].flatMap(([name, { value, sensitive }]) =>
      sensitive ? [value, attributeOf(read, name)].flatMap((each) => telltales(each)) : [],
    );
    found.push({ address, values });
  }
  return found;
});

/** The same project, whose plans take the planned outputs of others. */
export function withUpstream(project: Project, upstream: Upstream): Project {
  const foresee = Effect.fnUntraced(function* (address: AbsResourceInstance, config: Value) {
    const store = yield* openRemoteState(remoteStateHost(project), config, address);
    const planned = upstream.planOf(store.identity(), address);
    const outputs = planned ? plannedOutputs(planned, attributeOf(config, "defaults")) : yield* storedOutputs(store);
    return { value: withOutputs(config, hidden(outputs)), unsettled: planned?.unsettled ?? new Set<string>() };
  }, Effect.scoped);
  // The usual read then reports what is wrong, at the data source's block.
  const orUsual = (address: AbsResourceInstance, config: Value): Effect.Effect<Foresight | undefined> =>
    Effect.orElseSucceed(foresee(address, config), () => undefined);
  return { ...project, neighbours: { ...upstream, foresee: orUsual, secretsIn: (state) => secretsIn(project, state) } };
}

/** The printed addresses of the remote states that a plan took as read, and that now give other outputs or cannot be read. */
export function outdatedReads(
  project: Project,
  plan: Plan,
  skipped: ReadonlySet<string> = new Set(),
): Effect.Effect<string[]> {
  const held = new Set(plan.deferral?.changes.flatMap(({ objects }) => objects.map(formatAddress)));
  const reads = (plan.mode === "normal" ? remoteStatesIn(plan.priorState) : []).filter(
    ({ label }) => !held.has(label) && !skipped.has(label),
  );
  const outdated = Effect.filter(reads, ({ address, stored: then }) => {
    const reading = readRemoteState(remoteStateHost(project), withAttributes(then, { outputs: nullValue() }), address);
    // A check's read may have failed then as well.
    return Effect.map(reading, ({ value }) =>
      value.kind === "null"
        ? attributeOf(then, "outputs").kind !== "null"
        : !identical(attributeOf(value, "outputs"), attributeOf(then, "outputs")),
    );
  });
  return Effect.map(outdated, (found) => found.map(({ label }) => label));
}
