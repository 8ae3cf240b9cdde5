/** Functions on strings. Positions and lengths count grapheme clusters. */
import {
  boolType,
  boolValue,
  graphemes,
  listType,
  listValue,
  stringType,
  stringValue,
  unknownValue,
} from "@terrane/values";
import { define, defineText, type Family, integer, refuse, text, value } from "../internal/definition.ts";
import { toLower, toTitle, toUpper } from "../internal/letter-case.ts";
import { checkTextLength, joinWithin } from "../internal/limits.ts";
import { itemsOf } from "../internal/shapes.ts";

function trimWhile(subject: string, isTrimmed: (character: string) => boolean): string {
  const characters = Array.from(subject);
  const first = characters.findIndex((character) => !isTrimmed(character));
  const last = characters.findLastIndex((character) => !isTrimmed(character));
  return first < 0 ? "" : characters.slice(first, last + 1).join("");
}

/** A string without the white space around it. Unlike JavaScript's, this counts U+0085 and not U+FEFF. */
function trimSpace(subject: string): string {
  const space = /\p{White_Space}/u;
  let start = 0;
  let end = subject.length;
  while (start < end && space.test(subject[start]!)) start++;
  while (start < end && space.test(subject[end - 1]!)) end--;
  return subject.slice(start, end);
}

/** The string functions. */
export const stringFunctions = (): Family => ({
  chomp: defineText("Removes the line breaks at the end of a string.", ["str"], (subject) => {
    let end = subject.length;
    while (subject[end - 1] === "\n" || subject[end - 1] === "\r") end--;
    return subject.slice(0, end);
  }),
  endswith: define({
    description: "Tells whether a string ends with a suffix.",
    parameters: [text("str"), text("suffix")],
    returns: boolType,
    call: ([subject, suffix]) => boolValue(subject.endsWith(suffix)),
  }),
  indent: define({
    description: "Puts spaces before every line of a string but the first.",
    parameters: [integer("spaces"), text("str")],
    returns: stringType,
    call([spaces, subject]) {
      if (spaces < 0) refuse("it must not be negative", 0);
      checkTextLength(spaces);
      return stringValue(joinWithin(subject.split("\n"), `\n${" ".repeat(spaces)}`));
    },
  }),
  join: define({
    description: "Joins the strings of one or more lists, with a separator between them.",
    parameters: [text("separator")],
    variadic: value("lists", listType(stringType)),
    returns: stringType,
    call([separator, ...lists]) {
      if (lists.length === 0) refuse("it needs a list after the separator");
      if (lists.some((list) => list.hasUnknowns)) return unknownValue(stringType);
      const parts = lists.flatMap((list, index) =>
        itemsOf(list).map((item, at) =>
          item.kind === "string" ? item.value : refuse(`element ${at} is null; compact() drops nulls`, index + 1),
        ),
      );
      return stringValue(joinWithin(parts, separator));
    },
  }),
  lower: defineText("Turns every letter into its small form.", ["str"], toLower),
  split: define({
    description: "Cuts a string into a list at each separator.",
    parameters: [text("separator"), text("str")],
    returns: listType(stringType),
    call([separator, subject]) {
      const parts = separator === "" ? Array.from(subject) : subject.split(separator);
      return listValue(
        parts.map((part) => stringValue(part)),
        stringType,
      );
    },
  }),
  startswith: define({
    description: "Tells whether a string starts with a prefix.",
    parameters: [value("str", stringType, { allowUnknown: true }), text("prefix")],
    returns: boolType,
    call([subject, prefix]) {
      if (subject.kind === "string") return boolValue(subject.value.startsWith(prefix));
      const known = (subject.kind === "unknown" && subject.refinements?.prefix) || "";
      const decided = Buffer.byteLength(known) >= Buffer.byteLength(prefix);
      return decided ? boolValue(known.startsWith(prefix)) : unknownValue(boolType);
    },
  }),
  strcontains: define({
    description: "Tells whether one string occurs in another.",
    parameters: [text("str"), text("substr")],
    returns: boolType,
    nullable: true,
    call: ([subject, part]) => boolValue(subject.includes(part)),
  }),
  strrev: defineText("Reverses the characters of a string.", ["str"], (subject) =>
    graphemes(subject).toReversed().join(""),
  ),
  substr: define({
    description: "Takes part of a string. A negative offset counts from the end, and a length of -1 takes the rest.",
    parameters: [text("str"), integer("offset"), integer("length")],
    returns: stringType,
    call([subject, offset, length]) {
      const rest = graphemes(subject).slice(offset);
      // As in OpenTofu, a length of zero also takes the rest when the offset is negative.
      const takesRest = length < 0 || (length === 0 && offset < 0);
      return stringValue((takesRest ? rest : rest.slice(0, length)).join(""));
    },
  }),
  title: defineText("Turns the first letter of each word into a capital.", ["str"], toTitle),
  trim: defineText("Removes the given characters from both ends of a string.", ["str", "cutset"], (subject, cutset) => {
    const unwanted = new Set(cutset);
    return trimWhile(subject, (character) => unwanted.has(character));
  }),
  trimprefix: defineText("Removes a prefix from a string, if it is there.", ["str", "prefix"], (subject, prefix) =>
    subject.startsWith(prefix) ? subject.slice(prefix.length) : subject,
  ),
  trimspace: defineText("Removes white space from both ends of a string.", ["str"], trimSpace),
  trimsuffix: defineText("Removes a suffix from a string, if it is there.", ["str", "suffix"], (subject, suffix) =>
    subject.endsWith(suffix) ? subject.slice(0, subject.length - suffix.length) : subject,
  ),
  upper: defineText("Turns every letter into a capital.", ["str"], toUpper),
});
