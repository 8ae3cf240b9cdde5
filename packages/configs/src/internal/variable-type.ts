/** Making a value fit a variable's type. */
import { applyDefaults } from "@terrane/hcl";
import { convert, formatPath, formatType, type Value } from "@terrane/values";
import * as Result from "effect/Result";
import type { Variable } from "../module.ts";

/** Fills in the defaults of optional attributes and converts. A failure is a clause that shows no part of a secret. */
export function fitToVariable(
  { type, typeDefaults, sensitive, ephemeral }: Variable,
  value: Value,
): Result.Result<Value, string> {
  const filled = typeDefaults && value.kind !== "null" ? applyDefaults(value, typeDefaults) : value;
  return Result.mapError(convert(filled, type), ({ message, path }) => {
    if (sensitive || ephemeral || value.hasMarks) return `it must be of type ${formatType(type)}`;
    return path.length === 0 ? message : `at ${formatPath(path)}, ${message}`;
  });
}
