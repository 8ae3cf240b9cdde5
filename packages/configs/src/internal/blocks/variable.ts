/** `variable` blocks. */
import {
  asKeyword,
  type Expression,
  parseTypeConstraint,
  type TypeConstraint,
  type TypeDefaults,
  traversalsOf,
} from "@terrane/hcl";
import { dynamicType, listType, mapType, type Value } from "@terrane/values";
import * as Result from "effect/Result";
import type { Condition, Variable } from "../../module.ts";
import { checkIgnoredAttributes } from "../checks/ignored-attributes.ts";
import { type Layered, type Layers, readLayers } from "../layers.ts";
import { bodySchema, type Reader } from "../reader.ts";
import { fitToVariable } from "../variable-type.ts";
import { readConditions, readDeprecation } from "./meta-arguments.ts";

const VARIABLE = bodySchema(
  ["description", "default", "type", "sensitive", "ephemeral", "deprecated", "nullable", "const"],
  {
    validation: [],
  },
);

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

function readType(reader: Reader, expression: Expression): TypeConstraint {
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

/** The default in each layer is converted by that layer's type, and once more by every later one. */
function readDefault(
  reader: Reader,
  { layers }: Layered,
  types: readonly (TypeConstraint | undefined)[],
  variable: Variable,
): Value | undefined {
  const summary = "Invalid default value for variable";
  let value: Value | undefined;
  let range = variable.range;
  const fit = (constraint: TypeConstraint | undefined, typeDefaults: TypeDefaults | undefined): void => {
    if (!value || !constraint) return;
    const fitted = fitToVariable({ ...variable, type: constraint.type, typeDefaults }, value);
    value = Result.isSuccess(fitted)
      ? fitted.success
      : reader.error(summary, `The default does not fit the type: ${fitted.failure}.`, range);
  };
  for (const [index, { attributes }] of layers.entries()) {
    const expression = attributes.get("default")?.expression;
    if (expression) {
      value = reader.constant(expression);
      if (!variable.sensitive) range = expression.range;
      checkIgnoredAttributes(reader, variable, expression);
    }
    fit(types[index], expression && types[index]?.defaults);
  }
  if (layers.length > 1) fit(variable, variable.typeDefaults);
  if (value?.kind !== "null" || variable.nullable) return value;
  return reader.error(summary, "The default cannot be null where nullable is false. Remove one of the two.", range);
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
  const types = content.layers.map((layer) => {
    const written = layer.attributes.get("type");
    return written && readType(reader, written.expression);
  });
  const declared = types.findLast((one) => one !== undefined);
  const type = declared?.type ?? dynamicType;
  const variable: Variable = {
    name,
    description: reader.string(attributes.get("description")),
    type,
    // As in OpenTofu, an override changes the type but not the defaults of its optional attributes.
    typeDefaults: types[0]?.defaults,
    parsesAsExpression:
      declared !== undefined && type.kind !== "string" && type.kind !== "number" && type.kind !== "bool",
    default: undefined,
    nullable: reader.bool(attributes.get("nullable")) ?? true,
    sensitive: reader.bool(attributes.get("sensitive")) ?? false,
    ephemeral: reader.bool(attributes.get("ephemeral")) ?? false,
    ...readDeprecation(reader, attributes.get("deprecated")),
    const: reader.bool(attributes.get("const")),
    validations: readConditions(reader, content, "validation"),
    range,
  };
  if (variable.const && (variable.sensitive || variable.ephemeral)) {
    const detail =
      "A const variable is shown and stored, so it cannot be sensitive or ephemeral. Remove one of the two.";
    reader.error("Invalid const variable", detail, range);
  }
  for (const validation of variable.validations) checkTestsItself(reader, name, validation);
  return { ...variable, default: readDefault(reader, content, types, variable) };
}
