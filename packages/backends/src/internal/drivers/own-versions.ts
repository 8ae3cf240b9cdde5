/** For a lock that a server can take away: telling whether anyone else has written in the meantime. */
import { StorageError } from "../driver.ts";
import { digestOf } from "../journal/recovery.ts";

/** The contents that this run last read or wrote, with those of writes whose outcome it never learnt. */
export class OwnVersions {
  readonly #digests = new Set<string>();

  /** Notes a content that is about to be written. */
  expect(data: Uint8Array): void {
    this.#digests.add(digestOf(data));
  }

  /** Notes the content that is stored. */
  confirm(data: Uint8Array | undefined): void {
    this.#digests.clear();
    this.expect(data ?? new Uint8Array());
  }

  /** Refuses to go on from a stored content that is someone else's. */
  require(stored: Uint8Array | undefined): void {
    if (!this.#digests.has(digestOf(stored ?? new Uint8Array())))
      throw new StorageError("Another run has changed it since this one read it.");
  }
}
