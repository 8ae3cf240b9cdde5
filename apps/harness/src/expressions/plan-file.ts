/** Reads values from OpenTofu's saved plan, which unlike its JSON keeps their types and what is known of unknowns. */
import { inflateRawSync } from "node:zlib";
import {
  attributeStep,
  decodeMsgpack,
  dynamicType,
  indexStep,
  markPaths,
  numberType,
  objectType,
  type PathStep,
  SENSITIVE,
  stringType,
  type Value,
} from "@terrane/values";
import * as Result from "effect/Result";

const FIELD = { resourceChange: 3, change: 9, value: 2, sensitivePath: 4, attribute: 1, key: 2, only: 1 } as const;

const terraformData = objectType([
  ["id", stringType],
  ["input", dynamicType],
  ["output", dynamicType],
  ["triggers_replace", dynamicType],
]);

/** The length-delimited fields of a protocol buffer that have this number. */
function fields(message: Buffer, wanted: number): Buffer[] {
  let at = 0;
  const varint = (): number => {
    let value = 0;
    for (let scale = 1; ; scale *= 128) {
      const byte = message.readUInt8(at++);
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
  };
  const found: Buffer[] = [];
  while (at < message.length) {
    const [tag, size] = [varint(), varint()];
    if (tag % 8 !== 2) continue;
    if (tag >> 3 === wanted) found.push(message.subarray(at, at + size));
    at += size;
  }
  return found;
}

function stepOf(step: Buffer): PathStep {
  const [name] = fields(step, FIELD.attribute);
  if (name) return attributeStep(name.toString());
  const key = fields(fields(step, FIELD.key)[0]!, FIELD.only)[0]!;
  return indexStep(
    Result.getOrThrow(Result.orElse(decodeMsgpack(key, stringType), () => decodeMsgpack(key, numberType))),
  );
}

/** The planned objects, with their sensitive marks, of a plan that creates only `terraform_data`. */
export function plannedObjects(archive: Buffer): Result.Result<Value[], unknown> {
  // The plan is the first member of the zip archive, and a deflate stream knows its own end.
  const plan = inflateRawSync(archive.subarray(30 + archive.readUInt16LE(26) + archive.readUInt16LE(28)));
  const marks = new Set([SENSITIVE]);
  return Result.all(
    fields(plan, FIELD.resourceChange).map((resource) => {
      const change = fields(resource, FIELD.change)[0]!;
      const paths = fields(change, FIELD.sensitivePath).map((path) => ({
        path: fields(path, FIELD.only).map(stepOf),
        marks,
      }));
      const bytes = fields(fields(change, FIELD.value)[0]!, FIELD.only)[0]!;
      return Result.map(decodeMsgpack(bytes, terraformData), (value) => markPaths(value, paths));
    }),
  );
}
