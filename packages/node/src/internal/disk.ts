/** Files, with the system's errors as diagnostics. */
import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { DiagnosticsError, failure, type SourceFile } from "@terrane/diagnostics";
import { decodeSource } from "@terrane/hcl";
import * as Effect from "effect/Effect";

/** Work that may stop on errors. */
export type Task<A> = Effect.Effect<A, DiagnosticsError>;

/** Runs a call to the file system. `summary` says what could not be done. */
export function onDisk<A>(summary: string, call: () => A): Task<A> {
  return Effect.try({
    try: call,
    catch(problem) {
      if (problem instanceof DiagnosticsError) return problem;
      const reason = problem instanceof Error ? problem.message : String(problem);
      return failure(summary, `The system reports: ${reason.replace(/^E[A-Z]+: /, "")}.`);
    },
  });
}

/** A file's bytes, or undefined if there is no such file. */
export function readIfPresent(path: string): Task<Buffer | undefined> {
  return onDisk(`Cannot read ${path}`, () => {
    try {
      return readFileSync(path);
    } catch (problem) {
      if ((problem as NodeJS.ErrnoException).code === "ENOENT") return undefined;
      throw problem;
    }
  });
}

/** The bytes of a file that a user named, by its path from `directory`. */
export function readBytes(directory: string, name: string): Task<Buffer> {
  return onDisk(`Cannot read ${name}`, () => readFileSync(resolve(directory, name)));
}

/** The same, for a text file. */
export function readSource(directory: string, name: string): Task<SourceFile> {
  return Effect.flatMap(readBytes(directory, name), (bytes) => Effect.fromResult(decodeSource(name, bytes)));
}

/** Replaces one of Terrane's own files in a single step. Only its owner may read it. */
export function replaceFile(path: string, content: string): Task<void> {
  return onDisk(`Cannot write ${path}`, () => {
    const temporary = `${path}.${process.pid}.${Math.random().toString(36).slice(2)}`;
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(temporary, content, { mode: 0o600 });
    renameSync(temporary, path);
  });
}
