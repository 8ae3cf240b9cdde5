/** Values as msgpack, the form in which providers send and receive them. */
import * as Result from "effect/Result";
import { boolValue, nullValue, numberValue, stringValue } from "./construct.ts";
import type { ValueError } from "./error.ts";
import { attributeType, childType, decodedMap, decodedObject, decodedSequence, encodable } from "./internal/codec.ts";
import { tupleOf } from "./internal/collections.ts";
import { missingAttributes, withArticle } from "./internal/mismatch.ts";
import { MsgpackReader } from "./internal/msgpack-reader.ts";
import { readNumber, readRefinements, writeNumber, writeUnknown } from "./internal/msgpack-scalars.ts";
import { MsgpackWriter } from "./internal/msgpack-writer.ts";
import { attempt, MAX_DEPTH, refuse, under } from "./internal/refusal.ts";
import { attributeStep, indexStep } from "./path.ts";
import { normalizeString } from "./text.ts";
import { typeFromJson, typeToJson } from "./type-json.ts";
import { type CollectionType, type ObjectType, type TupleType, type Type, withoutOptional } from "./type.ts";
import { unknownValue } from "./unknown.ts";
import type { Value } from "./value.ts";

/** Making a buffer costs more than filling it with a small value, so one that has stayed small is used again. */
let spareWriter: MsgpackWriter | undefined;

/** Writes a value of a type, unknowns and their refinements included. Ephemeral values are refused; other marks are ignored. */
export function encodeMsgpack(value: Value, type: Type): Result.Result<Uint8Array, ValueError> {
  return attempt(() => {
    const writer = spareWriter ?? new MsgpackWriter();
    spareWriter = undefined;
    write(writer, encodable(value, type), type);
    const bytes = writer.finish();
    if (bytes.length < 1 << 16) spareWriter = writer;
    return bytes;
  });
}

function write(writer: MsgpackWriter, value: Value, wanted: Type): void {
  let type = wanted;
  if (type.kind === "dynamic" && value.type.kind !== "dynamic") {
    type = value.type;
    writer.array(2);
    writer.binary(typeToJson(type));
  }
  switch (value.kind) {
    case "null":
      return writer.nil();
    case "unknown":
      return writeUnknown(writer, value.refinements);
    case "string":
      return writer.string(value.value);
    case "bool":
      return writer.bool(value.value);
    case "number":
      return writeNumber(writer, value.value);
    case "map":
    case "object":
      writer.map(value.entries.size);
      return value.entries.forEach((item, key) => {
        writer.string(key);
        write(writer, item, type === value.type ? item.type : childType(type, key));
      });
    default:
      writer.array(value.items.length);
      value.items.forEach((item, i) => write(writer, item, childType(type, i)));
  }
}

/** Reads a value of a type, nested 512 deep at most. The value shares the type where it has no dynamic part. */
export function decodeMsgpack(bytes: Uint8Array, type: Type): Result.Result<Value, ValueError> {
  return attempt(() => {
    const reader = new MsgpackReader(bytes);
    const value = read(reader, withoutOptional(type), 0);
    return reader.done ? value : refuse("the msgpack data goes on after the value");
  });
}

function read(reader: MsgpackReader, type: Type, depth: number): Value {
  if (reader.nil()) return nullValue(type);
  const extension = reader.extension();
  if (extension !== undefined) {
    const refinements = readRefinements(extension.type, extension.body);
    return refinements === null ? nullValue(type) : unknownValue(type, refinements);
  }
  if (depth > MAX_DEPTH) refuse(`the msgpack data is nested more than ${MAX_DEPTH} levels deep`);
  return (
    readKnown(reader, type, depth + 1) ??
    refuse(`expected ${type.kind === "dynamic" ? "a type and a value" : withArticle(type)} in the msgpack data`)
  );
}

function readKnown(reader: MsgpackReader, type: Type, depth: number): Value | undefined {
  switch (type.kind) {
    case "string": {
      const text = reader.string();
      return text === undefined ? undefined : stringValue(text);
    }
    case "bool": {
      const truth = reader.bool();
      return truth === undefined ? undefined : boolValue(truth);
    }
    case "number": {
      const number = readNumber(reader);
      return number && numberValue(number);
    }
    case "dynamic":
      return readWrapped(reader, depth);
    case "object":
      return readObject(reader, type, depth);
    case "map":
      return readMap(reader, type, depth);
    default:
      return readItems(reader, type, depth);
  }
}

function readWrapped(reader: MsgpackReader, depth: number): Value | undefined {
  const text = reader.array() === 2 ? reader.string() : undefined;
  if (text === undefined) return undefined;
  const type = Result.getOrElse(typeFromJson(text), (problem) =>
    refuse(`in the type of a dynamic value, ${problem.message}`),
  );
  return read(reader, withoutOptional(type), depth);
}

function readItems(reader: MsgpackReader, type: CollectionType | TupleType, depth: number): Value | undefined {
  const count = reader.array();
  if (count === undefined) return undefined;
  if (type.kind === "tuple" && count !== type.elements.length)
    refuse(`expected a tuple of length ${type.elements.length} in the msgpack data`);
  const items: Value[] = [];
  try {
    while (items.length < count) items.push(read(reader, childType(type, items.length), depth));
  } catch (problem) {
    throw under(problem, indexStep(items.length));
  }
  return type.kind === "tuple" ? tupleOf(items, type) : decodedSequence(type, items);
}

function readKey(reader: MsgpackReader, likely?: string): string {
  const key = reader.string(likely) ?? refuse("expected a string as a key in the msgpack data");
  return key === likely ? key : normalizeString(key);
}

function readMap(reader: MsgpackReader, type: CollectionType, depth: number): Value | undefined {
  const count = reader.map();
  if (count === undefined) return undefined;
  const keys: string[] = [];
  const items: Value[] = [];
  while (items.length < count) {
    const key = readKey(reader);
    keys.push(key);
    try {
      items.push(read(reader, type.element, depth));
    } catch (problem) {
      throw under(problem, indexStep(key));
    }
  }
  return decodedMap(type, keys, items);
}

function readObject(reader: MsgpackReader, type: ObjectType, depth: number): Value | undefined {
  const count = reader.map();
  if (count === undefined) return undefined;
  const expected = [...type.attributes.keys()];
  const names: string[] = [];
  const items: Value[] = [];
  let inOrder = count === expected.length;
  for (let at = 0; at < count; at++) {
    const name = readKey(reader, expected[at]);
    inOrder &&= name === expected[at];
    names.push(name);
    try {
      items.push(read(reader, attributeType(type, name), depth));
    } catch (problem) {
      throw under(problem, attributeStep(name));
    }
  }
  const missing = inOrder ? undefined : missingAttributes(type, new Set(names));
  return missing === undefined ? decodedObject(type, names, items) : refuse(missing);
}
