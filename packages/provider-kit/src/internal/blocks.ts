/** Fields as the blocks of `@terrane/schema`, which plans and validates by them. */
import {
  type Attribute,
  type Block,
  blockOf,
  type Documented,
  type NestedBlock,
  nestedAttribute,
  type Rules,
} from "@terrane/schema";
import type { Field, FieldOptions, Fields } from "../fields.ts";
import type { Shape } from "../shapes.ts";
import { decode, ifKnown } from "./decode.ts";
import { encode, normalized } from "./encode.ts";

/** Rules that take the place of a field's own. The name is empty for a nested field. */
export type Overrides = (field: Field, name: string) => Rules;

/** The block for some fields. Throws a TypeError for what no engine would accept, or what could only be a slip. */
export function blockFor(where: string, fields: Fields, words: FieldOptions, overrides: Overrides = () => ({})): Block {
  const build = (prefix: string, from: Fields, inside: Inside): Block => {
    const attributes: Record<string, Attribute> = {};
    const blocks: Record<string, NestedBlock> = {};
    for (const [name, field] of Object.entries(from)) {
      const problem = flaw(name, field, from, inside);
      if (problem) throw new TypeError(`${where}: ${prefix}${name} ${problem}.`);
      const { role, shape, options } = field;
      const rules = { ...rulesOf(field), ...overrides(field, prefix ? "" : name) };
      const nesting = nestingOf(shape);
      const inner = (shape.element ?? shape).fields;
      const contents =
        inner &&
        build(`${prefix}${name}.`, inner, { attribute: !isBlock(field), set: inside.set || nesting === "set" });
      if (contents && isBlock(field)) {
        const limits =
          role === "block" && nesting === "single" && !shape.nullable ? { minItems: 1, maxItems: 1 } : options;
        blocks[name] = {
          nesting: role === "group" ? "group" : nesting,
          block: { ...contents, ...wordsOf(options) },
          minItems: limits.minItems,
          maxItems: limits.maxItems,
          rules,
        };
        continue;
      }
      const flags = {
        ...wordsOf(options),
        required: role === "required",
        optional: role === "optional",
        computed: isComputed(field),
        sensitive: options.sensitive,
        writeOnly: options.writeOnly,
        rules,
      };
      attributes[name] = contents
        ? nestedAttribute(nesting, Object.fromEntries(contents.attributes), flags)
        : { ...flags, type: shape.type };
    }
    return blockOf({ attributes, blocks });
  };
  return { ...build("", fields, { attribute: false, set: false }), ...wordsOf(words) };
}

/** The description and the deprecation of any part of a schema. */
export function wordsOf({ description, deprecated }: FieldOptions): Documented {
  return {
    description,
    descriptionKind: description ? "markdown" : "plain",
    deprecated: deprecated !== undefined,
    deprecationMessage: deprecated,
  };
}

interface Inside {
  readonly attribute: boolean;
  readonly set: boolean;
}

function isBlock({ role }: Field): boolean {
  return role === "block" || role === "group";
}

/** Engines let a provider fill in a default only where the attribute is computed. */
function isComputed({ role, options }: Field): boolean {
  return role === "computed" || options.computed === true || options.default !== undefined;
}

function nestingOf({ type: { kind } }: Shape): "single" | "list" | "set" | "map" {
  return kind === "list" || kind === "set" || kind === "map" ? kind : "single";
}

function rulesOf(field: Field): Rules {
  const { shape, options } = field;
  const { forcesReplacement, computedOnUpdate, computedWhen, conflictsWith } = options;
  return {
    forcesReplacement,
    computedOnUpdate,
    computedWhen,
    conflictsWith,
    default: options.default === undefined ? undefined : encode(shape, options.default),
    normalize: options.normalize && ((value) => normalized(field, value)),
    validate: options.validate && ((value) => ifKnown(() => options.validate?.(decode(shape, value)))),
  };
}

function flaw(name: string, field: Field, siblings: Fields, inside: Inside): string | undefined {
  const { shape, options } = field;
  const { computedWhen, conflictsWith = [], minItems, maxItems } = options;
  if (!/^[a-z_][a-z0-9_]*$/.test(name)) return "may have only lower-case letters, digits and underscores in its name";
  if (isBlock(field) && inside.attribute) return "is a block, and an attribute holds only attributes";
  if (options.writeOnly && (isComputed(field) || options.forcesReplacement || inside.set))
    return "is write-only, so it cannot be computed, have a default, force a replacement or be in a set";
  if ((computedWhen || options.computedOnUpdate) && !isComputed(field)) return "is computed again, but is not computed";
  if ((minItems || maxItems) && !["list", "set"].includes(nestingOf(shape)))
    return "has a limit, but is no list or set";
  const heads = [...(computedWhen ?? []).map((key) => key.split(".")[0] ?? ""), ...conflictsWith];
  const stray = heads.find((head) => head !== "*" && !Object.hasOwn(siblings, head));
  return stray === undefined ? undefined : `names ${stray}, which its block does not have`;
}
