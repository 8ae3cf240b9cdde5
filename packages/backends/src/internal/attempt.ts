/** Running a driver's work as an Effect: retries, and failures as diagnostics. */
import { DiagnosticsError, failure } from "@terrane/diagnostics";
import * as Effect from "effect/Effect";
import * as Result from "effect/Result";
import { StorageError } from "./driver.ts";

const TRANSIENT_CODES =
  /^(?:ECONN(?:REFUSED|RESET|ABORTED)|ETIMEDOUT|EPIPE|EAI_AGAIN|E(?:HOST|NET)UNREACH|EAGAIN|EBUSY)$/;

/** The code of a system error, or nothing. */
export function codeOf(problem: unknown): string {
  return problem instanceof Error && "code" in problem ? String(problem.code) : "";
}

/** A thrown problem as a sentence. */
export function sentenceOf(problem: unknown): string {
  const text = problem instanceof Error ? problem.message || codeOf(problem) : String(problem);
  return text.endsWith(".") ? text : `${text}.`;
}

function isTransient(problem: unknown): boolean {
  return problem instanceof StorageError ? problem.transient : TRANSIENT_CODES.test(codeOf(problem));
}

/** Tries some work, and again after each of the delays for as long as its failure may pass. */
export const attempt = Effect.fnUntraced(function* <A>(
  summary: string,
  retryDelays: readonly number[],
  work: () => A | Promise<A>,
): Effect.fn.Return<A, DiagnosticsError> {
  for (let retries = 0; ; retries++) {
    const result = yield* Effect.result(
      Effect.tryPromise({ try: async () => work(), catch: (problem) => ({ problem }) }),
    );
    if (Result.isSuccess(result)) return result.success;
    const { problem } = result.failure;
    if (problem instanceof DiagnosticsError) return yield* problem;
    const delay = isTransient(problem) ? retryDelays[retries] : undefined;
    if (delay === undefined) {
      return yield* failure(summary, sentenceOf(problem) + (retries > 0 ? ` It was tried ${retries + 1} times.` : ""));
    }
    yield* Effect.sleep(delay);
  }
});
