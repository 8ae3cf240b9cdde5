/** Immutable values of the type system. */
import type { Num } from "./number.ts";
import type { Type } from "./type.ts";

/** A label that travels with a value and with whatever is computed from it. The set is open; marks compare with `===`. */
export type Mark = string | object;

/** The marks on one value. Sets are shared, never changed. */
export type Marks = ReadonlySet<Mark>;

/** One step into a value: an object's attribute, or a collection's element by key, index or, in a set, the element itself. */
export type PathStep =
  { readonly kind: "attribute"; readonly name: string } | { readonly kind: "index"; readonly key: Value };

/** The way from a value to one inside it. */
export type Path = readonly PathStep[];

/** The marks found at one path. */
export interface PathMarks {
  readonly path: Path;
  readonly marks: Marks;
}

/** What is known already about a value that is not. */
export interface Refinements {
  readonly notNull?: boolean | undefined;
  readonly prefix?: string | undefined;
  readonly min?: { readonly value: Num; readonly inclusive: boolean } | undefined;
  readonly max?: { readonly value: Num; readonly inclusive: boolean } | undefined;
  readonly minLength?: number | undefined;
  readonly maxLength?: number | undefined;
}

/** Where an unknown came from. What is computed from an unknown shares its origin; equality ignores it. */
export interface Origin {
  readonly address: string;
  readonly path: Path;
}

interface Common {
  readonly type: Type;
  /** The marks on this value itself, or undefined for none. A set holds the marks of its elements. */
  readonly marks: Marks | undefined;
  /** Whether this value, or any inside it, is unknown. */
  readonly hasUnknowns: boolean;
  /** Whether this value, or any inside it, is marked. */
  readonly hasMarks: boolean;
}

/** A value. Switch on `kind`: nulls and unknowns have kinds of their own, whatever their type. */
export type Value = NullValue | UnknownValue | StringValue | NumberValue | BoolValue | SequenceValue | MappingValue;

/** The absence of a value. */
export interface NullValue extends Common {
  readonly kind: "null";
}

/** A value that only an apply will tell. */
export interface UnknownValue extends Common {
  readonly kind: "unknown";
  readonly refinements: Refinements | undefined;
  readonly origin: Origin | undefined;
}

/** A string in NFC. */
export interface StringValue extends Common {
  readonly kind: "string";
  readonly value: string;
}

/** A number. */
export interface NumberValue extends Common {
  readonly kind: "number";
  readonly value: Num;
}

/** True or false. */
export interface BoolValue extends Common {
  readonly kind: "bool";
  readonly value: boolean;
}

/** A list, a tuple, or a set with its elements in their canonical order. */
export interface SequenceValue extends Common {
  readonly kind: "list" | "set" | "tuple";
  readonly items: readonly Value[];
}

/** A map or an object, with its keys in the order of `compareStrings`. */
export interface MappingValue extends Common {
  readonly kind: "map" | "object";
  readonly entries: ReadonlyMap<string, Value>;
}
