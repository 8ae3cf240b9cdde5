/** Finding the deletions and creations of a plan that are one object. Guesses come from values, and the provider has the last word. */
import { type AbsResourceInstance, compareInstances, formatAddress, resourceOf, type Target } from "@terrane/addrs";
import type { Config } from "@terrane/configs";
import { type Expansion, isReplacement, type Plan } from "@terrane/plans";
import { type State, WorkingState } from "@terrane/states";
import * as Effect from "effect/Effect";
import { lookalikes } from "./internal/pairing/addresses.ts";
import { type Guess, match, survivesUpdate } from "./internal/pairing/match.ts";
import { blockOf, kindOf, type Member, mayHoldMoves, type Pair, Pool, type Sides } from "./internal/pairing/pool.ts";
import { type Rivals, rivalsOf } from "./internal/pairing/rivals.ts";

/** An object, and the address at which the configuration now wants it. */
export interface ObjectMove {
  readonly from: AbsResourceInstance;
  readonly to: AbsResourceInstance;
}

/** Objects and addresses that fit each other equally well. */
export interface Ambiguity {
  readonly from: readonly AbsResourceInstance[];
  readonly to: readonly AbsResourceInstance[];
}

/** What a plan holds that is no real deletion or creation. */
export interface FoundMoves {
  /** Those that `moved` blocks can make. */
  readonly moves: readonly ObjectMove[];
  /** Those from an address that is still declared or to one that is taken, as in a shifted list. No block can make them. */
  readonly shifts: readonly ObjectMove[];
  readonly ambiguities: readonly Ambiguity[];
  /** By printed address, the type and provider of each object that is deleted and of each that is created, moves aside. */
  readonly deleted: ReadonlyMap<string, string>;
  readonly created: ReadonlyMap<string, string>;
  /** As a plan's, with what one that stopped on errors did not reach. */
  readonly declared: ReadonlyMap<string, Expansion>;
}

/** What a search needs. */
export interface MoveSearch<E, R> {
  readonly plan: Plan;
  readonly config: Config;
  /** Plans the same configuration from another state, without a refresh. Errors give a partial plan, or none. */
  tryOut(state: State, narrowing: Pick<Plan, "targets" | "excludes">): Effect.Effect<Plan | undefined, E, R>;
  /** The most trials to make; 100 unless set. Each layer of objects that only their references tell apart takes one. */
  readonly maxTrials?: number | undefined;
}

/** Beyond this many, targets cost more than they save. */
const MOST_TARGETS = 100;

function pairId({ object, place }: Pair): string {
  return `${object.label}\n${place.label}`;
}

/** A verdict holds for as long as the place's arguments are the same. */
function verdictId(pair: Pair, { known, pending } = pair.place.traits): string {
  return JSON.stringify([pairId(pair), [...known.keys()], pending.map(({ path }) => path)]);
}

/** The prior state with the pairs made. What is deleted anyway is left out, since nothing is learnt from it. */
function stateWith(pool: Pool, pairs: readonly Pair[]): State {
  const { priorState } = pool.plan;
  const working = new WorkingState(priorState);
  for (const { address, action } of pool.unmoved.values()) if (action === "delete") working.delete(address);
  for (const { object } of pairs) working.delete(object.address);
  for (const { object, place } of pairs)
    working.set({ ...priorState.instances.get(object.label)!, address: place.address });
  return working.snapshot();
}

function narrowingOf(pool: Pool): Pick<Plan, "targets" | "excludes"> {
  const { errored, targets, excludes } = pool.plan;
  const places = pool.sides().flatMap((sides) => sides.places.map(({ address }) => resourceOf(address)));
  const resources = new Map<string, Target>(places.map((resource) => [formatAddress(resource), resource]));
  const isPartial = errored || targets.length + excludes.length > 0;
  return isPartial || resources.size > MOST_TARGETS
    ? { targets, excludes }
    : { targets: [...resources.values()], excludes };
}

/** The plain deletions and creations that no pair takes. */
function unpaired(pool: Pool, pairs: readonly Pair[]): Sides {
  const paired = new Set(pairs.flatMap(({ object, place }) => [object.label, place.label]));
  const isLeft = ({ label, occupied }: Member): boolean => !occupied && !paired.has(label);
  const all = pool.sides();
  return {
    objects: all.flatMap(({ objects }) => objects.filter(isLeft)),
    places: all.flatMap(({ places }) => places.filter(isLeft)),
  };
}

/** What the trials have shown of the pairs. */
class Verdicts {
  readonly #pool: Pool;
  readonly #replaced = new Set<string>();
  readonly #updated = new Set<string>();
  readonly #lookalikes = new Set<string>();
  /** The pairs of the last trial that need no replacement, and those of them that no later round need question. */
  passed: readonly Guess[] = [];
  settled: readonly Guess[] = [];

  constructor(pool: Pool) {
    this.#pool = pool;
  }

  isRefuted(guess: Guess): boolean {
    const id = this.#replaced.size + this.#updated.size > 0 ? verdictId(guess) : "";
    if (this.#lookalikes.has(pairId(guess)) || this.#replaced.has(id)) return true;
    return this.#updated.has(id) && !guess.survivesUpdate();
  }

  record(guesses: readonly Guess[], trial: Plan): void {
    const pool = this.#pool;
    const reached = new Set(trial.changes);
    pool.absorb(trial, guesses);
    const [passed, settled]: [Guess[], Guess[]] = [[], []];
    const outcomes = guesses.flatMap((guess) => {
      const change = pool.latest.get(guess.place.label)!;
      if (!reached.has(change)) return [];
      return { guess, change, now: change.arguments && verdictId(guess, pool.traits(change, change.arguments)) };
    });
    const clearer = new Set(
      outcomes.filter(({ guess, now }) => now !== verdictId(guess)).map(({ guess }) => blockOf(guess.place)),
    );
    for (const { guess, change, now } of outcomes) {
      if (isReplacement(change.action)) this.#replaced.add(verdictId(guess)).add(now!);
      else passed.push(guess);
      if (change.action === "update") this.#updated.add(now!);
      // An update may follow from a guess that was made while some arguments were unknown, its own or a sibling's.
      const isSure =
        change.action === "update" && !clearer.has(blockOf(guess.place)) && !guess.follows && guess.survivesUpdate();
      if (change.action === "no-op" || isSure) settled.push(guess);
    }
    [this.passed, this.settled] = [passed, settled];
  }

  /** Gives up the pairs that only look alike, and tells whether there were any. */
  dropLookalikes(): boolean {
    const dropped = lookalikes(this.#pool, this.passed, unpaired(this.#pool, this.passed));
    for (const pair of dropped) this.#lookalikes.add(pairId(pair));
    if (dropped.length > 0) this.settled = this.settled.filter((pair) => !this.#lookalikes.has(pairId(pair)));
    return dropped.length > 0;
  }
}

/** One pair that stands for a tie. */
function sampleOf(tie: Rivals): Pair {
  const object = tie.objects[0]!;
  return { object, place: tie.places.find((place) => tie.fits(object, place))! };
}

/** The ties that are real, and what cannot be paired because it depends on their objects. */
function ambiguitiesOf(pool: Pool, pairs: readonly Pair[], real: readonly Rivals[]): Ambiguity[] {
  const groups: Sides[] = real
    .map(({ objects, places }) => ({
      objects: objects.filter(({ occupied }) => !occupied),
      places: places.filter(({ occupied }) => !occupied),
    }))
    .filter(({ objects, places }) => objects.length > 0 && places.length > 0);
  if (groups.length === 0) return [];
  const blocks = new Set(groups.flatMap(({ objects }) => objects.map(blockOf)));
  const labels = ({ objects, places }: Sides): string[] => [...objects, ...places].map(({ label }) => label);
  const told = new Set([
    ...groups.flatMap(labels),
    ...pairs.flatMap(({ object, place }) => [object.label, place.label]),
  ]);
  const isLeft = ({ label, occupied }: Member): boolean => !occupied && !told.has(label);
  const dependsOnTie = ({ label }: Member): boolean =>
    pool.plan.priorState.instances.get(label)!.current!.dependencies.some((block) => blocks.has(formatAddress(block)));
  for (const sides of pool.sides()) {
    const objects = sides.objects.filter((object) => isLeft(object) && dependsOnTie(object));
    const places = sides.places.filter((place) => isLeft(place) && place.traits.pending.length > 0);
    groups.push(...rivalsOf(pool, { objects, places }));
  }
  const addresses = (members: readonly Member[]): AbsResourceInstance[] =>
    members.map(({ address }) => address).sort(compareInstances);
  return groups.map(({ objects, places }) => ({ from: addresses(objects), to: addresses(places) }));
}

function conclude(pool: Pool, pairs: readonly Pair[], ties: readonly Rivals[]): FoundMoves {
  const isShift = ({ object, place }: Pair): boolean => object.occupied || place.occupied;
  const listed = (some: readonly Pair[]): ObjectMove[] =>
    some
      .map(({ object, place }) => ({ from: object.address, to: place.address }))
      .sort((a, b) => compareInstances(a.from, b.from));
  const paired = new Set(pairs.flatMap(({ object, place }) => [object.label, place.label]));
  const [deleted, created] = [new Map<string, string>(), new Map<string, string>()];
  for (const [label, change] of pool.unmoved) {
    if (paired.has(label)) continue;
    if (pool.isUnclaimed(change)) deleted.set(label, kindOf(change));
    else if (change.action === "create") created.set(label, kindOf(change));
  }
  return {
    moves: listed(pairs.filter((pair) => !isShift(pair))),
    shifts: listed(pairs.filter(isShift)),
    ambiguities: ambiguitiesOf(pool, pairs, ties),
    deleted,
    created,
    declared: pool.declared,
  };
}

/** Searches a plan that was just made, since a saved one lacks its changes' arguments. With nothing that could pair, it makes no trial. */
export const findMoves = Effect.fnUntraced(function* <E, R>({
  plan,
  config,
  tryOut,
  maxTrials = 100,
}: MoveSearch<E, R>): Effect.fn.Return<FoundMoves, E, R> {
  if (!mayHoldMoves(plan))
    return { moves: [], shifts: [], ambiguities: [], deleted: new Map(), created: new Map(), declared: plan.declared };
  const pool = new Pool(plan, config);
  const verdicts = new Verdicts(pool);
  const sampled = new Map<string, boolean>();
  const ids = (pairs: readonly Pair[]): string => pairs.map(pairId).sort().join("\n");
  let lastTried = "";
  for (let trials = 0; ; ) {
    const { guesses, ties } = match(pool, verdicts.settled, (guess) => verdicts.isRefuted(guess));
    if (guesses.length === 0) verdicts.passed = [];
    const proposed = ids(guesses);
    const isNew = proposed !== ids(verdicts.passed) && proposed !== lastTried;
    if (!isNew && verdicts.dropLookalikes()) continue;
    const doubtful = ties.filter((tie) => !tie.exact && !sampled.has(verdictId(sampleOf(tie))));
    if (!isNew && doubtful.length === 0) {
      const real = ties.filter((tie) => tie.exact || sampled.get(verdictId(sampleOf(tie))));
      return conclude(pool, verdicts.passed, real);
    }
    const pairs = isNew ? guesses : [...verdicts.passed, ...doubtful.map(sampleOf)];
    const trial = trials++ < maxTrials ? yield* tryOut(stateWith(pool, pairs), narrowingOf(pool)) : undefined;
    if (!trial) return conclude(pool, verdicts.settled, []);
    if (isNew) {
      verdicts.record(guesses, trial);
      lastTried = proposed;
      continue;
    }
    // A sample only tells whether its tie is real. What follows from so arbitrary a pair is not kept.
    const outcomes = new Map(
      trial.changes.filter(({ deposed }) => !deposed).map((each) => [formatAddress(each.address), each]),
    );
    for (const tie of doubtful) {
      const sample = sampleOf(tie);
      const change = outcomes.get(sample.place.label);
      if (change) pool.learn(change);
      const fits = change?.action === "no-op" || (change?.action === "update" && survivesUpdate(pool, sample, tie));
      sampled.set(verdictId(sample), fits);
    }
  }
});
