/**
 * A state in a file. OpenTofu's lock is an `fcntl` lock on that file's inode, which a rename would drop. So the file
 * is overwritten in place, behind a recovery copy that makes good a write that was cut off.
 */
// oxlint-disable-next-line typescript/triple-slash-reference -- packages that check against these sources need the types too
/// <reference path="./fs-native-extensions.d.ts" />
import * as fs from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { codeOf } from "../attempt.ts";
import { DEFAULT_WORKSPACE, type MakeDriver, type Storage, StorageError } from "../driver.ts";
import { ifPresent, readIfPresent, replaceFile, writeAt } from "../files.ts";
import { formatLockInfo, type LockInfo, parseLockInfo } from "../lock-info.ts";

const FILE_NAME = "terraform.tfstate";

function beside(path: string, suffix: string): string {
  return join(dirname(path), `.${basename(path).replace(/^\./, "")}.${suffix}`);
}

/** The file never passes through being empty, which other programs would take for having no state. */
function overwrite(descriptor: number, data: Uint8Array): void {
  if (fs.fstatSync(descriptor).size > 1) fs.ftruncateSync(descriptor, 1);
  writeAt(descriptor, data, 0);
  fs.fdatasyncSync(descriptor);
}

/** The recovery copy, if the file holds the start of it. After a power cut the rest may read as zeros. */
function recoveryFor(path: string, data: Buffer): Buffer | undefined {
  const copy = readIfPresent(beside(path, "recovery"));
  const written = copy && data.includes(0) ? data.subarray(0, data.indexOf(0)) : data;
  return copy?.subarray(0, written.length).equals(written) ? copy : undefined;
}

/** A reader that has no lock may meet a write under way; it reads again until the file has held still. */
function readWhole(path: string, descriptor: number): Buffer {
  for (;;) {
    const before = fs.fstatSync(descriptor);
    if (before.isDirectory()) throw new StorageError("It is a directory.");
    if (!before.isFile()) return fs.readFileSync(descriptor);
    let data = Buffer.allocUnsafe(before.size);
    data = data.subarray(0, fs.readSync(descriptor, data, 0, data.length, 0));
    const copy = recoveryFor(path, data);
    const after = fs.fstatSync(descriptor);
    if (copy || (after.size === data.length && after.mtimeMs === before.mtimeMs)) return copy ?? data;
  }
}

function withFile<A>(descriptor: number, use: (descriptor: number) => A): A {
  try {
    return use(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

class LocalStorage implements Storage {
  readonly location: string;
  readonly files: NonNullable<Storage["files"]>;
  readonly lockEndsWithProcess = true;
  #source: string;
  readonly #path: string;
  /** The locked file. Some systems let no other descriptor at it. */
  #locked: number | undefined;
  #created = false;

  constructor(location: string, source: string, path: string, backup: string | undefined) {
    this.location = location;
    this.files = { journal: beside(path, "journal"), backup };
    this.#source = source;
    this.#path = path;
  }

  async read(): Promise<Uint8Array | undefined> {
    if (this.#locked !== undefined && this.#source === this.#path) return readWhole(this.#path, this.#locked);
    const descriptor = ifPresent(() => fs.openSync(this.#source, "r"));
    return descriptor === undefined ? undefined : withFile(descriptor, (open) => readWhole(this.#source, open));
  }

  async write(data: Uint8Array): Promise<void> {
    const recovery = beside(this.#path, "recovery");
    const through = (descriptor: number): void => {
      // An earlier write that was cut off is completed first, while its copy is still there.
      if (fs.existsSync(recovery)) overwrite(descriptor, readWhole(this.#path, descriptor));
      replaceFile(recovery, data);
      overwrite(descriptor, data);
      fs.rmSync(recovery, { force: true });
    };
    if (this.#locked === undefined) withFile(this.#open(), through);
    else if (this.#isAtPath(this.#locked)) through(this.#locked);
    else throw new StorageError("The file was deleted or replaced while it was locked.");
    this.#source = this.#path;
  }

  async tryLock(info: LockInfo): Promise<Partial<LockInfo> | undefined> {
    const { tryLock } = (await import("fs-native-extensions")).default;
    const infoPath = beside(this.#path, "lock.info");
    while (this.#locked === undefined) {
      const descriptor = this.#open();
      let taken = false;
      try {
        taken = tryLock(descriptor);
        // The holder before may have deleted an empty file between our opening and our locking it.
        if (taken && this.#isAtPath(descriptor)) this.#locked = descriptor;
      } catch (problem) {
        if (codeOf(problem) !== "EBUSY" && codeOf(problem) !== "EACCES") throw problem;
      } finally {
        if (this.#locked === undefined) fs.closeSync(descriptor);
      }
      if (!taken) return parseLockInfo(readIfPresent(infoPath)?.toString());
      if (this.#locked === undefined) continue;
      try {
        fs.writeFileSync(infoPath, formatLockInfo(info));
      } catch (problem) {
        await this.unlock();
        throw problem;
      }
      return undefined;
    }
    return parseLockInfo(readIfPresent(infoPath)?.toString());
  }

  async unlock(): Promise<void> {
    const descriptor = this.#locked;
    this.#locked = undefined;
    if (descriptor === undefined) return;
    withFile(descriptor, () => {
      fs.rmSync(beside(this.#path, "lock.info"), { force: true });
      const unused =
        this.#created && fs.fstatSync(descriptor).size === 0 && !fs.existsSync(beside(this.#path, "recovery"));
      if (unused && this.#isAtPath(descriptor)) fs.rmSync(this.#path);
    });
  }

  async forceUnlock(): Promise<void> {
    throw new StorageError(
      "The lock on a local state ends with the process that holds it, and no other can release it.",
    );
  }

  #open(): number {
    const existing = ifPresent(() => fs.openSync(this.#path, "r+"));
    this.#created = existing === undefined;
    if (existing !== undefined) return existing;
    fs.mkdirSync(dirname(this.#path), { recursive: true });
    // A copy that outlived its state must not bring that state back.
    fs.rmSync(beside(this.#path, "recovery"), { force: true });
    return fs.openSync(this.#path, fs.constants.O_RDWR | fs.constants.O_CREAT);
  }

  #isAtPath(descriptor: number): boolean {
    return (
      ifPresent(() => fs.statSync(this.#path, { bigint: true }).ino) === fs.fstatSync(descriptor, { bigint: true }).ino
    );
  }
}

/** The `local` backend. */
export const makeDriver: MakeDriver = (settings, { directory, statePath, stateOutPath, backupPath }) => {
  const workspaces = resolve(directory, settings.string("workspace_dir") ?? "terraform.tfstate.d");
  return {
    retryDelays: [100, 400],
    storage: (name) => {
      const usual =
        name === DEFAULT_WORKSPACE ? (settings.string("path") ?? FILE_NAME) : join(workspaces, name, FILE_NAME);
      const source = resolve(directory, statePath || usual);
      const path = resolve(directory, stateOutPath || source);
      const backup = backupPath === "-" ? undefined : resolve(directory, backupPath || `${path}.backup`);
      const near = relative(directory, source);
      return new LocalStorage(near.startsWith("..") || near === "" ? source : near, source, path, backup);
    },
    workspaces: {
      list: async () =>
        (ifPresent(() => fs.readdirSync(workspaces, { withFileTypes: true })) ?? [])
          .filter((entry) => entry.isDirectory())
          .map((entry) => entry.name),
      create: async (name) => void fs.mkdirSync(join(workspaces, name), { recursive: true }),
      delete: async (name) => fs.rmSync(join(workspaces, name), { recursive: true, force: true }),
    },
  };
};
