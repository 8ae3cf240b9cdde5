/** An estate for the length of one operation: its settings, what its roots share, and opening one of them. */
import { isAbsolute, join, resolve } from "node:path";
import { type Diagnostic, type DiagnosticsError, didYouMean, error } from "@terrane/diagnostics";
import { withLinksFollowed } from "@terrane/io";
import { OptionError, type ProjectOptions } from "@terrane/node";
import { type Commons, ENVIRONMENTS, interruptOn, openCommons, openProject, type Project } from "@terrane/node/project";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import type { LayoutError } from "../errors.ts";
import type { RootName } from "../layout.ts";
import type { ApplyOptions, EstateOptions, InitOptions } from "../options.ts";
import { type EstateFile, type RootSettings, readEstateFile, usualSettings } from "./estate-file.ts";
import { relocatedDiagnostic } from "./relocate.ts";

/** An open estate. Its providers end with the scope in which it was opened. */
export interface Estate {
  readonly directory: string;
  readonly options: EstateOptions;
  readonly env: NonNullable<ProjectOptions["env"]>;
  readonly file: EstateFile;
  readonly commons: Commons;
  readonly parallelRoots: number;
  /** Reports a warning, unless it has been reported. */
  warn(diagnostic: Diagnostic): void;
}

const PARALLEL_ROOTS = 8;

/** The variables of the environment that hold a path, which each root would otherwise follow from its own directory. */
const PATHS = ["TF_CLI_CONFIG_FILE", "TF_PLUGIN_CACHE_DIR"];

const OPTIONS: readonly (keyof (ApplyOptions & InitOptions))[] = [
  "directory",
  "only",
  "changed",
  "parallelRoots",
  "onEvent",
  "env",
  "program",
  "variables",
  "variableArguments",
  "lock",
  "lockTimeoutMilliseconds",
  "providers",
  "catalog",
  "providerLog",
  "parallelism",
  "signal",
  "upgrade",
  "pluginDirectories",
  "readonlyLockFile",
  "backendConfig",
  "reconfigure",
  "destroy",
  "refresh",
  "saved",
  "approve",
  "approveMore",
];

/** A slip that passes for "all roots" or "approved" destroys objects. Each root checks the options that it is handed. */
function optionProblem(options: ApplyOptions): string | undefined {
  const { only, changed, parallelRoots = 1, destroy = false } = options;
  const stray = Object.keys(options).find((key) => !OPTIONS.some((known) => known === key));
  if (stray !== undefined) return `No operation on an estate takes "${stray}".${didYouMean(stray, OPTIONS)}`;
  if (
    only !== undefined &&
    !(Array.isArray(only) && only.length > 0 && only.every((name) => typeof name === "string" && name !== ""))
  )
    return "Name at least one root to take, each by a path that is not empty.";
  if (changed !== undefined && (typeof changed !== "string" || changed === ""))
    return "Name the git commit to compare with.";
  if (only && changed) return "Take either the roots that have changed or those that you name, not both.";
  if (!Number.isInteger(parallelRoots) || parallelRoots < 1) return '"parallelRoots" must be a whole number from 1 up.';
  if (typeof destroy !== "boolean") return '"destroy" must be true or false.';
  const callback = (["approve", "approveMore"] as const).find(
    (key) => options[key] !== undefined && typeof options[key] !== "function",
  );
  if (callback) return `"${callback}" must be a function.`;
  if (isAbsolute((options.env ?? process.env).TF_DATA_DIR ?? ""))
    return "TF_DATA_DIR is an absolute path, so all roots would share one data directory. Unset it, or make it relative.";
  return undefined;
}

/** Checks the options and reads the estate file. Until the scope closes, `signal` interrupts the fiber that opened it. */
export const openEstate = Effect.fnUntraced(function* (
  options: EstateOptions,
): Effect.fn.Return<Estate, OptionError | LayoutError, Scope.Scope> {
  const problem = optionProblem(options);
  if (problem) return yield* new OptionError({ diagnostics: [error("Invalid options for an estate", problem)] });
  if (options.signal) yield* interruptOn(options.signal);
  const directory = withLinksFollowed(resolve(options.directory ?? "."));
  const env = { ...(options.env ?? process.env) };
  for (const name of PATHS) if (env[name]) env[name] = resolve(directory, env[name]);
  const warned = new Set<string>();
  return {
    directory,
    options,
    env,
    file: yield* readEstateFile(directory),
    commons: yield* openCommons(join(directory, env.TF_DATA_DIR || ".terraform", "estate-providers"), env),
    parallelRoots: options.parallelRoots ?? PARALLEL_ROOTS,
    warn(diagnostic) {
      const { summary, detail, range, address } = diagnostic;
      const key = [summary, detail, range?.file.name, range?.start, address].join("\n");
      if (warned.size < warned.add(key).size) options.onEvent?.({ kind: "warning", diagnostic });
    },
  };
});

/** What the estate file sets for a root. */
export function settingsOf({ file }: Estate, { path, environment }: RootName): RootSettings {
  const declared = file.roots.get(path);
  return (environment === undefined ? declared?.settings : declared?.environments.get(environment)) ?? usualSettings;
}

function projectOptions(estate: Estate, root: RootName, onEvent: ProjectOptions["onEvent"]): ProjectOptions {
  const { program, lock, lockTimeoutMilliseconds, providers, catalog, providerLog, parallelism } = estate.options;
  const { workspace, varFiles, backendConfig, env } = settingsOf(estate, root);
  const given = (estate.options.variableArguments ?? []).map(({ kind, text }) => ({
    kind,
    text: kind === "var-file" ? resolve(estate.directory, text) : text,
    shared: true,
  }));
  // A data directory records one backend, and the workspace that somebody last selected.
  const apart = root.environment !== undefined && (backendConfig.length > 0 || workspace === undefined);
  return {
    program,
    lock,
    lockTimeoutMilliseconds,
    providers,
    catalog,
    providerLog,
    parallelism,
    workspace,
    directory: join(estate.directory, root.path),
    dataDirectory: apart ? join(estate.env.TF_DATA_DIR || ".terraform", ENVIRONMENTS, root.environment!) : undefined,
    env: { ...estate.env, ...env },
    variableArguments: [...varFiles.map((text) => ({ kind: "var-file" as const, text })), ...given],
    onEvent,
  };
}

/** Opens a root until the scope closes. */
export const openRoot = Effect.fnUntraced(function* (
  estate: Estate,
  root: RootName,
  onEvent?: ProjectOptions["onEvent"],
): Effect.fn.Return<Project, DiagnosticsError, Scope.Scope> {
  const options = projectOptions(estate, root, onEvent);
  const project = yield* openProject(options, estate.commons);
  if (!estate.options.variables) return project;
  const declared = (yield* project.root.module).variables;
  const variables = Object.entries(estate.options.variables).filter(([name]) => declared.has(name));
  return yield* openProject({ ...options, variables: Object.fromEntries(variables) }, estate.commons);
});

/** Does work on a root outside a phase. Its failure keeps its kind, and says which root it is about. */
export function withRoot<A>(
  estate: Estate,
  root: RootName,
  use: (project: Project) => Effect.Effect<A, DiagnosticsError>,
): Effect.Effect<A, DiagnosticsError> {
  return Effect.mapError(Effect.scoped(Effect.flatMap(openRoot(estate, root), use)), (problem) =>
    Object.defineProperty(problem, "diagnostics", {
      value: problem.diagnostics.map((each) => relocatedDiagnostic(root, each)),
    }),
  );
}
