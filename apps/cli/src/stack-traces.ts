/**
 * Importing this turns stack traces off. Effect reads a stack as it loads unless they are, and for the first stack V8
 * finds every line end in the bundle, which takes longer than loading all of Effect.
 */
const limit = Error.stackTraceLimit;
Error.stackTraceLimit = 0;

/** Turns stack traces on again. */
export function restoreStackTraces(): void {
  Error.stackTraceLimit = limit;
}
