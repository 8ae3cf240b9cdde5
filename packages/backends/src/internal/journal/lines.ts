/**
 * The journal's framing. A line is a checksum, a space and a record. Each checksum continues the one before it, so a
 * line that is lost or moved shows as well as one that is changed. The first record is the header.
 */
import { randomBytes } from "node:crypto";
import { closeSync, fdatasync, openSync, writeSync } from "node:fs";
import { crc32 } from "node:zlib";
import * as Result from "effect/Result";
import type { Cipher } from "../../cipher.ts";
import { openGcm, sealGcm } from "../encryption/gcm.ts";
import { asBuffer, replaceFile, writeAt } from "../files.ts";
import { processMark } from "../process-mark.ts";

const FORMAT = 1;
const CHECKSUM_LENGTH = 8;
/** Records reach the system at once, which is enough for a killed process. This bounds what a power cut can take. */
const SYNC_MILLISECONDS = 500;

/** What the first line says. `key` is the key of the other lines, encrypted as the state is. */
export interface JournalHeader {
  readonly terrane_journal: number;
  readonly lineage: string;
  readonly process: string;
  readonly key?: string | undefined;
}

function hex(checksum: number): string {
  // V8 is slow to print what is not a small integer.
  return (checksum >>> 16).toString(16).padStart(4, "0") + (checksum & 0xffff).toString(16).padStart(4, "0");
}

/** An open journal. */
export class JournalWriter {
  readonly #key: Buffer | undefined;
  #descriptor: number | undefined;
  #checksum = 0;
  #size = 0;
  #timer: NodeJS.Timeout | undefined;
  #syncing = 0;

  /** Starts a journal with its first records, in the place of any that was there. */
  constructor(path: string, lineage: string, cipher: Cipher, records: readonly string[], running: boolean) {
    this.#key = cipher.encrypts ? randomBytes(32) : undefined;
    const key = this.#key && asBuffer(Result.getOrThrow(cipher.encrypt(this.#key))).toString("base64");
    const header: JournalHeader = { terrane_journal: FORMAT, lineage, process: running ? processMark() : "", key };
    const lines = [JSON.stringify(header), ...records.map((record) => this.#sealed(record))].map((text) => {
      this.#checksum = crc32(text, this.#checksum);
      return `${hex(this.#checksum)} ${text}\n`;
    });
    const data = Buffer.from(lines.join(""));
    replaceFile(path, data, !running);
    this.#size = data.length;
    this.#descriptor = openSync(path, "r+");
  }

  /** Adds a record before it returns. After a failure the next record takes the place of what was half written. */
  append(record: string): void {
    if (this.#descriptor === undefined) return;
    const text = this.#sealed(record);
    const checksum = crc32(text, this.#checksum);
    const line = `${hex(checksum)} ${text}\n`;
    const size = CHECKSUM_LENGTH + Buffer.byteLength(text) + 2;
    const written = writeSync(this.#descriptor, line, this.#size);
    if (written < size) writeAt(this.#descriptor, Buffer.from(line).subarray(written), this.#size + written);
    this.#checksum = checksum;
    this.#size += size;
    this.#timer ??= setTimeout(() => this.#sync(), SYNC_MILLISECONDS).unref();
  }

  close(): void {
    clearTimeout(this.#timer);
    if (this.#descriptor !== undefined && this.#syncing === 0) closeSync(this.#descriptor);
    this.#descriptor = undefined;
  }

  #sync(): void {
    const descriptor = this.#descriptor!;
    this.#timer = undefined;
    this.#syncing++;
    fdatasync(descriptor, () => {
      if (--this.#syncing === 0 && this.#descriptor === undefined) closeSync(descriptor);
    });
  }

  #sealed(record: string): string {
    return this.#key ? sealGcm(this.#key, Buffer.from(record)).toString("base64") : record;
  }
}

/** The records that pass their checksums. Only the last line may fail: that is a write that was cut off. */
function* checkedLines(data: Buffer): Generator<string, void> {
  let checksum = 0;
  for (let start = 0, line = 1; start < data.length; line++) {
    const end = data.indexOf(0x0a, start);
    if (end < 0) return;
    const record = data.subarray(start + CHECKSUM_LENGTH + 1, end);
    checksum = crc32(record, checksum);
    if (data.toString("latin1", start, start + CHECKSUM_LENGTH + 1) !== `${hex(checksum)} `) {
      // Two records that a damaged line break has joined are not a torn one.
      if (end === data.length - 1 && line > 1 && !hasWholeRecord(data.subarray(start, end))) return;
      throw new Error(`Line ${line} is damaged.`);
    }
    yield record.toString();
    start = end + 1;
  }
}

function hasWholeRecord(line: Buffer): boolean {
  return /[\da-f]{8} (?:\{"|[\w+/]{38})/.test(line.toString("latin1", CHECKSUM_LENGTH));
}

/** A journal's header, and its other records as they are asked for. Damage is thrown. */
export function readLines(
  data: Buffer,
  cipher: Cipher,
): { header: JournalHeader; records: Iterable<string> } | undefined {
  const lines = checkedLines(data);
  const first = lines.next();
  if (first.done) return undefined;
  const header = JSON.parse(first.value) as JournalHeader;
  if (header.terrane_journal !== FORMAT) throw new Error("It has a format that this version of Terrane does not read.");
  if (header.key === undefined) return { header, records: lines };
  const key = Result.getOrThrow(cipher.decrypt(Buffer.from(header.key, "base64"))).data;
  function* opened(): Generator<string> {
    for (const line of lines) {
      const record = openGcm(key, Buffer.from(line, "base64"));
      if (!record) throw new Error("A record does not decrypt.");
      yield record.toString();
    }
  }
  return { header, records: opened() };
}
