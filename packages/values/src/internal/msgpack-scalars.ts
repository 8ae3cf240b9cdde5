/** Numbers and unknowns in the provider protocol's msgpack. */
import { formatNumber, parseNumber } from "../decimal.ts";
import { compareNumbers, fromFloat, fromInt, isInteger, type Num, toBigInt, toFloat, toInteger } from "../number.ts";
import { safePrefix } from "../text.ts";
import type { Refinements } from "../value.ts";
import { MsgpackReader } from "./msgpack-reader.ts";
import { MsgpackWriter } from "./msgpack-writer.ts";
import { refuse } from "./refusal.ts";

const REFINED_UNKNOWN = 12;
const NULLNESS = 1;
const PREFIX = 2;
const MIN = 3;
const MAX = 4;
const MIN_LENGTH = 5;
const MAX_LENGTH = 6;

// Peers refuse refinements of more than a kilobyte, and expect a prefix of 256 bytes at most.
const MAX_REFINEMENT_BYTES = 1024;
const MAX_PREFIX_BYTES = 256;
const MAX_CLAIMED_LENGTH = 1024;
const plainUnknown = new Uint8Array(1);

/** Writes an integer or a double where that is exact, and otherwise decimal text. */
export function writeNumber(writer: MsgpackWriter, n: Num): void {
  const integer = toInteger(n) ?? toBigInt(n);
  if (typeof integer === "number" || (integer !== undefined && BigInt.asIntN(64, integer) === integer))
    return writer.integer(integer);
  const float = toFloat(n);
  if (!isInteger(n) && compareNumbers(fromFloat(float), n) === 0) writer.float(float);
  else writer.string(formatNumber(n));
}

/** Reads a number in any of its three forms. */
export function readNumber(reader: MsgpackReader): Num | undefined {
  const integer = reader.integer();
  if (integer !== undefined) return fromInt(integer);
  const float = reader.float();
  if (float !== undefined) return Number.isNaN(float) ? undefined : fromFloat(float);
  return parseNumber(reader.string() ?? "");
}

/** Writes an unknown. Refinements may always be left out, so those that are too long are. */
export function writeUnknown(writer: MsgpackWriter, refinements: Refinements | undefined): void {
  const body = refinements && refinementBytes(refinements);
  if (body === undefined || body.length > MAX_REFINEMENT_BYTES) writer.extension(0, plainUnknown);
  else writer.extension(REFINED_UNKNOWN, body);
}

function refinementBytes({ notNull, prefix, min, max, minLength, maxLength }: Refinements): Uint8Array {
  const writer = new MsgpackWriter();
  const facts = [notNull, prefix, min, max, minLength, maxLength];
  writer.map(facts.filter((fact) => fact !== undefined).length);
  for (const [i, fact] of facts.entries()) {
    if (fact === undefined) continue;
    writer.integer(NULLNESS + i);
    if (typeof fact === "boolean") writer.bool(!fact);
    else if (typeof fact === "string") writer.string(shortened(fact));
    else if (typeof fact === "number") writer.integer(fact);
    else {
      writer.array(2);
      writeNumber(writer, fact.value);
      writer.bool(fact.inclusive);
    }
  }
  return writer.finish();
}

function shortened(prefix: string): string {
  const fitting = (bytes: number): number => new TextEncoder().encodeInto(prefix, new Uint8Array(bytes)).read;
  return fitting(MAX_PREFIX_BYTES) === prefix.length
    ? prefix
    : safePrefix(prefix.slice(0, fitting(MAX_PREFIX_BYTES - 1)));
}

/** Reads what an extension says about an unknown; null if it says that the value is null. */
export function readRefinements(type: number, body: Uint8Array): Refinements | undefined | null {
  if (body.length <= 1) return undefined;
  if (type !== REFINED_UNKNOWN) refuse(`msgpack extension ${type} is not supported`);
  if (body.length > MAX_REFINEMENT_BYTES) malformed();
  const reader = new MsgpackReader(body);
  const found: { -readonly [K in keyof Refinements]: Refinements[K] } = {};
  for (let count = reader.map() ?? malformed(); count > 0; count--) {
    const key = reader.integer() ?? malformed();
    if (key === NULLNESS) found.notNull = !(reader.bool() ?? malformed());
    else if (key === PREFIX) found.prefix = reader.string() ?? malformed();
    else if (key === MIN || key === MAX) found[key === MIN ? "min" : "max"] = readBound(reader);
    else if (key === MIN_LENGTH || key === MAX_LENGTH)
      found[key === MIN_LENGTH ? "minLength" : "maxLength"] = readLength(reader);
    else reader.skip();
  }
  const { minLength = 0, maxLength = Infinity } = found;
  if (minLength > maxLength) malformed();
  // An exact length would be spelled out as a list, however few bytes claimed it.
  if (minLength === maxLength && minLength > MAX_CLAIMED_LENGTH) found.maxLength = undefined;
  return found.notNull === false ? null : found;
}

function readBound(reader: MsgpackReader): Refinements["min"] {
  if (reader.array() !== 2) malformed();
  return { value: readNumber(reader) ?? malformed(), inclusive: reader.bool() ?? malformed() };
}

function readLength(reader: MsgpackReader): number {
  const length = Number(reader.integer());
  return length >= 0 ? length : malformed();
}

function malformed(): never {
  return refuse("the refinements of an unknown value are malformed");
}
