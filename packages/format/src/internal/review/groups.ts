/** Identical changes to many objects, gathered so that each is read once. */
import { formatAddress, formatKey, resourceOf } from "@terrane/addrs";
import { objectName } from "../standard/heading.ts";
import { counted } from "../text.ts";
import type { Cause } from "./causes.ts";
import type { Category, Entry } from "./model.ts";

/** The changes that the first of them stands for. */
export interface Group {
  readonly first: Entry;
  readonly entries: readonly Entry[];
}

/** The title of each section. */
export const TITLES: Readonly<Record<Category, string>> = {
  destroy: "Destroy",
  replace: "Replace",
  forget: "Forget",
  update: "Update",
  create: "Create",
  import: "Import",
  move: "Move",
  read: "Read",
  drift: "Changed outside the configuration",
};

/** Equal for changes that differ in nothing but their own keys. Which object a deletion takes is such a difference. */
function signature({ change, category, notes, causes, rows, folded }: Entry): string {
  const { address } = change;
  // Steps at one place in the source differ only in the elements that they name, unless they state a rule.
  const ruled = (step: Cause): boolean => !step.location || step.kind === "lifecycle" || step.kind === "drift";
  let reasons = JSON.stringify(
    causes.map((chain) =>
      chain.map((step, at) =>
        ruled(step) || (at === 0 && change.action === "delete") ? step : step.kind + step.location,
      ),
    ),
  );
  for (const { key } of [address, ...address.module]) {
    if (key !== undefined) reasons = reasons.replaceAll(JSON.stringify(formatKey(key)).slice(1, -1), "[*]");
  }
  return (
    JSON.stringify([
      category,
      change.action,
      address.resource.type,
      notes,
      change.action === "delete" ? [] : rows,
      folded,
    ]) + reasons
  );
}

/** Gathers entries, keeping the order of each group's first. */
export function grouped(entries: readonly Entry[]): Group[] {
  const groups = new Map<string, Entry[]>();
  for (const entry of entries) {
    const key = signature(entry);
    if (groups.get(key)?.push(entry) === undefined) groups.set(key, [entry]);
  }
  return Array.from(groups.values(), (alike) => ({
    first: alike.length > 1 && alike[0]!.change.action === "delete" ? { ...alike[0]!, rows: [] } : alike[0]!,
    entries: alike,
  }));
}

/** The addresses in a group, with each run of indexes as one: `aws_instance.web[0..49]`. */
export function addressesOf({ entries }: Group): string[] {
  const runs: { readonly name: string; readonly block: string; readonly from: unknown; to: unknown }[] = [];
  for (const { change } of entries) {
    const key = change.deposed === undefined ? change.address.key : undefined;
    const block = formatAddress(resourceOf(change.address));
    const last = runs.at(-1);
    if (typeof key === "number" && last?.block === block && last.to === key - 1) last.to = key;
    else runs.push({ name: objectName(change), block, from: key, to: key });
  }
  return runs.map(({ name, block, from, to }) => (from === to ? name : `${block}[${from}..${to}]`));
}

/** How many changes there are of each kind, as `2 to destroy, 1 to replace`. */
export function tally(entries: readonly Entry[]): string {
  const counts = new Map<Category, number>();
  for (const { category } of entries) counts.set(category, (counts.get(category) ?? 0) + 1);
  return Array.from(counts, ([category, count]) =>
    category === "drift" ? `${counted(count, "object")} changed outside` : `${count} to ${category}`,
  ).join(", ");
}
