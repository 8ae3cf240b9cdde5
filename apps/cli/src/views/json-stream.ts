/** The stream that `-json` gives: one object a line, each with a level, a message and a type. */
import { diagnosticToJson } from "@terrane/format";
import { stringifyJson } from "@terrane/values";
import type { Cli } from "../command.ts";

/** Writes one message. */
export type Emit = (type: string, message: string, fields?: object, level?: "info" | "warn" | "error") => void;

/** Starts the stream with the version, and sends all later diagnostics into it. */
export function openJsonStream({ output, identity }: Cli): Emit {
  const program = identity.command === "terraform" ? "terraform" : "tofu";
  const emit: Emit = (type, message, fields = {}, level = "info") => {
    const timestamp = new Date().toISOString().replace("Z", "000Z");
    const heading = { "@level": level, "@message": message, "@module": `${program}.ui`, "@timestamp": timestamp };
    output.line(stringifyJson({ ...heading, ...fields, type }));
  };
  emit("version", `${identity.product} ${identity.version}`, { [program]: identity.compatibleVersion, ui: "1.2" });
  output.style.sink = (diagnostic) => {
    const [label, level] =
      diagnostic.severity === "error" ? (["Error", "error"] as const) : (["Warning", "warn"] as const);
    emit("diagnostic", `${label}: ${diagnostic.summary}`, { diagnostic: diagnosticToJson(diagnostic) }, level);
  };
  return emit;
}
