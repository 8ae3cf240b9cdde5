/** Writing files so that a crash leaves the old content or the new. */
import { closeSync, fdatasyncSync, mkdirSync, openSync, readFileSync, renameSync, rmSync, writeSync } from "node:fs";
import { dirname } from "node:path";
import { codeOf } from "./attempt.ts";

/** The mode of a file that holds secrets. */
const PRIVATE = 0o600;

/** The same bytes, as a Buffer. */
export function asBuffer(data: Uint8Array): Buffer {
  return Buffer.from(data.buffer, data.byteOffset, data.byteLength);
}

/** What some work on a path gives, or undefined if nothing is at that path. */
export function ifPresent<A>(work: () => A): A | undefined {
  try {
    return work();
  } catch (problem) {
    if (codeOf(problem) === "ENOENT" || codeOf(problem) === "ENOTDIR") return undefined;
    throw problem;
  }
}

/** A file's bytes, or undefined if there is no such file. */
export function readIfPresent(path: string): Buffer | undefined {
  return ifPresent(() => readFileSync(path));
}

/** Writes all of the data at a position; one system call may take only a part. */
export function writeAt(descriptor: number, data: Uint8Array, position: number): void {
  for (let done = 0; done < data.length; )
    done += writeSync(descriptor, data, done, data.length - done, position + done);
}

/** Puts a whole file that only its owner can read in the place of another, and its directory too if need be. */
export function replaceFile(path: string, data: Uint8Array, durable = true): void {
  mkdirSync(dirname(path), { recursive: true });
  const draft = `${path}.new`;
  rmSync(draft, { force: true });
  const descriptor = openSync(draft, "wx", PRIVATE);
  try {
    writeAt(descriptor, data, 0);
    if (durable) fdatasyncSync(descriptor);
  } catch (problem) {
    rmSync(draft, { force: true });
    throw problem;
  } finally {
    closeSync(descriptor);
  }
  renameSync(draft, path);
}
