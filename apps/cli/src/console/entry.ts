/** What is typed into the console: where an entry ends, and what it asks for. */
import { hasErrors } from "@terrane/diagnostics";
import { parseExpression } from "@terrane/hcl";
import type { ConsoleSession } from "@terrane/node/project";
import * as Effect from "effect/Effect";
import type { Cli } from "../command.ts";

const HELP = `Type an expression to see its value, as in upper(var.name) or type(local.tags).
An entry goes on over lines while a bracket is open, or after a final backslash.
Tab completes names, and the arrow keys bring back earlier entries.
"exit" or Ctrl-D ends the console.`;

const STRING_OR_COMMENT = /"(?:[^"\\\n]|\\.)*"|(?:#|\/\/).*|\/\*[^]*?\*\//g;
const HEREDOC = /<<-?([\w-]+)\n(?:[^]*?^\s*\1$)?/gm;

function isOpen(text: string): boolean {
  if (!hasErrors(parseExpression(`${text}\n`).diagnostics)) return false;
  const unquoted = `${text}\n`.replace(STRING_OR_COMMENT, "");
  const bare = unquoted.replace(HEREDOC, (heredoc) => (heredoc.endsWith("\n") ? "(" : ""));
  return bare.split(/[([{]/).length > bare.split(/[)\]}]/).length;
}

/** Gathers lines into entries. */
export class Entries {
  /** What has been typed of an entry that is not finished. */
  pending = "";

  /** The entry that this line finishes, if it finishes one. */
  add(line: string): string | undefined {
    const text = this.pending + line;
    this.pending = text.endsWith("\\") ? `${text.slice(0, -1)} ` : isOpen(text) ? `${text}\n` : "";
    return this.pending === "" ? text : undefined;
  }
}

/** Prints the answer to an entry, and tells how it went. */
export function answer(cli: Cli, session: ConsoleSession, entry: string): Effect.Effect<"done" | "failed" | "exit"> {
  const word = entry.trim();
  if (word === "exit") return Effect.succeed("exit");
  const reply =
    word === "" || word === "help" ? Effect.succeed({ value: word && HELP, diagnostics: [] }) : session.ask(entry);
  return Effect.map(reply, ({ value, diagnostics }) => {
    cli.output.report(diagnostics);
    if (hasErrors(diagnostics)) return "failed";
    cli.output.line(value);
    return "done";
  });
}
