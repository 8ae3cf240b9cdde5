/** The console with a program at the other end. */
import type { ConsoleSession } from "@terrane/node/project";
import * as Effect from "effect/Effect";
import type { Cli } from "../command.ts";
import { answer, Entries } from "./entry.ts";

/** Answers each entry as it arrives, up to the first error, and gives the exit code. */
export const answerPiped = Effect.fnUntraced(function* (cli: Cli, session: ConsoleSession) {
  const entries = new Entries();
  for (;;) {
    const line = yield* Effect.promise(() => cli.terminal.readLine());
    if (line === undefined && entries.pending === "") return 0;
    const entry = line === undefined ? entries.pending : entries.add(line);
    if (entry === undefined) continue;
    const outcome = yield* answer(cli, session, entry);
    if (outcome === "failed") return 1;
    if (outcome === "exit" || line === undefined) return 0;
  }
});
