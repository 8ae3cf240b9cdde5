/** Opening a state for the operations that look at it or change it by hand. */
import type { StateStore } from "@terrane/backends";
import { type DiagnosticsError, failure } from "@terrane/diagnostics";
import { holdsNothing, type State } from "@terrane/states";
import * as Effect from "effect/Effect";
import type { Project } from "./project.ts";
import type { Task } from "./disk.ts";

/** Which state to open. */
export interface StatePaths {
  /** A local file, whatever the backend; the workspace's state unless set. */
  readonly state?: string | undefined;
  /** Where a local state's previous content goes. Unless set, each edit keeps a file of its own, named for the time. */
  readonly backup?: string | undefined;
}

/** A state, and where it is kept. */
export interface OpenState {
  readonly store: StateStore;
  readonly state: State;
}

/** Reads a state. With an `operation`, it is locked first. */
export const openState = Effect.fnUntraced(function* (
  project: Project,
  paths: StatePaths,
  operation?: string,
): Effect.fn.Return<OpenState, DiagnosticsError> {
  const backupPath = paths.backup ?? `${paths.state ?? "terraform.tfstate"}.${Date.now()}.backup`;
  const settings = paths.state === undefined ? yield* project.backendSettings : undefined;
  const backend = yield* project.connect(settings, { statePath: paths.state, backupPath });
  const store = yield* backend.open(project.workspace);
  if (operation !== undefined) yield* project.lock(store, operation);
  return { store, state: yield* project.read(store) };
});

/** As `openState`, but it refuses a state that was never stored. */
export function openExisting(project: Project, paths: StatePaths, operation?: string): Task<OpenState> {
  return Effect.filterOrFail(
    openState(project, paths, operation),
    ({ state }) => state.lineage !== "" || state.serial > 0 || !holdsNothing(state),
    ({ store }) => failure("No state file was found", `There is none at ${store.location}. An apply creates it.`),
  );
}
