/** Checking a configuration against a block, with every problem reported at once. */
import { didYouMean } from "@terrane/diagnostics";
import { attributeStep, convert, indexStep, type Path, type Value, ValueError } from "@terrane/values";
import * as Result from "effect/Result";
import { configType, isSingular, type Member, membersOf, rulesOf } from "./block.ts";
import type { Block, NestedBlock } from "./schema.ts";

/**
 * Every missing, unknown, mistyped, conflicting or invalid key, with its path. The value may be loosely typed, as from
 * `fromPlain`, and what is unknown in it passes. A set's elements are named by their position.
 */
export function validateConfig(block: Block, config: Value): ValueError[] {
  const problems: ValueError[] = [];
  checkObject(block, config, [], (path, message) => void problems.push(new ValueError({ message, path })));
  return problems;
}

type Report = (path: Path, message: string) => void;

function checkObject(block: Block, object: Value, path: Path, report: Report): void {
  if (object.kind === "unknown") return;
  if (!("entries" in object)) return report(path, "an object is needed");
  const members = membersOf(block);
  const names = members.map(({ name }) => name);
  for (const name of object.entries.keys()) {
    if (!names.includes(name))
      report([...path, attributeStep(name)], `there is no such argument.${didYouMean(name, names)}`);
  }
  const given = new Set(
    members.filter((member) => isGiven(member, object.entries.get(member.name))).map(({ name }) => name),
  );
  const conflicts = new Set<string>();
  for (const member of members) {
    const here = [...path, attributeStep(member.name)];
    checkMember(member, object.entries.get(member.name), here, report);
    for (const other of given.has(member.name) ? (rulesOf(member).conflictsWith ?? []) : []) {
      const pair = [member.name, other].sort().join();
      if (given.has(other) && !conflicts.has(pair)) report(here, `this conflicts with ${other}: set only one of them`);
      conflicts.add(pair);
    }
  }
}

function isGiven({ attribute }: Member, value: Value | undefined): boolean {
  if (!value || value.kind === "null" || value.kind === "unknown") return false;
  return (
    attribute !== undefined ||
    ("items" in value ? value.items.length > 0 : value.kind !== "map" || value.entries.size > 0)
  );
}

function checkMember(member: Member, value: Value | undefined, path: Path, report: Report): void {
  const { attribute, nested } = member;
  if (!value || value.kind === "null") {
    if (attribute?.required || nested?.minItems) report(path, `this ${attribute ? "argument" : "block"} is required`);
    return;
  }
  if (attribute && !attribute.required && !attribute.optional)
    return report(path, "this attribute is computed, and cannot be set");
  if (nested) checkObjects(nested, value, path, report);
  if (!attribute) return;
  const converted = convert(value, configType(attribute));
  if (Result.isFailure(converted)) {
    // What is wrong inside a nested attribute has been reported part by part.
    if (!nested) report([...path, ...converted.failure.path], converted.failure.message);
    return;
  }
  const problem = value.hasUnknowns ? undefined : attribute.rules?.validate?.(converted.success);
  if (problem) report(path, problem);
}

function checkObjects(
  { nesting, block, minItems = 0, maxItems }: NestedBlock,
  value: Value,
  path: Path,
  report: Report,
): void {
  if (value.kind === "unknown") return;
  if (isSingular(nesting)) return checkObject(block, value, path, report);
  const objects =
    nesting === "map" ? "entries" in value && [...value.entries] : "items" in value && [...value.items.entries()];
  if (!objects) return report(path, `a ${nesting} of objects is needed`);
  if (objects.length < minItems) report(path, `there must be at least ${minItems}, but there are ${objects.length}`);
  // Elements of a set that are not wholly known may turn out to be one.
  const countable = nesting !== "set" || !value.hasUnknowns;
  if (maxItems && countable && objects.length > maxItems)
    report(path, `there may be at most ${maxItems}, but there are ${objects.length}`);
  for (const [key, object] of objects) checkObject(block, object, [...path, indexStep(key)], report);
}
