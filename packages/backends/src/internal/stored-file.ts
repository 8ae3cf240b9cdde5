/** One stored state with its journal and its backup: what was last found there, and how the next version replaces it. */
import { constants } from "node:buffer";
import { randomUUID } from "node:crypto";
import { existsSync, renameSync, rmSync } from "node:fs";
import { type DiagnosticsError, failure } from "@terrane/diagnostics";
import {
  emptyState,
  type Operation,
  type ParseStateOptions,
  parseState,
  type State,
  sameContent,
  stateChunks,
  WRITER_VERSION,
} from "@terrane/states";
import * as Effect from "effect/Effect";
import * as Result from "effect/Result";
import type { Cipher } from "../cipher.ts";
import { attempt } from "./attempt.ts";
import type { Storage } from "./driver.ts";
import { asBuffer, ifPresent, replaceFile } from "./files.ts";
import { JournalWriter } from "./journal/lines.ts";
import { records } from "./journal/records.ts";
import { digestOf, type Recovery, recover } from "./journal/recovery.ts";

/** Where a state is, and how it is read. */
export interface Place extends ParseStateOptions {
  readonly storage: Storage;
  readonly cipher: Cipher;
  readonly retryDelays: readonly number[];
  /** Undefined for a state that lives no longer than its process. */
  readonly journalPath: string | undefined;
  /** Where a state that cannot be stored is left. */
  readonly directory: string | undefined;
}

/** What a place was last known to hold. */
export interface Known extends Recovery {
  readonly exists: boolean;
  /** Whether what is stored falls short of `state`: by the journal's results, an old format or an old key. */
  readonly behind: boolean;
}

/** A state made ready to store. */
export interface Snapshot {
  readonly state: State;
  readonly data: Buffer;
}

/** Gives a state its place in a lineage, and its text. */
export function snapshotOf(content: State, lineage: string, serial: number): Snapshot {
  const state = {
    ...content,
    lineage: lineage || randomUUID(),
    serial,
    writerVersion: WRITER_VERSION,
    upgradedFrom: undefined,
  };
  return { state, data: Buffer.concat(Array.from(stateChunks(state), (chunk) => Buffer.from(chunk))) };
}

/** The reads and writes of one store. */
export class StoredFile {
  readonly place: Place;
  #known: Known | undefined;
  #backedUp = false;

  constructor(place: Place) {
    this.place = place;
  }

  /** Reads the state afresh. */
  read(): Effect.Effect<Known, DiagnosticsError> {
    const { storage, retryDelays } = this.place;
    return attempt(`Cannot read the state at ${storage.location}`, retryDelays, async () => {
      this.#known = undefined;
      return (this.#known = this.#decode(await storage.read()));
    });
  }

  /** What is stored, read only if it is not known. Every write starts here, so nothing unreadable is ever replaced. */
  known(): Effect.Effect<Known, DiagnosticsError> {
    return Effect.suspend(() => (this.#known ? Effect.succeed(this.#known) : this.read()));
  }

  /** Forgets what was read, for when others may have written. */
  forget(): void {
    this.#known = undefined;
  }

  /** Whether storing this state would change nothing. */
  holds(state: State): boolean {
    const known = this.#known;
    return known !== undefined && known.exists && !known.behind && sameContent(known.state, state);
  }

  /** Stores a snapshot. Once started, it runs to its end. */
  store({ state, data }: Snapshot): Effect.Effect<void, DiagnosticsError> {
    const { storage, retryDelays, cipher } = this.place;
    return Effect.uninterruptible(
      attempt(`Cannot write the state at ${storage.location}`, retryDelays, async () => {
        const sealed = Result.getOrThrow(cipher.encrypt(data, state));
        await this.#backUp();
        await storage.write(sealed);
        const { inFlight = [], stranded = false } = this.#known ?? {};
        this.#known = { state, exists: true, behind: false, inFlight, stranded, diagnostics: [] };
      }),
    );
  }

  /** Replaces the journal by one that starts from a stored snapshot. Failures are thrown. */
  startJournal({ state, data }: Snapshot, doubts: readonly Operation[], running: boolean): JournalWriter | undefined {
    const path = this.#clearedJournalPath(doubts);
    const first = [
      records.snapshot(state.serial, digestOf(data)),
      records.stored(state.serial),
      ...doubts.map(records.doubt),
    ];
    return path === undefined ? undefined : new JournalWriter(path, state.lineage, this.place.cipher, first, running);
  }

  /** Ends the journal, now that its results are stored. It stays only to name operations that are still in doubt. */
  settleJournal(state: State, doubts: readonly Operation[]): Effect.Effect<void, DiagnosticsError> {
    return attempt("The state is saved, but its journal cannot be removed", [], () => {
      const path = this.#clearedJournalPath(doubts);
      if (path === undefined) return;
      if (doubts.length === 0) rmSync(path, { force: true });
      else new JournalWriter(path, state.lineage, this.place.cipher, doubts.map(records.doubt), false).close();
    });
  }

  /** The journal's path, with a stranded journal moved out of the way. */
  #clearedJournalPath(inFlight: readonly Operation[]): string | undefined {
    const path = this.place.journalPath;
    if (path && this.#known?.stranded) ifPresent(() => renameSync(path, `${path}.${Date.now()}.unused`));
    this.#known &&= { ...this.#known, inFlight, stranded: false };
    return path;
  }

  #decode(sealed: Uint8Array | undefined): Known {
    const { storage, cipher, journalPath } = this.place;
    const refuse = (problem: string): never => {
      const path = storage.files?.backup;
      const backup = path && existsSync(path) ? `, such as ${path}` : "";
      const remedy = `Nothing was changed. If it is damaged, put a good copy in its place${backup}.`;
      throw failure(`Cannot read the state at ${storage.location}`, `${problem}\n\n${remedy}`);
    };
    if (!sealed?.length) {
      return { ...recover(journalPath, cipher, emptyState(), new Uint8Array()), exists: false, behind: false };
    }
    const { data, outdated } = Result.getOrThrow(cipher.decrypt(sealed));
    if (data.length > constants.MAX_STRING_LENGTH) refuse("It is larger than 511 MB, the most that Terrane reads.");
    const stored = Result.getOrElse(parseState(asBuffer(data).toString(), this.place), ({ message }) =>
      refuse(message),
    );
    const recovery = recover(journalPath, cipher, stored, data);
    return {
      ...recovery,
      exists: true,
      behind: outdated || recovery.state !== stored || stored.upgradedFrom !== undefined,
    };
  }

  /** Keeps what is stored before the first write: always for a local state, and for a remote one in an old format. */
  async #backUp(): Promise<void> {
    const { storage, cipher, journalPath } = this.place;
    const old = this.#known?.state.upgradedFrom !== undefined;
    const path = storage.files ? storage.files.backup : old ? journalPath?.replace(/journal$/, "backup") : undefined;
    const previous = !this.#backedUp && path && this.#known?.exists ? await storage.read() : undefined;
    if (path && previous) {
      // A state that is being encrypted for the first time must leave no readable copy.
      const opened = this.#known?.behind ? Result.getOrThrow(cipher.decrypt(previous)) : undefined;
      replaceFile(path, opened?.outdated ? Result.getOrThrow(cipher.encrypt(opened.data)) : previous, old);
    }
    this.#backedUp = true;
  }
}
