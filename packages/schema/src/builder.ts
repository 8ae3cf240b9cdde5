/** The schema of a small resource, from lists of keys. */
import { listType, mapType, stringType, ValueError } from "@terrane/values";
import * as Result from "effect/Result";
import { blockOf } from "./block.ts";
import { isUnder } from "./internal/keys.ts";
import type { Attribute, Block, NestedBlock } from "./schema.ts";

/**
 * Keys by role. `name` is a string, `names.*` a list of strings, `tags.%` a map of strings, `rule.*.port` a string in a
 * list of blocks, and `timeouts.create` one in a single block. A key may be both optional and computed.
 */
export interface KeyLists {
  readonly required?: readonly string[] | undefined;
  readonly optional?: readonly string[] | undefined;
  /** Computed when the object is created. */
  readonly computed?: readonly string[] | undefined;
  /** Computed again on any update. */
  readonly computedOnUpdate?: readonly string[] | undefined;
  /** The arguments, or the blocks around them, that can change in place. Every other argument forces a replacement. */
  readonly updatedInPlace?: readonly string[] | undefined;
  /** Arguments that force a replacement even though a block around them is in `updatedInPlace`. */
  readonly forcesReplacement?: readonly string[] | undefined;
}

/** Makes a block from lists of keys. It fails where the lists contradict each other. */
export function blockFromKeys(lists: KeyLists): Result.Result<Block, ValueError> {
  const {
    required = [],
    optional = [],
    computed = [],
    computedOnUpdate = [],
    updatedInPlace = [],
    forcesReplacement = [],
  } = lists;
  const keys = [...new Set([...required, ...optional, ...computed, ...computedOnUpdate])];
  const problem = [
    ...keys
      .filter((key) => !/^[a-z_][\w-]*((\.\*)?\.[a-z_][\w-]*)*(\.[*%])?$/i.test(key))
      .map((key) => `${key} is not a key`),
    ...keys
      .filter((key) => keys.some((other) => other !== key && clashes(key, other)))
      .map((key) => `${key} has two shapes`),
    ...required
      .filter((key) => [...optional, ...computed, ...computedOnUpdate].includes(key))
      .map((key) => `${key} is required, so it is neither optional nor computed`),
    ...updatedInPlace
      .filter((key) => forcesReplacement.includes(key))
      .map((key) => `${key} is either updated in place or forces a replacement`),
    ...[...updatedInPlace, ...forcesReplacement]
      .filter((pattern) => !keys.some((key) => isUnder(key, pattern)))
      .map((pattern) => `${pattern} matches no key`),
  ][0];
  if (problem) return Result.fail(new ValueError({ message: problem, path: [] }));

  const attribute = (key: string): Attribute => {
    const isArgument = required.includes(key) || optional.includes(key);
    const covered = (patterns: readonly string[]): boolean => patterns.some((pattern) => isUnder(key, pattern));
    return {
      type: key.endsWith(".*") ? listType(stringType) : key.endsWith(".%") ? mapType(stringType) : stringType,
      required: required.includes(key),
      optional: optional.includes(key),
      computed: computed.includes(key) || computedOnUpdate.includes(key),
      rules: {
        computedOnUpdate: computedOnUpdate.includes(key),
        forcesReplacement: isArgument && (covered(forcesReplacement) || !covered(updatedInPlace)),
      },
    };
  };
  const build = (prefix: string): Block => {
    const attributes = new Map<string, Attribute>();
    const blocks = new Map<string, NestedBlock>();
    for (const key of keys.filter((one) => one.startsWith(prefix))) {
      const [name = "", second, third] = key.slice(prefix.length).split(".");
      const isList = second === "*";
      if (second === undefined || second === "%" || (isList && third === undefined))
        attributes.set(name, attribute(key));
      else if (!blocks.has(name))
        blocks.set(name, {
          nesting: isList ? "list" : "single",
          block: build(`${prefix}${name}${isList ? ".*" : ""}.`),
        });
    }
    return blockOf({ attributes: Object.fromEntries(attributes), blocks: Object.fromEntries(blocks) });
  };
  return Result.succeed(build(""));
}

/** Whether two keys part anywhere but at two different names. */
function clashes(a: string, b: string): boolean {
  const [left, right] = [a.split("."), b.split(".")];
  const fork = left.findIndex((segment, index) => segment !== right[index]);
  return [left[fork], right[fork]].some((segment) => segment === undefined || segment === "*" || segment === "%");
}
