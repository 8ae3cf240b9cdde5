/** What the first Ctrl-C does: it interrupts the command, unless the command is at work that must end by itself. */
import * as Effect from "effect/Effect";

/** The link between a signal and the running command. */
export class Interrupts {
  readonly #stop = new AbortController();
  readonly #interrupt = new AbortController();
  #graceful = 0;

  /** Aborted by the first signal. The engine takes it as its `stop`. */
  readonly stop: AbortSignal = this.#stop.signal;
  /** Aborted by a signal that comes outside `gracefully`. It interrupts the command's fiber. */
  readonly interrupt: AbortSignal = this.#interrupt.signal;

  /** Runs work that watches `stop`, so that a signal lets it finish and report. */
  gracefully<A, E, R>(work: Effect.Effect<A, E, R>): Effect.Effect<A, E, R> {
    return Effect.acquireUseRelease(
      Effect.sync(() => this.#graceful++),
      () => work,
      () => Effect.sync(() => this.#graceful--),
    );
  }

  /** Delivers the first signal. */
  raise(): void {
    const graceful = this.#graceful > 0;
    this.#stop.abort();
    if (!graceful) this.#interrupt.abort();
  }
}
