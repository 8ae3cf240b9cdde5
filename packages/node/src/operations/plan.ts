/** Working out what would change. */
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { DiagnosticsError, failure } from "@terrane/diagnostics";
import { plan } from "@terrane/engine";
import { formatLockFile } from "@terrane/installer";
import type { PlanMode, SavedPlan } from "@terrane/plans";
import { WRITER_VERSION } from "@terrane/states";
import * as Effect from "effect/Effect";
import { PlanError } from "../errors.ts";
import { readManagedInstance, readTarget } from "../internal/addresses.ts";
import { writeGeneratedConfig } from "../internal/generated-config.ts";
import type { Project, Workbench } from "../internal/project.ts";

/** What to plan. */
export interface PlanSettings {
  readonly mode?: PlanMode | undefined;
  /** Whether objects are read again before they are compared; true unless set. */
  readonly refresh?: boolean | undefined;
  /** Addresses to plan, with what they depend on. */
  readonly targets?: readonly string[] | undefined;
  /** Addresses to leave out, with what depends on them. */
  readonly excludes?: readonly string[] | undefined;
  /** Instances to replace even if nothing else asks for it. */
  readonly replace?: readonly string[] | undefined;
  /** A new file in which to write a resource block for each import that has none. */
  readonly generateConfigOut?: string | undefined;
}

/** A plan, with what applying it in the same run needs. */
export interface Planned extends Pick<Workbench, "catalog" | "run"> {
  readonly saved: SavedPlan;
}

function conflictIn({ mode = "normal", refresh, targets, excludes, replace }: PlanSettings): string | undefined {
  if (mode === "refresh-only" && refresh === false) return "-refresh-only has nothing to do with -refresh=false.";
  if (mode !== "normal" && replace?.length) return `A ${mode} plan replaces nothing, so -replace cannot go with it.`;
  return targets?.length && excludes?.length ? "Use either -target or -exclude, but not both." : undefined;
}

/** Locks the state for `purpose` until the project closes, and plans from it. */
export const planProject = Effect.fnUntraced(function* (
  project: Project,
  settings: PlanSettings,
  purpose: "Plan" | "Apply" | "Refresh",
): Effect.fn.Return<Planned, DiagnosticsError> {
  const { mode, refresh, generateConfigOut } = settings;
  const conflict = conflictIn(settings);
  if (conflict) return yield* failure("These options do not go together", conflict);
  const targets = yield* Effect.forEach(settings.targets ?? [], readTarget);
  const excludes = yield* Effect.forEach(settings.excludes ?? [], readTarget);
  const replace = yield* Effect.forEach(settings.replace ?? [], readManagedInstance);
  if (generateConfigOut && existsSync(resolve(project.directory, generateConfigOut)))
    return yield* failure(
      "The file for generated configuration exists",
      `Remove ${generateConfigOut}, or name a new file.`,
    );
  if ((yield* project.root).files.length === 0 && mode !== "destroy" && purpose !== "Refresh") {
    const detail = `There is no .tf file in ${project.directory}, so a plan would destroy everything. If you mean that, pass -destroy.`;
    return yield* failure("No configuration files", detail);
  }

  const variables = yield* project.inputs;
  const { state, sources, catalog, run } = yield* project.prepare(yield* project.state(`OperationType${purpose}`));
  const generateConfig = Boolean(generateConfigOut);
  const { value, diagnostics } = yield* project.engine(
    plan({ ...run, state, variables, mode, refresh, targets, excludes, replace, generateConfig }),
    catalog,
  );
  const errors = project.warn(diagnostics);
  if (!value) return yield* new DiagnosticsError({ diagnostics: errors });
  if (generateConfigOut) yield* writeGeneratedConfig(project.directory, generateConfigOut, value);
  const locks = yield* project.locks;
  const saved: SavedPlan = {
    plan: value,
    sources,
    lockFile: locks.size === 0 ? "" : formatLockFile(locks),
    backend: yield* project.backendSettings,
    workspace: project.workspace,
    version: WRITER_VERSION,
  };
  return errors.length > 0 ? yield* new PlanError(errors, saved) : { saved, catalog, run };
});
