/** Files, with the system's errors as diagnostics. */
import { closeSync, openSync, readFileSync, readSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { DiagnosticsError, error, failure, type SourceFile } from "@terrane/diagnostics";
import { decodeSource } from "@terrane/hcl";
import { ifPresent, replaceFileSync } from "@terrane/io";
import * as Effect from "effect/Effect";
import * as Result from "effect/Result";
import { FileError } from "../errors.ts";
import { retag } from "./failures.ts";

/** Runs a call to the file system. `summary` says what could not be done. */
export function onDisk<A>(summary: string, call: () => A): Effect.Effect<A, FileError> {
  return Effect.try({
    try: call,
    catch(problem) {
      if (problem instanceof DiagnosticsError) return new FileError({ diagnostics: problem.diagnostics });
      const reason = problem instanceof Error ? problem.message : String(problem);
      const detail = `The system reports: ${reason.replace(/^E[A-Z]+: /, "")}.`;
      return new FileError({ diagnostics: [error(summary, detail)], cause: problem });
    },
  });
}

/** A file's bytes, or undefined if there is no such file. */
export function readIfPresent(path: string): Effect.Effect<Buffer | undefined, FileError> {
  return onDisk(`Cannot read ${path}`, () => ifPresent(() => readFileSync(path)));
}

/** The bytes of a file that a user named, by its path from `directory`. */
export function readBytes(directory: string, name: string): Effect.Effect<Buffer, FileError> {
  return onDisk(`Cannot read ${name}`, () => readFileSync(resolve(directory, name)));
}

/** The same, for a text file. */
export function readSource(directory: string, name: string): Effect.Effect<SourceFile, FileError> {
  return Effect.flatMap(readBytes(directory, name), (bytes) =>
    Effect.fromResult(decodeSource(name, bytes)).pipe(retag(FileError)),
  );
}

/** Replaces one of Terrane's own files in a single step. Only its owner may read it. */
export function replaceFile(path: string, content: string): Effect.Effect<void, FileError> {
  return onDisk(`Cannot write ${path}`, () => replaceFileSync(path, content, { secret: true }));
}

/** Whether a file begins as a state does, encrypted or not. A pipe is not read, and a file that a scanner holds goes by its name. */
function isStateFile(path: string): boolean {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return false;
  const descriptor = Result.getOrUndefined(Result.try(() => openSync(path, "r")));
  if (descriptor === undefined) return path.includes(".tfstate");
  const head = Buffer.alloc(256);
  try {
    return /"serial":\s*\d+,\s*"lineage":\s*"/.test(head.toString("latin1", 0, readSync(descriptor, head)));
  } finally {
    closeSync(descriptor);
  }
}

/** Writes to a file that a user named for a plan or a report, unless that would overwrite a state. */
export function onOutputFile<A>(
  summary: string,
  path: string,
  write: (path: string) => A,
): Effect.Effect<A, FileError> {
  return onDisk(summary, () => {
    if (isStateFile(path)) throw failure(summary, "It holds a state, which would be lost. Name another file.");
    return write(path);
  });
}
