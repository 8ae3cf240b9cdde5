/** The bridge from Node's throwing and promising calls to Effects that fail with diagnostics. */
import { DiagnosticsError, failure, type SourceRange } from "@terrane/diagnostics";
import * as Effect from "effect/Effect";
import * as Result from "effect/Result";

/** Work that needs no service and fails with diagnostics. */
export type Task<A> = Effect.Effect<A, DiagnosticsError>;

/** What a thrown value says. A failure to connect to several addresses has only a code. */
export function reasonOf(cause: unknown): string {
  return cause instanceof Error ? cause.message || (codeOf(cause) ?? cause.name) : String(cause);
}

/** The code of a system error, such as `ENOENT`. */
export function codeOf(cause: unknown): string | undefined {
  return cause instanceof Error && "code" in cause && typeof cause.code === "string" ? cause.code : undefined;
}

/** A thrown `DiagnosticsError` as it is, and anything else under a summary. */
function asFailure(summary: string, cause: unknown): DiagnosticsError {
  return cause instanceof DiagnosticsError ? cause : failure(summary, reasonOf(cause));
}

/** Runs synchronous code that may throw. */
export function attemptSync<A>(summary: string, work: () => A): Task<A> {
  return Effect.try({ try: work, catch: (cause) => asFailure(summary, cause) });
}

/** Runs asynchronous code. Interruption signals it and waits, so that no clean-up races with its last writes. */
export function attempt<A>(summary: string, work: (signal: AbortSignal) => Promise<A>): Task<A> {
  return Effect.callback<A, DiagnosticsError>((resume) => {
    const controller = new AbortController();
    const settled = work(controller.signal).then(
      (value) => resume(Effect.succeed(value)),
      (cause) => resume(Effect.fail(asFailure(summary, cause))),
    );
    return Effect.promise(() => {
      controller.abort();
      return settled;
    });
  });
}

/** Points the diagnostics that have no place of their own at a range. */
export function locatedAt<A>(range: SourceRange | undefined, task: Task<A>): Task<A> {
  return Effect.mapError(
    task,
    ({ diagnostics }) => new DiagnosticsError({ diagnostics: diagnostics.map((d) => (d.range ? d : { ...d, range })) }),
  );
}

/** Runs a task for each item, a few at once, and reports every failure rather than the first. */
export function forAll<A, B>(items: Iterable<A>, task: (item: A) => Task<B>): Task<B[]> {
  const outcomes = Effect.forEach(items, (item) => Effect.result(task(item)), { concurrency: 4 });
  return Effect.flatMap(outcomes, (results) => {
    const diagnostics = results.filter(Result.isFailure).flatMap((result) => result.failure.diagnostics);
    return diagnostics.length > 0
      ? Effect.fail(new DiagnosticsError({ diagnostics }))
      : Effect.succeed(results.filter(Result.isSuccess).map((result) => result.success));
  });
}

/** Makes a function run once for each key, however many ask at once. */
export function memoize<A>(task: (key: string) => Task<A>): (key: string) => Task<A> {
  const known = new Map<string, Task<A>>();
  return (key) =>
    Effect.suspend(() => {
      if (!known.has(key)) known.set(key, Effect.runSync(Effect.cached(task(key))));
      return known.get(key)!;
    });
}
