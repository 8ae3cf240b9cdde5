/** How reading a state fails. */
import * as Data from "effect/Data";

/** A file that cannot be taken as a state. The message quotes none of its values. */
export class StateError extends Data.TaggedError("StateError")<{
  readonly reason: "truncated" | "corrupt" | "newer" | "foreign" | "encrypted";
  readonly message: string;
}> {}
