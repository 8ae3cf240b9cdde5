/** Modules from the disk, for the configuration loader: one source that only reads, and one that installs. */
import { cpSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, posix, relative, resolve } from "node:path";
import { isLocalSource, type ModuleRequest, type ModuleSource } from "@terrane/configs";
import type { DiagnosticsError } from "@terrane/diagnostics";
import { namesIn } from "@terrane/io";
import * as Effect from "effect/Effect";
import * as Scope from "effect/Scope";
import type { InstallContext } from "./context.ts";
import { type DiskError, NotInstalledError, RequirementError, type SourceError } from "./errors.ts";
import { isDirectory, moveIntoPlace, withSlashes, withStaging } from "./internal/files.ts";
import { parseCall, staleness } from "./internal/modules/call.ts";
import {
  besideCopy,
  CONFIGURATION_FILE,
  clashIn,
  copyFiles,
  keepOriginal,
  UNCOPIED,
} from "./internal/modules/copied.ts";
import { localDirectory, readDirectory } from "./internal/modules/directory.ts";
import { moduleInstaller, modulesPath } from "./internal/modules/installer.ts";
import { type Manifest, readManifest, writeManifest } from "./internal/modules/manifest.ts";
import { openNetwork } from "./internal/net/network.ts";
import { failure, locatedAt, onDisk, type Task } from "./internal/task.ts";

function diskSource(
  { workingDirectory }: InstallContext,
  locate: (request: ModuleRequest) => Task<string, DiagnosticsError>,
): ModuleSource {
  return {
    locate: (request) => locatedAt(request.range, locate(request)),
    read: (directory, wanted) => readDirectory(workingDirectory, directory, wanted),
  };
}

/** Local modules as they are, and others as `modules.json` records them. A call that has changed since asks for `init`. */
export function installedModules(context: InstallContext): ModuleSource {
  let manifest: Manifest | undefined;
  const locate = Effect.fnUntraced(function* (request: ModuleRequest) {
    const call = yield* Effect.fromResult(parseCall(request));
    if (call.address.kind === "local" && !request.fixedByInstall)
      return (
        (yield* besideCopy(context, request.parentDirectory, call.address.path)) ??
        (yield* localDirectory(context.workingDirectory, request.parentDirectory, call.address.path))
      );
    manifest ??= yield* readManifest(context);
    const record = manifest.get(call.key);
    const problem = record ? yield* staleness(context, call, record) : "is not installed yet";
    if (record && !problem) return record.directory;
    return yield* failure(
      NotInstalledError,
      "Module not installed",
      `The module "${call.key}" ${problem}. Run "terrane init".`,
    );
  });
  return diskSource(context, locate);
}

/**
 * Lends a source that installs each module that it is asked for: load the configuration with it. `modules.json` is written
 * afterwards, also on failure, so that the next run carries on from there. With `upgrade`, every module is fetched afresh.
 */
export function withModuleInstaller<A, E, R>(
  context: InstallContext,
  options: { readonly upgrade?: boolean | undefined },
  use: (source: ModuleSource) => Effect.Effect<A, E, R>,
): Effect.Effect<A, E | DiskError, R> {
  // The network's scope is not the one that `use` sees.
  const install = (manifest: Manifest): Effect.Effect<A, E, R> =>
    Effect.scopedWith((scope) =>
      Effect.flatMap(Scope.provide(openNetwork(context), scope), (network) =>
        use(diskSource(context, moduleInstaller(network, manifest, options.upgrade ?? false))),
      ),
    );
  return Effect.acquireUseRelease(
    // A damaged manifest only means that everything is installed again.
    Effect.orElseSucceed(readManifest(context), (): Manifest => new Map()),
    install,
    (manifest) => (manifest.size === 0 ? Effect.void : writeManifest(context, manifest)),
  );
}

/**
 * Gives a call that has another name now, or is in another root module, what was installed for it and the calls below it.
 * So it stays at the same versions, and needs no `init`. The old records and packages stay.
 */
export const copyInstalledCall = Effect.fnUntraced(function* (
  from: InstallContext,
  oldPath: readonly string[],
  to: InstallContext,
  newPath: readonly string[],
): Effect.fn.Return<void, NotInstalledError | DiskError> {
  const [oldKey, newKey] = [oldPath.join("."), newPath.join(".")];
  const isBelow = (key: string): boolean => key === oldKey || key.startsWith(`${oldKey}.`);
  const records = [...(yield* readManifest(from))].filter(([key]) => isBelow(key));
  if (records.length === 0) return;
  const manifest = yield* readManifest(to);
  const [oldRoot, newRoot] = [join(from.dataDirectory, "modules"), join(to.dataDirectory, "modules")];
  const [oldHome, newHome] = yield* onDisk(UNCOPIED, () =>
    [from, to].map((each) => realpathSync(each.workingDirectory)),
  );
  const fromNewHome = (path: string): string => withSlashes(relative(newHome!, resolve(oldHome!, path)));
  for (const [key, record] of records) {
    const renamed = newKey + key.slice(oldKey.length);
    const path = resolve(from.workingDirectory, record.directory);
    const [owner = "", ...within] = withSlashes(relative(oldRoot, path)).split("/");
    const directory = isBelow(owner)
      ? posix.join(modulesPath(to), newKey + owner.slice(oldKey.length), ...within)
      : fromNewHome(record.directory);
    if (owner === key && isDirectory(path)) {
      yield* withStaging(newRoot, (staging) =>
        onDisk(UNCOPIED, () => {
          cpSync(join(oldRoot, key), join(staging, "package"), { recursive: true, verbatimSymlinks: true });
          moveIntoPlace(join(staging, "package"), join(newRoot, renamed));
        }),
      );
    }
    const isRespelt = key === oldKey && from !== to && isLocalSource(record.source);
    const source = isRespelt ? fromNewHome(record.source).replace(/^(?!\.\.\/)/, "./") : record.source;
    manifest.set(renamed, { ...record, source, directory });
  }
  yield* writeManifest(to, manifest);
});

/** Copies a module's files into the working directory, which must hold no configuration yet. Its calls by `../` still lead where they did. */
export const copyModule = Effect.fnUntraced(function* (
  context: InstallContext,
  source: string,
): Effect.fn.Return<void, SourceError> {
  const { workingDirectory } = context;
  const names = yield* onDisk(UNCOPIED, () => namesIn(workingDirectory));
  if (names.some((name) => CONFIGURATION_FILE.test(name)))
    return yield* failure(
      RequirementError,
      "The directory is not empty",
      "A module is copied only into one with no configuration.",
    );
  const range = { file: { name: "<source>", text: source }, start: 0, end: source.length };
  const request = { path: ["root"], source, version: undefined, parentDirectory: ".", range };
  const copy = Effect.fnUntraced(function* (dataDirectory: string) {
    const network = yield* openNetwork({ ...context, dataDirectory, onEvent() {} });
    const directory = yield* moduleInstaller(network, new Map(), false)(request);
    const original = yield* onDisk(UNCOPIED, () => realpathSync(resolve(workingDirectory, directory)));
    const clash = yield* onDisk(UNCOPIED, () => clashIn(original, workingDirectory));
    if (clash !== undefined)
      return yield* failure(
        RequirementError,
        "The directory is not empty",
        `It has a ${clash}, and so has the module. Move it away first.`,
      );
    yield* onDisk(UNCOPIED, () => copyFiles(original, workingDirectory));
    yield* keepOriginal(
      context,
      original,
      join(yield* onDisk(UNCOPIED, () => realpathSync(dataDirectory)), "modules", "root"),
    );
  }, Effect.scoped);
  yield* withStaging(context.env.TMPDIR || tmpdir(), copy);
});

/** The version of each installed module that has one, by the names on its path, joined with dots. */
export function installedVersions(
  context: InstallContext,
): Effect.Effect<ReadonlyMap<string, string>, DiagnosticsError> {
  return Effect.map(
    readManifest(context),
    (manifest) => new Map([...manifest].flatMap(([key, { version }]) => (version ? [[key, version] as const] : []))),
  );
}
