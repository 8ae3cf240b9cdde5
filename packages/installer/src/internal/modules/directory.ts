/** Modules as directories on disk. */
import { lstatSync, readFileSync, readlinkSync, realpathSync } from "node:fs";
import { isAbsolute, join, parse, posix, relative, resolve } from "node:path";
import { failure, type SourceFile } from "@terrane/diagnostics";
import { decodeSource } from "@terrane/hcl";
import * as Result from "effect/Result";
import { isDirectory, isFile, namesIn, withSlashes } from "../files.ts";

/** A path with its links followed. It stays relative for as long as they are, since `path.module` shows it. */
function followLinks(base: string, path: string): string {
  const { root } = parse(path);
  let done = root || ".";
  for (const name of withSlashes(path.slice(root.length)).split("/")) {
    const next = join(done, name);
    const target = lstatSync(resolve(base, next)).isSymbolicLink() ? readlinkSync(resolve(base, next)) : undefined;
    done = target === undefined ? next : followLinks(base, isAbsolute(target) ? target : `${done}/${target}`);
  }
  return done;
}

/** Whether a normal relative path leaves the directory that it starts from. */
export function leadsOut(path: string): boolean {
  return path === ".." || path.startsWith("../") || isAbsolute(path);
}

/** The directory of a module that is called by a local path. Throws a `DiagnosticsError` if there is none. */
export function localDirectory(workingDirectory: string, parentDirectory: string, path: string): string {
  const directory = posix.join(parentDirectory, path);
  if (isDirectory(resolve(workingDirectory, directory))) return withSlashes(followLinks(workingDirectory, directory));
  throw failure(
    "Module not found",
    `There is no directory ${directory}. A local source is relative to the calling module.`,
  );
}

/** The directory within a package that a subdirectory names, in which `*` and `?` must match exactly one. */
export function findSubdirectory(root: string, subdirectory: string): string {
  let found = ["."];
  for (const part of subdirectory.split("/")) {
    const pattern = new RegExp(
      `^${part
        .replace(/[^\w*?]/g, "\\$&")
        .replaceAll("*", ".*")
        .replaceAll("?", ".")}$`,
    );
    const matching = (parent: string): string[] =>
      /[*?]/.test(part) ? namesIn(join(root, parent)).filter((name) => name !== ".git" && pattern.test(name)) : [part];
    found = found
      .flatMap((parent) => matching(parent).map((name) => posix.join(parent, name)))
      .filter((path) => isDirectory(join(root, path)));
  }
  const [only, second] = found;
  if (only === undefined || second !== undefined) {
    const detail = `The module's package has ${only ? "more than one" : "no"} directory "${subdirectory}". Check what follows "//" in its source.`;
    throw failure("Module not found", detail);
  }
  if (leadsOut(withSlashes(relative(realpathSync(root), realpathSync(join(root, only)))))) {
    throw failure("Module not found", `"${subdirectory}" is a link that leads out of the module's package.`);
  }
  return only;
}

/** The wanted files of a directory, in order of name. Throws where one is unreadable. */
export function readDirectory(
  workingDirectory: string,
  directory: string,
  wanted: (name: string) => boolean,
): SourceFile[] {
  const path = resolve(workingDirectory, directory);
  if (!isDirectory(path)) throw failure("Module not found", `There is no directory ${directory}.`);
  // A link that leads nowhere is an error: to pass over it would plan the deletion of all that its file declared.
  return namesIn(path)
    .filter((name) => wanted(name) && !isDirectory(join(path, name)))
    .map((name) => {
      const shown = posix.join(directory, name);
      if (!isFile(join(path, name))) throw failure("Cannot read a module", `${shown} does not lead to a regular file.`);
      return Result.getOrThrow(decodeSource(shown, readFileSync(join(path, name))));
    });
}
