/** An expression as units, each of which is told apart from its former self by one digest. Layout and comments do not count. */
import type { SourceRange } from "@terrane/diagnostics";
import { type Body, childrenOf, type Expression, type ObjectItem, type Step } from "@terrane/hcl";
import { stringifyJson, unknownAsNull, unmarkDeep, type Value, valueToJson } from "@terrane/values";

/** Something written, without the parts that are units themselves. */
export interface Unit {
  /** `keys` is the names of an object; `list` the length of a tuple, or the blocks of one type; `file` a file's path. */
  readonly kind: "expression" | "keys" | "list" | "body" | "file" | "fact";
  /** Unique in its table. */
  readonly name: string;
  /** What a reviewer calls it. */
  readonly subject: string;
  readonly text: string;
  readonly range: SourceRange;
  readonly node?: Expression | Body | undefined;
  readonly parts: readonly Unit[];
  /** It is an argument that takes a secret. */
  readonly secret?: boolean | undefined;
  /** What `each` and the iterators of dynamic blocks stand for in it. */
  readonly bound?: ReadonlyMap<string, Expression> | undefined;
}

/** A collection with more elements is one unit, which keeps the record small. */
export const ELEMENTS = 64;

const READS_FILE = /^(?:core::)?(?:templatefile|file(?!set|exists).*)$/;

/** A value as text that is equal for equal values. */
export function valueText(value: Value): string {
  return stringifyJson(valueToJson(unknownAsNull(unmarkDeep(value))));
}

function stepsText(steps: readonly Step[]): string {
  let text = "";
  for (const step of steps) {
    if (step.kind === "attribute") text += `.${step.name}`;
    else if (step.kind === "index") text += `[${valueText(step.key)}]`;
    else text += step.kind === "splat" ? `*(${stepsText(step.each)})` : "[]";
  }
  return text;
}

function ownText(node: Expression): string {
  switch (node.kind) {
    case "literal":
      return valueText(node.value);
    case "reference":
    case "key":
      return node.traversal.root + stepsText(node.traversal.steps);
    case "access":
      return stepsText(node.steps);
    case "call":
      return `${node.name} ${node.expandLast}`;
    case "unary":
      return node.operator;
    case "operation":
      return node.rest.map(({ operator }) => operator).join();
    case "for":
      return [node.keyName, node.valueName, node.key !== undefined, node.grouped].join();
    case "jsonString":
      return JSON.stringify(node.text);
    default:
      return "";
  }
}

/** Whether any data is written out in an expression, so that its text could be a secret. */
export function holdsData(node: Expression): boolean {
  if (node.kind === "literal") return node.value.kind !== "null";
  if (node.kind === "key" || node.kind === "jsonString") return true;
  const steps = node.kind === "reference" ? node.traversal.steps : node.kind === "access" ? node.steps : [];
  return stepsText(steps).includes('"') || childrenOf(node).some(holdsData);
}

/** The text of an expression that is made of literals and of `path.module` or `path.root` alone. */
function fixedText(node: Expression, paths: Readonly<Record<string, string>>): string | undefined {
  if (node.kind === "literal") return node.value.kind === "string" ? node.value.value : undefined;
  if (node.kind === "reference") return ownText(node).startsWith("path.") ? paths[ownText(node)] : undefined;
  if (node.kind !== "template" && node.kind !== "interpolation" && node.kind !== "jsonString") return undefined;
  const texts = childrenOf(node).map((part) => fixedText(part, paths));
  if (texts.length === 0 && node.kind === "jsonString") return node.text;
  return texts.includes(undefined) ? undefined : texts.join("");
}

function keyNames(items: readonly ObjectItem[]): string[] | undefined {
  const names = items.map(({ key }) => (key.kind === "key" ? ownText(key) : fixedText(key, {})));
  const fixed = names.filter((name) => name !== undefined);
  return new Set(fixed).size === items.length ? fixed : undefined;
}

/** The unit that is being made of an expression. */
interface Making extends Pick<Unit, "name" | "subject"> {
  readonly paths: Readonly<Record<string, string>>;
  readonly parts: Unit[];
}

function addPart(
  { name, subject, paths, parts }: Making,
  kind: Unit["kind"],
  node: Expression,
  text: string,
  items: readonly (readonly [string, Expression])[],
): void {
  const own = `${name}/${parts.length}`;
  const inner = items.map((item) => expressionUnit(item[1], `${own}/${JSON.stringify(item[0])}`, subject, paths));
  parts.push({ kind, name: own, subject, text, range: node.range, node, parts: inner });
}

/** The text of an expression, without what it adds as parts. */
function textOf(making: Making, node: Expression): string {
  if (node.kind === "parentheses") return textOf(making, node.inner);
  const mapping = node.kind === "object" || node.kind === "jsonObject" ? node : undefined;
  const keys = mapping && mapping.items.length <= ELEMENTS && keyNames(mapping.items);
  if (keys) {
    const items = keys.map((key, at) => [key, mapping.items[at]!.value] as const);
    addPart(making, "keys", node, JSON.stringify(keys.toSorted()), items);
    return "{}";
  }
  if (node.kind === "tuple" && node.items.length <= ELEMENTS) {
    const items = node.items.map((item, at) => [String(at), item] as const);
    addPart(making, "list", node, String(items.length), items);
    return "[]";
  }
  const readsFile = node.kind === "call" && READS_FILE.test(node.name);
  const path = readsFile && node.args[0] && fixedText(node.args[0], making.paths);
  if (path) addPart(making, "file", node, path, []);
  const children = childrenOf(node);
  const inner = children.length === 0 ? "" : children.map((child) => textOf(making, child)).join();
  return `${node.kind} ${ownText(node)}(${inner})`;
}

/** The unit of an expression. `paths` has the values of `path.module` and `path.root`. */
export function expressionUnit(
  root: Expression,
  name: string,
  subject: string,
  paths: Readonly<Record<string, string>>,
  secret?: boolean,
  bound?: Unit["bound"],
): Unit {
  const parts: Unit[] = [];
  const text = textOf({ name, subject, paths, parts }, root);
  return { kind: "expression", name, subject, text, range: root.range, node: root, parts, secret, bound };
}
