/** Opening a state for the commands that look at it or change it by hand. */
import type { StateStore } from "@terrane/backends";
import { type DiagnosticsError, failure } from "@terrane/diagnostics";
import type { Project } from "@terrane/node/project";
import type { State } from "@terrane/states";
import * as Effect from "effect/Effect";
import { textFlag } from "./flags.ts";
import { lockFlags, remoteFlags, statePathFlags, variableFlags } from "./open-project.ts";

/** For commands that change a state by hand. */
export const editFlags = {
  ...lockFlags,
  ...statePathFlags,
  backup: textFlag("FILE", "Keep the previous local state here, and not in a file named for the time."),
  ...variableFlags,
  ...remoteFlags,
};

/** A state, and where it is kept. */
export interface OpenState {
  readonly store: StateStore;
  readonly state: State;
}

/**
 * The workspace's state, or the local file at `state` whatever the backend. With an `operation` it is locked, and each
 * change keeps a backup of its own, so that a series of edits can be undone.
 */
export const openState = Effect.fnUntraced(function* (
  project: Project,
  paths: { readonly state?: string | undefined; readonly backup?: string | undefined },
  operation?: string,
): Effect.fn.Return<OpenState, DiagnosticsError> {
  const backupPath = paths.backup ?? `${paths.state ?? "terraform.tfstate"}.${Date.now()}.backup`;
  const settings = paths.state === undefined ? yield* project.backendSettings : undefined;
  const store = yield* (yield* project.connect(settings, { statePath: paths.state, backupPath })).open(
    project.workspace,
  );
  if (operation !== undefined) yield* project.lock(store, operation);
  return { store, state: yield* project.read(store) };
});

/** Refuses a state that was never stored. */
export function existing(open: OpenState): Effect.Effect<OpenState, DiagnosticsError> {
  const { lineage, serial, instances, outputs } = open.state;
  return lineage !== "" || serial + instances.size + outputs.size > 0
    ? Effect.succeed(open)
    : failure("No state file was found", `There is none at ${open.store.location}. An apply creates it.`);
}
