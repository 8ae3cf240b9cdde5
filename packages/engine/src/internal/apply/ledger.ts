/** Recording each operation before and after it, and refusing to go on once that has failed. */
import type { AbsResourceInstance } from "@terrane/addrs";
import type { DiagnosticsError } from "@terrane/diagnostics";
import type { Operation, StateRecorder } from "@terrane/states";
import * as Effect from "effect/Effect";
import { type Reported, stopHere } from "../report.ts";
import type { Run } from "../run.ts";

/** The state recorder, as the operations of one apply use it. */
export class Ledger {
  readonly #run: Run;
  readonly #recorder: StateRecorder["Service"];
  #broken = false;

  constructor(run: Run, recorder: StateRecorder["Service"]) {
    this.#run = run;
    this.#recorder = recorder;
  }

  /** Whether the state can no longer be kept safe. */
  get broken(): boolean {
    return this.#broken;
  }

  /** Announces an operation. It must not start if this fails. */
  intend(operation: Operation): Effect.Effect<void, Reported> {
    return this.#broken ? stopHere : this.#reporting(this.#recorder.intend(operation));
  }

  /** Records an instance as the run's state now has it. */
  record(address: AbsResourceInstance, settles?: Operation): Effect.Effect<void, Reported> {
    return this.#reporting(this.#recorder.record(address, this.#run.state.get(address), settles));
  }

  #reporting(writing: Effect.Effect<void, DiagnosticsError>): Effect.Effect<void, Reported> {
    return Effect.catch(writing, this.#break);
  }

  readonly #break = ({ diagnostics }: DiagnosticsError): Effect.Effect<never, Reported> => {
    this.#broken = true;
    return this.#run.report.failWith(diagnostics);
  };
}
