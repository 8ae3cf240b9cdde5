/** Codecs that compose, so that one description of a shape both writes and reads it. The order of fields is the format. */
import { present, type Reader, type Writer } from "./stream.ts";

/** How one type is written and read. */
export interface Codec<A> {
  readonly write: (writer: Writer, value: A) => void;
  readonly read: (reader: Reader) => A;
}

/** A whole number that is not negative. */
export const natural: Codec<number> = { write: (w, value) => w.integer(value), read: (r) => r.integer() };
/** A string. */
export const text: Codec<string> = { write: (w, value) => w.string(value), read: (r) => r.string() };
/** Raw bytes. */
export const bytes: Codec<Uint8Array> = { write: (w, value) => w.bytes(value), read: (r) => r.bytes() };
/** True or false. */
export const flag: Codec<boolean> = oneOf(false, true);
/** True, false or not set. */
export const optionalFlag: Codec<boolean | undefined> = oneOf(undefined, false, true);

/** One of a few constants, by its position. */
export function oneOf<const A>(...choices: readonly A[]): Codec<A> {
  return {
    write: (w, value) => w.integer(choices.indexOf(value)),
    read(r) {
      const index = r.integer();
      return index < choices.length ? (choices[index] as A) : present<A>(undefined);
    },
  };
}

/** A value that may be missing. */
export function optional<A>(codec: Codec<A>): Codec<A | undefined> {
  return {
    write(w, value) {
      w.integer(value === undefined ? 0 : 1);
      if (value !== undefined) codec.write(w, value);
    },
    read: (r) => (r.integer() === 0 ? undefined : codec.read(r)),
  };
}

const none: readonly never[] = [];
const noEntries: ReadonlyMap<string, never> = new Map<string, never>();

/** A list. */
export function list<A>(codec: Codec<A>): Codec<readonly A[]> {
  return {
    write(w, items) {
      w.integer(items.length);
      for (let at = 0; at < items.length; at++) codec.write(w, items[at]!);
    },
    read(r) {
      const count = r.count();
      if (count === 0) return none;
      const items: A[] = [];
      while (items.length < count) items.push(codec.read(r));
      return items;
    },
  };
}

/** A map with strings for keys. */
export function map<A>(codec: Codec<A>): Codec<ReadonlyMap<string, A>> {
  return {
    write(w, entries) {
      w.integer(entries.size);
      if (entries.size === 0) return;
      entries.forEach((value, key) => {
        w.string(key);
        codec.write(w, value);
      });
    },
    read(r) {
      let count = r.count();
      if (count === 0) return noEntries;
      const entries = new Map<string, A>();
      for (; count > 0; count--) entries.set(r.string(), codec.read(r));
      return entries;
    },
  };
}

/** An object. Every field needs a codec, so a field added to the model cannot be forgotten here. */
export function struct<A>(fields: { readonly [K in keyof Required<A>]: Codec<A[K]> }): Codec<A> {
  const names = Object.keys(fields) as (keyof A)[];
  const codecs = names.map((name) => fields[name]);
  // A copy of this has its fields in the object itself, and filling them changes its layout no more.
  const blank = Object.fromEntries(names.map((name) => [name, undefined])) as A;
  return {
    write(w, value) {
      for (let at = 0; at < names.length; at++) codecs[at]!.write(w, value[names[at]!]);
    },
    read(r) {
      const value = { ...blank };
      for (let at = 0; at < names.length; at++) {
        const field = codecs[at]!.read(r);
        value[names[at]!] = field;
      }
      return value;
    },
  };
}

/** A union told apart by `kind`. */
export function union<A extends { readonly kind: string }>(
  cases: { readonly [K in A["kind"]]: Codec<A & { readonly kind: K }> },
): Codec<A> {
  const kind = oneOf(...(Object.keys(cases) as A["kind"][]));
  const codecOf = (name: A["kind"]): Codec<A> => cases[name] as unknown as Codec<A>;
  return {
    write(w, value) {
      kind.write(w, value.kind);
      codecOf(value.kind).write(w, value);
    },
    read: (r) => codecOf(kind.read(r)).read(r),
  };
}

/** A field that has one possible value, and so takes no room. */
export function constant<const A>(value: A): Codec<A> {
  return { write: () => undefined, read: () => value };
}

/** One type stored as another. */
export function via<A, B>(codec: Codec<B>, to: (value: A) => B, from: (stored: B) => A): Codec<A> {
  return { write: (w, value) => codec.write(w, to(value)), read: (r) => from(codec.read(r)) };
}

/** A codec that refers to itself. */
export function recursive<A>(make: (self: Codec<A>) => Codec<A>): Codec<A> {
  const codec: Codec<A> = make({ write: (w, value) => codec.write(w, value), read: (r) => codec.read(r) });
  return codec;
}

let sharingCodecs = 0;

/** Writes an object once however often it occurs, and reads it back as one object. */
export function shared<A extends object>(codec: Codec<A>): Codec<A> {
  const slot = sharingCodecs++;
  return {
    write(w, value) {
      const seen = (w.shared[slot] ??= new Map());
      const index = seen.get(value);
      w.integer(index ?? 0);
      if (index !== undefined) return;
      codec.write(w, value);
      seen.set(value, seen.size + 1);
    },
    read(r) {
      const seen = (r.shared[slot] ??= []) as A[];
      const index = r.integer();
      if (index > 0) return present(seen[index - 1]);
      const value = codec.read(r);
      seen.push(value);
      return value;
    },
  };
}
