/**
 * The files that say a transfer is under way. Both roots get the record, the source last: from then on the transfer is
 * decided. Both then get a guard, which fails the plans of any program that does not know the record.
 */
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { replaceFileSync } from "@terrane/io";
import type { BothRoots } from "@terrane/refactor";
import * as Effect from "effect/Effect";
import * as Result from "effect/Result";
import { FileError } from "../../errors.ts";
import { onDisk, readIfPresent } from "../disk.ts";
import { refusal } from "../failures.ts";

const RECORD = ".terrane-transfer.json";
const GUARD = "terrane-transfer.tf";
const VERSION = 1;

const GUARD_TEXT = `# A transfer between two root modules is under way. Terrane removes this file when it has finished.
output "terrane_transfer" {
  value = null
  precondition {
    condition     = path.root == ""
    error_message = "A transfer to or from this directory is unfinished. Run \\"terrane plan\\" here to finish it."
  }
}
`;

/** One root, as a record names it. */
export interface RecordedRoot {
  /** From the directory that holds the record. */
  readonly directory: string;
  readonly workspace: string;
  /** Empty where there was no state yet. */
  readonly lineage: string;
  /** Where the state is, which tells it from others as long as it has no lineage. */
  readonly location: string;
}

/** What is transferred, and between which states. It holds nothing of the objects, which are always in a state. */
export interface TransferRecord extends BothRoots<RecordedRoot> {
  readonly id: string;
  readonly addresses: readonly string[];
  /** Whether it ran under the locks. */
  readonly locked: boolean;
}

/** Whether a directory holds a record. */
export function hasRecord(directory: string): boolean {
  return existsSync(join(directory, RECORD));
}

function decode(text: string): TransferRecord | undefined {
  const { version, id, addresses, locked, source, destination } = JSON.parse(text);
  const roots = [source, destination].flatMap((root) => [root.directory, root.workspace, root.lineage, root.location]);
  const isWhole = [id, ...addresses, ...roots].every((each) => typeof each === "string");
  return version === VERSION && isWhole ? { id, addresses, locked: locked !== false, source, destination } : undefined;
}

/** A directory's record, if it has one. */
export function readRecord(directory: string): Effect.Effect<TransferRecord | undefined, FileError> {
  const path = join(directory, RECORD);
  return Effect.flatMap(readIfPresent(path), (bytes) => {
    const record = bytes && Result.getOrUndefined(Result.try(() => decode(bytes.toString())));
    if (record || !bytes) return Effect.succeed(record);
    return refusal(FileError, `Cannot read ${path}`, "It is damaged, or a later version of Terrane wrote it.");
  });
}

/** A kill leaves the draft behind, so it has a name that the next attempt takes again. */
function put(directory: string, name: string, text: string): Effect.Effect<void, FileError> {
  const path = join(directory, name);
  return onDisk(`Cannot write ${path}`, () =>
    replaceFileSync(path, text, { draft: join(directory, `${RECORD}.draft`) }),
  );
}

function remove(directory: string, name: string): Effect.Effect<void, FileError> {
  const path = join(directory, name);
  return onDisk(`Cannot write ${path}`, () => rmSync(path, { force: true }));
}

/** The four things that are done to those files in one directory. */
export const marks = {
  record: (directory: string, record: TransferRecord): Effect.Effect<void, FileError> =>
    put(directory, RECORD, `${JSON.stringify({ version: VERSION, ...record }, undefined, 2)}\n`),
  guard: (directory: string): Effect.Effect<void, FileError> => put(directory, GUARD, GUARD_TEXT),
  unguard: (directory: string): Effect.Effect<void, FileError> => remove(directory, GUARD),
  forget: (directory: string): Effect.Effect<void, FileError> => remove(directory, RECORD),
};
