/** Which directories are root modules. To take a library's module for one would create its objects a second time. */
import { existsSync, readdirSync } from "node:fs";
import { join, posix } from "node:path";
import { isModuleFile } from "@terrane/configs";
import { error, warning } from "@terrane/diagnostics";
import type { FileError } from "@terrane/node";
import { onDisk } from "@terrane/node/project";
import * as Effect from "effect/Effect";
import { LayoutError } from "../errors.ts";
import type { PassedOver, RootName } from "../layout.ts";
import { ESTATE_FILE, upwards } from "./estate-file.ts";
import type { Estate } from "./estate.ts";
import { checkSoleFile } from "./other-files.ts";
import { calledDirectories, type Inspected, inspect } from "./inspect.ts";

/** By custom, what lies in these is called or tried out, and not deployed. */
const LIBRARY_FOLDERS = new Set(["modules", "examples", "tests", "fixtures"]);

/** What only a root module has. */
const STATE_TRACES = ["terraform.tfstate", "terraform.tfstate.d", ".terraform/terraform.tfstate"];

function directoriesWithConfiguration({ directory }: Estate): string[] {
  const found: string[] = [];
  const paths = ["."];
  for (const path of paths) {
    const entries = readdirSync(join(directory, path), { withFileTypes: true });
    if (entries.some((entry) => !entry.isDirectory() && isModuleFile(entry.name))) found.push(path);
    for (const entry of entries)
      if (entry.isDirectory() && !entry.name.startsWith(".") && entry.name !== "node_modules")
        paths.push(posix.join(path, entry.name));
  }
  return found.sort();
}

function namesAt({ file }: Estate, path: string): RootName[] {
  const environments = [...(file.roots.get(path)?.environments.keys() ?? [])];
  if (environments.length === 0) return [{ name: path, path, environment: undefined }];
  return environments.map((environment) => ({ name: `${path}:${environment}`, path, environment }));
}

/** A slip in the file must not pass: a root that was meant to be left out would be applied. */
function checkFile({ file }: Estate, paths: readonly string[]): Effect.Effect<void, LayoutError> {
  const covering = new Set(paths.flatMap(upwards));
  const strays = [
    ...file.exclude.filter(({ text }) => !covering.has(text)),
    ...Array.from(file.roots, ([text, { range }]) => ({ text, range })).filter(({ text }) => !paths.includes(text)),
  ];
  const diagnostics = strays.map(({ text, range }) =>
    error(
      "No such directory in the estate",
      `There is no configuration in "${text}". Paths start from the directory of ${ESTATE_FILE}, and stay below it.`,
      range,
    ),
  );
  return diagnostics.length > 0 ? Effect.fail(new LayoutError({ diagnostics })) : Effect.void;
}

/** Finds and reads the roots, in the order of their paths. */
export const discover = Effect.fnUntraced(function* (
  estate: Estate,
  backendConfig: readonly string[],
): Effect.fn.Return<{ readonly roots: Inspected[]; readonly passedOver: PassedOver[] }, FileError | LayoutError> {
  const { directory, file } = estate;
  const paths = yield* onDisk("Cannot search for root modules", () => directoriesWithConfiguration(estate));
  yield* checkFile(estate, paths);
  const excluded = new Set(file.exclude.map(({ text }) => text));
  const isExcluded = (path: string): boolean =>
    !file.roots.has(path) && upwards(path).some((each) => excluded.has(each));
  const isCertain = (path: string): boolean =>
    file.roots.has(path) || STATE_TRACES.some((name) => existsSync(join(directory, path, name)));
  const libraryOf = (path: string): string | undefined => path.split("/").find((folder) => LIBRARY_FOLDERS.has(folder));

  // What is excluded is read too, since the modules that it calls are no roots either.
  const candidates = paths.flatMap((path) => namesAt(estate, path));
  const inspected = yield* Effect.forEach(candidates, (root) => inspect(estate, root, backendConfig), {
    concurrency: estate.parallelRoots,
  });
  const hasBackend = ({ config }: Inspected): boolean => (config?.module.backend ?? config?.module.cloud) !== undefined;
  const backed = new Set(inspected.filter(hasBackend).map(({ path }) => path));
  const callers = new Map<string, string>();
  for (const root of inspected.toSorted((a, b) => Number(isExcluded(a.path)) - Number(isExcluded(b.path)))) {
    // An example calls the very module that it lies in.
    const counts = isCertain(root.path) || hasBackend(root) || libraryOf(root.path) === undefined;
    for (const called of counts ? calledDirectories(estate, root) : [])
      if (!callers.has(called) && !(isExcluded(root.path) && backed.has(called))) callers.set(called, root.path);
  }
  // A module that is no longer called often stays in its caller's directory.
  const enclosing = new Set([...callers.keys(), ...backed]);
  const reasonAgainst = (root: Inspected): string | undefined => {
    const { path } = root;
    if (isExcluded(path)) return `${ESTATE_FILE} excludes it`;
    if (isCertain(path)) return undefined;
    if (callers.has(path)) return `${callers.get(path)} calls it`;
    if (hasBackend(root)) return undefined;
    const around = upwards(path).find((each) => each !== "." && enclosing.has(each)) ?? libraryOf(path);
    return around && `it lies in "${around}", and has neither a backend nor a state`;
  };
  const reasons = new Map(inspected.map((root) => [root.path, reasonAgainst(root)]));
  const passedOver = paths.flatMap((path) => {
    const reason = reasons.get(path);
    return reason ? [{ path, reason }] : [];
  });
  const roots = inspected.filter(({ path }) => !reasons.get(path));
  yield* checkSoleFile(
    estate,
    roots.map(({ path }) => path),
  );
  // What a root calls, and what lies in a library, is no root beyond doubt.
  const isLibrary = (path: string): boolean =>
    libraryOf(path) !== undefined ||
    upwards(path).some((each) => each !== "." && callers.has(each) && !isExcluded(callers.get(each)!));
  for (const { path, reason } of passedOver.filter(
    (each) => !isExcluded(each.path) && each.path !== "." && !isLibrary(each.path),
  )) {
    const detail = `That is because ${reason}. If it is one, give it a root block in ${ESTATE_FILE}. If not, exclude it there.`;
    estate.warn(warning(`${path} is not taken for a root`, detail));
  }
  return { roots, passedOver };
});
