/** What a YAML scalar means: the core schema's numbers, with the booleans and timestamps of YAML 1.1. */
import { boolValue, fromFloat, nullValue, numberValue, parseNumber, stringValue, type Value } from "@terrane/values";
import { isBase64 } from "../bytes.ts";
import { formatTimestamp, timeFromFields } from "../time.ts";

/** What the standard tags start with. */
export const TAG = "tag:yaml.org,2002:";

const TRUE = /^(?:[yY]|yes|Yes|YES|true|True|TRUE|on|On|ON)$/;
const FALSE = /^(?:[nN]|no|No|NO|false|False|FALSE|off|Off|OFF)$/;
const NULL = /^(?:~|null|Null|NULL|)$/;
const DECIMAL = /^[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:[eE][-+]?\d+)?$/;
const TIMESTAMP =
  /^(\d{4})-(\d\d?)-(\d\d?)(?:(?:[Tt](?=.*[Z+-])| +(?!.*[Z+-]))(\d\d?):(\d\d?):(\d\d?)(?:[.,](\d+))?(Z|[+-]\d\d:\d\d)?)?$/;

function timestamp(text: string): Value | undefined {
  const time = timeFromFields(TIMESTAMP.exec(text));
  return time && stringValue(formatTimestamp(time));
}

function plain(text: string, otherwise: (text: string) => Value | undefined): Value | undefined {
  if (TRUE.test(text) || FALSE.test(text)) return boolValue(TRUE.test(text));
  if (NULL.test(text)) return nullValue();
  if (/^\.(?:nan|NaN|NAN)$/.test(text)) return undefined;
  if (/^[-+]?\.(?:inf|Inf|INF)$/.test(text)) return numberValue(fromFloat(text[0] === "-" ? -Infinity : Infinity));
  if (/^0(?:x[\da-fA-F]+|o[0-7]+)$/.test(text)) return BigInt(text) < 2n ** 64n ? numberValue(BigInt(text)) : undefined;
  if (!DECIMAL.test(text)) return otherwise(text);
  const number = parseNumber(text);
  return number && numberValue(number);
}

/** The value of a scalar, or undefined if the language has none for it. Quoted text is a string under any core tag. */
export function scalarValue(
  text: string,
  tag: string | undefined,
  style: "plain" | "quoted" | "block",
): Value | undefined {
  if (tag === undefined)
    return style !== "plain" ? stringValue(text) : plain(text, () => timestamp(text) ?? stringValue(text));
  if (tag === `${TAG}binary`) return isBase64(text) ? stringValue(text) : undefined;
  const name = tag.startsWith(TAG) ? tag.slice(TAG.length) : "";
  if (!["str", "bool", "int", "float", "null", "timestamp"].includes(name)) return undefined;
  if (style === "quoted" || name === "str") return stringValue(text);
  if (name === "null") return nullValue();
  return plain(text, name === "timestamp" ? timestamp : () => undefined);
}
