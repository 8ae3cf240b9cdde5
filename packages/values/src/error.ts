/** What is wrong with a value. */
import * as Data from "effect/Data";
import type { Path } from "./value.ts";

/** A value that does not fit, or input that cannot be decoded. The message is a lower-case clause, and quotes no value. */
export class ValueError extends Data.TaggedError("ValueError")<{
  readonly message: string;
  /** Where in the value the problem is. It stops at a marked value, whose keys may be secret. */
  readonly path: Path;
  /** For malformed JSON, the index in the text at which reading stopped. */
  readonly offset?: number | undefined;
}> {}
