/** What addresses say about which object belongs where. */
import { type AbsResourceInstance, formatAddress, formatModule, formatResource, instanceOf } from "@terrane/addrs";
import { addTo, groupBy } from "../grouping.ts";
import { moveId, movesBetween, relocate, type SpanMove, spansOf } from "../spans.ts";
import type { Member, Pair, Pool, Sides } from "./pool.ts";
import { isTelling } from "./rivals.ts";
import { fitOf } from "./traits.ts";

function keysOf({ module, key }: AbsResourceInstance): string[] {
  return [...module.map((step) => step.key), key].filter((each) => each !== undefined).map(String);
}

/** What a refactoring may leave of an address as it was. Undefined says nothing. */
type Remnant = (address: AbsResourceInstance) => unknown;

const ownModule: Remnant = (address) => [formatModule(address.module), address.resource.name];
const ownCalls: Remnant = (address) => [address.module.map(({ name }) => name), address.resource.name];
const ownKeys: Remnant = (address) => [address.resource.name, keysOf(address)];

/** Pairs the members that alone share a remnant. */
function sharing(remnant: Remnant, tie: Sides): Pair[] {
  const grouped = (members: readonly Member[]): Map<string | undefined, Member[]> =>
    groupBy(members, ({ address }) => JSON.stringify(remnant(address)));
  const places = grouped(tie.places);
  return [...grouped(tie.objects)].flatMap(([key, objects]) =>
    key !== undefined && objects.length === 1 && places.get(key)?.length === 1
      ? [{ object: objects[0]!, place: places.get(key)![0]! }]
      : [],
  );
}

/** The members that would go one way if they stayed in their call, and another if they kept a key of `for_each`. */
function tornMembers(tie: Sides): Set<Member> {
  const hasName = ({ module, key }: AbsResourceInstance): boolean =>
    typeof key === "string" || module.some((step) => typeof step.key === "string");
  const partners = new Map<Member, Member>();
  for (const { object, place } of sharing(ownKeys, tie))
    if (hasName(object.address)) partners.set(object, place).set(place, object);
  const torn = [...sharing(ownModule, tie), ...sharing(ownCalls, tie)].flatMap(({ object, place }) =>
    partners.get(object) === place || !(partners.has(object) || partners.has(place))
      ? []
      : [object, place, partners.get(object) ?? object, partners.get(place) ?? place],
  );
  return new Set(torn);
}

const SURE: readonly Remnant[] = [
  (address) => [ownModule(address), keysOf(address)],
  (address) => [ownCalls(address), keysOf(address)],
];

const LIKELY: readonly Remnant[] = [
  ownModule,
  ownCalls,
  ownKeys,
  (address) => (keysOf(address).length > 0 ? [formatModule(address.module), keysOf(address)] : undefined),
  (address) => (keysOf(address).length > 0 ? keysOf(address) : undefined),
];

/** The rules by which a tie is broken, the surest first. */
export const byRemnants: readonly ((tie: Sides) => Pair[])[] = [
  ...SURE.map((remnant) => (tie: Sides) => sharing(remnant, tie)),
  ...LIKELY.map((remnant) => (tie: Sides) => {
    const torn = tornMembers(tie);
    return sharing(remnant, tie).filter(({ object, place }) => !torn.has(object) && !torn.has(place));
  }),
];

/** Pairs each object with the place that it reaches by going the way of its nearest paired neighbours. */
export function followers(pairs: readonly Pair[]): (sides: Sides) => Pair[] {
  const moves = new Map<string, SpanMove>();
  for (const { object, place } of pairs) {
    if (object.label === place.label) continue;
    for (const move of movesBetween(object.address, place.address)) moves.set(moveId(move), move);
  }
  const byStart = groupBy(moves.values(), ({ from }) => from.id);
  return ({ objects, places }) => {
    const byLabel = new Map(places.map((place) => [place.label, place]));
    return objects.flatMap((object) => {
      const nearest = spansOf(object.address).findLast(({ id }) => byStart.has(id));
      const [move, another] = (nearest && byStart.get(nearest.id)) ?? [];
      const place = move && !another && byLabel.get(formatAddress(relocate(object.address, move)));
      return place ? [{ object, place }] : [];
    });
  };
}

/** The owner that a pair leaves for another, a module or a key of `for_each`, and where that takes its other objects. */
function changeOfOwner({
  object: { address: from },
  place: { address: to },
}: Pair): { owner: string; id: string; image(address: AbsResourceInstance): AbsResourceInstance } | undefined {
  const move = movesBetween(from, to).findLast((each) => each.from.target.kind === "module");
  if (move) return { owner: move.from.id, id: moveId(move), image: (address) => relocate(address, move) };
  const sameBlock =
    formatModule(from.module) === formatModule(to.module) &&
    formatResource(from.resource) === formatResource(to.resource);
  if (!sameBlock || typeof from.key !== "string" || typeof to.key !== "string") return undefined;
  return { owner: keyOwner(from), id: `${keyOwner(from)}\n${to.key}`, image: (address) => instanceOf(address, to.key) };
}

function keyOwner({ module, key }: AbsResourceInstance): string {
  return JSON.stringify([formatModule(module), key]);
}

/** Whether any of these pairs agrees in a text that no object outside them has. */
function hasOwnText(pool: Pool, pairs: readonly Pair[]): boolean {
  return [...groupBy(pairs, ({ object }) => object.kind).values()].some((alike) => {
    const objects = alike.map(({ object }) => object);
    return alike.some(({ object, place }) => {
      const fit = fitOf(place.traits, object.traits);
      return isTelling(pool, { ...fit, agreeing: fit.agreeing.filter(({ kind }) => kind === "string") }, objects);
    });
  });
}

/**
 * The pairs that only look alike, as the passwords of a tenant who leaves and one who joins do: other objects of their
 * owners differ too much to pair, and none that does has a value of its own. `left` is what stays unpaired.
 */
export function lookalikes(pool: Pool, pairs: readonly Pair[], left: Sides): Pair[] {
  const owned = new Map<string, Member[]>();
  for (const object of left.objects)
    for (const owner of [...spansOf(object.address).map(({ id }) => id), keyOwner(object.address)])
      addTo(owned, owner, object);
  const unfilled = new Map(left.places.map((place) => [place.label, place]));
  return [...groupBy(pairs, (pair) => changeOfOwner(pair)?.id).values()].flatMap((group) => {
    const change = changeOfOwner(group[0]!);
    const differs = ({ address, traits }: Member): boolean => {
      const place = unfilled.get(formatAddress(change!.image(address)));
      return place !== undefined && fitOf(place.traits, traits).differing.length > 0;
    };
    return change && owned.get(change.owner)?.some(differs) && !hasOwnText(pool, group) ? group : [];
  });
}
