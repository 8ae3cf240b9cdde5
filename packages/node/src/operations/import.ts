/** Taking an existing object into the state. */
import { type DiagnosticsError, failure } from "@terrane/diagnostics";
import { importObject } from "@terrane/engine";
import * as Effect from "effect/Effect";
import { readManagedInstance } from "../internal/addresses.ts";
import type { Project } from "../internal/project.ts";

/** Has the provider find the object with this id, and stores it at the address. */
export const importInto = Effect.fnUntraced(function* (
  project: Project,
  instance: string,
  id: string,
): Effect.fn.Return<void, DiagnosticsError> {
  const address = yield* readManagedInstance(instance);
  if ((yield* project.root).files.length === 0)
    return yield* failure(
      "No configuration files",
      "An import needs a resource block for the object. Write one first.",
    );
  const variables = yield* project.inputs;
  const { state, catalog, run } = yield* project.prepare(yield* project.state("import"));
  const imported = yield* project.accept(
    yield* project.engine(importObject({ ...run, state, variables, address, id }), catalog),
  );
  if (imported) yield* (yield* project.store).write(imported);
  return undefined;
});
