/** One root module with its surroundings, for the length of one operation. Each part is read once, when first needed. */
import { join, resolve } from "node:path";
import {
  type Backend,
  configureBackend,
  configureEncryption,
  type Encryption,
  type StateStore,
} from "@terrane/backends";
import {
  type Config,
  type InputValue,
  type Loaded,
  loadConfig,
  loadRootModule,
  type Module,
  type ModuleSource,
  memorySource,
  providerRequirements,
  type StaticOptions,
  staticContext,
} from "@terrane/configs";
import { type Diagnosed, type Diagnostic, DiagnosticsError, hasErrors, warning } from "@terrane/diagnostics";
import type { RunOptions } from "@terrane/engine";
import { builtinFunctions, type FileReader, nodeFileReader } from "@terrane/functions";
import type { EvalContext } from "@terrane/hcl";
import {
  type InstallContext,
  installedModules,
  type Locks,
  loadInstallContext,
  providerHostRule,
  readLocks,
} from "@terrane/installer";
import { ProviderCatalog } from "@terrane/providers";
import type { State } from "@terrane/states";
import { objectValue } from "@terrane/values";
import * as Effect from "effect/Effect";
import * as Scope from "effect/Scope";
import type { ProjectEvent } from "../events.ts";
import { initializedSettings } from "./backend/record.ts";
import { type BackendSettings, blockSettings } from "./backend/settings.ts";
import { openCatalog } from "./catalog.ts";
import { readIfPresent, type Task } from "./disk.ts";
import { missingEarly } from "./early-variables.ts";
import { memoryFiles } from "./memory-files.ts";
import { requirementsOf, stateProviders, withWantedHosts } from "./requirements.ts";
import { askFor, type GivenVariables, readVariables } from "./variables.ts";
import type { ProjectOptions } from "../options.ts";

/** A configuration and a state, with the providers that they need: all that the engine is given. */
export interface Workbench extends Loaded {
  readonly state: State;
  readonly catalog: ProviderCatalog["Service"];
  readonly run: RunOptions;
}

/** The file in the data directory that names the selected workspace. */
export const WORKSPACE_FILE = "environment";

function once<A>(make: () => Task<A>): Task<A> {
  return Effect.runSync(Effect.cached(Effect.suspend(make)));
}

/** An open project. What it starts or locks ends with the scope in which it was opened. */
export class Project {
  readonly options: ProjectOptions;
  readonly install: InstallContext;
  readonly directory: string;
  readonly dataDirectory: string;
  readonly env: InstallContext["env"];
  readonly workspace: string;
  /** Reads the modules: from memory, or from the directory and what `init` installed. */
  readonly source: ModuleSource;
  readonly files: FileReader;
  readonly #scope: Scope.Scope;
  #asked: GivenVariables | undefined;

  /** The root module alone. */
  readonly root: Task<Module> = once(() => Effect.flatMap(loadRootModule(this.source), (read) => this.accept(read)));
  readonly locks: Task<Locks> = once(() => readLocks(this.install));
  readonly #given = once(() => Effect.flatMap(this.root, (root) => this.variablesOf(root)));
  readonly #early = once(() =>
    Effect.gen({ self: this }, function* () {
      const { askVariable } = this.options;
      const [root, given] = yield* Effect.all([this.root, this.#given]);
      const missing = askVariable ? yield* missingEarly(root, this.staticOptions(given.values), this.env) : [];
      return yield* askFor(missing, given, askVariable);
    }),
  );
  /** The variables unchecked, after asking only for those that module sources, the backend and encryption need. */
  readonly variables: Task<GivenVariables> = Effect.suspend(() =>
    this.#asked ? Effect.succeed(this.#asked) : this.#early,
  );
  /** The variables, checked, after asking for those that are required. Take this before any part that may use them. */
  readonly inputs: Task<ReadonlyMap<string, InputValue>> = once(() =>
    Effect.gen({ self: this }, function* () {
      const required = [...(yield* this.root).variables.values()].filter((variable) => !variable.default);
      this.#asked = yield* askFor(required, yield* this.#given, this.options.askVariable);
      return yield* this.accept({ value: this.#asked.values, diagnostics: this.#asked.diagnostics });
    }),
  );
  /** Where the root module's variables and locals can be evaluated before there is a state. */
  readonly context: Task<EvalContext> = once(() =>
    Effect.zipWith(this.root, this.variables, (root, { values }) => staticContext(root, this.staticOptions(values))),
  );
  readonly encryption: Task<Encryption> = once(() =>
    Effect.flatMap(Effect.all([this.root, this.context]), ([root, context]) =>
      Effect.fromResult(configureEncryption(root.encryption, context, this.env)),
    ),
  );
  /** What `init` set up; undefined where there is no `backend` block. */
  readonly backendSettings: Task<BackendSettings | undefined> = once(() =>
    Effect.gen({ self: this }, function* () {
      if (this.options.backend) return undefined;
      const { backend } = yield* this.root;
      const block = backend && (yield* blockSettings(backend, yield* this.context));
      return yield* initializedSettings(this.dataDirectory, block);
    }),
  );
  readonly backend: Task<Backend> = once(() => Effect.flatMap(this.backendSettings, (found) => this.connect(found)));
  /** The storage of the workspace's state. */
  readonly store: Task<StateStore> = once(() => Effect.flatMap(this.backend, (found) => found.open(this.workspace)));

  constructor(options: ProjectOptions, install: InstallContext, workspace: string, scope: Scope.Scope) {
    this.options = options;
    this.install = install;
    this.directory = install.workingDirectory;
    this.dataDirectory = install.dataDirectory;
    this.env = install.env;
    this.workspace = workspace;
    this.#scope = scope;
    const disk = nodeFileReader(this.directory);
    this.source = options.files ? memorySource(options.files) : installedModules(install);
    this.files = options.files ? memoryFiles(options.files, disk) : disk;
  }

  /** Reports progress. */
  emit(event: ProjectEvent): void {
    this.options.onEvent?.(event);
  }

  /** Reports the warnings, and gives the errors. */
  warn(diagnostics: readonly Diagnostic[]): Diagnostic[] {
    for (const diagnostic of diagnostics) {
      if (diagnostic.severity === "warning") this.emit({ kind: "warning", diagnostic });
    }
    return diagnostics.filter(({ severity }) => severity === "error");
  }

  /** Reports the warnings, and gives the value unless there are errors. */
  accept<A>({ value, diagnostics }: Diagnosed<A>): Task<A> {
    return Effect.suspend(() => {
      const errors = this.warn(diagnostics);
      return hasErrors(errors) ? new DiagnosticsError({ diagnostics: errors }) : Effect.succeed(value);
    });
  }

  /** What is given for the variables of a root module other than the directory's, such as a saved plan's. */
  variablesOf(root: Module): Task<GivenVariables> {
    return readVariables(root, this.directory, this.options);
  }

  /** What static evaluation needs, with these variables. */
  staticOptions(variables: ReadonlyMap<string, InputValue>): StaticOptions {
    const { files, workspace } = this;
    const functions = builtinFunctions({ files, pure: true, planTimestamp: undefined });
    return { variables, functions, workspace, workingDirectory: this.#workingDirectory() };
  }

  /** A backend with these settings, or the local one for none. The `backend` option stands in for any. */
  connect(
    settings: BackendSettings | undefined,
    paths: Pick<ProjectOptions, "statePath" | "stateOutPath" | "backupPath"> = this.options,
  ): Task<Backend> {
    if (this.options.backend) return Effect.succeed(this.options.backend);
    return Effect.gen({ self: this }, function* () {
      const { directory, dataDirectory, env, install } = this;
      const { statePath, stateOutPath, backupPath } = paths;
      if (settings && settings.type !== "local" && (statePath || stateOutPath)) {
        const detail = `They name local files, but the state is in the "${settings.type}" backend, which is used as usual.`;
        this.warn([warning("-state and -state-out have no effect", detail)]);
      }
      const root = yield* this.root;
      const configured = configureBackend(settings?.type ?? "local", settings?.settings ?? objectValue([]), {
        directory,
        dataDirectory,
        env,
        statePath,
        stateOutPath,
        backupPath,
        cipher: (yield* this.encryption).state,
        range: root.backend?.range,
        defaultHost: providerHostRule(install.program, [])("", ""),
        providerNamed: (name) => root.requiredProviders.get(name)?.source,
      });
      return yield* Scope.provide(configured, this.#scope);
    });
  }

  /** Locks a store until the project or `scope` closes, unless locking is off. `operation` is what others are told. */
  lock(store: StateStore, operation: string, scope: Scope.Scope = this.#scope): Task<void> {
    if (this.options.lock === false) return Effect.void;
    const held = store.lock({
      operation,
      timeoutMilliseconds: this.options.lockTimeoutMilliseconds,
      onWait: (holder) => this.emit({ kind: "lock-wait", holder }),
      onUnlockFailure: (diagnostics) => this.warn(diagnostics.map((each) => ({ ...each, severity: "warning" }))),
    });
    return Scope.provide(held, scope);
  }

  /** Reads a store's state, and reports what was recovered from an unfinished apply. */
  read(store: StateStore): Task<State> {
    return Effect.flatMap(store.read, ({ state, diagnostics }) => this.accept({ value: state, diagnostics }));
  }

  /** The workspace's state. With an `operation`, it is locked first. */
  state(operation?: string): Task<State> {
    return Effect.flatMap(this.store, (store) =>
      Effect.andThen(operation === undefined ? Effect.void : this.lock(store, operation), this.read(store)),
    );
  }

  /** The host of a provider that is named without one: as the lock file has it, or else the state. */
  hostRule(state?: State): Task<(namespace: string, type: string) => string> {
    return Effect.map(this.locks, (locks) =>
      providerHostRule(this.install.program, [
        ...Array.from(locks.values(), ({ source }) => source),
        ...stateProviders(state),
      ]),
    );
  }

  /** The whole configuration. Pass the state where there is one, for the hosts of its providers, and a `source` only to install. */
  load(state?: State, source?: ModuleSource): Task<Loaded> {
    return Effect.gen({ self: this }, function* () {
      const root = yield* this.root;
      const options = this.staticOptions((yield* this.variables).values);
      const defaultHost = yield* this.hostRule(state);
      return yield* this.accept(
        yield* loadConfig(source ?? this.source, { ...options, root, defaultHost, installing: source !== undefined }),
      );
    });
  }

  /** The state with its providers under the hosts that the configuration, or else the lock file, has for them. */
  rehost(state: State, config: Config | undefined): Task<State> {
    return Effect.map(this.locks, (locks) => {
      const configured = config ? providerRequirements(config).map(({ source }) => source) : [];
      const locked = Array.from(locks.values(), ({ source }) => source);
      return withWantedHosts(state, [...configured, ...locked]);
    });
  }

  /** The providers that a configuration and a state need. */
  catalog(config: Config | undefined, state?: State): Task<ProviderCatalog["Service"]> {
    return Scope.provide(openCatalog(this, requirementsOf(config, state)), this.#scope);
  }

  /** What every phase of the engine takes. */
  runOptions(config: Config): RunOptions {
    const { files, workspace, options } = this;
    const { parallelism, onEvent, signal: stop } = options;
    return { config, files, workspace, workingDirectory: this.#workingDirectory(), parallelism, onEvent, stop };
  }

  /** Runs one phase of the engine with these providers. */
  engine<A>(work: Effect.Effect<A, never, ProviderCatalog>, catalog: ProviderCatalog["Service"]): Effect.Effect<A> {
    const provided = Effect.provideService(work, ProviderCatalog, catalog);
    return this.options.aroundEngine?.(provided) ?? provided;
  }

  /** Loads the configuration and finds the providers for work on this state. */
  prepare(stored: State): Task<Workbench> {
    return Effect.gen({ self: this }, function* () {
      const loaded = yield* this.load(stored);
      const state = yield* this.rehost(stored, loaded.config);
      const catalog = yield* this.catalog(loaded.config, state);
      return { ...loaded, state, catalog, run: this.runOptions(loaded.config) };
    });
  }

  #workingDirectory(): string {
    return resolve(this.options.originalDirectory ?? this.directory).replaceAll("\\", "/");
  }
}

/** Opens a project. Only the CLI configuration and the name of the selected workspace are read at once. */
export const openProject = Effect.fnUntraced(function* (
  given: ProjectOptions,
): Effect.fn.Return<Project, DiagnosticsError, Scope.Scope> {
  const env = given.env ?? { ...process.env };
  const install = yield* loadInstallContext({
    ...given,
    env,
    workingDirectory: given.directory ?? ".",
    onEvent: (event) => given.onEvent?.({ kind: "install", event }),
  });
  const selected = yield* readIfPresent(join(install.value.dataDirectory, WORKSPACE_FILE));
  const workspace = given.workspace || env.TF_WORKSPACE || selected?.toString().trim() || "default";
  const project = new Project({ ...given, env }, install.value, workspace, yield* Effect.scope);
  return yield* project.accept({ value: project, diagnostics: install.diagnostics });
});
