/** Functions that search with regular expressions, in RE2's syntax and in linear time. */
import {
  dynamicType,
  listType,
  listValue,
  nullValue,
  objectType,
  objectValue,
  stringType,
  stringValue,
  tupleType,
  tupleValue,
  type Type,
  type Value,
} from "@terrane/values";
import type { RE2JS } from "re2js";
import { define, defineText, type Family, refuse, refuseQuoting, text } from "../internal/definition.ts";
import libraries from "#libraries";
import { checkElementCount, checkTextLength, joinWithin } from "../internal/limits.ts";
import { elementOf } from "../internal/shapes.ts";

interface Pattern {
  readonly program: RE2JS;
  readonly groupCount: number;
  /** The number of each named group. */
  readonly names: ReadonlyMap<string, number>;
}

interface Match {
  readonly start: number;
  readonly end: number;
  /** The whole match, then each group; null for one that took no part. */
  readonly groups: readonly (string | null)[];
}

const MAX_CACHED_PATTERNS = 256;
const compiled = new Map<string, Pattern>();

function compile(source: string, index: number): Pattern {
  let pattern = compiled.get(source);
  if (pattern) return pattern;
  try {
    const program = libraries.re2().RE2JS.compile(source);
    pattern = { program, groupCount: program.groupCount(), names: new Map(Object.entries(program.namedGroups())) };
  } catch (cause) {
    const reason = cause instanceof Error ? cause.message.replace(/^error parsing regexp: /, "") : "";
    refuseQuoting(`it is not a regular expression in RE2 syntax: ${reason}`, index);
  }
  if (compiled.size >= MAX_CACHED_PATTERNS) compiled.clear();
  compiled.set(source, pattern);
  return pattern;
}

/** Matches that do not overlap. An empty match right after another match does not count. */
function* matchesOf({ program, groupCount }: Pattern, subject: string): Generator<Match, undefined> {
  const matcher = program.matcher(subject);
  let previousEnd = -1;
  for (let from = 0; from <= subject.length && matcher.find(from); ) {
    const start = matcher.start();
    const end = matcher.end();
    if (end > previousEnd) {
      yield { start, end, groups: Array.from({ length: groupCount + 1 }, (_, group) => matcher.group(group)) };
    }
    previousEnd = end;
    from = end > start ? end : end + ((subject.codePointAt(end) ?? 0) > 0xffff ? 2 : 1);
  }
}

function matchType(source: Value | undefined): Type {
  if (source?.kind !== "string") return dynamicType;
  const { groupCount, names } = compile(source.value, 0);
  if (groupCount === 0) return stringType;
  if (names.size === 0) return tupleType(Array.from({ length: groupCount }, () => stringType));
  if (names.size < groupCount) refuse("either all of its groups must have names or none; (?:...) captures nothing", 0);
  return objectType(Array.from(names.keys(), (name) => [name, stringType] as const));
}

function matchValue({ names }: Pattern, { groups }: Match): Value {
  const values = groups.map((group) => (group === null ? nullValue(stringType) : stringValue(group)));
  if (values.length === 1) return values[0]!;
  if (names.size === 0) return tupleValue(values.slice(1));
  return objectValue(Array.from(names, ([name, group]) => [name, values[group]!] as const));
}

function replaceMatches(pattern: Pattern, subject: string, replacement: string): string {
  const reference = /\$(?:\$|([\p{L}\p{Nd}_]+)|\{([\p{L}\p{Nd}_]+)\})/gu;
  let result = "";
  let from = 0;
  for (const { start, end, groups } of matchesOf(pattern, subject)) {
    let length = result.length + replacement.length;
    const expanded = replacement.replace(reference, (_, bare?: string, braced?: string) => {
      const name = bare ?? braced;
      if (name === undefined) return "$";
      const group = groups[/^(0|[1-9]\d*)$/.test(name) ? Number(name) : (pattern.names.get(name) ?? -1)] ?? "";
      checkTextLength((length += group.length));
      return group;
    });
    checkTextLength(length);
    result += subject.slice(from, start) + expanded;
    from = end;
  }
  return result + subject.slice(from);
}

/** The functions that take regular expressions. */
export const patternFunctions = (): Family => ({
  regex: define({
    description: "Gives the first match of a regular expression: the text, or its groups as a tuple or an object.",
    parameters: [text("pattern"), text("string")],
    returns: ([source]) => matchType(source),
    call([source, subject]) {
      const pattern = compile(source, 0);
      const first = matchesOf(pattern, subject).next().value;
      return matchValue(pattern, first ?? refuse("the pattern matches nothing; regexall() allows for that"));
    },
  }),
  regexall: define({
    description: "Gives a list of all the matches of a regular expression.",
    parameters: [text("pattern"), text("string")],
    returns: ([source]) => listType(matchType(source)),
    call([source, subject], type) {
      const pattern = compile(source, 0);
      const found: Value[] = [];
      for (const match of matchesOf(pattern, subject)) {
        checkElementCount(found.push(matchValue(pattern, match)) * match.groups.length);
      }
      return listValue(found, elementOf(type));
    },
  }),
  replace: defineText(
    "Replaces each occurrence of a substring, or each match of a regular expression written between slashes.",
    ["str", "substr", "replace"],
    (subject, wanted, replacement) => {
      if (wanted.length > 1 && wanted.startsWith("/") && wanted.endsWith("/")) {
        return replaceMatches(compile(wanted.slice(1, -1), 1), subject, replacement);
      }
      return joinWithin(wanted === "" ? ["", ...subject, ""] : subject.split(wanted), replacement);
    },
  ),
});
