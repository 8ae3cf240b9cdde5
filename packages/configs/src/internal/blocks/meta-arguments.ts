/** The arguments and nested blocks that several kinds of block share. */
import { type Attribute, asTraversal, type BodyContent, traversalsOf } from "@terrane/hcl";
import { parseReference, type Reference } from "@terrane/lang";
import * as Result from "effect/Result";
import type { Condition, Output, Repetition } from "../../module.ts";
import { declaredOnly, type Layered } from "../layers.ts";
import { blocksOf, bodySchema, type Reader } from "../reader.ts";
import { unquoted } from "../written-address.ts";

const CONDITION = bodySchema(["condition!", "error_message!"]);

/** The blocks of one type that each hold a condition and its message. */
export function readConditions(reader: Reader, content: BodyContent, type: string): Condition[] {
  return blocksOf(content, type).flatMap(({ body, range }) => {
    const { attributes } = reader.content(body, CONDITION);
    const condition = attributes.get("condition")?.expression;
    const errorMessage = attributes.get("error_message")?.expression;
    if (condition && traversalsOf(condition).length === 0) {
      reader.error(
        `Invalid ${type} condition`,
        "This condition refers to nothing, so it checks nothing. Make it test a value.",
        condition.range,
      );
    }
    return condition && errorMessage ? [{ condition, errorMessage, range }] : [];
  });
}

/** The whole objects that `depends_on` names. */
export function readDependsOn(reader: Reader, attribute: Attribute | undefined): Reference[] {
  const summary = "Invalid depends_on reference";
  return reader.list(attribute, (item) => {
    const traversal = asTraversal(unquoted(reader, item));
    if (!traversal)
      return reader.error(
        summary,
        "Each item names one object, such as aws_vpc.main or module.network, with no computed part.",
        item.range,
      );
    const parsed = parseReference(traversal);
    if (Result.isFailure(parsed))
      return reader.deferring(() => reader.take({ value: undefined, diagnostics: parsed.failure.diagnostics }));
    const { subject, consumed } = parsed.success;
    const keyIsLeft =
      (subject.kind === "resource" || (subject.kind === "module" && subject.output === undefined)) &&
      subject.key !== undefined;
    if (traversal.steps.length === consumed + Number(keyIsLeft)) return parsed.success;
    return reader.deferring(() =>
      reader.error(summary, "Name the whole object, without an attribute of it.", item.range),
    );
  });
}

const REPETITIONS = ["count", "enabled", "for_each"] as const;

function repetitionsIn(block: BodyContent, lifecycle: BodyContent | undefined): Repetition[] {
  return REPETITIONS.flatMap((kind) => {
    const attribute = (kind === "enabled" ? lifecycle : block)?.attributes.get(kind);
    return attribute ? [{ kind, expression: attribute.expression }] : [];
  });
}

/**
 * What decides the instances. One block may set only one; where an override adds another, `count` comes first, then `enabled`.
 * OpenTofu takes `enabled` from the original block alone.
 */
export function readRepetition(reader: Reader, block: Layered, lifecycle: Layered): Repetition | undefined {
  const enabled = declaredOnly(reader, lifecycle, "enabled");
  if (!lifecycle.attributes.has("enabled") && !block.attributes.has("count") && !block.attributes.has("for_each"))
    return undefined;
  block.layers.forEach((layer, index) => {
    const [first, second] = repetitionsIn(layer, lifecycle.layers[index]);
    if (!first || !second) return;
    const summary = `Cannot combine ${first.kind} and ${second.kind}`;
    reader.error(summary, "Each of them decides which instances exist. Keep one.", second.expression.range);
  });
  return repetitionsIn(block, { attributes: new Map(enabled && [["enabled", enabled]]), blocks: [] })[0];
}

/** The message of a `deprecated` argument, and where it stands. */
export function readDeprecation(
  reader: Reader,
  attribute: Attribute | undefined,
): Pick<Output, "deprecated" | "deprecatedAt"> {
  return { deprecated: reader.string(attribute), deprecatedAt: attribute?.expression.range };
}
