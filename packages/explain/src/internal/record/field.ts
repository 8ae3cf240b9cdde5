/** The record of what applies were given, as the top-level field of a state that holds it. */
import { hash } from "node:crypto";
import type { State } from "@terrane/states";
import * as Result from "effect/Result";

const FIELD = "terrane_applied";
const VERSION = 1;

/** The characters of a digest. It only has to tell an edit from none. */
const WIDTH = 6;

/** Stands for a digest that is not kept. No digest looks like this or the next. */
export const WITHHELD = "*".repeat(WIDTH);
const ABSENT = ".".repeat(WIDTH);

/** Digests of contents, by the digests of their names. */
export type Table = ReadonlyMap<string, string>;

/** All that one apply was given: a table for each module, each call and the providers, by a name for that. */
export type Given = ReadonlyMap<string, Table>;

/** What some objects were last applied with. */
export interface Generation {
  /** Undefined where that is not known. */
  readonly given: Given | undefined;
  /** The digests of their addresses. */
  readonly objects: ReadonlySet<string>;
}

/** The oldest generation comes first, and stands for every object that no other lists. */
export type Applied = readonly [Generation, ...Generation[]];

/** The field's JSON. A generation gives each table as its place in `tables`, which holds the difference from the one before. */
interface Stored {
  readonly version: number;
  readonly tables: readonly string[];
  readonly generations: readonly {
    readonly given: Readonly<Record<string, number>> | null;
    readonly objects: string;
  }[];
}

/** The digest of a name or a content. */
export function digest(content: string): string {
  return hash("sha256", content, "base64url").slice(0, WIDTH);
}

function pieces(text: string, width: number): string[] {
  return Array.from({ length: text.length / width }, (_, index) => text.slice(index * width, (index + 1) * width));
}

/** What turns one table into another. Nothing does where they are equal. */
export function difference(base: Table | undefined, table: Table): string {
  const entries: string[] = [];
  table.forEach((content, name) => {
    if (base?.get(name) !== content) entries.push(name + content);
  });
  base?.forEach((_, name) => {
    if (!table.has(name)) entries.push(name + ABSENT);
  });
  return entries.sort().join("");
}

function patched(base: Table | undefined, text: string): Table {
  if (base && text === "") return base;
  const table = new Map(base);
  for (const entry of pieces(text, 2 * WIDTH)) {
    if (entry.endsWith(ABSENT)) table.delete(entry.slice(0, WIDTH));
    else table.set(entry.slice(0, WIDTH), entry.slice(WIDTH));
  }
  return table;
}

function decode({ version, tables, generations }: Stored): Applied | undefined {
  if (version !== VERSION) return undefined;
  let base: Given | undefined;
  const [first, ...rest] = generations.map(({ given, objects }): Generation => {
    const own =
      given && new Map(Object.entries(given).map(([name, at]) => [name, patched(base?.get(name), tables[at]!)]));
    base = own ?? base;
    return { given: own ?? undefined, objects: new Set(pieces(objects, WIDTH)) };
  });
  return first && [first, ...rest];
}

/** The record in a state. One that is damaged, or of a later version, counts as none: no plan depends on it. */
export function readApplied({ extra }: State): Applied | undefined {
  const text = extra?.get(FIELD);
  return text === undefined ? undefined : Result.getOrUndefined(Result.try(() => decode(JSON.parse(text))));
}

function encode(applied: Applied): Stored {
  const tables = new Map<string, number>();
  const place = (text: string): number => tables.get(text) ?? tables.set(text, tables.size).size - 1;
  let base: Given | undefined;
  const generations = applied.map(({ given, objects }) => {
    const places =
      given && Array.from(given, ([name, table]) => [name, place(difference(base?.get(name), table))] as const);
    base = given ?? base;
    return { given: places ? Object.fromEntries(places) : null, objects: [...objects].sort().join("") };
  });
  return { version: VERSION, tables: [...tables.keys()], generations };
}

/** The state with this record, or with none. */
export function withApplied(state: State, applied: Applied | undefined): State {
  const extra = new Map(state.extra);
  if (applied?.some(({ given }) => given)) extra.set(FIELD, JSON.stringify(encode(applied)));
  else extra.delete(FIELD);
  return { ...state, extra: extra.size > 0 ? extra : undefined };
}
