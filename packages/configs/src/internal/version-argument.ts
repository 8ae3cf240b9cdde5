/** Arguments that hold a version constraint. */
import type { SourceRange } from "@terrane/diagnostics";
import type { Attribute } from "@terrane/hcl";
import { parseVersionConstraint } from "../version.ts";
import type { Reader } from "./reader.ts";

/** Checks the text of a version constraint, and gives it back. */
export function checkedConstraint(
  reader: Reader,
  text: string | undefined,
  range: SourceRange | undefined,
): string | undefined {
  if (text === undefined || parseVersionConstraint(text)) return text;
  return reader.error(
    "Invalid version constraint",
    'Write one or more comparisons with commas between, such as ">= 1.2, < 2.0" or "~> 1.2".',
    range,
  );
}

/** The text of a constant constraint. A null is none. */
export function readConstraint(reader: Reader, attribute: Attribute | undefined): string | undefined {
  const expression = attribute?.expression;
  if (expression?.kind === "literal" && expression.value.kind === "null") return undefined;
  return checkedConstraint(reader, reader.string(attribute), expression?.range);
}
