/** A command that runs the engine: its project, with the view and the signals wired to it. */
import type { DiagnosticsError } from "@terrane/diagnostics";
import type { Project } from "@terrane/node/project";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import type { Cli } from "./command.ts";
import { type FlagValues, switchFlag } from "./flags.ts";
import {
  diagnosticFlags,
  inputFlags,
  lockFlags,
  parallelismFlags,
  projectOf,
  stateOutFlags,
  variableFlags,
} from "./open-project.ts";
import { mayAsk } from "./prompts.ts";
import { Activity } from "./views/activity.ts";
import { openJsonStream } from "./views/json-stream.ts";
import { jsonView } from "./views/json-view.ts";
import { textView } from "./views/text-view.ts";
import type { View } from "./views/view.ts";

/** The flags of every such command. */
export const sessionFlags = {
  ...variableFlags,
  ...lockFlags,
  ...inputFlags,
  ...parallelismFlags,
  ...stateOutFlags,
  ...diagnosticFlags,
  concise: switchFlag("Leave out the lines that tell of progress."),
  json: switchFlag("Print a stream of JSON messages, one a line. No questions are asked."),
};

/** What such a command works with. */
export interface Session {
  readonly cli: Cli;
  readonly project: Project;
  readonly view: View;
  readonly activity: Activity;
}

const TICK_MILLISECONDS = 100;

/** Opens the project. While the engine works, the first signal lets it finish and report. */
export const openSession = Effect.fnUntraced(function* (
  cli: Cli,
  flags: FlagValues<typeof sessionFlags>,
): Effect.fn.Return<Session, DiagnosticsError, Scope.Scope> {
  const activity = new Activity();
  const view = flags.json ? jsonView(openJsonStream(cli), activity) : textView(cli, activity, flags.concise);
  const project = yield* projectOf(
    cli,
    { ...flags, input: mayAsk(cli, flags) },
    {
      onEvent(event) {
        activity.watch(event);
        view.event(event);
      },
      aroundEngine: (work) =>
        Effect.acquireUseRelease(
          Effect.sync(() => setInterval(() => view.tick(), TICK_MILLISECONDS).unref()),
          () => cli.interrupts.gracefully(work),
          (timer) => Effect.sync(() => [clearInterval(timer), view.clear()]),
        ),
    },
  );
  return { cli, project, view, activity };
});
