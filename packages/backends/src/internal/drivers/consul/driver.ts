/** A state under a key of Consul. One that is too large for a key goes in chunks, which the key then lists. */
import { createHash } from "node:crypto";
import { gunzipSync, gzipSync } from "node:zlib";
import { backoff, DEFAULT_WORKSPACE, type MakeDriver, type Storage, StorageError } from "../../driver.ts";
import { asBuffer } from "../../files.ts";
import type { LockInfo } from "../../lock-info.ts";
import { OwnVersions } from "../own-versions.ts";
import { Agent, type Step } from "./agent.ts";
import { SessionLock } from "./lock.ts";

const CHUNK_BYTES = 512 * 1024;
/** A transaction may be no larger than a chunk, and holds its values as base64. */
const INLINE_BYTES = 380 * 1024;

/** What stands at the key of a state that is in chunks. The hash is that of the state before compression. */
interface ChunkList {
  readonly chunks: readonly string[];
  readonly "current-hash": string;
}

function chunkListOf(value: Buffer | undefined): ChunkList | undefined {
  const isList = value && /^\s*\{\s*"(?:chunks|current-hash)"/.test(value.toString("latin1", 0, 64));
  return isList ? (JSON.parse(value.toString()) as ChunkList) : undefined;
}

function md5(data: Uint8Array): string {
  return createHash("md5").update(data).digest("hex");
}

class ConsulStorage implements Storage {
  readonly location: string;
  readonly #agent: Agent;
  readonly #key: string;
  readonly #folder: string;
  readonly #gzip: boolean;
  readonly #lock: SessionLock | undefined;
  readonly #own = new OwnVersions();

  constructor(agent: Agent, key: string, options: { readonly gzip: boolean; readonly lock: boolean }) {
    this.location = `consul://${agent.name}/${key}`;
    this.#agent = agent;
    this.#key = key;
    this.#folder = key.replace(/\/+$/, "");
    this.#gzip = options.gzip;
    this.#lock = options.lock ? new SessionLock(agent, this.#folder) : undefined;
  }

  async read(): Promise<Uint8Array | undefined> {
    const value = (await this.#agent.get(this.#key))?.value;
    this.#own.confirm(value);
    const list = chunkListOf(value);
    const payload = list ? await this.#joined(list) : value;
    const data = payload?.[0] === 0x1f ? gunzipSync(payload) : payload;
    if (data && list && md5(data) !== list["current-hash"])
      throw new StorageError("Its chunks do not match their hash.");
    return data;
  }

  async write(data: Uint8Array): Promise<void> {
    const payload = this.#gzip ? gzipSync(data) : asBuffer(data);
    const hash = payload.length > INLINE_BYTES ? md5(data) : undefined;
    const before = await this.#agent.get(this.#key);
    this.#own.require(before?.value);
    const value = hash ? await this.#putChunks(payload, hash) : payload;
    this.#own.expect(value);
    const commit = async (): Promise<Step | undefined> =>
      this.#agent.transact([
        ...(this.#lock?.guard ?? []),
        { verb: "cas", key: this.#key, value, index: before?.index ?? 0 },
        ...this.#dropChunks(before?.value, hash),
      ]);
    let failed = await commit();
    if (failed?.verb === "check-session") {
      await this.#lock?.regain();
      failed = await commit();
    }
    // The next try finds out whose change that was.
    if (failed) throw new StorageError("It changed while it was being written.", true);
    this.#own.confirm(value);
  }

  /** Deletes the state and its chunks. */
  async delete(): Promise<void> {
    const before = await this.#agent.get(this.#key);
    await this.#agent.transact([{ verb: "delete", key: this.#key }, ...this.#dropChunks(before?.value, undefined)]);
  }

  async tryLock(info: LockInfo): Promise<Partial<LockInfo> | undefined> {
    return this.#lock?.take(info);
  }

  async unlock(): Promise<void> {
    await this.#lock?.release();
  }

  async forceUnlock(id: string): Promise<void> {
    if (!this.#lock) throw new StorageError('The backend has "lock = false".');
    await this.#lock.break(id);
  }

  async #joined({ chunks }: ChunkList): Promise<Buffer> {
    const parts: Buffer[] = [];
    for (const key of chunks) {
      const chunk = await this.#agent.get(key);
      // A reader that has no lock may be overtaken by a write.
      if (!chunk) throw new StorageError(`Its chunk ${key} is missing.`, true);
      parts.push(chunk.value);
    }
    return Buffer.concat(parts);
  }

  async #putChunks(payload: Buffer, hash: string): Promise<Buffer> {
    const chunks: string[] = [];
    for (let start = 0; start < payload.length; start += CHUNK_BYTES) {
      const key = `${this.#folder}/tfstate.${hash}/${chunks.length}`;
      await this.#agent.put(key, payload.subarray(start, start + CHUNK_BYTES));
      chunks.push(key);
    }
    return Buffer.from(JSON.stringify({ chunks, "current-hash": hash } satisfies ChunkList));
  }

  #dropChunks(value: Buffer | undefined, keptHash: string | undefined): Step[] {
    const hash = chunkListOf(value)?.["current-hash"];
    return hash && hash !== keptHash ? [{ verb: "delete-tree", key: `${this.#folder}/tfstate.${hash}/` }] : [];
  }
}

/** The `consul` backend. */
export const makeDriver: MakeDriver = (settings, options) => {
  const path = settings.required("path");
  if (path.startsWith("/")) throw new StorageError('"path" must not start with a slash.');
  const agent = new Agent(settings, options);
  const prefix = `${path}-env:`;
  const how = { gzip: settings.boolean("gzip") ?? false, lock: settings.boolean("lock") ?? true };
  const storage = (name: string): ConsulStorage =>
    new ConsulStorage(agent, name === DEFAULT_WORKSPACE ? path : prefix + name, how);
  return {
    storage,
    workspaces: {
      list: async () =>
        (await agent.keys(prefix)).map((key) => key.slice(prefix.length)).filter((name) => /^[^/]+$/.test(name)),
      delete: (name) => storage(name).delete(),
    },
    retryDelays: backoff(5),
    close: () => agent.client.close(),
  };
};
