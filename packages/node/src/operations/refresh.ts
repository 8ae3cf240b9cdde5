/** Recording the real objects in the state, with no review. */
import type { DiagnosticsError } from "@terrane/diagnostics";
import type { State } from "@terrane/states";
import * as Effect from "effect/Effect";
import type { Project } from "../internal/project.ts";
import { type PlanSettings, planProject } from "./plan.ts";

/** Stores the state that an ordinary plan starts from, in which outputs have the values that the plan knows. */
export const refreshProject = Effect.fnUntraced(function* (
  project: Project,
  settings: Pick<PlanSettings, "targets" | "excludes">,
): Effect.fn.Return<State, DiagnosticsError> {
  const { saved } = yield* planProject(project, settings, "Refresh");
  return yield* (yield* project.store).write(saved.plan.priorState);
});
