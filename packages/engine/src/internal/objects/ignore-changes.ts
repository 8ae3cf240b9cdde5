/** `ignore_changes`: the configuration as if it agreed with the prior object at the ignored places. */
import type { ResourceBlock } from "@terrane/configs";
import { attributeAt, type Block } from "@terrane/schema";
import {
  mapValue,
  nullValue,
  type Path,
  type PathStep,
  pathEquals,
  toInteger,
  transform,
  typeEquals,
  type Value,
  withMarks,
} from "@terrane/values";

/** A step is taken only as its kind of value is written: a map by key, an object by attribute. */
function child(value: Value, step: PathStep): Value | undefined {
  if (step.kind === "attribute") return value.kind === "object" ? value.entries.get(step.name) : undefined;
  const { key } = step;
  if (value.kind === "map") return key.kind === "string" ? value.entries.get(key.value) : undefined;
  const index = key.kind === "number" ? toInteger(key.value) : undefined;
  return (value.kind === "list" || value.kind === "tuple") && index !== undefined ? value.items[index] : undefined;
}

function at(value: Value, path: Path): Value | undefined {
  return path.reduce<Value | undefined>((parent, step) => {
    const found = parent && child(parent, step);
    return found && withMarks(found, parent.marks);
  }, value);
}

/** A map with one key as the prior map has it, or without that key if the prior map lacks it. */
function withPriorKey(map: Value, prior: Value, key: string): Value {
  if (map.type.kind !== "map" || map.kind === "unknown") return map;
  const entries = new Map(map.kind === "map" ? map.entries : []);
  const kept = prior.kind === "map" ? prior.entries.get(key) : undefined;
  if (kept && !typeEquals(kept.type, map.type.element)) return map;
  if (kept) entries.set(key, kept);
  else if (!entries.delete(key)) return map;
  return withMarks(mapValue(entries, map.type.element), map.marks);
}

function ignorePath(config: Value, prior: Value, written: Path): Value {
  const last = written.at(-1);
  const key = last?.kind === "index" && last.key.kind === "string" ? last.key.value : undefined;
  const path = key === undefined ? written : written.slice(0, -1);
  const before = at(prior, path);
  const now = at(config, path);
  if (!before || !now) return config;
  const kept = key !== undefined && now.type.kind === "map" ? withPriorKey(now, before, key) : before;
  return transform(config, (value, here) => (pathEquals(here, path) ? kept : value));
}

/** The prior object as a configuration could have given it. */
function configurable(block: Block, prior: Value): Value {
  return transform(prior, (value, path) => {
    const attribute = path.at(-1)?.kind === "attribute" ? attributeAt(block, path) : undefined;
    return attribute?.computed && !attribute.optional ? nullValue(value.type) : value;
  });
}

/** Gives the ignored places of `value` what they hold in `prior`. Without a block, `all` keeps computed attributes too. */
export function ignoreChanges(
  ignored: ResourceBlock["ignoreChanges"],
  prior: Value,
  value: Value,
  block?: Block,
): Value {
  if (prior.kind === "null") return value;
  if (ignored === "all") return block ? configurable(block, prior) : prior;
  return ignored.reduce((result, { path }) => ignorePath(result, prior, path), value);
}
