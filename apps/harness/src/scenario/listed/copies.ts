/** The copies of secrets, which Terrane's printed plan hides and OpenTofu's shows. */
import { formatModule, formatResource } from "@terrane/addrs";
import type { Snapshot } from "../format.ts";
import { diffLines } from "../view.ts";
import { blockName, changesOf, instanceAt, type Played, type Rule } from "./rule.ts";
import { blockOf } from "./source.ts";
import { objectsAfter, objectsIn } from "./state.ts";

const HIDDEN = "(sensitive value)";

/** A quoted string, unless OpenTofu hides it too. */
const VALUE = String.raw`(?:"(?:[^"\\]|\\.)*"|\(sensitive value\))`;

/** Whether a value of a JSON plan has a marked part that is not null. */
function holdsSecret(value: unknown, marks: unknown): boolean {
  if (marks === true) return value !== null;
  return Object.entries(Object(marks)).some(([key, inner]) => holdsSecret(Object(value)[key], inner));
}

/** Whether an address is that of a data source whose text names a block, or the call that holds it. The state has no dependencies for those. */
function isDataThatReads(files: Snapshot, address: string, name: string): boolean {
  const [own, other] = [instanceAt(blockName(address)), instanceAt(name)];
  const depth = own.module.length;
  if (own.resource.mode !== "data" || formatModule(own.module) !== formatModule(other.module.slice(0, depth)))
    return false;
  const inCheck = new RegExp(`^ +data .*"${own.resource.name}".*`, "m");
  const text = blockOf(files, address)?.text ?? inCheck.exec(files["main.tf"]!)?.[0] ?? "";
  const call = other.module[depth];
  return new RegExp(`\\b${call ? `module.${call.name}` : formatResource(other.resource)}\\b`).test(text);
}

/** The blocks that hold a secret before or after the step, and those that depend on one, by their old and new names. */
function blocksNearSecrets({ before, expected }: Played): Set<string> {
  const objects = [...objectsIn(before), ...objectsAfter(before, expected)];
  const marked = objects.filter(({ attributes, sensitive_attributes = [] }) =>
    sensitive_attributes.some((path) => attributes[Object(path)[0].value] !== null),
  );
  const changes = changesOf(expected.plan);
  const planned = changes.filter(
    ({ change }) =>
      holdsSecret(change.before, change.before_sensitive) || holdsSecret(change.after, change.after_sensitive),
  );
  const near = new Set([...marked, ...planned].map(({ address }) => blockName(address)));
  for (const name of near) {
    for (const { address, dependencies } of objects) if (dependencies?.includes(name)) near.add(blockName(address));
    for (const { address } of [...changes, ...objects])
      if (isDataThatReads(before, address, name)) near.add(blockName(address));
    const ids = objects.filter(({ address }) => blockName(address) === name).map(({ attributes }) => attributes["id"]);
    for (const { address, change } of changes)
      if (change.before?.["id"] && ids.includes(change.before["id"])) near.add(blockName(address));
  }
  return near;
}

/** Whether one line is the other, with nothing changed but that some whole strings are hidden. */
function hidesStringsOf(ours: string, theirs: string): boolean {
  const parts = ours.split(HIDDEN).map((part) => part.replace(/[^\w ]/g, "\\$&"));
  return new RegExp(`^${parts.join(VALUE)}$`).test(theirs);
}

/** A string may be hidden in an object that holds a secret or depends on one, or in an output. All else is as printed. */
export const hiddenCopies: Rule = (played) => {
  const [theirs, ours] = [diffLines(played.expected.stdout ?? ""), diffLines(played.actual.stdout ?? "")];
  const near = blocksNearSecrets(played);
  let mayHide = false;
  const lines = theirs.map((line, index) => {
    const address = /^ {1,2}# ([\w-]+[.[]\S+)/.exec(line)?.[1];
    if (address) mayHide = /(^|\.)action\./.test(address) ? near.size > 0 : near.has(blockName(address));
    else if (line.startsWith("Changes to Outputs:")) mayHide = near.size > 0;
    const own = ours[index] ?? "";
    return mayHide && hidesStringsOf(own, line) ? own : line;
  });
  return lines.every((line, index) => line === theirs[index])
    ? undefined
    : { ...played.expected, stdout: lines.join("\n") };
};
