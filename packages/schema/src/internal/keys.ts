/** Flat keys against patterns and schemas. */
import { isSingular, type Member, membersOf } from "../block.ts";
import type { Block } from "../schema.ts";

/** Whether a key is at or below a pattern, by whole segments. `*` stands for any one. */
export function isUnder(key: string, pattern: string): boolean {
  const segments = key.split(".");
  return pattern
    .split(".")
    .every((wanted, index) => index < segments.length && (wanted === "*" || wanted === segments[index]));
}

/** Whether a change at a key may be a change to what a pattern names: it is below it, or the count of a collection above it. */
export function touches(key: string, pattern: string, isUnknown: boolean): boolean {
  return isUnder(key, pattern) || (isUnknown && isUnder(pattern, key.replace(/\.[#%]$/, "")));
}

/** The members that a flat key passes through, outermost first. */
export function membersAlong(block: Block, key: string): Member[] {
  const segments = key.split(".");
  const members: Member[] = [];
  for (let current: Block | undefined = block, index = 0; current; ) {
    const member: Member | undefined = membersOf(current).find(({ name }) => name === segments[index]);
    if (!member) break;
    members.push(member);
    current = member.nested?.block;
    index += (member.nested && !isSingular(member.nested.nesting) ? 2 : 1) + (member.type.kind === "dynamic" ? 1 : 0);
  }
  return members;
}

/** The keys whose text differs between two flat maps, with those that only one has. */
export function changedKeys(before: ReadonlyMap<string, string>, after: ReadonlyMap<string, string>): string[] {
  return [...new Set([...before.keys(), ...after.keys()])].filter((key) => before.get(key) !== after.get(key));
}
