/** What the parts of the evaluator share: unknown results, conversion of operands, and keeping secrets out of errors. */
import { type Diagnostic, error, type SourceRange } from "@terrane/diagnostics";
import {
  convert,
  describeType,
  dynamicType,
  type Marks,
  type Origin,
  type Refinements,
  type Type,
  unknownValue,
  type Value,
  withMarks,
} from "@terrane/values";
import * as Result from "effect/Result";

/** What is known of an unknown that cannot turn out null. */
export const NOT_NULL: Refinements = { notNull: true };

/** The value with these marks too. The common case of none costs nothing. */
export function marked(value: Value, marks: Marks | undefined): Value {
  return marks ? withMarks(value, marks) : value;
}

/** An unknown that takes its origin and marks from the unknown that it was computed from. */
export function unknownFrom(source: Value, type: Type = dynamicType, refinements?: Refinements): Value {
  return marked(unknownValue(type, refinements, ownOrigin(source)), source.marks);
}

/** The origin of a value that is itself unknown, and not of an unknown inside it. */
export function ownOrigin(value: Value): Origin | undefined {
  return value.kind === "unknown" ? value.origin : undefined;
}

/** Reports an error, and gives the unknown that stands for the result. */
export function refuse(diagnostics: Diagnostic[], summary: string, detail: string, range: SourceRange): Value {
  diagnostics.push(error(summary, detail, range));
  return unknownValue();
}

/** Whether an error was added after the list had this length. */
export function failedSince(diagnostics: readonly Diagnostic[], length: number): boolean {
  for (let at = length; at < diagnostics.length; at++) if (diagnostics[at]!.severity === "error") return true;
  return false;
}

/** A type's name after "a" or "an". */
export function aType(type: Type): string {
  return `${type.kind === "object" ? "an" : "a"} ${describeType(type)}`;
}

/** What a value is, for a message: never its content. */
export function aValue(value: Value): string {
  return value.kind === "null" ? "null" : aType(value.type);
}

/** Converts to a string, number or bool. Gives undefined where that fails; a null passes. */
export function toPrimitive(value: Value, type: Type): Value | undefined {
  return value.type.kind === type.kind ? value : Result.getOrUndefined(convert(value, type));
}

/** Converts to a string, number or bool that is not null, or reports that `subject` must be one. */
export function required(
  value: Value,
  type: Type,
  subject: "condition" | "key" | "index" | "operand" | "interpolated value",
  range: SourceRange,
  diagnostics: Diagnostic[],
): Value | undefined {
  const converted = value.kind === "null" ? undefined : toPrimitive(value, type);
  if (converted) return converted;
  const found = value.kind === "string" ? "a string that does not spell one" : aValue(value);
  diagnostics.push(error(`Invalid ${subject}`, `This ${subject} must be ${aType(type)}, but it is ${found}.`, range));
  return undefined;
}

/** The detail that stands in for one that could show a secret. */
export const WITHHELD = "The details are withheld, since they could show a sensitive or ephemeral value.";

/** Hides the details added since `length`, by work on the unmarked parts of a marked value. */
export function withhold(diagnostics: Diagnostic[], length: number): void {
  for (let at = length; at < diagnostics.length; at++) {
    const { severity, summary, range } = diagnostics[at]!;
    if (severity === "error") diagnostics[at] = error(summary, WITHHELD, range);
  }
}
