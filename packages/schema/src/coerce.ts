/** Fitting a loosely typed value to a block. */
import {
  attributeStep,
  convert,
  indexStep,
  nullValue,
  objectValue,
  type Path,
  tupleValue,
  unknownValue,
  type Value,
  ValueError,
  withMarks,
} from "@terrane/values";
import * as Result from "effect/Result";
import { absentValue, configType, impliedType, isSingular, type Member, membersOf } from "./block.ts";
import { mapMembers, mapObjects, membersLeadingTo } from "./internal/objects.ts";
import type { Block } from "./schema.ts";

/** The value with the block's type: attributes converted, and what is left out filled in. Only a required attribute must be there. */
export function coerceValue(block: Block, value: Value): Result.Result<Value, ValueError> {
  try {
    return Result.succeed(coerceObject(block, value, []));
  } catch (problem) {
    if (problem instanceof ValueError) return Result.fail(problem);
    throw problem;
  }
}

const blockMembers = membersLeadingTo(({ attribute }) => !attribute);

/** The value with an empty collection, or an empty group, wherever a null stands for "no blocks", as from the legacy SDK. */
export function fillNullBlocks(block: Block, value: Value): Value {
  return mapMembers(value, blockMembers(block), (inner, member) => {
    const { nested } = member;
    if (!nested || member.type.kind === "dynamic") return inner;
    if (inner.kind === "null") return nested.nesting === "single" ? inner : withMarks(absentValue(member), inner.marks);
    return mapObjects(inner, nested.nesting, (object) => fillNullBlocks(nested.block, object));
  });
}

function coerceObject(block: Block, value: Value, path: Path): Value {
  if (value.kind === "null") return withMarks(nullValue(impliedType(block)), value.marks);
  if (value.kind === "unknown")
    return withMarks(unknownValue(impliedType(block), undefined, value.origin), value.marks);
  if (!("entries" in value)) throw new ValueError({ message: "an object is needed", path });
  for (const name of value.entries.keys()) {
    if (block.attributes.has(name) || block.blocks.has(name)) continue;
    throw new ValueError({ message: "the schema has no such attribute", path: [...path, attributeStep(name)] });
  }
  const entries = membersOf(block).map((member): [string, Value] => [
    member.name,
    coerceMember(member, value.entries.get(member.name), [...path, attributeStep(member.name)]),
  ]);
  return withMarks(objectValue(entries), value.marks);
}

function coerceMember(member: Member, value: Value | undefined, path: Path): Value {
  const { attribute, nested } = member;
  if (!value) {
    if (attribute?.required) throw new ValueError({ message: "this attribute is required", path });
    return absentValue(member);
  }
  const shaped = attribute || !nested ? value : coerceBlocks(nested.block, isSingular(nested.nesting), value, path);
  const converted = convert(shaped, attribute ? configType(attribute) : member.type);
  if (Result.isSuccess(converted)) return converted.success;
  throw new ValueError({ message: converted.failure.message, path: [...path, ...converted.failure.path] });
}

function coerceBlocks(block: Block, singular: boolean, value: Value, path: Path): Value {
  if (singular) return coerceObject(block, value, path);
  const element = (item: Value, key: number | string): Value => coerceObject(block, item, [...path, indexStep(key)]);
  if ("items" in value) return withMarks(tupleValue(value.items.map(element)), value.marks);
  if (!("entries" in value)) return value;
  return withMarks(objectValue(Array.from(value.entries, ([key, item]) => [key, element(item, key)])), value.marks);
}
