/** Asks Terrane for the value of an expression, as a plan would hold it. */
import { type Diagnostic, hasErrors } from "@terrane/diagnostics";
import { builtinFunctions, nodeFileReader } from "@terrane/functions";
import { evaluate, parseExpression, parseTypeConstraint, simpleContext } from "@terrane/hcl";
import {
  decodeMsgpack,
  dynamicType,
  encodeMsgpack,
  isInfinite,
  markedPaths,
  markPaths,
  objectValue,
  tupleValue,
  unknownValue,
  unmarkDeep,
  type Value,
} from "@terrane/values";
import * as Result from "effect/Result";
import { answerOf, CRASHED, INFINITE, REFUSED } from "./answer.ts";
import { unknownTypes } from "./samples.ts";

/** The peer's answers have been through a plan file, which rounds some numbers and cuts long prefixes. */
function stored(value: Value): Value {
  const holder = tupleValue([value]);
  const bytes = Result.getOrThrow(encodeMsgpack(unmarkDeep(holder), dynamicType));
  const read = markPaths(Result.getOrThrow(decodeMsgpack(bytes, dynamicType)), markedPaths(holder));
  return "items" in read ? read.items[0]! : read;
}

function holdsInfinity(value: Value): boolean {
  if (value.kind === "number") return isInfinite(value.value);
  return ("items" in value ? value.items : "entries" in value ? [...value.entries.values()] : []).some(holdsInfinity);
}

/** Gives the function that answers for an expression in a directory. */
export function ownEvaluator(directory: string): (text: string) => string {
  const unknowns = Object.entries(unknownTypes).map(([name, text]): [string, Value] => [
    name,
    unknownValue(parseTypeConstraint(parseExpression({ name, text }).value).value.type),
  ]);
  const functions = builtinFunctions({ files: nodeFileReader(directory), pure: true, planTimestamp: undefined });
  const context = simpleContext({ var: objectValue(unknowns) }, functions);
  return (text) => {
    try {
      const parsed = parseExpression({ name: "expression", text });
      const diagnostics: Diagnostic[] = [...parsed.diagnostics];
      const value = evaluate(parsed.value, context, diagnostics);
      if (hasErrors(diagnostics)) return REFUSED;
      return holdsInfinity(value) ? INFINITE : answerOf(stored(value));
    } catch (thrown) {
      return `${CRASHED}: ${thrown}`;
    }
  };
}
