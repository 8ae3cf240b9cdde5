/** The checks on the configuration of a resource, a data source or the provider itself. */
import { error, hasErrors, warning } from "@terrane/diagnostics";
import type { ProviderDiagnostic } from "@terrane/providers";
import { type Block, validateConfig } from "@terrane/schema";
import { attributeStep, formatPath, indexStep, type Path, pathEquals, type Value } from "@terrane/values";
import type { Fields } from "../fields.ts";
import type { BlockDefinition } from "../handlers.ts";
import { object, type Shape } from "../shapes.ts";
import { blockFor, type Overrides } from "./blocks.ts";
import { decodeObject, ifKnown, numberProblem } from "./decode.ts";
import { failed } from "./outcome.ts";

/** A definition's schema in the forms that the kit works with. */
export interface CompiledBlock {
  readonly block: Block;
  readonly shape: Shape;
  validate(config: Value): ProviderDiagnostic[];
}

/** Prepares a definition's schema. */
export function compileBlock(name: string, definition: BlockDefinition<Fields>, overrides?: Overrides): CompiledBlock {
  const block = blockFor(name, definition.schema, definition, overrides);
  const shape = object(definition.schema);
  const summary = `Invalid ${name} configuration`;
  const validate = (config: Value): ProviderDiagnostic[] => {
    const found = shapeProblems(shape, config, []);
    if (definition.deprecated !== undefined) found.push(warning(`${name} is deprecated`, definition.deprecated));
    try {
      const problems = validateConfig(block, config).map(({ path, message }) => invalid(path, message));
      const isNew = ({ path = [] }: ProviderDiagnostic): boolean =>
        !found.some((other) => other.severity === "error" && other.path && pathEquals(other.path, path));
      found.push(...problems.filter(isNew));
      const problem = hasErrors(found) ? undefined : ifKnown(() => definition.validate?.(decodeObject(shape, config)));
      return problem ? [...found, error(summary, problem)] : found;
    } catch (problem) {
      // An author's checks count on values that fit their TypeScript types.
      return hasErrors(found) ? found : [...found, failed(summary, problem)];
    }
  };
  return { block, shape, validate };
}

/** Nulls and numbers that the TypeScript types rule out, and deprecated fields that are set. */
export function shapeProblems(shape: Shape, value: Value, path: Path, isSecret = false): ProviderDiagnostic[] {
  if (value.kind === "null") return shape.nullable ? [] : [invalid(path, "it cannot be null")];
  const { element, fields } = shape;
  const parts = "entries" in value ? [...value.entries] : "items" in value ? [...value.items.entries()] : [];
  if (element)
    return parts.flatMap(([key, item]) =>
      shapeProblems(element, item, isSecret ? path : [...path, indexStep(key)], isSecret),
    );
  const problem = numberProblem(shape, value);
  if (!fields) return problem ? [invalid(path, problem)] : [];
  return parts.flatMap(([name, item]) => {
    const field = fields[name];
    if (!field || (item.kind === "null" && field.role !== "required")) return [];
    const { deprecated, sensitive, writeOnly } = field.options;
    const here = [...path, attributeStep(String(name))];
    const found = shapeProblems(field.shape, item, here, isSecret || sensitive || writeOnly);
    if (deprecated === undefined || isUnwritten(field.role, item)) return found;
    return [...found, { ...warning(`${formatPath(here)} is deprecated`, deprecated), path: here }];
  });
}

function isUnwritten(role: string, value: Value): boolean {
  if (role !== "block" && role !== "group") return false;
  if ("items" in value) return value.items.length === 0;
  const parts = "entries" in value ? [...value.entries.values()] : [];
  return role === "group" ? parts.every((part) => part.kind === "null") : value.kind === "map" && parts.length === 0;
}

function invalid(path: Path, message: string): ProviderDiagnostic {
  return { ...error("Invalid argument", [formatPath(path), message].filter(Boolean).join(": ")), path };
}
