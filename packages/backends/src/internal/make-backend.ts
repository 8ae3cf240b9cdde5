/** A backend over one driver: its workspaces, and where each keeps its journal. */
import { join } from "node:path";
import { type DiagnosticsError, failure } from "@terrane/diagnostics";
import { compareStrings } from "@terrane/values";
import * as Effect from "effect/Effect";
import type { Backend, BackendOptions } from "../backend.ts";
import type { StateStore } from "../store.ts";
import { attempt } from "./attempt.ts";
import { DEFAULT_WORKSPACE, type Driver, type Workspaces } from "./driver.ts";
import { plainCipher } from "./encryption/envelope.ts";
import { digestOf } from "./journal/recovery.ts";
import { makeStore } from "./make-store.ts";

const SNAPSHOT_SECONDS = 5;

/** Makes a backend. Without directories it touches no file. */
export function makeBackend(type: string, driver: Driver, options: Partial<BackendOptions>): Backend {
  const { retryDelays } = driver;
  const { directory, dataDirectory, defaultHost, providerNamed, cipher = plainCipher("state") } = options;
  const interval = Number(options.env?.TF_STATE_PERSIST_INTERVAL);

  const workspacesFor = (name: string): Effect.Effect<Workspaces, DiagnosticsError> => {
    if (!/^[\w~$&+:=@.-]+$/.test(name) || name === "." || name === "..") {
      const rule = "A workspace's name may hold letters, digits and any of - _ . ~ $ & + : = @.";
      return Effect.fail(failure(`Invalid workspace name ${JSON.stringify(name)}`, rule));
    }
    return driver.workspaces
      ? Effect.succeed(driver.workspaces)
      : Effect.fail(
          failure(`The ${type} backend has no workspaces`, 'It holds one state. Use the workspace "default".'),
        );
  };

  const open = Effect.fnUntraced(function* (
    name: string = DEFAULT_WORKSPACE,
  ): Effect.fn.Return<StateStore, DiagnosticsError> {
    if (name !== DEFAULT_WORKSPACE) yield* workspacesFor(name);
    const storage = driver.storage(name);
    const journalPath =
      storage.files?.journal ??
      (dataDirectory &&
        join(dataDirectory, `.${type}-${digestOf(Buffer.from(storage.location)).slice(0, 16)}.journal`));
    const place = { storage, cipher, retryDelays, journalPath, directory, defaultHost, providerNamed };
    return makeStore(place, 1000 * (interval > 0 ? interval : SNAPSHOT_SECONDS));
  });

  return {
    type,
    open,
    workspaces: attempt("Cannot list the workspaces", retryDelays, async () => {
      const names = (await driver.workspaces?.list()) ?? [];
      return [...new Set([DEFAULT_WORKSPACE, ...names.sort(compareStrings)])];
    }),
    createWorkspace: Effect.fnUntraced(function* (name: string) {
      if (name === DEFAULT_WORKSPACE) return;
      const { create } = yield* workspacesFor(name);
      if (create) return yield* attempt(`Cannot create the workspace "${name}"`, retryDelays, () => create(name));
      const store = yield* open(name);
      if ((yield* store.read).exists) return;
      yield* store.lock({ operation: "init" });
      const { exists, state } = yield* store.read;
      if (!exists) yield* store.write(state);
    }, Effect.scoped),
    deleteWorkspace: Effect.fnUntraced(function* (name: string) {
      if (name === DEFAULT_WORKSPACE)
        return yield* failure("Cannot delete the default workspace", "Every backend has it.");
      const workspaces = yield* workspacesFor(name);
      return yield* attempt(`Cannot delete the workspace "${name}"`, retryDelays, () => workspaces.delete(name));
    }),
  };
}
