/** A configured place for states, one for each workspace. */
import type { DiagnosticsError, SourceRange } from "@terrane/diagnostics";
import type { ParseStateOptions } from "@terrane/states";
import type * as Effect from "effect/Effect";
import type { Cipher } from "./cipher.ts";
import type { StateStore } from "./store.ts";

/** Environment variables by name. */
export type Environment = Readonly<Record<string, string | undefined>>;

/** What a backend needs to know beside its own arguments. */
export interface BackendOptions extends ParseStateOptions {
  /** The root module's directory, which relative paths start from. */
  readonly directory: string;
  /** The `.terraform` directory, which holds the journal of a remote state. */
  readonly dataDirectory: string;
  readonly env: Environment;
  readonly cipher?: Cipher | undefined;
  /** The `backend` block, for errors in its arguments. */
  readonly range?: SourceRange | undefined;
  /** For the local backend, `-state`: the file to read, whatever the workspace. */
  readonly statePath?: string | undefined;
  /** For the local backend, `-state-out`: the file to lock and write. */
  readonly stateOutPath?: string | undefined;
  /** For the local backend, `-backup`: where the previous state goes, or `-` for nowhere. */
  readonly backupPath?: string | undefined;
}

/** A configured backend. */
export interface Backend {
  readonly type: string;
  /** `default`, then the others by name. */
  readonly workspaces: Effect.Effect<readonly string[], DiagnosticsError>;
  /** Adds a workspace with an empty state. One that exists stays as it is. */
  createWorkspace(name: string): Effect.Effect<void, DiagnosticsError>;
  /** Deletes a workspace's state, whatever it holds. The default workspace is refused. */
  deleteWorkspace(name: string): Effect.Effect<void, DiagnosticsError>;
  /** A workspace's state. Nothing is read or locked yet. */
  open(workspace?: string): Effect.Effect<StateStore, DiagnosticsError>;
}
