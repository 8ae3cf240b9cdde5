/** The objects that a plan would give up and the places that it would fill, as far as it and the trials have shown them. */
import {
  type AbsResourceInstance,
  configResourceOf,
  formatAddress,
  formatProviderSource,
  targetTouches,
} from "@terrane/addrs";
import { type Config, configAt } from "@terrane/configs";
import { deletes, type Expansion, type Plan, type ResourceChange, schemaOf } from "@terrane/plans";
import type { Value } from "@terrane/values";
import { addTo, groupBy } from "../grouping.ts";
import { type Fit, pathText, type Trait, type Traits, traitsOf } from "./traits.ts";

/** An existing object, or a declared instance that needs one. */
export interface Member {
  readonly label: string;
  readonly address: AbsResourceInstance;
  /** Only members of one kind can pair: they have the same type and provider configuration. */
  readonly kind: string;
  /** False for a plain deletion or creation; true where the address is both stored and declared. */
  readonly occupied: boolean;
  readonly traits: Traits;
}

/** An object, and the place that it is taken to belong in. */
export interface Pair {
  readonly object: Member;
  readonly place: Member;
}

/** The objects and places of one kind. */
export interface Sides {
  readonly objects: readonly Member[];
  readonly places: readonly Member[];
}

/** The kind of a change's object. */
export function kindOf({ address, provider }: ResourceChange): string {
  return `${address.resource.type} ${formatAddress(provider)}`;
}

/** The block that an instance comes from. */
export function blockOf({ address }: { readonly address: AbsResourceInstance }): string {
  return formatAddress(configResourceOf(address));
}

function isOwnObject({ address, deposed, importId }: ResourceChange): boolean {
  return address.resource.mode === "managed" && deposed === undefined && importId === undefined;
}

/** Whether a plan destroys an object of some type, and makes one of that type elsewhere or could put it in another's place. */
export function mayHoldMoves({ mode, changes }: Plan): boolean {
  if (mode !== "normal") return false;
  const typeOf = ({ address, provider }: ResourceChange): string =>
    `${address.resource.type} ${formatProviderSource(provider.config.source)}`;
  const destroyed = groupBy(
    changes.filter(({ action }) => deletes(action)),
    typeOf,
  );
  return (
    destroyed.size > 0 &&
    changes.some((change) => change.arguments && destroyed.get(typeOf(change))?.some((other) => other !== change))
  );
}

/** What is known of each address. */
export class Pool {
  readonly plan: Plan;
  /** By printed address, what happens there if nothing is moved to or from it. */
  readonly unmoved = new Map<string, ResourceChange>();
  /** By printed address, the change in the latest plan that has one. */
  readonly latest = new Map<string, ResourceChange>();
  readonly declared = new Map<string, Expansion>();
  readonly #config: Config;
  /** By kind, the paths at which the provider has asked for a replacement. */
  readonly #forcing = new Map<string, Set<string>>();
  /** By kind and trait, the addresses of all objects that have it, those that stay included. */
  readonly #holders = new Map<string, Map<string, string[]>>();

  constructor(plan: Plan, config: Config) {
    this.plan = plan;
    this.#config = config;
    this.absorb(plan, []);
  }

  /** Takes in a plan that was made with these pairs. One that stopped on errors shows only some changes. */
  absorb({ changes, declared }: Plan, pairs: readonly Pair[]): void {
    const touched = new Set(pairs.flatMap(({ object, place }) => [object.label, place.label]));
    declared.forEach((expansion, label) => this.declared.set(label, expansion));
    for (const change of changes.filter(isOwnObject)) {
      const label = formatAddress(change.address);
      this.latest.set(label, change);
      if (!this.unmoved.has(label) && !touched.has(label)) this.unmoved.set(label, change);
      this.learn(change);
    }
  }

  /** Notes what forces a replacement. */
  learn(change: ResourceChange): void {
    if (change.replacePaths.length === 0) return;
    const paths = this.#forcing.get(kindOf(change)) ?? new Set<string>();
    this.#forcing.set(kindOf(change), paths);
    for (const path of change.replacePaths) paths.add(pathText(path));
  }

  /** Whether something differs that the provider is known not to change in place. */
  forcesReplacement(kind: string, { differing }: Fit): boolean {
    const paths = this.#forcing.get(kind);
    const isWithin = ({ path }: Trait): boolean =>
      Array.from(path.matchAll(/\0/g)).some(({ index }) => paths!.has(path.slice(0, index + 1)));
    return paths !== undefined && differing.some(isWithin);
  }

  /** Whether a deletion only follows from an address that is gone, and no `removed` block asks for it. */
  isUnclaimed({ action, address }: ResourceChange): boolean {
    if (action !== "delete") return false;
    const block = configResourceOf(address);
    return Array.from({ length: block.module.length + 1 }, (_, depth) => depth).every((depth) => {
      const within = { ...block, module: block.module.slice(depth) };
      const removed = configAt(this.#config, block.module.slice(0, depth))?.module.removed ?? [];
      return !removed.some(({ from }) => targetTouches(from, within));
    });
  }

  /** The traits of one of a change's values. */
  traits({ provider, address }: ResourceChange, value: Value): Traits {
    return traitsOf(value, schemaOf(this.plan.schemas, provider.config.source, address.resource)!.block);
  }

  /** Whether an object of a kind has all of some traits, besides those at these addresses. */
  isHeldElsewhere(kind: string, traits: readonly Trait[], labels: ReadonlySet<string>): boolean {
    let index = this.#holders.get(kind);
    if (!index) {
      this.#holders.set(kind, (index = new Map()));
      for (const [label, change] of this.unmoved)
        if (kindOf(change) === kind)
          for (const id of this.traits(change, change.before).known.keys()) addTo(index, id, label);
    }
    const [rarest = []] = traits.map(({ id }) => index.get(id) ?? []).sort((a, b) => a.length - b.length);
    return rarest.some((label) => {
      const change = this.unmoved.get(label)!;
      return !labels.has(label) && traits.every(({ id }) => this.traits(change, change.before).known.has(id));
    });
  }

  /**
   * The members that could pair, by kind. An update counts only beside a destruction in its block or in one that reads
   * it, as in a list that has shifted, and a replacement only if its arguments cause it.
   */
  sides(): Sides[] {
    const changed = [...this.unmoved].filter(([, { action }]) => action !== "no-op");
    const destroyed = changed.filter(([, { action }]) => deletes(action));
    // Left where they are, the items of such a list would have their readers shift in their place.
    const read = destroyed.flatMap(([label, { action }]) =>
      action === "delete" ? [] : (this.plan.priorState.instances.get(label)?.current?.dependencies ?? []),
    );
    const destroying = new Set([
      ...destroyed.map(([, change]) => blockOf(change)),
      ...Array.from(new Set(read), (block) => formatAddress(block)),
    ]);
    const takesPart = (change: ResourceChange): boolean =>
      change.action === "create" ||
      this.isUnclaimed(change) ||
      (change.action === "update" && destroying.has(blockOf(change))) ||
      (deletes(change.action) && change.reason === "replace_because_cannot_update");
    const kinds = groupBy(
      changed.filter(([, change]) => takesPart(change)),
      ([, change]) => kindOf(change),
    );
    return Array.from(kinds, ([kind, entries]): Sides => {
      const [objects, places]: [Member[], Member[]] = [[], []];
      if (!entries.some(([, { action }]) => deletes(action) || action === "update")) return { objects, places };
      for (const [label, change] of entries) {
        const { address, action } = change;
        const member = { label, address, kind, occupied: action !== "create" && action !== "delete" };
        const wanted = this.latest.get(label)!.arguments ?? change.arguments;
        if (action !== "create") objects.push({ ...member, traits: this.traits(change, change.before) });
        if (action !== "delete" && wanted) places.push({ ...member, traits: this.traits(change, wanted) });
      }
      return { objects, places };
    }).filter(({ objects, places }) => objects.length > 0 && places.length > 0);
  }
}
