/** One state in S3, locked by a file beside it, by an item in DynamoDB, by both or not at all. */
import { createHash } from "node:crypto";
import { type Storage, StorageError } from "../../driver.ts";
import { formatLockInfo, type LockInfo, parseLockInfo, requireLockId } from "../../lock-info.ts";
import type { Bucket } from "./bucket.ts";
import type { LockTable } from "./lock-table.ts";

/** Where the states of one backend are. */
export interface S3Place {
  readonly bucketName: string;
  readonly bucket: Bucket;
  readonly table: LockTable | undefined;
  readonly useLockFile: boolean;
}

/** A place for the record of one lock. */
interface Slot {
  get(): Promise<string | undefined>;
  create(record: string): Promise<boolean>;
  delete(record: string): Promise<void>;
}

function md5(data: Uint8Array): string {
  return createHash("md5").update(data).digest("hex");
}

/** Gives nothing on success, and otherwise the holder. A lock is this run's own where an earlier answer was lost. */
async function take(slot: Slot, info: LockInfo): Promise<Partial<LockInfo> | undefined> {
  // A holder may let go between the refusal and the question who it is.
  for (let tries = 0; tries < 3; tries++) {
    if (await slot.create(formatLockInfo(info))) return undefined;
    const record = await slot.get();
    if (record === undefined) continue;
    const holder = parseLockInfo(record);
    return holder.ID === info.ID ? undefined : holder;
  }
  return {};
}

/** Releases the locks that have this id, and gives the holders of all that it found. */
async function release(slots: readonly Slot[], id: string): Promise<Partial<LockInfo>[]> {
  const holders: Partial<LockInfo>[] = [];
  for (const slot of slots.toReversed()) {
    const record = await slot.get();
    if (record === undefined) continue;
    holders.push(parseLockInfo(record));
    if (holders.at(-1)!.ID === id) await slot.delete(record);
  }
  return holders;
}

/** The storage of one workspace. */
export class S3Storage implements Storage {
  readonly location: string;
  readonly #place: S3Place;
  readonly #key: string;
  readonly #digestId: string;
  readonly #slots: Slot[] = [];
  #heldId: string | undefined;

  constructor(place: S3Place, key: string) {
    const { bucketName, bucket, table, useLockFile } = place;
    const [file, id] = [`${key}.tflock`, `${bucketName}/${key}`];
    this.location = `s3://${id}`;
    this.#place = place;
    this.#key = key;
    this.#digestId = `${id}-md5`;
    if (useLockFile)
      this.#slots.push({
        get: async () => (await bucket.get(file))?.toString(),
        create: (record) => bucket.create(file, record),
        delete: () => bucket.delete(file),
      });
    if (table)
      this.#slots.push({
        get: () => table.get(id, "Info"),
        create: (record) => table.create(id, record),
        delete: (record) => table.delete(id, record),
      });
  }

  async read(): Promise<Uint8Array | undefined> {
    const { bucket, table } = this.#place;
    const data = await bucket.get(this.#key);
    const expected = await table?.get(this.#digestId, "Digest");
    const actual = expected && data?.length ? md5(data) : undefined;
    if (!expected || expected === actual) return data;
    const item = `the item ${JSON.stringify(this.#digestId)} of the table ${table?.name}`;
    const remedy = actual ? `set that item's Digest to ${actual}` : "delete that item";
    // A reader that has no lock may be overtaken by a write.
    throw new StorageError(
      `It is not the state whose digest is in ${item}. If S3 has what it should, ${remedy}.`,
      true,
    );
  }

  async write(data: Uint8Array): Promise<void> {
    const { bucket, table } = this.#place;
    const [slot] = this.#slots;
    if (slot && this.#heldId && parseLockInfo(await slot.get()).ID !== this.#heldId)
      throw new StorageError("Its lock was released by force, so another run may have changed it.");
    // Both programs accept a state that has no digest, but not one with the old digest, which a crash here would leave.
    await table?.delete(this.#digestId);
    await bucket.put(this.#key, data);
    await table?.putDigest(this.#digestId, md5(data));
  }

  /** Deletes the state and its digest. */
  async delete(): Promise<void> {
    await this.#place.table?.delete(this.#digestId);
    await this.#place.bucket.delete(this.#key);
  }

  async tryLock(info: LockInfo): Promise<Partial<LockInfo> | undefined> {
    for (const [at, slot] of this.#slots.entries()) {
      const holder = await take(slot, info).catch(async (problem: unknown) => {
        await release(this.#slots.slice(0, at), info.ID);
        throw problem;
      });
      if (!holder) continue;
      await release(this.#slots.slice(0, at), info.ID);
      return holder;
    }
    this.#heldId = info.ID;
    return undefined;
  }

  async unlock(info: LockInfo): Promise<void> {
    await release(this.#slots, info.ID);
    this.#heldId = undefined;
  }

  async forceUnlock(id: string): Promise<void> {
    const holders = await release(this.#slots, id);
    requireLockId(holders.find(({ ID }) => ID === id) ?? holders[0], id);
  }
}
