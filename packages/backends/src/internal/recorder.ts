/** Keeping an apply's results safe: each in the journal at once, and all in snapshots on a timer and at the end. */
import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { type AbsResourceInstance, formatAddress } from "@terrane/addrs";
import { DiagnosticsError, error, failure } from "@terrane/diagnostics";
import { type Operation, type State, type StateInstance, StateRecorder } from "@terrane/states";
import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import * as Layer from "effect/Layer";
import * as Result from "effect/Result";
import type * as Scope from "effect/Scope";
import { attempt, sentenceOf } from "./attempt.ts";
import { replaceFile } from "./files.ts";
import type { JournalWriter } from "./journal/lines.ts";
import { operationText, records } from "./journal/records.ts";
import { digestOf } from "./journal/recovery.ts";
import { type Snapshot, type StoredFile, snapshotOf } from "./stored-file.ts";

/** The wait after a snapshot is at least this many times what it took, so snapshots never dominate a large apply. */
const REST_FACTOR = 15;

class Recording {
  readonly #file: StoredFile;
  readonly #scope: Scope.Scope;
  readonly #interval: number;
  readonly #pending = new Map<string, Operation>();
  #lineage = "";
  #serial = 0;
  #start: State | undefined;
  /** Stores the first snapshot and starts the journal, once, however many ask. */
  #open: Effect.Effect<void, DiagnosticsError> = Effect.die(new Error("An apply must begin before it records."));
  #opened = false;
  #journal: JournalWriter | undefined;
  #timer: Fiber.Fiber<void> | undefined;
  #unsaved = false;
  /** The first failure of the journal or of a snapshot. From then on no operation may start. */
  #broken: DiagnosticsError | undefined;

  constructor(file: StoredFile, scope: Scope.Scope, interval: number) {
    this.#file = file;
    this.#scope = scope;
    this.#interval = interval;
  }

  /** Nothing is written until the first operation, so an apply that changes nothing leaves the serial alone. */
  begin(start: State, current: () => State): Effect.Effect<void, DiagnosticsError> {
    return Effect.gen({ self: this }, function* () {
      const { state, inFlight } = yield* this.#file.known();
      this.#start = start;
      this.#lineage = state.lineage || start.lineage;
      this.#serial = state.serial;
      this.#open = yield* Effect.cached(Effect.uninterruptible(this.#startJournal(start, inFlight, current)));
    });
  }

  intend(operation: Operation): Effect.Effect<void, DiagnosticsError> {
    return this.#whenOpen(() => {
      const text = operationText(operation);
      if (!this.#broken) this.#append(records.intend(text));
      if (this.#broken) return Effect.fail(this.#broken);
      this.#pending.set(text, operation);
      return Effect.void;
    });
  }

  record(
    address: AbsResourceInstance,
    instance: StateInstance | undefined,
    settles?: Operation,
  ): Effect.Effect<void, DiagnosticsError> {
    if (!this.#opened && !settles && this.#start?.instances.get(formatAddress(address)) === instance)
      return Effect.void;
    return this.#whenOpen(() => {
      const text = settles && operationText(settles);
      if (text) this.#pending.delete(text);
      this.#unsaved = true;
      return this.#append(records.result(address, instance, text));
    });
  }

  finish(content: State): Effect.Effect<State, DiagnosticsError> {
    return Effect.gen({ self: this }, function* () {
      if (this.#timer) yield* Fiber.interrupt(this.#timer);
      let { state } = yield* this.#file.known();
      this.#lineage ||= state.lineage || content.lineage;
      this.#serial = Math.max(this.#serial, state.serial);
      if (!this.#file.holds(content)) {
        ({ state } = yield* Effect.catch(this.#save(content), (problem) =>
          Effect.fail(this.#rescue(content, problem)),
        ));
      }
      this.close();
      yield* this.#file.settleJournal(state, [...this.#pending.values()]);
      return state;
    }).pipe(Effect.uninterruptible);
  }

  close(): void {
    this.#journal?.close();
  }

  #whenOpen(work: () => Effect.Effect<void, DiagnosticsError>): Effect.Effect<void, DiagnosticsError> {
    return this.#opened ? Effect.suspend(work) : Effect.flatMap(this.#open, work);
  }

  #append(record: string): Effect.Effect<void, DiagnosticsError> {
    try {
      this.#journal?.append(record);
      return Effect.void;
    } catch (problem) {
      const detail = `${this.#file.place.journalPath}: ${sentenceOf(problem)} No further operation was started.`;
      return Effect.fail((this.#broken ??= failure("Cannot write the journal", detail)));
    }
  }

  /** Each try takes a new serial, because a write that seemed to fail may have been stored. */
  #save(content: State): Effect.Effect<Snapshot, DiagnosticsError> {
    const snapshot = snapshotOf(content, this.#lineage, ++this.#serial);
    const { lineage, serial } = snapshot.state;
    this.#lineage = lineage;
    this.#unsaved = false;
    if (this.#journal) this.#append(records.snapshot(serial, digestOf(snapshot.data)));
    return Effect.map(this.#file.store(snapshot), () => {
      this.#append(records.stored(serial));
      return snapshot;
    });
  }

  #startJournal(
    start: State,
    doubts: readonly Operation[],
    current: () => State,
  ): Effect.Effect<void, DiagnosticsError> {
    return Effect.gen({ self: this }, function* () {
      const began = Date.now();
      const snapshot = yield* this.#save(start);
      this.#journal = yield* attempt("Cannot write the journal", [], () =>
        this.#file.startJournal(snapshot, doubts, true),
      );
      this.#opened = true;
      this.#timer = yield* Effect.forkIn(this.#saveOnTimer(current, Date.now() - began), this.#scope);
    });
  }

  #saveOnTimer(current: () => State, firstCost: number): Effect.Effect<void> {
    return Effect.gen({ self: this }, function* () {
      for (let cost = firstCost; !this.#broken; ) {
        yield* Effect.sleep(Math.max(this.#interval, cost * REST_FACTOR));
        if (!this.#unsaved) continue;
        const began = Date.now();
        const saved = yield* Effect.result(Effect.uninterruptible(this.#save(current())));
        if (Result.isFailure(saved)) this.#broken ??= saved.failure;
        cost = Date.now() - began;
      }
    });
  }

  /** Leaves the final state in a local file, and says how to store it. */
  #rescue(content: State, problem: DiagnosticsError): DiagnosticsError {
    const { directory, cipher, journalPath } = this.#file.place;
    if (directory === undefined) return problem;
    const usual = join(directory, "errored.tfstate");
    const path = existsSync(usual) ? join(directory, `errored.${Date.now()}.tfstate`) : usual;
    const journal = this.#journal
      ? `The journal, ${journalPath}, holds the results, and the next run here reads it.`
      : "";
    let detail: string;
    try {
      // The serial is above any that the failed write or a replay of the journal can have given, so a push is accepted.
      const { state, data } = snapshotOf(content, this.#lineage, this.#serial + 2);
      replaceFile(path, Result.getOrThrow(cipher.encrypt(data, state)));
      detail = `It is kept in ${path}. ${journal}\n\nWhen the storage works again, run:\n  terrane state push ${basename(path)}`;
    } catch (also) {
      detail = `Nor could ${path} be written: ${sentenceOf(also)} ${journal}`;
    }
    return new DiagnosticsError({ diagnostics: [...problem.diagnostics, error("The state was not saved", detail)] });
  }
}

/** A recorder for one apply. If its scope closes before `finish`, the journal stays for the next run. */
export function recorderLayer(file: StoredFile, snapshotMilliseconds: number): Layer.Layer<StateRecorder> {
  return Layer.effect(
    StateRecorder,
    Effect.gen(function* () {
      const recording = new Recording(file, yield* Effect.scope, snapshotMilliseconds);
      yield* Effect.addFinalizer(() => Effect.sync(() => recording.close()));
      return {
        begin: (start, current) => recording.begin(start, current),
        intend: (operation) => recording.intend(operation),
        record: (address, instance, settles) => recording.record(address, instance, settles),
        finish: (state) => recording.finish(state),
      } satisfies StateRecorder["Service"];
    }),
  );
}
