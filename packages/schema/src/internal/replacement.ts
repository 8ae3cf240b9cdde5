/** Which of an object's changes need a new object. */
import { attributeStep, identical, indexStep, type Path, type Value } from "@terrane/values";
import { isSingular, type Member, rulesOf } from "../block.ts";
import type { Block, NestedBlock } from "../schema.ts";
import { fingerprint } from "../set-index.ts";
import { counterpart, membersLeadingTo, memberValue, objectsIn } from "./objects.ts";

const forcing = membersLeadingTo((member) => rulesOf(member).forcesReplacement);

/** The paths of the changes that force a replacement. One inside a set has the path of the set. */
export function forcingPaths(block: Block, prior: Value, planned: Value, path: Path = []): Path[] {
  return forcing(block).flatMap((member) => {
    const [before, after] = [memberValue(prior, member), memberValue(planned, member)];
    const here = [...path, attributeStep(member.name)];
    if (identical(before, after) || (before.kind === "null" && after.kind === "null")) return [];
    const { nested } = member;
    if (!nested || rulesOf(member).forcesReplacement || after.kind === "unknown") return [here];
    if (nested.nesting === "set") return essence(member, before) === essence(member, after) ? [] : [here];
    return pathsInside(nested, before, after, here);
  });
}

function pathsInside({ nesting, block }: NestedBlock, prior: Value, planned: Value, path: Path): Path[] {
  if (isSingular(nesting)) return forcingPaths(block, prior, planned, path);
  const keysOf = (value: Value): (string | number)[] =>
    "items" in value ? [...value.items.keys()] : "entries" in value ? [...value.entries.keys()] : [];
  return [...new Set([...keysOf(prior), ...keysOf(planned)])].flatMap((key) => {
    const step = typeof key === "string" && planned.kind === "object" ? attributeStep(key) : indexStep(key);
    return forcingPaths(block, counterpart(prior, key), counterpart(planned, key), [...path, step]);
  });
}

/** A text for just those parts of a value that cannot change in place. It is empty where none of them is set. */
function essence(member: Member, value: Value): string {
  const { nested } = member;
  if (value.kind === "null") return "";
  if (!nested || rulesOf(member).forcesReplacement || value.kind === "unknown") return fingerprint(value);
  const objects = objectsIn(value, nested.nesting).flatMap(([[step], object]) => {
    const parts = forcing(nested.block).map((inner) => essence(inner, memberValue(object, inner)));
    const key = nested.nesting === "set" || !step ? "" : step.kind === "index" ? fingerprint(step.key) : step.name;
    return parts.some(Boolean) ? [JSON.stringify([key, parts])] : [];
  });
  return objects.sort().join();
}
