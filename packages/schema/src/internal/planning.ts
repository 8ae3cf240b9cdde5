/** What an object will be after an update in place, or after its creation, by the rules of its schema. */
import { identical, mapValue, nullValue, objectValue, unknownValue, type Value } from "@terrane/values";
import { impliedType, isLeftToProvider, type Member, membersOf, rulesOf } from "../block.ts";
import { toFlatmap, UNKNOWN } from "../flat.ts";
import type { Block, NestedBlock } from "../schema.ts";
import { SetIndex } from "../set-index.ts";
import { changedKeys, touches } from "./keys.ts";
import { counterpart, mapObjects, memberValue } from "./objects.ts";

/** A planned value as it is stored, and as the provider receives it: not normalised, and with its write-only parts. */
export interface Planned {
  readonly stored: Value;
  readonly received: Value;
}

const both = (value: Value): Planned => ({ stored: value, received: value });

/** Plans one object. `prior` is null for a new one. */
export function planObject(block: Block, prior: Value, config: Value): Planned {
  if (config.kind !== "object") return both(config);
  const planned = new Map(membersOf(block).map((member) => [member, planMember(member, prior, config)]));
  const side = (which: keyof Planned): Value =>
    objectValue(Array.from(planned, ([{ name }, value]) => [name, value[which]]));
  const waiting = new Set(
    prior.kind === "null" ? [] : membersOf(block).filter((member) => mayBeRecomputed(member, config)),
  );
  const before = waiting.size > 0 ? toFlatmap(prior, impliedType(block)) : new Map<string, string>();
  // What is computed again has changed in its turn, so go round until nothing more follows.
  for (let settled = waiting.size === 0; !settled; ) {
    const after = toFlatmap(side("stored"), impliedType(block));
    const changed = changedKeys(before, after);
    settled = true;
    for (const member of waiting) {
      const { computedOnUpdate, computedWhen = [] } = rulesOf(member);
      const causes = (key: string): boolean =>
        computedOnUpdate || computedWhen.some((pattern) => touches(key, pattern, after.get(key) === UNKNOWN));
      if (!changed.some(causes)) continue;
      planned.set(member, both(computedValue(member, nullValue(), config)));
      waiting.delete(member);
      settled = false;
    }
  }
  return { stored: side("stored"), received: side("received") };
}

function mayBeRecomputed(member: Member, config: Value): boolean {
  const rules = rulesOf(member);
  return (
    Boolean(rules.computedOnUpdate || rules.computedWhen) &&
    !rules.default &&
    isLeftToProvider(member, memberValue(config, member))
  );
}

function planMember(member: Member, prior: Value, config: Value): Planned {
  const rules = rulesOf(member);
  const before = memberValue(prior, member);
  const written = memberValue(config, member);
  const received = written.kind === "null" ? (rules.default ?? written) : written;
  if (member.attribute?.writeOnly) return { stored: nullValue(member.type), received };
  if (isLeftToProvider(member, received)) {
    return both(prior.kind === "null" || rules.computedKeys ? computedValue(member, before, config) : before);
  }
  const planned = member.nested ? planNested(member.nested, before, received) : both(received);
  // Under ignore_changes the configuration holds the stored value, which must not be normalised twice.
  if (identical(received, before) && !before.hasUnknowns) return { ...planned, stored: before };
  const isKnown = received.kind !== "null" && !planned.stored.hasUnknowns;
  return rules.normalize && isKnown ? { ...planned, stored: rules.normalize(planned.stored) } : planned;
}

/** An unknown or, where the keys of a map can be told, a map that is unknown only in what `kept` lacks. */
function computedValue(member: Member, kept: Value, config: Value): Value {
  const { type } = member;
  const keys = rulesOf(member).computedKeys?.(config);
  if (!keys || type.kind !== "map") return unknownValue(type);
  return mapValue(
    keys.map((key) => [key, ("entries" in kept && kept.entries.get(key)) || unknownValue(type.element)]),
    type.element,
  );
}

function planNested({ nesting, block }: NestedBlock, prior: Value, config: Value): Planned {
  const paired =
    config.kind === "set" && prior.kind === "set" ? pairElements(block, prior.items, config.items) : undefined;
  const plans = new Map<number | string | undefined, Planned>();
  const stored = mapObjects(config, nesting, (object, key) => {
    const before = nesting === "set" ? (paired?.get(Number(key)) ?? nullValue()) : counterpart(prior, key);
    const planned = planObject(block, before, object);
    plans.set(key, planned);
    return planned.stored;
  });
  return { stored, received: mapObjects(config, nesting, (object, key) => plans.get(key)?.received ?? object) };
}

/**
 * The prior element that each configured one, by its index, leaves unchanged. One that leaves much to the provider may
 * fit several, so an earlier pair gives way where its configured element has another choice.
 */
function pairElements(block: Block, prior: readonly Value[], config: readonly Value[]): Map<number, Value> {
  const index = new SetIndex(prior);
  const plain = membersOf(block).filter(({ nested }) => !nested);
  const choices = config.map((element) => {
    const given = plain
      .filter((member) => !isLeftToProvider(member, memberValue(element, member)))
      .map(({ name }) => name);
    const alike = [...index.like(planObject(block, nullValue(), element).stored, given), ...index.like(element, given)];
    return [...new Set(alike)].filter((candidate) =>
      identical(planObject(block, candidate, element).stored, candidate),
    );
  });
  const owners = new Map<Value, number>();
  const claim = (position: number, tried: Set<Value>): boolean => {
    for (const candidate of choices[position] ?? []) {
      if (tried.has(candidate)) continue;
      tried.add(candidate);
      const owner = owners.get(candidate);
      if (owner !== undefined && !claim(owner, tried)) continue;
      owners.set(candidate, position);
      return true;
    }
    return false;
  };
  for (const position of config.keys()) claim(position, new Set());
  return new Map(Array.from(owners, ([element, position]) => [position, element]));
}
