/**
 * Providers' schemas on disk, under the hash of the package that gave them. Whatever goes wrong here costs only time.
 *
 * Format 1: the bytes "TPS1", a CRC-32 of all that follows (big-endian), a byte for the protocol's version, and the
 * provider's answer as it came.
 */
import { createHash, randomUUID } from "node:crypto";
import { closeSync, mkdirSync, openSync, readFileSync, readSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { crc32 } from "node:zlib";
import type { Protocol } from "../wire/methods.ts";

/** A provider's answer about its schema, undecoded. */
export interface SchemaAnswer {
  readonly protocol: Protocol;
  readonly body: Buffer;
}

const MAGIC = "TPS1";

/** The file for a package's schema. A script has none: its hash says nothing about the program that it runs. */
export function cacheFile(directory: string, packageHash: string, executable: string): string | undefined {
  try {
    const head = Buffer.alloc(2);
    const descriptor = openSync(executable, "r");
    try {
      readSync(descriptor, head);
    } finally {
      closeSync(descriptor);
    }
    if (head.toString() === "#!") return undefined;
  } catch {
    return undefined;
  }
  return join(
    directory,
    `${createHash("sha256")
      .update(`${packageHash}\n${basename(executable)}`)
      .digest("hex")}.schema`,
  );
}

/** The answer in a file, if the file is there and whole. */
export function readCached(file: string): SchemaAnswer | undefined {
  try {
    const content = readFileSync(file);
    if (content.toString("latin1", 0, 4) !== MAGIC || content.readUInt32BE(4) !== crc32(content.subarray(8)))
      return undefined;
    const protocol = content[8];
    return protocol === 5 || protocol === 6 ? { protocol, body: content.subarray(9) } : undefined;
  } catch {
    return undefined;
  }
}

/** Stores an answer. Other runs see the old file or the new one, never a part. */
export function writeCached(file: string, { protocol, body }: SchemaAnswer): void {
  const content = Buffer.concat([Buffer.from(MAGIC), Buffer.alloc(4), Buffer.of(protocol), body]);
  content.writeUInt32BE(crc32(content.subarray(8)), 4);
  const draft = `${file}.${randomUUID()}`;
  try {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    try {
      writeFileSync(draft, content);
      renameSync(draft, file);
    } finally {
      rmSync(draft, { force: true });
    }
  } catch {
    // The next run asks the provider again.
  }
}
