/** How the JSON plan splits a value in three: what is known, where it is unknown, and where it is sensitive. */
import { hasMark, type Json, type Path, SENSITIVE, type Value, valueToJson } from "@terrane/values";

/** The known parts. An unknown is left out of an object or a map, and is null in a sequence. */
export function knownJson(value: Value): Json {
  if (!value.hasUnknowns) return valueToJson(value);
  if ("items" in value) return value.items.map(knownJson);
  if (!("entries" in value)) return null;
  const known = new Map<string, Json>();
  for (const [key, item] of value.entries) if (item.kind !== "unknown") known.set(key, knownJson(item));
  return known;
}

/** The shape of a value's collections, with `flag` for each part. What is false is left out of an object. */
function flagsJson(value: Value, flag: (part: Value) => Json): Json {
  if ("items" in value) return value.items.map(flag);
  if (!("entries" in value)) return false;
  const flags = new Map<string, Json>();
  for (const [key, item] of value.entries) {
    const inner = flag(item);
    if (inner !== false) flags.set(key, inner);
  }
  return flags;
}

/** `after_unknown`. */
export function unknownJson(value: Value): Json {
  return value.kind === "unknown" || flagsJson(value, unknownJson);
}

/** `before_sensitive`, `after_sensitive` and `sensitive_values`. An unknown collection counts as an empty one. */
export function sensitiveJson(value: Value): Json {
  if (hasMark(value, SENSITIVE)) return true;
  if (value.kind !== "unknown") return flagsJson(value, sensitiveJson);
  const { kind } = value.type;
  if (kind === "list" || kind === "set" || kind === "tuple") return [];
  return kind === "map" || kind === "object" ? new Map() : false;
}

/** A path as a list of names and keys. */
export function pathJson(path: Path): Json {
  return path.map((step) => (step.kind === "attribute" ? step.name : knownJson(step.key)));
}
