/** Where a configuration, its state and its providers are, and how to reach them. */
import type { Backend } from "@terrane/backends";
import type { Variable } from "@terrane/configs";
import type { DiagnosticsError } from "@terrane/diagnostics";
import type { Program } from "@terrane/installer";
import type { Provider, ProviderCatalog } from "@terrane/providers";
import type * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import type { ProjectEvent } from "./events.ts";

/** A provider that runs in this process: one object for all its configurations, or an effect that makes one for each. */
export type InProcessProvider = Provider | Effect.Effect<Provider, DiagnosticsError, Scope.Scope>;

/** A `-var` (its text is `name=value`) or a `-var-file` (its text is the path). */
export interface VariableArgument {
  readonly kind: "var" | "var-file";
  readonly text: string;
}

/** What every operation takes. */
export interface ProjectOptions {
  /** The root module's directory, from which all relative paths start; the current one unless set. */
  readonly directory?: string | undefined;
  /** The configuration as texts by path, in place of the directory's. `.tfvars` files and `file()` read these too. */
  readonly files?: Readonly<Record<string, string>> | undefined;
  /** The whole environment, of Terrane and of what it starts; this process's unless set. */
  readonly env?: Readonly<Record<string, string | undefined>> | undefined;
  /** Where `init` installs; `TF_DATA_DIR` or `.terraform` unless set. */
  readonly dataDirectory?: string | undefined;
  /** What `path.cwd` gives; `directory` unless set. */
  readonly originalDirectory?: string | undefined;
  /** Whose registry and CLI configuration apply; `tofu` unless set. */
  readonly program?: Program | undefined;
  /** `TF_WORKSPACE`, or else the selected one, unless set. */
  readonly workspace?: string | undefined;

  /** Values as ordinary data. They win over every other source. */
  readonly variables?: Readonly<Record<string, unknown>> | undefined;
  /** Later ones win. They come after `TF_VAR_*`, `terraform.tfvars` and `*.auto.tfvars`. */
  readonly variableArguments?: readonly VariableArgument[] | undefined;
  /** Asked for the text of each required variable that has no value. */
  readonly askVariable?: ((variable: Variable) => Promise<string | undefined>) | undefined;

  /** Keeps the state in place of the configuration's backend, as `memoryBackend()` does. */
  readonly backend?: Backend | undefined;
  /** Whether the state is locked; true unless set. */
  readonly lock?: boolean | undefined;
  readonly lockTimeoutMilliseconds?: number | undefined;
  /** For a local state: `-state`, `-state-out` and `-backup`. */
  readonly statePath?: string | undefined;
  readonly stateOutPath?: string | undefined;
  readonly backupPath?: string | undefined;

  /** By source address, such as `example/dns`. They need no installation and no lock entry. */
  readonly providers?: Readonly<Record<string, InProcessProvider>> | undefined;
  /** Stands between the engine and all providers, to watch or change their calls. */
  readonly catalog?: ((base: ProviderCatalog["Service"]) => ProviderCatalog["Service"]) | undefined;
  /** Receives each line that a provider logs. Without it, providers are told to log nothing. */
  readonly providerLog?: ((provider: string, line: string) => void) | undefined;

  /** How many objects are worked on at once; 10 unless set. */
  readonly parallelism?: number | undefined;
  readonly onEvent?: ((event: ProjectEvent) => void) | undefined;
  /** Wraps each phase of the engine's work, during which only `signal` stops it with a full report. */
  readonly aroundEngine?: (<A>(work: Effect.Effect<A>) => Effect.Effect<A>) | undefined;
  /** Stops a plan or an apply: running calls finish, the state is saved, and the operation fails. */
  readonly signal?: AbortSignal | undefined;
}
