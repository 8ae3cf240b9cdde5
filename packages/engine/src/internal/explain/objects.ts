/** Why an object gets its action, and why one of its attributes changes or is unknown. */
import { formatKey, formatModule, formatResource, type InstanceKey } from "@terrane/addrs";
import type { Repetition } from "@terrane/configs";
import type { SourceRange } from "@terrane/diagnostics";
import { bodyReferences, decodeBody, rangeOfPath, type Subject } from "@terrane/lang";
import {
  type CauseKind,
  deletionReason,
  type Expansion,
  isEffective,
  isReplacement,
  type ResourceChange,
} from "@terrane/plans";
import { containsMark, formatPath, hasMark, type Path, SENSITIVE, type Value } from "@terrane/values";
import { keysOf } from "../expand/instances.ts";
import { sliceBody } from "./arguments.ts";
import { type Difference, differences } from "./differences.ts";
import { type Frame, OPAQUE, type Question } from "./frame.ts";
import { nothing, type Route, reach, routeOf, same } from "./route.ts";
import { instanceFrame, sliceRepetition } from "./slice.ts";
import { contrast, Follower, type Speaker, say, type Trail } from "./trails.ts";
import type { Place, PlannedObject, World } from "./world.ts";

/** A trail, with the attribute that it explains. */
export interface Reason extends Trail {
  readonly path: Path;
}

/** The most places within one attribute that are explained. */
const PLACES = 4;

const anything: Question = { route: [], unknown: false, old: undefined, secret: false, inert: false };

function first<A>(items: Iterable<A>, count: number): A[] {
  const taken: A[] = [];
  for (const item of items) if (taken.push(item) === count) break;
  return taken;
}

function declares(
  expansion: Expansion | undefined,
  key: InstanceKey,
  keys: (of: Expansion) => ReadonlySet<InstanceKey>,
) {
  return expansion !== undefined && keys(expansion).has(key);
}

/** Finds the reasons in one plan. */
export class Reasoner {
  readonly #world: World;
  readonly #follower = new Follower();
  readonly #keys = new WeakMap<Expansion, ReadonlySet<InstanceKey>>();

  constructor(world: World) {
    this.#world = world;
  }

  /** A case about one object. Where it is `own`, its attributes are named without its address. */
  about(object: PlannedObject, own: boolean, change = object.change): Case {
    return new Case(this, this.#world, this.#follower, { ...object, change }, own);
  }

  readonly keys = (expansion: Expansion): ReadonlySet<InstanceKey> => {
    if (!this.#keys.has(expansion)) this.#keys.set(expansion, new Set(keysOf(expansion)));
    return this.#keys.get(expansion)!;
  };
}

/** The questions about one object. */
export class Case {
  readonly #reasoner: Reasoner;
  readonly #world: World;
  readonly #follower: Follower;
  readonly #object: PlannedObject;
  readonly #own: boolean;
  readonly #before: Value;
  #configuration: { readonly frame: Frame; readonly value: Value } | undefined;

  constructor(reasoner: Reasoner, world: World, follower: Follower, object: PlannedObject, own: boolean) {
    this.#reasoner = reasoner;
    this.#world = world;
    this.#follower = follower;
    this.#object = object;
    this.#own = own;
    const { change, former } = object;
    this.#before = change && change.action !== "no-op" && change.action !== "read" ? change.before : former;
  }

  /** The reasons for the action, those that decide it first. */
  action(): Reason[] {
    const { change, address } = this.#object;
    if (!change || change.action === "no-op") return address.resource.mode === "data" ? this.#updated(false) : [];
    switch (change.action) {
      case "create":
        return [this.#created()];
      case "update":
        return this.#updated(true);
      case "read":
        return this.#deferred(change);
      case "delete":
        return this.#deleted(change);
      case "forget":
        return [
          this.#state("lifecycle", "is left as it is and forgotten, as a removed block asks", this.#removedRange()),
        ];
      case "open":
        return [];
      default:
        return this.#replaced(change);
    }
  }

  /** The reasons why the value at a route changes or is unknown. What the provider decides leads on to the action. */
  attribute(route: Route): Reason[] {
    const object = this.#world.object(this.#object.address);
    const reasons = this.#differences(route).flatMap((each) => this.#difference(each, this.#forces(each.route)));
    const acts = (object.change?.action ?? "no-op") !== "no-op" || object.address.resource.mode === "data";
    return reasons.map((reason) => (acts && decidedByProvider(reason) ? { ...reason, next: { object } } : reason));
  }

  #state(kind: CauseKind, predicate: string, range = this.#object.block?.range, next?: Trail["next"]): Reason {
    const { label } = this.#object;
    return { path: [], steps: [say({ kind, subject: label, lead: this.#own ? "it" : label, range }, predicate)], next };
  }

  #configured(): { readonly frame: Frame; readonly value: Value } | undefined {
    const { place, block, schema, address } = this.#object;
    if (this.#configuration || !place || !block || !schema) return this.#configuration;
    const frame = instanceFrame(place.frame, block.repetition, address.key);
    return (this.#configuration = { frame, value: decodeBody(block.body, schema.block, frame.contexts.planned, []) });
  }

  /** The places at or under a route that differ. A route into a sensitive value stops at that value. */
  #differences(route: Route): Difference[] {
    const sides = [this.#before, this.#object.planned];
    const hiddenAt = route.findIndex((_, depth) => sides.some((side) => reach(side, route.slice(0, depth)).secret));
    const safe = hiddenAt < 0 ? route : route.slice(0, hiddenAt);
    const [before, after] = sides.map((side) => reach(side, safe).value ?? nothing);
    return first(differences(before!, after!, safe), PLACES);
  }

  #forces(route: Route): boolean {
    const { change } = this.#object;
    if (!change || !isReplacement(change.action)) return false;
    return change.replacePaths.some((path) =>
      routeOf(path).every(
        (turn, at) =>
          typeof turn === "object" || at >= route.length || typeof route[at] === "object" || turn === route[at],
      ),
    );
  }

  #difference({ route, before, after }: Difference, forces: boolean): Reason[] {
    const { label, block, schema, planned, change } = this.#object;
    const { shown: path, secret: hidden } = reach(after.kind === "null" ? this.#before : planned, route);
    const subject = path.length > 0 ? `${label}.${formatPath(path)}` : label;
    const name = this.#own && path.length > 0 ? formatPath(path) : subject;
    const written = block && schema && rangeOfPath(block.body, schema.block, path);
    const unknown = after.hasUnknowns;
    const head = `${name} ${unknown ? "is unknown" : "changes"}${forces ? ", which forces replacement" : ""}`;
    const speaker: Speaker = { kind: "attribute", subject, lead: `${head}: it`, range: written ?? block?.range };
    const because = (kind: CauseKind, clause: string): Reason[] => [
      { path, steps: [say({ ...speaker, lead: `${head}:` }, clause, kind)] },
    ];
    if (!unknown && same(before, after)) {
      const turn = hasMark(after, SENSITIVE) ? "is now" : "is no longer";
      return because("configuration", `the value is the same, but ${turn} marked as sensitive`);
    }
    if (this.#drifted(route, after)) {
      const undone = change && change.action !== "no-op" ? ", and the plan undoes that" : "";
      return because("drift", `it was changed outside the configuration${undone}`);
    }
    const configured = this.#configured();
    if (!configured || !block || !schema) return because("provider", this.#providersPart(unknown));
    const given = reach(configured.value, route);
    // A provider may rewrite an element of a set, which then matches none that is written.
    const around = reach(configured.value, route.slice(0, given.depth)).value;
    const rewritten =
      typeof route[given.depth] === "object" &&
      after.kind !== "null" &&
      around &&
      "items" in around &&
      around.items.length > 0;
    const value = (rewritten ? around : given.value) ?? nothing;
    const computed = !written && schema.block.attributes.get(String(route[0]))?.computed;
    const unset = value.kind === "null" && (after.kind !== "null" || computed);
    if (unset || (unknown ? !value.hasUnknowns : same(value, before))) {
      return because("provider", this.#providersPart(unknown));
    }
    const secret = hidden || [before, after, value].some((each) => containsMark(each, SENSITIVE));
    const exact = !unknown && !rewritten && (same(value, after) || containsMark(value, OPAQUE));
    const question = {
      route: rewritten ? route.slice(0, given.depth) : route,
      unknown,
      old: exact ? before : undefined,
      secret,
      inert: false,
    };
    const trails = this.#follower.trails(speaker, sliceBody(block.body, schema.block, configured.frame, question));
    if (trails.length > 0) return trails.map(({ steps, next }) => ({ path, steps, next }));
    if (containsMark(value, OPAQUE)) {
      return because(
        "provider",
        "it is computed from something that the plan does not record, such as a provider's function",
      );
    }
    if (unknown) return because("configuration", "its expression gives a value that only an apply will tell");
    return because("configuration", `the configuration ${contrast(after, { ...question, old: before })}`);
  }

  /** Whether the plan only puts back what a refresh found changed, or has only that change to report. */
  #drifted(route: Route, after: Value): boolean {
    const { drift, change } = this.#object;
    if (drift?.action !== "update") return false;
    const [was, is] = [drift.before, drift.after].map((side) => reach(side, route).value);
    return !change || change.action === "no-op" ? true : same(was, after) && !same(was, is);
  }

  #providersPart(unknown: boolean): string {
    const { change, label, former, address } = this.#object;
    const it = this.#own ? "the object" : label;
    const action = change?.action ?? "no-op";
    if (address.resource.mode === "data" && action !== "read") {
      return former.kind === "null"
        ? `${it} is read for the first time`
        : "the provider reads another value than on the last run";
    }
    const done = isReplacement(action) ? "replaced" : action === "read" ? "read" : `${action}d`;
    if (action === "no-op" || action === "delete" || action === "forget") return "the provider decides it";
    return unknown ? `the provider sets it when ${it} is ${done}` : `the provider, not the configuration, decides it`;
  }

  #updated(orProvider: boolean): Reason[] {
    const { planned } = this.#object;
    if (this.#before.kind === "null") return [];
    const names = "entries" in planned && !hasMark(planned, SENSITIVE) ? [...planned.entries.keys()] : [];
    const reasons = names.flatMap((name) => this.#differences([name])).flatMap((each) => this.#difference(each, false));
    const decisive = reasons.filter((reason) => !decidedByProvider(reason));
    if (decisive.length > 0 || !orProvider) return decisive;
    return reasons.length > 0 ? reasons : [this.#state("provider", "is updated because the provider asks for it")];
  }

  #created(): Reason {
    const { drift, change } = this.#object;
    if (drift?.action === "delete") return this.#state("drift", "was deleted outside the configuration");
    const key = change?.address.key;
    const which =
      key === undefined
        ? "is new"
        : `is new: ${typeof key === "number" ? "count" : "for_each"} gives ${formatKey(key)}`;
    return this.#state("configuration", `${which}, and the state has no object for it`);
  }

  #replaced({ reason, replacePaths, trigger }: ResourceChange): Reason[] {
    const { block } = this.#object;
    const forced = replacePaths.flatMap((path) => {
      const route = routeOf(path);
      const inSet = route.findIndex((turn) => typeof turn === "object");
      const found = this.#differences(inSet < 0 ? route : route.slice(0, inSet)).flatMap((each) =>
        this.#difference(each, true),
      );
      const decisive = found.filter((each) => !decidedByProvider(each));
      if (found.length > 0) return decisive.length > 0 ? decisive : found;
      return [
        this.#state("provider", `is replaced because the provider asks for it, naming ${formatPath(path.slice(0, 1))}`),
      ];
    });
    const distinct = [
      ...new Map(forced.map((each) => [each.steps.map(({ sentence }) => sentence).join(), each])).values(),
    ];
    if (reason === "replace_because_tainted") return [this.#state("lifecycle", "is tainted"), ...distinct];
    if (reason === "replace_by_request") return [this.#state("lifecycle", "is named by -replace"), ...distinct];
    if (reason !== "replace_by_triggers") {
      return distinct.length > 0 ? distinct : [this.#state("provider", "is replaced because the provider asks for it")];
    }
    const object = trigger && this.#world.object(trigger.address);
    const name = trigger && formatResource(trigger.address.resource);
    const range = block?.replaceTriggeredBy.find(({ resource }) => formatResource(resource) === name)?.range;
    const watched = [object?.label ?? "something that changes", formatPath(trigger?.path.slice(0, 1) ?? [])];
    const next = object && { object, route: trigger.path.length > 0 ? routeOf(trigger.path) : undefined };
    const predicate = `has replace_triggered_by, which names ${watched.filter(Boolean).join(".")}`;
    return [this.#state("lifecycle", predicate, range, next), ...distinct];
  }

  #deferred({ reason }: ResourceChange): Reason[] {
    const { block, schema, place } = this.#object;
    if (reason === "read_because_check_nested")
      return [this.#state("lifecycle", "belongs to a check block, which reads it again")];
    const configured = this.#configured()?.value ?? nothing;
    if (reason === "read_because_config_unknown") {
      const unknowns = first(differences(nothing, configured), PLACES).filter(({ after }) => after.hasUnknowns);
      const reasons = unknowns.flatMap((each) => this.#difference(each, false));
      return reasons.length > 0
        ? reasons
        : [this.#state("configuration", "has arguments that only an apply will tell")];
    }
    const direct = block && schema ? [...block.dependsOn, ...bodyReferences(block.body, schema.block)] : [];
    const named = direct.map((reference) => ({ reference, from: place }));
    for (let inner = place; inner?.parent; inner = inner.parent) {
      for (const reference of inner.config.caller!.call.dependsOn) named.push({ reference, from: inner.parent });
    }
    for (const { reference, from } of named) {
      const ordering = !direct.includes(reference) || block!.dependsOn.includes(reference);
      const object =
        from && (ordering || reference.subject.kind === "resource")
          ? this.#pending(from, reference.subject)
          : undefined;
      if (!object) continue;
      return [
        this.#state("lifecycle", `waits for ${object.label}, which has a change pending`, reference.traversal.range, {
          object,
        }),
      ];
    }
    return [this.#state("lifecycle", "waits for a resource or a module that has changes pending")];
  }

  /** The first object with a change among those that a subject names. */
  #pending(place: Place, subject: Subject): PlannedObject | undefined {
    if (subject.kind !== "resource" && subject.kind !== "module") return undefined;
    const name = subject.kind === "module" ? `module.${subject.name}` : formatResource(subject.resource);
    const expansion = place.declared(name);
    for (const key of expansion ? keysOf(expansion) : []) {
      if (subject.kind === "resource") {
        const object = place.object(subject.resource, key);
        if (object.change && object.change.action !== "no-op" && isEffective(object.change)) return object;
        continue;
      }
      const child = place.child(subject.name, key)!;
      const { resources, calls } = child.config.module;
      const inside = [
        ...Array.from(
          resources.values(),
          ({ address }): Subject => ({ kind: "resource", resource: address, key: undefined }),
        ),
        ...Array.from(
          calls.keys(),
          (call): Subject => ({ kind: "module", name: call, key: undefined, output: undefined }),
        ),
      ];
      for (const each of inside) {
        const object = this.#pending(child, each);
        if (object) return object;
      }
    }
    return undefined;
  }

  #removedRange(): SourceRange | undefined {
    const { place, address } = this.#object;
    const name = formatResource(address.resource);
    return place?.config.module.removed.find(
      ({ from }) => from.kind !== "module" && formatResource(from.resource) === name,
    )?.range;
  }

  #deleted(change: ResourceChange): Reason[] {
    const { plan, root } = this.#world;
    const { address, block, label } = this.#object;
    if (change.deposed !== undefined)
      return [this.#state("lifecycle", "is left over from a replacement that failed half-way")];
    if (plan.mode === "destroy") return [this.#state("lifecycle", "is in the state, and the plan destroys everything")];
    const sentence = deletionReason(plan, change) ?? `${label} is not in configuration`;
    const gone = (
      place: Place,
      name: string,
      repetition: Repetition | undefined,
      range: SourceRange | undefined,
    ): Reason[] => {
      const step = {
        kind: "configuration",
        subject: place.prefix + name,
        sentence,
        range: repetition?.expression.range ?? range,
      } as const;
      const speaker = { ...step, lead: repetition?.kind ?? "" };
      const trails = repetition
        ? this.#follower.trails(speaker, sliceRepetition(repetition, place.frame, anything))
        : [];
      return (trails.length > 0 ? trails : [{ steps: [] }]).map((trail) => ({
        ...trail,
        path: [],
        steps: [step, ...trail.steps],
      }));
    };
    let place = root;
    for (const { name, key } of address.module) {
      const call = place.config.module.calls.get(name);
      const printed = formatModule([{ name, key: undefined }]);
      const child = declares(place.declared(printed), key, this.#reasoner.keys) && place.child(name, key);
      if (!child) return gone(place, printed, call?.repetition, call?.range);
      place = child;
    }
    return gone(place, formatResource(address.resource), block?.repetition, block?.range ?? this.#removedRange());
  }
}

function decidedByProvider({ steps }: Trail): boolean {
  return steps.length === 1 && steps[0]!.kind === "provider";
}
