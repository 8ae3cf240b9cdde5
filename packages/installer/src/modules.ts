/** Modules from the disk, for the configuration loader: one source that only reads, and one that installs. */
import { cpSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, resolve } from "node:path";
import type { ModuleRequest, ModuleSource } from "@terrane/configs";
import { type DiagnosticsError, failure } from "@terrane/diagnostics";
import * as Effect from "effect/Effect";
import type { InstallContext } from "./context.ts";
import { namesIn, withStaging } from "./internal/files.ts";
import { parseCall, staleness } from "./internal/modules/call.ts";
import { localDirectory, readDirectory } from "./internal/modules/directory.ts";
import { moduleInstaller } from "./internal/modules/installer.ts";
import { type Manifest, readManifest, writeManifest } from "./internal/modules/manifest.ts";
import { attemptSync, locatedAt, type Task } from "./internal/task.ts";

const UNREADABLE = "Cannot read a module";

function diskSource(
  { workingDirectory }: InstallContext,
  locate: (request: ModuleRequest) => Task<string>,
): ModuleSource {
  return {
    locate: (request) => locatedAt(request.range, locate(request)),
    read: (directory, wanted) => attemptSync(UNREADABLE, () => readDirectory(workingDirectory, directory, wanted)),
  };
}

/** Local modules as they are, and others as `modules.json` records them. A call that has changed since asks for `init`. */
export function installedModules(context: InstallContext): ModuleSource {
  let manifest: Manifest | undefined;
  return diskSource(context, (request) =>
    attemptSync(UNREADABLE, () => {
      const call = parseCall(request);
      if (call.address.kind === "local") {
        return localDirectory(context.workingDirectory, request.parentDirectory, call.address.path);
      }
      manifest ??= readManifest(context);
      const record = manifest.get(call.key);
      const problem = record ? staleness(context, call, record) : "is not installed yet";
      if (record && !problem) return record.directory;
      throw failure("Module not installed", `The module "${call.key}" ${problem}. Run "terrane init".`);
    }),
  );
}

/**
 * Lends a source that installs each module that it is asked for: load the configuration with it. `modules.json` is written
 * afterwards, also on failure, so that the next run carries on from there. With `upgrade`, every module is fetched afresh.
 */
export function withModuleInstaller<A, E, R>(
  context: InstallContext,
  options: { readonly upgrade?: boolean | undefined },
  use: (source: ModuleSource) => Effect.Effect<A, E, R>,
): Effect.Effect<A, E | DiagnosticsError, R> {
  return Effect.acquireUseRelease(
    // A damaged manifest only means that everything is installed again.
    Effect.orElseSucceed(
      attemptSync(UNREADABLE, () => readManifest(context)),
      (): Manifest => new Map(),
    ),
    (manifest) => use(diskSource(context, moduleInstaller(context, manifest, options.upgrade ?? false))),
    (manifest) =>
      manifest.size === 0
        ? Effect.void
        : attemptSync("Cannot record the installed modules", () => writeManifest(context, manifest)),
  );
}

/** Copies a module's files into the working directory, which must hold no configuration yet. */
export function copyModule(context: InstallContext, source: string): Task<void> {
  const { workingDirectory } = context;
  if (namesIn(workingDirectory).some((name) => /\.(tf|tofu)(\.json)?$/.test(name)))
    return Effect.fail(
      failure("The directory is not empty", "A module is copied only into one with no configuration."),
    );
  const range = { file: { name: "-from-module", text: source }, start: 0, end: source.length };
  const request = { path: ["root"], source, version: undefined, parentDirectory: ".", range };
  return withStaging(context.env.TMPDIR || tmpdir(), (dataDirectory) =>
    Effect.flatMap(
      moduleInstaller({ ...context, dataDirectory, onEvent() {} }, new Map(), false)(request),
      (directory) =>
        attemptSync("Cannot copy the module", () => {
          const from = realpathSync(resolve(workingDirectory, directory));
          const filter = (path: string): boolean => path === from || !/^\.(git|terraform)$/.test(basename(path));
          cpSync(from, workingDirectory, { recursive: true, verbatimSymlinks: true, force: false, filter });
        }),
    ),
  );
}
