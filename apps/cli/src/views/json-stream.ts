/** The stream that `-json` gives: one object a line, each with a level, a message and a type. */
import type { Diagnostic } from "@terrane/diagnostics";
import { diagnosticToJson } from "@terrane/format";
import { stringifyJson } from "@terrane/values";
import type { Cli } from "../command.ts";

/** Writes one message. */
export type Emit = (type: string, message: string, fields?: object, level?: "info" | "warn" | "error") => void;

/** Writes the message for a diagnostic, at its level. */
export function emitDiagnostic(emit: Emit, { severity, summary }: Diagnostic, fields: object): void {
  if (severity === "error") emit("diagnostic", `Error: ${summary}`, fields, "error");
  else emit("diagnostic", `Warning: ${summary}`, fields, "warn");
}

/** Starts the stream with the version, and sends all later diagnostics into it. */
export function openJsonStream({ output, identity }: Cli): Emit {
  const program = identity.command === "terraform" ? "terraform" : "tofu";
  const emit: Emit = (type, message, fields = {}, level = "info") => {
    const timestamp = new Date().toISOString().replace("Z", "000Z");
    const heading = { "@level": level, "@message": message, "@module": `${program}.ui`, "@timestamp": timestamp };
    output.line(stringifyJson({ ...heading, ...fields, type }));
  };
  emit("version", `${identity.product} ${identity.version}`, { [program]: identity.compatibleVersion, ui: "1.2" });
  output.style.sink = (diagnostic) => emitDiagnostic(emit, diagnostic, { diagnostic: diagnosticToJson(diagnostic) });
  return emit;
}
