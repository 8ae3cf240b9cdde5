/** A body's schema by name, and the errors that compare a body with it. */
import { type Diagnostic, didYouMean, error, type SourceRange } from "@terrane/diagnostics";
import type { BodySchema } from "../body.ts";

/** A body's schema, arranged for look-up by name. */
export interface SchemaIndex {
  readonly attributes: ReadonlySet<string>;
  readonly required: readonly string[];
  /** The names of each block type's labels. */
  readonly blocks: ReadonlyMap<string, readonly string[]>;
  /** The schema that took its part of the body before this one. What is misspelt may be one of its names. */
  readonly earlier?: SchemaIndex | undefined;
}

const indexes = new WeakMap<BodySchema, SchemaIndex>();

/** The index of a schema, which is built once. */
export function indexOf(schema: BodySchema): SchemaIndex {
  let index = indexes.get(schema);
  if (!index) {
    const { attributes = [], blocks = [] } = schema;
    index = {
      attributes: new Set(attributes.map(({ name }) => name)),
      required: attributes.filter(({ required }) => required).map(({ name }) => name),
      blocks: new Map(blocks.map(({ type, labels = [] }) => [type, labels])),
    };
    indexes.set(schema, index);
  }
  return index;
}

/** The error for an argument that the schema lacks. */
export function unsupportedAttribute(name: string, range: SourceRange, index: SchemaIndex): Diagnostic {
  const advice =
    index.blocks.has(name) || index.earlier?.blocks.has(name)
      ? ` It is a block: write ${name} { … }, with no "=".`
      : didYouMean(name, [...index.attributes, ...(index.earlier?.attributes ?? [])]);
  return error("Unsupported argument", `There is no argument named "${name}" here.${advice}`, range);
}

/** The error for a type of block that the schema lacks. */
export function unsupportedBlock(type: string, range: SourceRange, index: SchemaIndex): Diagnostic {
  const advice =
    index.attributes.has(type) || index.earlier?.attributes.has(type)
      ? ` It is an argument: write ${type} = { … }.`
      : didYouMean(type, [...index.blocks.keys(), ...(index.earlier?.blocks.keys() ?? [])]);
  return error("Unsupported block type", `There is no block of type "${type}" here.${advice}`, range);
}
