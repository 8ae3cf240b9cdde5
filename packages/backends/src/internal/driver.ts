/** What each kind of backend provides: bytes and locks. Parsing, encryption, retries and recovery are built on this. */
import type { BackendOptions } from "../backend.ts";
import type { LockInfo } from "./lock-info.ts";
import type { Settings } from "./settings.ts";

/** The workspace that always exists. */
export const DEFAULT_WORKSPACE = "default";

/** The storage of one state. Failures are thrown, as `StorageError` where the driver knows more than the system says. */
export interface Storage {
  /** For people, and to tell states apart. It must hold no credentials. */
  readonly location: string;
  /** For a state on this machine: where its journal and its backup go. */
  readonly files?: { readonly journal: string; readonly backup: string | undefined };
  /** Whether a lock ends with the process that holds it, and so is never left behind. */
  readonly lockEndsWithProcess?: boolean;
  /** Undefined or empty where there is no state. */
  read(): Promise<Uint8Array | undefined>;
  write(data: Uint8Array): Promise<void>;
  /** Tries once. Gives nothing on success, and otherwise as much as is known about the holder. */
  tryLock(info: LockInfo): Promise<Partial<LockInfo> | undefined>;
  unlock(info: LockInfo): Promise<void>;
  forceUnlock(id: string): Promise<void>;
}

/** The workspaces beside the default one. */
export interface Workspaces {
  list(): Promise<string[]>;
  /** Only where a workspace can exist without a state. */
  create?(name: string): Promise<void>;
  delete(name: string): Promise<void>;
}

/** One configured backend. */
export interface Driver {
  storage(workspace: string): Storage;
  /** Undefined where there is only the default workspace. */
  readonly workspaces: Workspaces | undefined;
  /** The waits between attempts after a passing failure, in milliseconds. */
  readonly retryDelays: readonly number[];
  close?(): Promise<void>;
}

/** Makes a driver, without reaching its service. Wrong arguments are thrown. */
export type MakeDriver = (settings: Settings, options: BackendOptions) => Driver | Promise<Driver>;

/** A failure that a driver can explain. It is `transient` if the same request may succeed later. */
export class StorageError extends Error {
  readonly transient: boolean;

  constructor(message: string, transient = false) {
    super(message);
    this.transient = transient;
  }
}

/** Waits that double from `first` up to `longest`. */
export function backoff(retries: number, first = 250, longest = 20_000): number[] {
  return Array.from({ length: Math.min(Math.max(retries, 0), 1000) }, (_, at) => Math.min(first * 2 ** at, longest));
}
