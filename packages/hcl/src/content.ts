/** Reading a body by a schema, in any syntax. */
import { type Diagnosed, type Diagnostic, error } from "@terrane/diagnostics";
import type { Attribute, Block, Body, BodyContent, BodySchema, MergedBody, NativeBlock, NativeBody } from "./body.ts";
import { addAttribute, jsonContent, openProperties } from "./internal/json-content.ts";
import { indexOf, type SchemaIndex, unsupportedAttribute, unsupportedBlock } from "./internal/schema-index.ts";

/** What a schema took from a body, and a body that holds the rest. */
export interface PartialContent extends BodyContent {
  readonly remain: Body;
}

function wrongLabels(block: Block, names: readonly string[]): Diagnostic {
  const wanted =
    names.length === 0 ? "no labels" : `${names.length} label${names.length === 1 ? "" : "s"}: ${names.join(", ")}`;
  const extra = block.labelRanges[names.length];
  return error(
    extra ? "Extra block label" : "Missing block label",
    `A "${block.type}" block takes ${wanted}.`,
    extra ?? block.range,
  );
}

function nativeContent(
  body: NativeBody,
  index: SchemaIndex,
  partial: boolean,
  diagnostics: Diagnostic[],
): PartialContent {
  const attributes = new Map<string, Attribute>();
  const blocks: Block[] = [];
  const otherAttributes: Attribute[] = [];
  const otherBlocks: NativeBlock[] = [];
  for (let at = 0; at < body.attributes.length; at++) {
    const attribute = body.attributes[at]!;
    if (index.attributes.has(attribute.name)) attributes.set(attribute.name, attribute);
    else if (partial) otherAttributes.push(attribute);
    else diagnostics.push(unsupportedAttribute(attribute.name, attribute.nameRange, index));
  }
  for (const block of body.blocks) {
    const names = index.blocks.get(block.type);
    if (names?.length === block.labels.length) blocks.push(block);
    else if (names) diagnostics.push(wrongLabels(block, names));
    else if (partial) otherBlocks.push(block);
    else diagnostics.push(unsupportedBlock(block.type, block.range, index));
  }
  return {
    attributes,
    blocks,
    remain: { syntax: "native", attributes: otherAttributes, blocks: otherBlocks, range: body.range },
  };
}

/** The type of the blocks that a block stands for. */
function producedType(block: Block): string {
  return block.type === "dynamic" ? (block.labels[0] ?? block.type) : block.type;
}

function mergedContent(
  body: MergedBody,
  index: SchemaIndex,
  partial: boolean,
  diagnostics: Diagnostic[],
): PartialContent {
  const base = read(body.base, index, partial, diagnostics);
  const override = read(body.override, { ...index, required: [] }, partial, diagnostics);
  const replaced = new Set(override.blocks.map(producedType));
  return {
    attributes: new Map([...base.attributes, ...override.attributes]),
    blocks: base.blocks.filter((block) => !replaced.has(producedType(block))).concat(override.blocks),
    remain: mergeBodies(base.remain, override.remain),
  };
}

/** For each body that is a remainder, the schema that left it. */
const leftBy = new WeakMap<Body, SchemaIndex>();

function read(body: Body, schema: SchemaIndex, partial: boolean, diagnostics: Diagnostic[]): PartialContent {
  if (body.syntax === "merged") return mergedContent(body, schema, partial, diagnostics);
  const earlier = leftBy.get(body);
  const index = earlier ? { ...schema, earlier } : schema;
  const found =
    body.syntax === "native"
      ? nativeContent(body, index, partial, diagnostics)
      : jsonContent(body, index, partial, diagnostics);
  if (partial) leftBy.set(found.remain, schema);
  for (const name of index.required) {
    if (found.attributes.has(name)) continue;
    const range = { ...body.range, end: Math.min(body.range.start + 1, body.range.end) };
    diagnostics.push(error("Missing required argument", `The argument "${name}" is required here. Add it.`, range));
  }
  return found;
}

/** Reads a whole body: whatever the schema does not name is an error. */
export function content(body: Body, schema: BodySchema): Diagnosed<BodyContent> {
  const diagnostics: Diagnostic[] = [];
  const { attributes, blocks } = read(body, indexOf(schema), false, diagnostics);
  return { value: { attributes, blocks }, diagnostics };
}

/** Reads what the schema names, and leaves the rest for another. */
export function partialContent(body: Body, schema: BodySchema): Diagnosed<PartialContent> {
  const diagnostics: Diagnostic[] = [];
  return { value: read(body, indexOf(schema), true, diagnostics), diagnostics };
}

/** Reads a body that holds attributes of any names, and no blocks. */
export function justAttributes(body: Body): Diagnosed<ReadonlyMap<string, Attribute>> {
  if (body.syntax === "merged") {
    const base = justAttributes(body.base);
    const override = justAttributes(body.override);
    return {
      value: new Map([...base.value, ...override.value]),
      diagnostics: [...base.diagnostics, ...override.diagnostics],
    };
  }
  const attributes = new Map<string, Attribute>();
  const diagnostics: Diagnostic[] = [];
  if (body.syntax === "native") {
    body.attributes.forEach((attribute) => attributes.set(attribute.name, attribute));
    for (const { type, range } of body.blocks) {
      diagnostics.push(
        error("Unexpected block", `Only arguments are allowed here. To set one, write ${type} = { … }.`, range),
      );
    }
  } else if (body.value.kind === "jsonObject") {
    for (const property of openProperties(body, diagnostics)) addAttribute(attributes, property, diagnostics);
  } else
    diagnostics.push(
      error("Invalid JSON structure", "Expected one object, with a property for each argument.", body.range),
    );
  return { value: attributes, diagnostics };
}

/**
 * Lays one body over another, as an override file does. An attribute replaces the one of its name, and blocks replace
 * all of their type, where `dynamic "x"` counts as type x. Required attributes must be in the base.
 */
export function mergeBodies(base: Body, override: Body): Body {
  return { syntax: "merged", base, override, range: base.range };
}
