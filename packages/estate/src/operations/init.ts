/** Making every root ready, with each provider and module fetched once. */
import { resolve } from "node:path";
import type { DiagnosticsError } from "@terrane/diagnostics";
import { initProject } from "@terrane/node/project";
import * as Effect from "effect/Effect";
import { type Estate, settingsOf } from "../internal/estate.ts";
import { runPhase } from "../internal/phase.ts";
import { select } from "../internal/selection.ts";
import { survey } from "../internal/survey.ts";
import { graphOf } from "../layout.ts";
import type { InitOptions } from "../options.ts";

/** Gives the names of the roots. A workspace that the estate file names is created. */
export const initEstate = Effect.fnUntraced(function* (
  estate: Estate,
  options: InitOptions,
): Effect.fn.Return<string[], DiagnosticsError> {
  const { upgrade, readonlyLockFile } = options;
  const shared = (options.backendConfig ?? []).map((text) =>
    text.includes("=") ? text : resolve(estate.directory, text),
  );
  const roots = yield* select(estate, yield* survey(estate, shared), true);
  // The environments of one directory share its lock file, and so take turns.
  const latest = new Map<string, string>();
  const turns = roots.map((root) => {
    const before = latest.get(root.path);
    latest.set(root.path, root.name);
    return { ...root, after: before === undefined ? [] : [before] };
  });
  yield* runPhase(estate, {
    phase: "init",
    roots,
    order: graphOf(turns),
    visit: Effect.fnUntraced(function* (root, project) {
      const { backendConfig, workspace } = settingsOf(estate, root);
      yield* initProject(project, {
        upgrade,
        readonlyLockFile,
        pluginDirectories: options.pluginDirectories?.map((path) => resolve(estate.directory, path)),
        backendConfig: [...(root.config?.module.backend ? shared : []), ...backendConfig],
        onBackendChange: options.reconfigure ? "reconfigure" : undefined,
      });
      if (workspace !== undefined) yield* (yield* project.storage.backend).createWorkspace(workspace);
    }),
  });
  return roots.map(({ name }) => name);
});
