/** Types as JSON, the form in which schemas, state and dynamic values carry them: `["list","string"]`. */
import * as Result from "effect/Result";
import type { ValueError } from "./error.ts";
import { type AnyJson, membersOf } from "./internal/json-tree.ts";
import { attempt, refuse } from "./internal/refusal.ts";
import { parseJson, quoteJson } from "./json.ts";
import {
  boolType,
  dynamicType,
  isCollectionType,
  numberType,
  objectType,
  stringType,
  tupleType,
  type Type,
} from "./type.ts";
import { compareStrings } from "./text.ts";

const simpleTypes = new Map<AnyJson, Type>(
  [stringType, numberType, boolType, dynamicType].map((type) => [type.kind, type]),
);

const texts = new WeakMap<Type, string>();

/** The JSON text of a type. */
export function typeToJson(type: Type): string {
  if (type.kind !== "object" && type.kind !== "tuple") return write(type);
  let text = texts.get(type);
  if (text === undefined) texts.set(type, (text = write(type)));
  return text;
}

function write(type: Type): string {
  if (isCollectionType(type)) return `["${type.kind}",${typeToJson(type.element)}]`;
  if (type.kind === "tuple") return `["tuple",[${type.elements.map(typeToJson).join(",")}]]`;
  if (type.kind !== "object") return `"${type.kind}"`;
  const attributes = Array.from(type.attributes, ([name, inner]) => `${quoteJson(name)}:${typeToJson(inner)}`);
  const optional = type.optional?.size
    ? `,[${[...type.optional].toSorted(compareStrings).map(quoteJson).join(",")}]`
    : "";
  return `["object",{${attributes.join(",")}}${optional}]`;
}

/** Reads a type from its JSON text. */
export function typeFromJson(text: string): Result.Result<Type, ValueError> {
  return Result.flatMap(parseJson(text), (json) => attempt(() => readType(json)));
}

/** Reads a type from a JSON tree, for work that runs inside `attempt`. */
export function readType(json: AnyJson): Type {
  const type = Array.isArray(json) ? readCompound(json) : simpleTypes.get(json);
  return type ?? refuse('the JSON does not describe a type, as "string" or ["list","number"] would');
}

function readCompound([kind, inner = null, optional = [], ...rest]: readonly AnyJson[]): Type | undefined {
  if (rest.length > 0 || !Array.isArray(optional)) return undefined;
  const members = kind === "object" ? membersOf(inner) : undefined;
  if (members) {
    const { names, items } = members;
    const known = new Set<AnyJson>(optional.length > 0 ? names : []);
    if (!optional.every((name) => known.has(name))) return undefined;
    return objectType(
      names.map((name, at) => [name, readType(items[at]!)]),
      optional as string[],
    );
  }
  if (optional.length > 0) return undefined;
  if (kind === "list" || kind === "set" || kind === "map") return { kind, element: readType(inner) };
  return kind === "tuple" && Array.isArray(inner) ? tupleType(inner.map(readType)) : undefined;
}
