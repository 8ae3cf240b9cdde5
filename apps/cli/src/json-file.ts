/** `-json-into`: what `-json` would print goes to a file, and people get their text all the same. */
import { closeSync, openSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import type { DiagnosticsError } from "@terrane/diagnostics";
import { onOutputFile } from "@terrane/node/project";
import type * as Effect from "effect/Effect";
import type { Cli } from "./command.ts";
import type { JsonFile } from "./output.ts";

/** Opens the file, which may be a pipe. A new one is for its owner alone, since some JSON holds secrets. */
export function openJsonFile({ directory, terminal }: Cli, name: string): Effect.Effect<JsonFile, DiagnosticsError> {
  return onOutputFile(`Cannot write ${name}`, resolve(directory, name), (path) => {
    const descriptor = openSync(path, "w", 0o600);
    let broken = false;
    return {
      line(text: string): void {
        try {
          if (!broken) writeFileSync(descriptor, `${text}\n`);
        } catch (problem) {
          // A full disk, or a reader that has gone away, must not stop an apply half done.
          broken = true;
          terminal.err(`${name} is incomplete: ${(problem as Error).message}\n`);
        }
      },
      close(): boolean {
        closeSync(descriptor);
        return !broken;
      },
    };
  });
}
