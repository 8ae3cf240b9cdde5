/** What the standard rendering carries down the tree, and the small pieces that every kind of node draws. */
import type { Diff, Edit, Member } from "../diff/tree.ts";
import { editSymbols, type Palette } from "../palette.ts";
import { counted } from "../text.ts";

/** How one node is to be drawn. */
export interface Pen {
  readonly palette: Palette;
  readonly symbols: Readonly<Record<Edit, string>>;
  /** The spaces before the symbol on the node's own first and last lines. */
  readonly indent: string;
  /** Whether what does not change is shown rather than counted. */
  readonly showKept: boolean;
  /** Whether a removal goes without `-> null`. */
  readonly terse: boolean;
  /** Whether the node is marked as forcing replacement whatever it says itself; undefined leaves it to the node. */
  readonly forces: boolean | undefined;
  /** By indentation, the members that were last drawn there, and the text that led to each one's value. */
  readonly labels: Map<
    number,
    { readonly style: string; readonly members: readonly Member[]; readonly texts: string[] }
  >;
}

/** A pen for the top of a tree. One that is `plain` draws no symbols, and shows everything. */
export function penOf(palette: Palette, plain: boolean): Pen {
  const symbols = plain ? { keep: "", add: "", remove: "", change: "" } : editSymbols(palette);
  return { palette, symbols, indent: "", showKept: plain, terse: false, forces: undefined, labels: new Map() };
}

/** The pen for the parts of a node. */
export function inner(pen: Pen, terse: boolean, showKept: boolean = pen.showKept, forces?: boolean): Pen {
  const { palette, symbols, labels } = pen;
  return { palette, symbols, indent: `${pen.indent}    `, showKept, terse, forces, labels };
}

/** The same pen, but it shows what does not change. */
export function showingKept({ palette, symbols, indent, terse, forces, labels }: Pen): Pen {
  return { palette, symbols, indent, showKept: true, terse, forces, labels };
}

/** Whether the node is to be marked as forcing replacement. */
export function isForcing(diff: Diff, pen: Pen): boolean {
  return pen.forces ?? diff.forces;
}

/** The note that a node forces replacement, or nothing. */
export function forcesNote(diff: Diff, pen: Pen): string {
  return isForcing(diff, pen) ? ` ${pen.palette.red("# forces replacement")}` : "";
}

/** The ` -> null` after a removal, or nothing. */
export function nullNote(diff: Diff, pen: Pen): string {
  return diff.edit === "remove" && !pen.terse ? ` ${pen.palette.grey("-> null")}` : "";
}

/** The start of the line that closes a node. */
export function closing(pen: Pen): string {
  return pen.indent + pen.symbols.keep;
}

/** The line that counts what is not shown, or nothing. */
export function hiddenLine(count: number, noun: string, pen: Pen): string {
  return count === 0 ? "" : `${closing(pen)}${pen.palette.grey(`# (${counted(count, `unchanged ${noun}`)} hidden)`)}\n`;
}

/** The start of a part's line: a warning if its sensitivity changes, then its symbol. */
export function opening(diff: Diff, pen: Pen, noun = "attribute value"): string {
  const start = pen.indent + pen.symbols[diff.edit];
  if (diff.kind !== "sensitive" || !diff.turns) return start;
  const [first, second] =
    diff.turns === "sensitive"
      ? ["be marked as sensitive and will not", "display in UI output after applying this change."]
      : ["no longer be marked as sensitive", "after applying this change."];
  const same = diff.same && noun !== "block" ? " The value is unchanged." : "";
  return `${pen.indent}  # ${pen.palette.yellow("Warning")}: this ${noun} will ${first}\n${pen.indent}  # ${second}${same}\n${start}`;
}
