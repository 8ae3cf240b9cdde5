/** `variable` blocks. */
import { asKeyword, type Expression, parseTypeConstraint, type TypeDefaults, traversalsOf } from "@terrane/hcl";
import { dynamicType, listType, mapType, type Type, type Value } from "@terrane/values";
import * as Result from "effect/Result";
import type { Condition, Variable } from "../../module.ts";
import { type Layers, readLayers } from "../layers.ts";
import { bodySchema, type Reader } from "../reader.ts";
import { fitToVariable } from "../variable-type.ts";
import { readConditions, readDeprecation } from "./meta-arguments.ts";

const VARIABLE = bodySchema(["description", "default", "type", "sensitive", "ephemeral", "deprecated", "nullable"], {
  validation: [],
});

/** A module block could not tell these from its own arguments. */
const RESERVED = new Set([
  "source",
  "version",
  "providers",
  "count",
  "for_each",
  "lifecycle",
  "depends_on",
  "locals",
  "provider",
  "_",
]);

function readType(reader: Reader, expression: Expression): { type: Type; defaults?: TypeDefaults | undefined } {
  if (expression.kind === "literal" && expression.value.kind === "string") {
    reader.error(
      "Quoted type",
      "Write the type without quotes, such as string, list(string) or map(string).",
      expression.range,
    );
    return { type: dynamicType };
  }
  const keyword = asKeyword(expression);
  if (keyword === "list") return { type: listType(dynamicType) };
  if (keyword === "map") return { type: mapType(dynamicType) };
  return reader.take(parseTypeConstraint(expression));
}

function readDefault(reader: Reader, expression: Expression, variable: Variable): Value | undefined {
  const value = reader.constant(expression);
  if (!value) return undefined;
  const summary = "Invalid default value for variable";
  if (value.kind === "null" && !variable.nullable) {
    return reader.error(
      summary,
      "The default cannot be null where nullable is false. Remove one of the two.",
      expression.range,
    );
  }
  const fitted = fitToVariable(variable, value);
  if (Result.isSuccess(fitted)) return fitted.success;
  return reader.error(
    summary,
    `The default does not fit the type: ${fitted.failure}.`,
    variable.sensitive ? variable.range : expression.range,
  );
}

function checkTestsItself(reader: Reader, name: string, { condition }: Condition): void {
  const traversals = traversalsOf(condition);
  const found = traversals.some(
    ({ root, steps: [step] }) => root === "var" && step?.kind === "attribute" && step.name === name,
  );
  if (found || traversals.length === 0) return;
  reader.error(
    "Invalid validation condition",
    `The condition must refer to var.${name}, the variable that it validates.`,
    condition.range,
  );
}

/** Reads a `variable` block. */
export function readVariable(reader: Reader, layers: Layers): Variable {
  const [{ labels, labelRanges, range }] = layers;
  const name = labels[0]!;
  reader.name("variable name", name, labelRanges[0]);
  if (RESERVED.has(name))
    reader.error(
      "Invalid variable name",
      `"${name}" has its own meaning in a module block. Choose another name.`,
      labelRanges[0],
    );
  const content = readLayers(reader, layers, VARIABLE);
  const { attributes } = content;
  const declared = attributes.get("type");
  const { type, defaults } = declared
    ? readType(reader, declared.expression)
    : { type: dynamicType, defaults: undefined };
  const variable: Variable = {
    name,
    description: reader.string(attributes.get("description")),
    type,
    typeDefaults: defaults,
    parsesAsExpression:
      declared !== undefined && type.kind !== "string" && type.kind !== "number" && type.kind !== "bool",
    default: undefined,
    nullable: reader.bool(attributes.get("nullable")) ?? true,
    sensitive: reader.bool(attributes.get("sensitive")) ?? false,
    ephemeral: reader.bool(attributes.get("ephemeral")) ?? false,
    deprecated: readDeprecation(reader, attributes.get("deprecated")),
    validations: readConditions(reader, content, "validation"),
    range,
  };
  for (const validation of variable.validations) checkTestsItself(reader, name, validation);
  const fallback = attributes.get("default");
  return fallback ? { ...variable, default: readDefault(reader, fallback.expression, variable) } : variable;
}
