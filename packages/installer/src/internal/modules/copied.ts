/**
 * What `init -from-module` leaves behind. A copy may call modules by `../` that stood beside the original, so the package
 * is kept in the data directory.
 */
import { cpSync, existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { basename, join, posix, relative, resolve } from "node:path";
import { isFile } from "@terrane/io";
import * as Effect from "effect/Effect";
import type { InstallContext } from "../../context.ts";
import type { DiskError } from "../../errors.ts";
import { isDirectory, withSlashes } from "../files.ts";
import { onDisk, type Task } from "../task.ts";
import { leadsOut } from "./directory.ts";
import { readManifest, writeManifest } from "./manifest.ts";

/** The summary of a failure to copy. */
export const UNCOPIED = "Cannot copy the module";
/** The name of a configuration's file. */
export const CONFIGURATION_FILE: RegExp = /\.(tf|tofu)(\.json)?$/;

const keptIn = ({ dataDirectory }: InstallContext): string => join(dataDirectory, "init-from-module");

/** A name that a copy would bring, and that is taken. A hidden file, such as `.gitignore`, stays the user's own. */
export function clashIn(from: string, to: string): string | undefined {
  return readdirSync(from).find((name) => !name.startsWith(".") && existsSync(join(to, name)));
}

/** Copies a directory's content, but for what git and the engine keep there. No file is overwritten. */
export function copyFiles(from: string, to: string): void {
  const filter = (path: string): boolean => path === from || !/^\.(git|terraform)$/.test(basename(path));
  cpSync(from, to, { recursive: true, verbatimSymlinks: true, force: false, filter });
}

function mayCallUpwards(directory: string): boolean {
  const names = readdirSync(directory, { recursive: true, encoding: "utf8" });
  const files = names.filter((name) => CONFIGURATION_FILE.test(name)).map((name) => join(directory, name));
  return files.some((file) => isFile(file) && /"\.\.[/\\]/.test(readFileSync(file, "utf8")));
}

/** Notes where the `original` of the copy is. If it lies in a `fetched` package, which is about to go, that is kept. */
export function keepOriginal(context: InstallContext, original: string, fetched: string): Task<void, DiskError> {
  const kept = keptIn(context);
  const within = withSlashes(relative(fetched, original));
  return Effect.gen(function* () {
    yield* onDisk(UNCOPIED, () => rmSync(kept, { recursive: true, force: true }));
    if (within === "" || !(yield* onDisk(UNCOPIED, () => mayCallUpwards(original)))) return;
    if (!leadsOut(within)) yield* onDisk(UNCOPIED, () => copyFiles(fetched, join(kept, "root")));
    const directory = withSlashes(
      relative(context.workingDirectory, leadsOut(within) ? original : join(kept, "root", within)),
    );
    yield* writeManifest(context, new Map([["root", { source: ".", version: undefined, directory }]]), kept);
  });
}

/** Where a local call that leads out of a copied configuration finds its module, if that stood beside the original. */
export function besideCopy(context: InstallContext, parentDirectory: string, path: string): Task<string | undefined> {
  const target = posix.join(parentDirectory, path);
  // A caller that is itself outside has its neighbours beside it.
  if (!leadsOut(target) || leadsOut(parentDirectory)) return Effect.undefined;
  const noted = Effect.orElseSucceed(readManifest(context, keptIn(context)), () => undefined);
  return Effect.flatMap(noted, (manifest) => {
    const original = manifest?.get("root")?.directory;
    const directory = original && posix.join(original, target);
    if (!directory) return Effect.undefined;
    return onDisk(UNCOPIED, () => (isDirectory(resolve(context.workingDirectory, directory)) ? directory : undefined));
  });
}
