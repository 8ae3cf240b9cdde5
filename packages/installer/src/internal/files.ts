/** File operations that other processes never see half done. */
import * as fs from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import * as Effect from "effect/Effect";
import { attemptSync, codeOf, type Task } from "./task.ts";

/** Runs a read, and gives undefined where its file does not exist. */
export function ifPresent<A>(read: () => A): A | undefined {
  try {
    return read();
  } catch (cause) {
    if (codeOf(cause) === "ENOENT" || codeOf(cause) === "ENOTDIR") return undefined;
    throw cause;
  }
}

/** A file's text, or undefined if there is no such file. */
export function readText(path: string): string | undefined {
  return ifPresent(() => fs.readFileSync(path, "utf8"));
}

/** The sorted names in a directory; none if there is no such directory. */
export function namesIn(directory: string): string[] {
  return ifPresent(() => fs.readdirSync(directory).sort()) ?? [];
}

/** Whether a path leads to a directory, through links or not. */
export function isDirectory(path: string): boolean {
  return ifPresent(() => fs.statSync(path).isDirectory()) ?? false;
}

/** Whether a path leads to a regular file, through links or not. */
export function isFile(path: string): boolean {
  return ifPresent(() => fs.statSync(path).isFile()) ?? false;
}

/** A path with `/` between its names, on every system. */
export function withSlashes(path: string): string {
  return path.replaceAll(sep, "/");
}

/** Replaces a file in one step. A link is written through, as teams link one lock file into many directories. */
export function writeAtomically(path: string, text: string): void {
  const target = ifPresent(() => fs.realpathSync(path)) ?? path;
  const temporary = join(dirname(target), `.${basename(target)}.${Math.random().toString(36).slice(2)}`);
  fs.mkdirSync(dirname(target), { recursive: true });
  try {
    fs.writeFileSync(temporary, text, { flag: "wx" });
    fs.renameSync(temporary, target);
  } finally {
    fs.rmSync(temporary, { force: true });
  }
}

/** Lends an empty directory below `parent`, from which a finished thing can be renamed into place. */
export function withStaging<A>(parent: string, use: (staging: string) => Task<A>): Task<A> {
  const make = attemptSync(`Cannot write to ${parent}`, () => {
    fs.mkdirSync(parent, { recursive: true });
    return fs.mkdtempSync(join(parent, ".terrane-"));
  });
  return Effect.acquireUseRelease(make, use, (staging) =>
    Effect.ignore(Effect.try(() => fs.rmSync(staging, { recursive: true, force: true }))),
  );
}

/** Makes `path` a link to a directory, or a copy of it on a file system that has no links. */
export function linkDirectory(directory: string, path: string): void {
  try {
    fs.symlinkSync(directory, path, "junction");
  } catch {
    fs.cpSync(directory, path, { recursive: true, dereference: true });
  }
}

/** Renames something staged to `target`. What stood there moves into the staging directory, and goes with it. */
export function moveIntoPlace(staged: string, target: string): void {
  for (let round = 0; ; round++) {
    try {
      return fs.renameSync(staged, target);
    } catch (cause) {
      // Another process may fill the place again between the two renames.
      if (round === 5) throw cause;
      ifPresent(() => fs.renameSync(target, `${staged}-replaced-${round}`));
    }
  }
}
