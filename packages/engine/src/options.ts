/** What a caller gives the engine. */
import type { AbsResourceInstance, Target } from "@terrane/addrs";
import type { Config, InputValue } from "@terrane/configs";
import type { FileReader } from "@terrane/functions";
import type { Plan, PlanMode } from "@terrane/plans";
import type { State } from "@terrane/states";
import type { EngineEvent } from "./events.ts";

/** What every phase needs. */
export interface RunOptions {
  readonly config: Config;
  readonly files: FileReader;
  readonly workspace: string;
  /** What `path.cwd` gives. */
  readonly workingDirectory: string;
  /** How many objects are worked on at once; 10 unless set. */
  readonly parallelism?: number | undefined;
  readonly onEvent?: ((event: EngineEvent) => void) | undefined;
  /** Stops the run as interruption does, but lets it end with a result that holds an error. */
  readonly stop?: AbortSignal | undefined;
}

/** What to plan. */
export interface PlanOptions extends RunOptions {
  readonly state: State;
  /** Values for the root module's variables. */
  readonly variables: ReadonlyMap<string, InputValue>;
  readonly mode?: PlanMode | undefined;
  /** Whether objects are read again before they are compared; true unless set. */
  readonly refresh?: boolean | undefined;
  readonly targets?: readonly Target[] | undefined;
  readonly excludes?: readonly Target[] | undefined;
  readonly replace?: readonly AbsResourceInstance[] | undefined;
  /** Whether an import with no resource block gets one written for it. */
  readonly generateConfig?: boolean | undefined;
}

/** What to apply. */
export interface ApplyOptions extends RunOptions {
  readonly plan: Plan;
  /** Values for ephemeral variables, which no plan holds. Any others are ignored. */
  readonly variables?: ReadonlyMap<string, InputValue> | undefined;
}

/** What to do against a state without planning. */
export interface StateOptions extends RunOptions {
  readonly state: State;
  readonly variables: ReadonlyMap<string, InputValue>;
}
