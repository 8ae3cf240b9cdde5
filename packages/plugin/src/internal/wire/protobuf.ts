/** As much of the protobuf wire format as the plugin protocol uses, driven by tables of field numbers. */

/** One field of a message. `A` is what it holds in JavaScript. */
export interface Field<A> {
  readonly number: number;
  readonly kind: "int" | "bool" | "string" | "bytes" | Table;
  readonly repeated: boolean;
  readonly holds?: A;
}

/** The fields of a message by name. */
export type Table = Readonly<Record<string, Field<unknown>>>;

/** A message with the fields of a table. Any may be absent. */
export type Message<T extends Table> = { readonly [K in keyof T]?: T[K]["holds"] | undefined };

/** A field that holds an integer or an enumeration. */
export const int = (number: number): Field<number> => ({ number, kind: "int", repeated: false });
/** A field that holds true or false. */
export const bool = (number: number): Field<boolean> => ({ number, kind: "bool", repeated: false });
/** A field that holds text. */
export const string = (number: number): Field<string> => ({ number, kind: "string", repeated: false });
/** A field that holds bytes, or a message that is left undecoded. */
export const bytes = (number: number): Field<Uint8Array> => ({ number, kind: "bytes", repeated: false });
/** A field that holds a message. */
export const message = <T extends Table>(number: number, kind: T): Field<Message<T>> => ({
  number,
  kind,
  repeated: false,
});
/** A field that occurs any number of times. */
export const repeated = <A>({ number, kind }: Field<A>): Field<readonly A[]> => ({ number, kind, repeated: true });

const VARINT = 0;
const FIXED64 = 1;
const DELIMITED = 2;
const FIXED32 = 5;

interface Layout {
  readonly fields: readonly (readonly [string, Field<unknown>])[];
  readonly byNumber: readonly (readonly [string, Field<unknown>] | undefined)[];
}

const layouts = new WeakMap<Table, Layout>();

function layoutOf(table: Table): Layout {
  let layout = layouts.get(table);
  if (!layout) {
    const fields = Object.entries(table);
    const byNumber = [];
    for (const entry of fields) byNumber[entry[1].number] = entry;
    layouts.set(table, (layout = { fields, byNumber }));
  }
  return layout;
}

/** Encodes a message, after `headroom` bytes that are left for the caller to fill. */
export function encode<T extends Table>(table: T, value: Message<T>, headroom = 0): Buffer {
  const pieces: Piece[] = [];
  const buffer = Buffer.allocUnsafe(headroom + gather(table, value, pieces));
  let at = headroom;
  for (const piece of pieces) {
    if (typeof piece === "string") at += buffer.write(piece, at);
    else if (typeof piece === "number") {
      let rest = piece;
      for (; rest > 127; rest = Math.floor(rest / 128)) buffer[at++] = (rest % 128) | 128;
      buffer[at++] = rest;
    } else {
      buffer.set(piece, at);
      at += piece.length;
    }
  }
  return buffer;
}

/** A varint, text or bytes. */
type Piece = number | string | Uint8Array;

/** Lists the pieces of a message, and gives their size in bytes. */
function gather(table: Table, value: Readonly<Record<string, unknown>>, pieces: Piece[]): number {
  let size = 0;
  for (const [name, field] of layoutOf(table).fields) {
    const held = value[name];
    if (held === undefined) continue;
    if (!field.repeated) size += gatherField(field, held, pieces);
    else for (const item of held as readonly unknown[]) size += gatherField(field, item, pieces);
  }
  return size;
}

function gatherField({ number, kind }: Field<unknown>, held: unknown, pieces: Piece[]): number {
  if (kind === "int" || kind === "bool") {
    const integer = Number(held);
    if (!Number.isSafeInteger(integer) || integer < 0)
      throw new RangeError(`field ${number} is not a whole number from 0 up`);
    pieces.push(number * 8 + VARINT, integer);
    return varintSize(number * 8) + varintSize(integer);
  }
  const lengthAt = pieces.push(number * 8 + DELIMITED, 0) - 1;
  let length: number;
  if (typeof kind === "object") length = gather(kind, held as Record<string, unknown>, pieces);
  else {
    const piece = held as string | Uint8Array;
    pieces.push(piece);
    length = Buffer.byteLength(piece);
  }
  pieces[lengthAt] = length;
  return varintSize(number * 8) + varintSize(length) + length;
}

function varintSize(integer: number): number {
  let size = 1;
  for (let rest = integer; rest > 127; rest = Math.floor(rest / 128)) size++;
  return size;
}

/** Decodes a message, skipping fields that the table lacks. Bytes are views of the input. Throws a RangeError on damage. */
export function decode<T extends Table>(table: T, input: Uint8Array): Message<T> {
  const buffer = Buffer.isBuffer(input) ? input : Buffer.from(input.buffer, input.byteOffset, input.length);
  return readMessage(table, { buffer, at: 0 }, buffer.length) as Message<T>;
}

interface Cursor {
  readonly buffer: Buffer;
  at: number;
}

function readMessage(table: Table, cursor: Cursor, end: number): Record<string, unknown> {
  const { byNumber } = layoutOf(table);
  const result: Record<string, unknown> = {};
  while (cursor.at < end) {
    const tag = readVarint(cursor);
    const entry = byNumber[Math.floor(tag / 8)];
    const value = readValue(tag % 8, entry?.[1].kind, cursor, end);
    if (!entry) continue;
    if (entry[1].repeated) ((result[entry[0]] ??= []) as unknown[]).push(value);
    else result[entry[0]] = value;
  }
  if (cursor.at !== end) throw new RangeError("a protobuf message is cut short");
  return result;
}

function readValue(wireType: number, kind: Field<unknown>["kind"] | undefined, cursor: Cursor, end: number): unknown {
  const expected = kind === "int" || kind === "bool" ? VARINT : DELIMITED;
  const known = kind ? wireType === expected : [VARINT, FIXED64, DELIMITED, FIXED32].includes(wireType);
  if (!known) throw new RangeError("a protobuf field has the wrong wire type");
  if (wireType === VARINT) return kind === "bool" ? readVarint(cursor) !== 0 : readVarint(cursor);
  const length = wireType === DELIMITED ? readVarint(cursor) : wireType === FIXED64 ? 8 : 4;
  const start = cursor.at;
  if (length < 0 || start + length > end) throw new RangeError("a protobuf field is cut short");
  if (typeof kind === "object") return readMessage(kind, cursor, start + length);
  cursor.at += length;
  return kind === "string"
    ? cursor.buffer.toString("utf8", start, cursor.at)
    : kind && cursor.buffer.subarray(start, cursor.at);
}

function readVarint(cursor: Cursor): number {
  let value = 0;
  let complement = 0;
  for (let index = 0, scale = 1; index < 10; index++, scale *= 128) {
    const byte = cursor.buffer[cursor.at++];
    if (byte === undefined) break;
    // Only a negative number has a tenth byte, which holds its sign bit.
    if (index === 9) return -complement - 1;
    value += (byte & 127) * scale;
    complement += (~byte & 127) * scale;
    if (byte < 128) return value;
  }
  throw new RangeError("a protobuf number is cut short");
}
