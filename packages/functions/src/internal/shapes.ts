/** Looking into collections, and converting them, with a function's own errors. */
import { convert, formatPath, type Marks, mergeMarks, type Type, type Value } from "@terrane/values";
import * as Result from "effect/Result";
import { refuse, refuseQuoting } from "./definition.ts";

const NO_ENTRIES: ReadonlyMap<string, Value> = new Map();

/** The elements of a list, set or tuple; none for anything else. */
export function itemsOf(value: Value): readonly Value[] {
  return "items" in value ? value.items : [];
}

/** The entries of a map or object; none for anything else. */
export function entriesOf(value: Value): ReadonlyMap<string, Value> {
  return "entries" in value ? value.entries : NO_ENTRIES;
}

/** The element type of a list, set or map. */
export function elementOf(type: Type): Type {
  return "element" in type ? type.element : refuse("a list, set or map is needed");
}

/** Whether a type is a list, set or tuple. */
export function isSequence({ kind }: Type): boolean {
  return kind === "list" || kind === "set" || kind === "tuple";
}

/** Whether the number of elements is undecided: unknown elements of a set may turn out equal to others. */
export function hasUnknownLength(value: Value): boolean {
  return value.kind === "unknown" || (value.kind === "set" && value.hasUnknowns && value.items.length > 1);
}

/** A value converted to a type, or a refusal. */
export function converted(value: Value, type: Type, index?: number): Value {
  const result = convert(value, type);
  if (Result.isSuccess(result)) return result.success;
  const { path, message } = result.failure;
  if (value.hasMarks) refuse("it cannot be converted to the type that is needed", index);
  return refuseQuoting(path.length > 0 ? `at ${formatPath(path)}, ${message}` : message, index);
}

/** The marks on the values themselves, not those inside them. */
export function marksOf(values: readonly Value[]): Marks | undefined {
  return values.reduce<Marks | undefined>((marks, value) => mergeMarks(marks, value.marks), undefined);
}
