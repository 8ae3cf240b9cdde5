/** The failure of a handler that one argument is to blame for. */
import * as Data from "effect/Data";

/** Throw it, or fail with it, and the engine shows the line of that argument of the block or the function. */
export class ArgumentError extends Data.TaggedError("ArgumentError")<{
  readonly argument: string;
  readonly message: string;
}> {}
