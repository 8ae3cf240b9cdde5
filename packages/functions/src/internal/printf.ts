/** The format strings of `format` and `formatlist`. */
import {
  boolType,
  compareNumbers,
  fromInt,
  graphemeCount,
  graphemes,
  isInfinite,
  type Num,
  numberType,
  stringifyJson,
  stringType,
  toBigInt,
  toFloat,
  toInteger,
  type Value,
} from "@terrane/values";
import { numberOf, refuse, refuseQuoting, textOf } from "./definition.ts";
import { jsonText } from "./json-text.ts";
import { checkTextLength } from "./limits.ts";
import { notate } from "./number-notation.ts";
import { rememberingRecent } from "./recent.ts";
import { converted } from "./shapes.ts";

interface Directive {
  readonly source: string;
  readonly flags: string;
  readonly width: number;
  readonly precision: number | undefined;
  /** Empty where a percent sign starts no valid directive. */
  readonly verb: string;
  /** The position of its value among the function's arguments. */
  readonly index: number;
}

const DIRECTIVE = /%(?:%|([-+ #0]*)([1-9]\d*)?(?:\.(\d*))?(?:\[([1-9]\d*)\])?([a-zA-Z])|)/g;
const RADIXES: Readonly<Record<string, { readonly radix: number; readonly prefix: string }>> = {
  b: { radix: 2, prefix: "0b" },
  o: { radix: 8, prefix: "0" },
  d: { radix: 10, prefix: "" },
  x: { radix: 16, prefix: "0x" },
  X: { radix: 16, prefix: "0x" },
};

function padText(text: string, { flags, width }: Directive): string {
  if (width === 0) return text;
  const padding = (flags.includes("0") ? "0" : " ").repeat(Math.max(0, width - graphemeCount(text)));
  return flags.includes("-") ? text + padding : padding + text;
}

function padNumber(sign: string, digits: string, zeros: boolean, { flags, width }: Directive): string {
  if (zeros) return sign + digits.padStart(width - sign.length, "0");
  return flags.includes("-") ? (sign + digits).padEnd(width) : (sign + digits).padStart(width);
}

function signText(negative: boolean, flags: string): string {
  if (negative) return "-";
  return flags.includes("+") ? "+" : flags.includes(" ") ? " " : "";
}

function formatInteger(n: Num, directive: Directive): string {
  const { flags, precision, verb, index } = directive;
  const whole = toInteger(n) ?? toBigInt(n) ?? refuse(`%${verb} needs a whole number; %f takes any`, index);
  if (whole === 0 && precision === 0) return "";
  const { radix, prefix } = RADIXES[verb]!;
  const digits = (whole < 0 ? -whole : whole).toString(radix).padStart(precision ?? 0, "0");
  const lead = signText(whole < 0, flags) + (flags.includes("#") ? prefix : "");
  const text = padNumber(
    lead,
    digits,
    flags.includes("0") && !flags.includes("-") && precision === undefined,
    directive,
  );
  return verb === "X" ? text.toUpperCase() : text;
}

function formatFloat(n: Num, directive: Directive): string {
  const { flags, precision, verb } = directive;
  const negative = compareNumbers(n, fromInt(0)) < 0 || Object.is(toFloat(n), -0);
  if (isInfinite(n)) return padNumber(negative ? "-" : flags.includes(" ") ? " " : "+", "Inf", false, directive);
  const digits = notate(n, verb === "f" ? "f" : "eE".includes(verb) ? "e" : "g", precision);
  const cased = "EG".includes(verb) ? digits.toUpperCase() : digits;
  return padNumber(signText(negative, flags), cased, flags.includes("0"), directive);
}

function formatAny(value: Value, directive: Directive): string {
  if (directive.flags.includes("#")) return jsonText(value);
  if (value.kind !== "number") return value.kind === "string" ? value.value : jsonText(value);
  return formatFloat(value.value, { ...directive, flags: "", width: 0, precision: undefined, verb: "g" });
}

function formatValue(value: Value, directive: Directive): string {
  const { verb, precision, index } = directive;
  if (verb === "v") return padText(formatAny(value, directive), directive);
  if (value.kind === "null") refuse(`%${verb} cannot show a null; %v can`, index);
  if (verb in RADIXES) return formatInteger(numberOf(converted(value, numberType, index)), directive);
  if ("eEfgG".includes(verb)) return formatFloat(numberOf(converted(value, numberType, index)), directive);
  if (verb === "t") return jsonText(converted(value, boolType, index));
  if (verb !== "s" && verb !== "q") refuseQuoting(`%${verb} is not a verb; %% gives a percent sign`, 0);
  const whole = textOf(converted(value, stringType, index));
  const text = precision ? graphemes(whole).slice(0, precision).join("") : whole;
  return padText(verb === "q" ? stringifyJson(text) : text, directive);
}

/** A format as its plain texts and directives. */
const partsOf = rememberingRecent((format) => {
  const parts: (string | Directive)[] = [];
  let next = 1;
  let end = 0;
  for (const match of format.matchAll(DIRECTIVE)) {
    const [source, flags = "", width = 0, precision, position, verb = ""] = match;
    parts.push(format.slice(end, match.index));
    end = match.index + source.length;
    if (source === "%%") {
      parts.push("%");
      continue;
    }
    const index = position ? Number(position) : next;
    next = index + 1;
    const digits = precision === undefined ? undefined : Number(precision);
    parts.push({ source, flags, verb, index, width: Number(width), precision: digits });
  }
  return [...parts, format.slice(end)].filter((part) => part !== "");
});

/** Fills a format with wholly known values, and refuses one that leaves the last of them unused. */
export function printf(format: string, values: readonly Value[]): string {
  let highest = 0;
  let length = 0;
  const texts = partsOf(format).map((part) => {
    if (typeof part === "string") return part;
    const { source, index } = part;
    if (part.verb === "") refuse("a % in it starts no valid directive; %% gives a percent sign", 0);
    highest = Math.max(highest, index);
    const value =
      values[index - 1] ?? refuseQuoting(`${source} needs value ${index}, and there are ${values.length}`, 0);
    checkTextLength(length + Math.max(part.width, part.precision ?? 0));
    const text = formatValue(value, part);
    length += text.length;
    return text;
  });
  if (highest < values.length) refuse("the format has no directive for it", highest + 1);
  return texts.join("");
}
