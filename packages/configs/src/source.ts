/** How the files of modules reach the loader. */
import type { ModulePath } from "@terrane/addrs";
import type { DiagnosticsError, SourceFile, SourceRange } from "@terrane/diagnostics";
import type * as Effect from "effect/Effect";

/** A module call, with its source and version worked out. */
export interface ModuleRequest {
  readonly path: ModulePath;
  readonly source: string;
  readonly version: string | undefined;
  /** The directory of the calling module. */
  readonly parentDirectory: string;
  readonly range: SourceRange;
}

/** A place that holds modules. Directories use `/` and are relative to the root module, which is `.`: they are what `path.module` gives. */
export interface ModuleSource {
  /** The directory of a called module. */
  locate(request: ModuleRequest): Effect.Effect<string, DiagnosticsError>;
  /** The files in a directory whose names `wanted` accepts, each named by its path from the root module. */
  read(
    directory: string,
    wanted: (fileName: string) => boolean,
  ): Effect.Effect<readonly SourceFile[], DiagnosticsError>;
}

/** All that a load read, from which the same configuration loads again. */
export interface Sources {
  readonly files: readonly SourceFile[];
  /** The directory of each called module, by the names on its path joined with dots. */
  readonly directories: ReadonlyMap<string, string>;
}
