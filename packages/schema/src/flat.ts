/**
 * Typed values to and from flat keys, with nothing lost but marks and what is known about an unknown.
 *
 * What old states could hold is written as they wrote it. The rest has these forms: a null element is a fixed word, as
 * an unknown is; an object that is not a plain element has a count; a dynamic value has a `type` and a `value`; the keys
 * of a map of collections have `%`, `#` and `.` percent-encoded; and text that would pass for a fixed word or a count's
 * key gets a backslash before it.
 */
import { type FlatMap, FlatmapError, FlatTree } from "@terrane/flatmap";
import {
  boolValue,
  type CollectionType,
  formatNumber,
  listValue,
  mapValue,
  nullValue,
  numberValue,
  type ObjectType,
  objectValue,
  parseNumber,
  setValue,
  stringValue,
  tupleValue,
  type Type,
  typeEquals,
  typeFromJson,
  typeToJson,
  unknownValue,
  type Value,
} from "@terrane/values";
import * as Result from "effect/Result";

/** The text that stands for an unknown. */
export const UNKNOWN = "74D93920-ED26-11E3-AC10-0800200C9A66";
const NULL = "0B6E4F1C-5A37-4D52-9C08-6E756C6C0000";
const likeWord = new RegExp(`^\\\\*(${UNKNOWN}|${NULL})$`);
const likeCount = /^\\*[#%]$/;

/** A value read from flat keys, and the keys that have no place in its type. */
export interface FlatConversion {
  readonly value: Value;
  readonly dropped: readonly string[];
}

/** The flat form of an object. Give its type if that has dynamic parts. A null or unknown object has no keys. */
export function toFlatmap(value: Value, type: Type = value.type): Map<string, string> {
  return flatForm(value, type).flat;
}

/** Flat keys, and the keys at which there is a set. */
export interface FlatForm {
  readonly flat: Map<string, string>;
  readonly sets: Set<string>;
}

/** The flat form of an object, with where its sets are. */
export function flatForm(value: Value, type: Type): FlatForm {
  const form: FlatForm = { flat: new Map(), sets: new Set() };
  if (value.kind !== "object") return form;
  for (const [name, item] of value.entries) writeFlat(form, percentEncode(name), item, innerType(type, name, item));
  return form;
}

/** The object of the given type that flat keys hold. An attribute with no key is null. */
export function fromFlatmap(flat: FlatMap, type: Type): Result.Result<FlatConversion, FlatmapError> {
  const dropped: string[] = [];
  try {
    if (type.kind !== "object") throw new FlatmapError({ key: "", reason: "only an object has a flat form" });
    return Result.succeed({ value: readObject(new FlatTree(flat), type, dropped), dropped: dropped.sort() });
  } catch (problem) {
    if (problem instanceof FlatmapError) return Result.fail(problem);
    if (problem instanceof RangeError)
      return Result.fail(new FlatmapError({ key: "", reason: "the keys are nested too deeply" }));
    throw problem;
  }
}

function percentEncode(key: string): string {
  return key.replace(/[%#.]/g, (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`);
}

function percentDecode(segment: string): string {
  return segment.replace(/%(25|23|2E)/g, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
}

function isPrimitive({ kind }: Type): boolean {
  return kind === "string" || kind === "number" || kind === "bool";
}

function innerType(type: Type, key: string | number, item: Value): Type {
  if ("element" in type) return type.element;
  if (type.kind === "tuple") return type.elements[Number(key)] ?? item.type;
  return (type.kind === "object" && type.attributes.get(String(key))) || item.type;
}

function writeFlat(form: FlatForm, key: string, value: Value, type: Type, isElement = false): void {
  const { flat } = form;
  if (type.kind === "set") form.sets.add(key);
  if (type.kind === "dynamic" && value.type.kind !== "dynamic") {
    flat.set(`${key}.type`, typeToJson(value.type));
    return writeFlat(form, `${key}.value`, value, value.type);
  }
  const countKey = type.kind === "map" || type.kind === "object" ? `${key}.%` : `${key}.#`;
  switch (value.kind) {
    case "null":
      if (isElement) flat.set(key, NULL);
      return;
    case "unknown":
      return void flat.set(isPrimitive(type) || type.kind === "dynamic" ? key : countKey, UNKNOWN);
    case "string":
      return void flat.set(key, likeWord.test(value.value) ? `\\${value.value}` : value.value);
    case "number":
      return void flat.set(key, formatNumber(value.value));
    case "bool":
      return void flat.set(key, String(value.value));
    case "list":
    case "set":
    case "tuple":
      flat.set(countKey, String(value.items.length));
      return value.items.forEach((item, index) =>
        writeFlat(form, `${key}.${index}`, item, innerType(type, index, item), true),
      );
    case "map":
    case "object": {
      const size = flat.size;
      const keepsDots = type.kind === "map" && isPrimitive(type.element);
      for (const [name, item] of value.entries) {
        const segment = keepsDots ? (likeCount.test(name) ? `\\${name}` : name) : percentEncode(name);
        writeFlat(form, `${key}.${segment}`, item, innerType(type, name, item), type.kind === "map");
      }
      if (type.kind === "map" || !isElement || flat.size === size) flat.set(countKey, String(value.entries.size));
    }
  }
}

function read(tree: FlatTree | undefined, type: Type, dropped: string[]): Value {
  if (!tree || tree.value === NULL) return nullValue(type);
  if (tree.value === UNKNOWN || (!isPrimitive(type) && tree.count === UNKNOWN)) return unknownValue(type);
  const declared = type.kind === "dynamic" ? tree.below.get("type") : undefined;
  const actual = declared === undefined ? undefined : Result.getOrUndefined(typeFromJson(declared));
  if (actual) return read(tree.children().get("value"), actual, dropped);
  if (isPrimitive(type) || type.kind === "dynamic") {
    for (const rest of tree.below.keys()) dropped.push(tree.keyOf(rest));
    return tree.value === undefined ? nullValue(type) : readPrimitive(tree.key, tree.value, type);
  }
  if (tree.value) dropped.push(tree.key);
  if (tree.below.size === 0) return nullValue(type);
  if (type.kind === "object") {
    // The only way to hold one object used to be a list of at most one.
    if (!tree.below.has("#")) return readObject(tree, type, dropped);
    const [only, ...more] = elementsOf(tree, type);
    if (more.length > 0)
      throw new FlatmapError({ key: tree.key, reason: "there is room for one object, but there are several" });
    return read(only, type, dropped);
  }
  if (type.kind === "tuple") {
    const elements = Result.getOrThrow(tree.elements());
    if (elements.length !== type.elements.length)
      throw new FlatmapError({ key: tree.key, reason: `${type.elements.length} elements are needed` });
    return tupleValue(type.elements.map((element, index) => read(elements[index], element, dropped)));
  }
  return "element" in type ? readCollection(tree, type, dropped) : nullValue(type);
}

function readPrimitive(key: string, text: string, type: Type): Value {
  if (type.kind === "string" || type.kind === "dynamic") return stringValue(likeWord.test(text) ? text.slice(1) : text);
  if (text === "") return nullValue(type);
  const number = type.kind === "number" ? parseNumber(text) : undefined;
  if (number !== undefined) return numberValue(number);
  if (type.kind === "bool" && /^(true|false|1|0)$/.test(text)) return boolValue(text === "true" || text === "1");
  throw new FlatmapError({ key, reason: `the value is not a ${type.kind}` });
}

function readObject(tree: FlatTree, type: ObjectType, dropped: string[]): Value {
  const children = new Map(Array.from(tree.children(), ([segment, child]) => [percentDecode(segment), child]));
  for (const [name, child] of children) {
    if (type.attributes.has(name)) continue;
    if (child.value !== undefined) dropped.push(child.key);
    for (const rest of child.below.keys()) dropped.push(child.keyOf(rest));
  }
  return objectValue(
    Array.from(type.attributes, ([name, attribute]) => [name, read(children.get(name), attribute, dropped)]),
  );
}

/** In old states, a lone block with nothing set leaves no key but its count. */
function elementsOf(tree: FlatTree, element: Type): FlatTree[] {
  const emptyBlock = element.kind === "object" && tree.count === "1" && tree.below.size === 1;
  return emptyBlock ? [new FlatTree(new Map([["%", "0"]]), tree.keyOf("0"))] : Result.getOrThrow(tree.elements());
}

function readCollection(tree: FlatTree, { kind, element }: CollectionType, dropped: string[]): Value {
  const uniform = (items: Value[]): Value[] => {
    const typed = items.filter(({ type }) => type.kind !== "dynamic");
    if (typed.every(({ type }) => typeEquals(type, typed[0]?.type ?? type))) return items;
    throw new FlatmapError({ key: tree.key, reason: "the elements differ in type" });
  };
  if (kind !== "map") {
    const items = uniform(elementsOf(tree, element).map((item) => read(item, element, dropped)));
    return (kind === "set" ? setValue : listValue)(items, items.length === 0 ? element : undefined);
  }
  const countKey = tree.below.has("%") ? "%" : "#";
  const children = isPrimitive(element)
    ? [...tree.below]
        .filter(([key]) => key !== countKey)
        .map(
          ([key, text]) =>
            [
              likeCount.test(key) ? key.replace("\\", "") : key,
              new FlatTree(new Map(), tree.keyOf(key), text),
            ] as const,
        )
    : Array.from(tree.children(), ([segment, child]) => [percentDecode(segment), child] as const);
  const entries = Result.getOrThrow(tree.counted(children)).map(([key, child]): [string, Value] => [
    key,
    read(child, element, dropped),
  ]);
  uniform(entries.map(([, item]) => item));
  return mapValue(entries, entries.length === 0 ? element : undefined);
}
