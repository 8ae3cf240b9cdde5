/** Checking a configuration by itself, with no state and no values for its variables. */
import type { DiagnosticsError } from "@terrane/diagnostics";
import { validate } from "@terrane/engine";
import * as Effect from "effect/Effect";
import type { Project } from "../project.ts";

/** Fails with the configuration's errors, if it has any. */
export const validateProject = Effect.fnUntraced(function* (
  project: Project,
): Effect.fn.Return<void, DiagnosticsError> {
  const { config } = yield* project.load();
  const catalog = yield* project.catalog(config);
  const diagnostics = yield* project.engine(validate(project.runOptions(config)), catalog);
  return yield* project.accept({ value: undefined, diagnostics });
});
