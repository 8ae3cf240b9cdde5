/** All about a project that is settled when it opens: its directories, its workspace, and where its reports go. */
import { join, resolve } from "node:path";
import { openBucket } from "@terrane/backends";
import { type ModuleSource, memorySource } from "@terrane/configs";
import type { Diagnosed, Diagnostic } from "@terrane/diagnostics";
import { type FileReader, nodeFileReader } from "@terrane/functions";
import { type InstallContext, installedModules, loadInstallContext } from "@terrane/installer";
import { mergeEnvironments } from "@terrane/io";
import type { Reattach } from "@terrane/plugin";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import { ConfigError } from "../errors.ts";
import type { ProjectEvent } from "../events.ts";
import type { ProjectOptions } from "../options.ts";
import { readIfPresent } from "./disk.ts";
import { type Kind, retag } from "./failures.ts";
import { memoryFiles } from "./memory-files.ts";
import { entryFor } from "./requirements.ts";
import type { Commons } from "./sharing/commons.ts";

/** The file in the data directory that names the selected workspace. */
export const WORKSPACE_FILE = "environment";

/** The folder in the data directory that holds the data directories of an estate's environments. */
export const ENVIRONMENTS = "environments";

/** Where progress and warnings go. */
export interface Reporter {
  emit(event: ProjectEvent): void;
  /** Reports the warnings, and gives the errors. */
  warn(diagnostics: readonly Diagnostic[]): Diagnostic[];
  /** Reports the warnings, and gives the value, or else a failure of this kind with the errors. */
  accept<A, E>(result: Diagnosed<A>, kind: Kind<E>): Effect.Effect<A, E>;
}

/** The surroundings of a root module. None of it changes. */
export interface Environment extends Reporter {
  readonly options: ProjectOptions;
  readonly install: InstallContext;
  /** The providers that run already, by their addresses as `TF_REATTACH_PROVIDERS` writes them. */
  readonly attached: ReadonlyMap<string, Reattach>;
  readonly directory: string;
  readonly dataDirectory: string;
  /** What `path.cwd` gives. */
  readonly workingDirectory: string;
  readonly env: InstallContext["env"];
  readonly workspace: string;
  /** Reads the modules: from memory, or from the directory and what `init` installed. */
  readonly source: ModuleSource;
  readonly files: FileReader;
  /** Holds the project's locks, connections and providers. */
  readonly scope: Scope.Scope;
  /** Set where it is one of several in a run. */
  readonly commons: Commons | undefined;
}

/** Reports to a listener, or to nobody. */
export function reporter(onEvent: ProjectOptions["onEvent"]): Reporter {
  const emit: Reporter["emit"] = (event) => onEvent?.(event);
  const warn: Reporter["warn"] = (diagnostics) => {
    for (const diagnostic of diagnostics) if (diagnostic.severity === "warning") emit({ kind: "warning", diagnostic });
    return diagnostics.filter(({ severity }) => severity === "error");
  };
  const accept: Reporter["accept"] = ({ value, diagnostics }, kind) =>
    Effect.suspend(() => {
      const errors = warn(diagnostics);
      return errors.length > 0 ? Effect.fail(new kind({ diagnostics: errors })) : Effect.succeed(value);
    });
  return { emit, warn, accept };
}

const attachedProviders = Effect.fnUntraced(function* (text: string | undefined) {
  if (!text) return new Map<string, Reattach>();
  const { parseReattach } = yield* Effect.promise(() => import("@terrane/plugin"));
  return yield* Effect.fromResult(parseReattach(text));
}, retag(ConfigError));

/** Reads the CLI configuration and the name of the selected workspace. */
export const readEnvironment = Effect.fnUntraced(function* (
  given: ProjectOptions,
  commons?: Commons,
): Effect.fn.Return<Environment, ConfigError, Scope.Scope> {
  const env = mergeEnvironments(given.env ?? process.env);
  const reports = reporter(given.onEvent);
  const attached = yield* attachedProviders(env.TF_REATTACH_PROVIDERS);
  const loaded = yield* loadInstallContext({
    ...given,
    env,
    openBucket,
    isAttached: (source) => entryFor(attached, source) !== undefined,
    workingDirectory: given.directory ?? ".",
    shared: commons?.installs(given.directory ?? ".", env),
    onEvent: (event) => reports.emit({ kind: "install", event }),
  }).pipe(retag(ConfigError));
  const install = yield* reports.accept(loaded, ConfigError);
  const { workingDirectory: directory, dataDirectory } = install;
  const selected = yield* readIfPresent(join(dataDirectory, WORKSPACE_FILE)).pipe(retag(ConfigError));
  const disk = nodeFileReader(directory);
  return {
    ...reports,
    options: { ...given, env },
    install,
    attached,
    directory,
    dataDirectory,
    workingDirectory: resolve(given.originalDirectory ?? directory).replaceAll("\\", "/"),
    env: install.env,
    workspace: given.workspace || env.TF_WORKSPACE || selected?.toString().trim() || "default",
    source: given.files ? memorySource(given.files) : installedModules(install),
    files: given.files ? memoryFiles(given.files, disk) : disk,
    scope: yield* Effect.scope,
    commons,
  };
});
