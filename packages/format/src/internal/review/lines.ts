/** The body of a group as lines, which the terminal and Markdown lay out each in their own way. */
import type { Edit } from "../diff/tree.ts";
import { objectName } from "../standard/heading.ts";
import { counted } from "../text.ts";
import type { Cause } from "./causes.ts";
import { addressesOf, type Group } from "./groups.ts";
import { isDestructive } from "./model.ts";
import type { Row } from "./rows.ts";

/** The sign of each edit. */
export const SIGNS: Readonly<Record<Edit, string>> = { keep: " ", add: "+", remove: "-", change: "~" };

/** The addresses listed for a group that destroys nothing. One that does lists them all. */
const LISTED_ADDRESSES = 5;

/** A line of prose, with the place in the source that it is about. */
export interface Remark {
  readonly remark: string;
  readonly location?: string | undefined;
  /** Whether it gives a cause, rather than a lesser fact. */
  readonly cause?: true;
}

/** A group's first address, and how many objects it stands for. */
export function groupTitle(group: Group): { readonly name: string; readonly count: string } {
  return {
    name: addressesOf(group)[0]!,
    count: group.entries.length > 1 ? ` (${counted(group.entries.length, "object")}, the same change)` : "",
  };
}

/** A chain, a step a line. */
export function chainRemarks(chain: readonly Cause[], lead: string): Remark[] {
  return chain.map(({ sentence, location }, index) => ({
    remark: `${index === 0 ? lead : "<- ".padStart(lead.length)}${sentence}`,
    location,
    cause: true,
  }));
}

/** The other addresses, the causes, the notes, the rows, and the count of unknowns. */
export function groupLines(group: Group): (Row | Remark)[] {
  const { causes, notes, rows, folded, category, change } = group.first;
  const others = addressesOf(group).slice(1);
  const listed = isDestructive(category) ? others : others.slice(0, LISTED_ADDRESSES);
  return [
    ...listed.map((address) => ({ remark: `and ${address}` })),
    ...(others.length > listed.length ? [{ remark: `and ${others.length - listed.length} more` }] : []),
    ...(group.entries.length > 1 && causes.length > 0 ? [{ remark: `for example, ${objectName(change)}:` }] : []),
    ...causes.flatMap((chain) => chainRemarks(chain, "why: ")),
    ...notes.map((remark) => ({ remark })),
    ...rows,
    ...(folded ? [{ remark: folded }] : []),
  ];
}
