/** A block together with the blocks in override files that change it. */
import {
  type Attribute,
  asList,
  asMap,
  type Block,
  type Body,
  type BodyContent,
  type BodySchema,
  mergeBodies,
  partialContent,
} from "@terrane/hcl";
import { blocksOf, type Reader } from "./reader.ts";

/** The block as declared, then each of its overrides. */
export type Layers = readonly [Block, ...Block[]];

/** The contents of all layers as one: a later argument wins, and later blocks replace all earlier ones of their type. */
export interface Layered extends BodyContent {
  readonly layers: readonly BodyContent[];
}

const NOTHING: BodyContent = { attributes: new Map(), blocks: [] };
const FIXED_BLOCKS = new Set(["validation", "precondition", "postcondition"]);

/** An empty list or map in an override leaves these as they were. */
const KEPT_IF_EMPTY = new Set(["depends_on", "ignore_changes", "providers"]);

/** Lays the contents of the overrides over that of the declaration, which comes first. */
function overlay(reader: Reader, layers: readonly BodyContent[]): Layered {
  const base = layers[0]!;
  if (layers.length === 1) return { attributes: base.attributes, blocks: base.blocks, layers };
  const attributes = new Map(base.attributes);
  let { blocks } = base;
  for (const layer of layers.slice(1)) {
    for (const [name, attribute] of layer.attributes) {
      if (KEPT_IF_EMPTY.has(name) && (asList(attribute.expression) ?? asMap(attribute.expression))?.length === 0)
        continue;
      if (name === "depends_on")
        reader.error("Cannot override depends_on", "Set depends_on in the block's own declaration.", attribute.range);
      else attributes.set(name, attribute);
    }
    for (const { type, range } of layer.blocks) {
      if (FIXED_BLOCKS.has(type))
        reader.error(`Cannot override ${type} blocks`, "Put this block in the original declaration.", range);
    }
    const replaced = new Set(layer.blocks.map(({ type }) => type));
    blocks = [...blocks.filter(({ type }) => !replaced.has(type)), ...layer.blocks];
  }
  return { attributes, blocks, layers };
}

/** An argument as the declaration has it, with a warning for each override that sets it in vain. */
export function declaredOnly(reader: Reader, { layers }: Layered, name: string): Attribute | undefined {
  if (layers.length === 1) return layers[0]!.attributes.get(name);
  const [declared, ...overrides] = layers.map(({ attributes }) => attributes.get(name));
  const detail = `An override file cannot change ${name}. Set it in the original block.`;
  for (const ignored of overrides) if (ignored) reader.warn("Override has no effect", detail, ignored.range);
  return declared;
}

function layerSchema(schema: BodySchema, index: number): BodySchema {
  return index === 0 ? schema : { ...schema, attributes: schema.attributes?.map(({ name }) => ({ name })) };
}

/** Reads layers that may hold only what the schema lists. */
export function readLayers(reader: Reader, layers: Layers, schema: BodySchema): Layered {
  const read = layers.map(({ body }, index) => reader.content(body, layerSchema(schema, index)));
  return overlay(reader, read);
}

/** A body with the contents of its `_` block, where names that are meta-arguments outside are ordinary. */
export function withEscaped(reader: Reader, read: BodyContent & { readonly remain: Body }): Body {
  const { remain } = read;
  const escaped = reader.single(blocksOf(read, "_"))?.body;
  if (!escaped) return remain;
  if (remain.syntax !== "native" || escaped.syntax !== "native") return mergeBodies(remain, escaped);
  const attributes = new Map<string, Attribute>(remain.attributes.map((attribute) => [attribute.name, attribute]));
  for (const attribute of escaped.attributes) {
    const first = attributes.get(attribute.name);
    if (first) reader.deferring(() => reader.duplicate("argument", first.range, attribute.range, "Set it once."));
    else attributes.set(attribute.name, attribute);
  }
  return { ...remain, attributes: [...attributes.values()], blocks: [...remain.blocks, ...escaped.blocks] };
}

/** Reads the meta-arguments of layers, and gives all the rest as one body. */
export function readOpenLayers(reader: Reader, layers: Layers, schema: BodySchema): Layered & { readonly rest: Body } {
  const read = layers.map(({ body }, index) => reader.take(partialContent(body, layerSchema(schema, index))));
  const rest = read.map((layer) => withEscaped(reader, layer)).reduce((base, override) => mergeBodies(base, override));
  const { attributes, blocks } = overlay(reader, read);
  return { attributes, blocks, layers: read, rest };
}

/** The `lifecycle` blocks of all layers, which merge argument by argument. */
export function readLifecycle(reader: Reader, { layers }: Layered, schema: BodySchema): Layered {
  const read = layers.map((layer) => {
    const block = reader.single(blocksOf(layer, "lifecycle"));
    return block ? reader.content(block.body, schema) : NOTHING;
  });
  return overlay(reader, read);
}

/** Refuses the arguments and blocks that the language keeps for itself. */
export function refuseReserved(
  reader: Reader,
  { attributes, blocks }: BodyContent,
  names: readonly string[],
  owner: string,
): void {
  const refuse = (name: string, { range }: Attribute | Block): void =>
    reader.error(
      `Reserved name in ${owner} block`,
      `"${name}" is reserved here. If it is meant as an ordinary argument or block, put it inside a block named _.`,
      range,
    );
  attributes.forEach((attribute, name) => {
    if (names.includes(name)) refuse(name, attribute);
  });
  for (const block of blocks) if (names.includes(block.type)) refuse(block.type, block);
}
