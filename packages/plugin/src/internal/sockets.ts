/** Where plugins listen. */
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Whether plugins listen on Unix sockets here. Otherwise they use TCP on loopback. */
export const hasUnixSockets = process.platform !== "win32";

/** A new private directory whose path leaves room for a socket's name, of which the whole may have about 100 bytes. */
export function socketDirectory(): string {
  const base = tmpdir();
  return mkdtempSync(join(base.startsWith("/") && Buffer.byteLength(base) <= 64 ? base : "/tmp", "terrane-"));
}
