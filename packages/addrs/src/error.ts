/** How parsing an address fails. */
import * as Data from "effect/Data";

/** Text that is not the address that was asked for. The message says what is wrong, and does not repeat the text. */
export class AddressError extends Data.TaggedError("AddressError")<{ readonly message: string }> {}
