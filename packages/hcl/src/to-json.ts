/** A file in the native syntax as JSON data, in the shape that @cdktf/hcl2json gives. */
import { type Diagnosed, type Diagnostic, error, rangeText } from "@terrane/diagnostics";
import {
  compareStrings,
  formatNumber,
  negateNumber,
  type Num,
  numberEquals,
  parseNumber,
  toFloat,
  toInteger,
} from "@terrane/values";
import type { NativeBlock, NativeBody } from "./body.ts";
import type { Expression } from "./expression.ts";
import { parse, type Source } from "./parse.ts";

/** What `JSON.parse` can give. */
export type JsonData = null | boolean | number | string | JsonData[] | JsonRecord;

/** A JSON object. */
export interface JsonRecord {
  [key: string]: JsonData;
}

function record(entries: Map<string, JsonData>): JsonRecord {
  const result: JsonRecord = {};
  for (const key of [...entries.keys()].sort(compareStrings)) {
    const value = entries.get(key)!;
    if (key !== "__proto__") result[key] = value;
    else Object.defineProperty(result, key, { value, enumerable: true, writable: true, configurable: true });
  }
  return result;
}

function interpolated(expression: Expression): string {
  return `\${${rangeText(expression.range)}}`;
}

/** The template that gives the same text as the expression. */
function templateOf(expression: Expression): string {
  switch (expression.kind) {
    case "literal": {
      const { value } = expression;
      if (value.kind === "string") return value.value.replace(/[$%](?=\{)/g, "$&$&");
      return value.kind === "number" ? formatNumber(value.value) : rangeText(expression.range);
    }
    case "template":
      return expression.parts.map(templateOf).join("");
    case "interpolation":
      return templateOf(expression.inner);
    case "conditional": {
      const otherwise = templateOf(expression.whenFalse);
      const condition = rangeText(expression.condition.range);
      return `%{if ${condition}}${templateOf(expression.whenTrue)}${otherwise && `%{else}${otherwise}`}%{endif}`;
    }
    case "repetition": {
      const { inner } = expression;
      if (inner.kind !== "for") return interpolated(inner);
      const names = inner.keyName === undefined ? inner.valueName : `${inner.keyName}, ${inner.valueName}`;
      return `%{for ${names} in ${rangeText(inner.collection.range)}}${templateOf(inner.value)}%{endfor}`;
    }
    default:
      return interpolated(expression);
  }
}

/** A number that a double would round stays an expression. */
function numberOf(number: Num, expression: Expression): JsonData {
  const whole = toInteger(number);
  if (whole !== undefined) return whole;
  const near = toFloat(number);
  const again = Number.isFinite(near) ? parseNumber(String(near)) : undefined;
  return again !== undefined && numberEquals(again, number) ? near : interpolated(expression);
}

function dataOf(expression: Expression): JsonData {
  switch (expression.kind) {
    case "literal": {
      const { value } = expression;
      if (value.kind === "number") return numberOf(value.value, expression);
      return value.kind === "string" ? templateOf(expression) : value.kind === "bool" ? value.value : null;
    }
    case "unary": {
      const { operator, operand } = expression;
      const value = operand.kind === "literal" ? operand.value : undefined;
      if (operator === "-" && value?.kind === "number") return numberOf(negateNumber(value.value), expression);
      return operator === "!" && value?.kind === "bool" ? !value.value : interpolated(expression);
    }
    case "template":
      return templateOf(expression);
    case "interpolation":
      return dataOf(expression.inner);
    case "tuple":
      return expression.items.map(dataOf);
    case "object": {
      const entries = new Map<string, JsonData>();
      for (const { key, value } of expression.items) entries.set(keyOf(key), dataOf(value));
      return record(entries);
    }
    default:
      return interpolated(expression);
  }
}

function keyOf(key: Expression): string {
  return key.kind === "key" || key.kind === "reference" ? rangeText(key.range) : templateOf(key);
}

function groupBy(blocks: readonly NativeBlock[], nameOf: (block: NativeBlock) => string): Map<string, NativeBlock[]> {
  const groups = new Map<string, NativeBlock[]>();
  for (const block of blocks) {
    const group = groups.get(nameOf(block));
    if (group) group.push(block);
    else groups.set(nameOf(block), [block]);
  }
  return groups;
}

/** Blocks that share a type and their first `depth` labels: an object for each further label, then a list of bodies. */
function blocksOf(blocks: readonly NativeBlock[], depth: number, diagnostics: Diagnostic[]): JsonData {
  const last = blocks[0]!.labels.length === depth;
  const alike = blocks.filter((block) => {
    if ((block.labels.length === depth) === last) return true;
    const detail = `An earlier "${block.type}" block has another number of labels, and JSON cannot hold both.`;
    diagnostics.push(error("Conflicting blocks", detail, block.range));
    return false;
  });
  if (last) return alike.map((block) => bodyOf(block.body, diagnostics));
  const entries = new Map<string, JsonData>();
  for (const [label, group] of groupBy(alike, (block) => block.labels[depth]!)) {
    entries.set(label, blocksOf(group, depth + 1, diagnostics));
  }
  return record(entries);
}

function bodyOf(body: NativeBody, diagnostics: Diagnostic[]): JsonRecord {
  const entries = new Map<string, JsonData>();
  for (const { name, expression } of body.attributes) entries.set(name, dataOf(expression));
  for (const [type, group] of groupBy(body.blocks, (block) => block.type)) {
    if (!entries.has(type)) entries.set(type, blocksOf(group, 0, diagnostics));
    else {
      const detail = `"${type}" is also an argument here, and JSON cannot hold both.`;
      diagnostics.push(error("Conflicting blocks", detail, group[0]!.range));
    }
  }
  return record(entries);
}

/**
 * Converts a file with no schema and without evaluating it. Each label of a block is a level of objects, with a list
 * of bodies at the end. Literals, tuples and objects become data; any other expression becomes a `"${…}"` string.
 */
export function sourceToJson(source: Source): Diagnosed<JsonRecord> {
  const parsed = parse(source);
  const diagnostics = [...parsed.diagnostics];
  return { value: bodyOf(parsed.value, diagnostics), diagnostics };
}
