/** `metadata functions`. */
import { failure } from "@terrane/diagnostics";
import { functionSignatures } from "@terrane/functions";
import type { Parameter } from "@terrane/hcl";
import { RawJson, stringifyJson, typeToJson } from "@terrane/values";
import * as Effect from "effect/Effect";
import { defineCommand } from "../command.ts";
import { switchFlag } from "../flags.ts";

function parameterFields({ name, allowNull, type }: Parameter): object {
  return { name, is_nullable: allowNull || undefined, type: new RawJson(typeToJson(type)) };
}

function signatures(): object {
  const plain = Array.from(functionSignatures(), ([name, { description, returnType, parameters, variadic }]) => {
    const fields = {
      description,
      return_type: new RawJson(typeToJson(returnType)),
      parameters: parameters.length > 0 ? parameters.map(parameterFields) : undefined,
      variadic_parameter: variadic && parameterFields(variadic),
    };
    return [name, fields] as const;
  });
  const qualified = plain.map(([name, fields]) => [`core::${name}`, fields] as const);
  return Object.fromEntries([...plain, ...qualified].sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** The command. */
export const command = defineCommand({
  description: "Prints the signature of every built-in function, for editors and other tools.",
  flags: { json: switchFlag("Print JSON. This is required.") },
  run: ({ output }, flags) =>
    flags.json
      ? Effect.sync(() => output.line(stringifyJson({ format_version: "1.0", function_signatures: signatures() })))
      : Effect.fail(failure("-json is required", "The signatures are printed only as JSON.")),
});
