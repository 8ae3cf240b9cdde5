/** What the engine is given, and running one of its phases. */
import type { Config, Loaded } from "@terrane/configs";
import type { Diagnostic } from "@terrane/diagnostics";
import type { RunOptions } from "@terrane/engine";
import { ProviderCatalog } from "@terrane/providers";
import type { State } from "@terrane/states";
import * as Effect from "effect/Effect";
import { ConfigError, type ConfigFailure, ProviderError } from "../errors.ts";
import { openCatalog } from "./catalog.ts";
import { loadConfiguration, rehost } from "./configuration.ts";
import type { Environment } from "./environment.ts";
import type { Project } from "./project.ts";
import type { Inputs } from "./root-module.ts";

type Catalog = ProviderCatalog["Service"];

/** A configuration and a state, with the providers that they need: all that the engine is given. */
export interface Workbench extends Loaded {
  readonly state: State;
  readonly catalog: Catalog;
  readonly run: RunOptions;
}

/** The parts of a project that the engine needs. None holds a connection or a provider. */
export type RunSetting = Pick<Project, "files" | "workspace" | "workingDirectory" | "options" | "neighbours">;

/** What every phase of the engine takes. */
export function runOptions(
  { files, workspace, workingDirectory, options, neighbours }: RunSetting,
  config: Config,
): RunOptions {
  const { parallelism, providerLimits, onEvent } = options;
  return { config, files, workspace, workingDirectory, parallelism, providerLimits, onEvent, neighbours };
}

/** Loads the configuration and finds the providers for work on this state. */
export const prepare = Effect.fnUntraced(function* (
  project: Project,
  variables: Inputs | undefined,
  stored: State,
): Effect.fn.Return<Workbench, ConfigFailure | ProviderError> {
  const loaded = yield* loadConfiguration(project, { variables, state: stored });
  const state = yield* rehost(project, stored, loaded.config);
  const catalog = yield* openCatalog(project, loaded.config, state);
  return { ...loaded, state, catalog, run: runOptions(project, loaded.config) };
});

/** Runs one phase of the engine with these providers. */
export function runPhase<A>(
  { options }: Environment,
  work: Effect.Effect<A, never, ProviderCatalog>,
  catalog: Catalog,
): Effect.Effect<A> {
  const provided = Effect.provideService(work, ProviderCatalog, catalog);
  return options.aroundEngine?.(provided) ?? provided;
}

/** The engine reports a provider that gives no schema as it does a fault in the files. This tells the two apart. */
export function watchSchemas(base: Catalog): {
  readonly catalog: Catalog;
  failure(diagnostics: readonly Diagnostic[]): ConfigError | ProviderError;
} {
  let failed = false;
  const schema: Catalog["schema"] = (source) =>
    Effect.tapError(base.schema(source), () => Effect.sync(() => (failed = true)));
  return {
    catalog: { ...base, schema },
    failure: (diagnostics) => (failed ? new ProviderError({ diagnostics }) : new ConfigError({ diagnostics })),
  };
}
