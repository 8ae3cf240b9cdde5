/** Functions that write and read JSON, YAML and CSV. */
import {
  boolType,
  dynamicType,
  listValue,
  normalizeString,
  numberType,
  objectType,
  objectValue,
  parseJson,
  stringType,
  stringValue,
  type Type,
  unknownValue,
  type Value,
  valueFromJson,
} from "@terrane/values";
import * as Result from "effect/Result";
import { parseCsv } from "../internal/csv.ts";
import { define, type Family, refuse, refuseQuoting, text, value } from "../internal/definition.ts";
import { jsonText } from "../internal/json-text.ts";
import { checkWrittenSize } from "../internal/limits.ts";
import { readYaml } from "../internal/yaml/read.ts";
import { writeYaml } from "../internal/yaml/write.ts";

const FIRST_CHARACTER: Partial<Record<Type["kind"], string>> = {
  string: '"',
  list: "[",
  set: "[",
  tuple: "[",
  map: "{",
  object: "{",
};

/** The type that the known start of an unknown JSON text gives away. */
function announcedType(source: Value): Type {
  const first = source.kind === "unknown" ? source.refinements?.prefix?.trimStart()[0] : undefined;
  if (first === undefined || "{[n".includes(first)) return dynamicType;
  if (first === '"') return stringType;
  if ("tf".includes(first)) return boolType;
  return /[-.\d]/.test(first) ? numberType : refuse("no JSON text starts as it does", 0);
}

/** The functions on structured text. */
export const documentFunctions = (): Family => ({
  csvdecode: define({
    description: "Reads comma-separated values into a list of objects, whose attributes the first line names.",
    parameters: [text("str")],
    returns: dynamicType,
    call([source]) {
      const records = parseCsv(source);
      const names = records[0]?.map(normalizeString) ?? refuse("it has no header line", 0);
      if (new Set(names).size < names.length) refuse("its header line names a column twice", 0);
      const rows = records
        .slice(1)
        .map((row) => objectValue(names.map((name, at) => [name, stringValue(row[at]!)] as const)));
      return listValue(rows, objectType(names.map((name) => [name, stringType] as const)));
    },
  }),
  jsondecode: define({
    description: "Reads JSON text into a value.",
    parameters: [text("str")],
    nullable: true,
    returns: ([source]) => announcedType(source!),
    call([source]) {
      const json = parseJson(source);
      return Result.isSuccess(json) ? valueFromJson(json.success) : refuseQuoting(json.failure.message, 0);
    },
  }),
  jsonencode: define({
    description: "Writes a value as compact JSON text.",
    parameters: [value("val", dynamicType, { allowNull: true, allowUnknown: true, allowDynamic: true })],
    returns: stringType,
    call([subject]) {
      if (!subject.hasUnknowns) return stringValue(jsonText(subject));
      const mayBeNull = subject.kind === "unknown" && !subject.refinements?.notNull;
      return unknownValue(stringType, mayBeNull ? undefined : { prefix: FIRST_CHARACTER[subject.type.kind] });
    },
  }),
  yamldecode: define({
    description: "Reads one YAML document into a value.",
    parameters: [text("src")],
    nullable: true,
    returns: dynamicType,
    call: ([source]) => readYaml(source),
  }),
  yamlencode: define({
    description: "Writes a value as a YAML document in block style.",
    parameters: [value("value", dynamicType, { allowNull: true, allowDynamic: true })],
    nullable: true,
    returns: stringType,
    call([subject]) {
      if (subject.hasUnknowns) return unknownValue(stringType);
      checkWrittenSize(subject);
      return stringValue(writeYaml(subject));
    },
  }),
});
