/** A lock in Consul: a key that a session holds, and beside it a record whose id is that session's. */
import { StorageError } from "../../driver.ts";
import { formatLockInfo, type LockInfo, parseLockInfo, requireLockId } from "../../lock-info.ts";
import type { Agent, Step } from "./agent.ts";

const SESSION_SECONDS = 15;

/** The lock of one state. */
export class SessionLock {
  readonly #agent: Agent;
  readonly #key: string;
  readonly #infoKey: string;
  #held: { readonly session: string; readonly info: LockInfo; readonly renewal: NodeJS.Timeout } | undefined;

  constructor(agent: Agent, folder: string) {
    this.#agent = agent;
    this.#key = `${folder}/.lock`;
    this.#infoKey = `${folder}/.lockinfo`;
  }

  /** The steps that make a transaction fail unless the lock is still held. */
  get guard(): Step[] {
    return this.#held ? [{ verb: "check-session", key: this.#key, session: this.#held.session }] : [];
  }

  /** Tries once. Gives nothing on success, and otherwise the holder. */
  async take(info: LockInfo): Promise<Partial<LockInfo> | undefined> {
    const before = await this.#holder();
    if (before) return before;
    const session = await this.#agent.createSession(SESSION_SECONDS);
    let taken = false;
    try {
      const failed = await this.#agent.transact([
        { verb: "lock", key: this.#key, session },
        { verb: "set", key: this.#infoKey, value: Buffer.from(formatLockInfo({ ...info, ID: session })) },
      ]);
      taken = !failed;
    } finally {
      if (!taken) await this.#end(session);
    }
    if (!taken) {
      const holder = await this.#holder();
      if (holder) return holder;
      throw new StorageError("Consul withholds the lock for a while after its last holder was lost.", true);
    }
    // A renewal that fails may be made good by the next; if not, the next write finds the lock gone.
    const renew = (): void => void this.#agent.session("renew", session).catch(() => undefined);
    clearInterval(this.#held?.renewal);
    this.#held = { session, info, renewal: setInterval(renew, (SESSION_SECONDS * 1000) / 3).unref() };
    return undefined;
  }

  /** Takes the lock again after its session has ended. */
  async regain(): Promise<void> {
    if (this.#held && (await this.take(this.#held.info)))
      throw new StorageError("The lock was lost, and another run holds it.");
  }

  async release(): Promise<void> {
    if (!this.#held) return;
    clearInterval(this.#held.renewal);
    await this.#remove(this.#held.session);
    this.#held = undefined;
  }

  /** Releases the lock of the session that has this id. */
  async break(id: string): Promise<void> {
    requireLockId(await this.#holder(), id);
    await this.#remove(id);
  }

  /** The keys go first: a lock that ends with its session is withheld from others for a while. */
  async #remove(session: string): Promise<void> {
    await this.#agent.transact([
      { verb: "check-session", key: this.#key, session },
      { verb: "delete", key: this.#infoKey },
      { verb: "delete", key: this.#key },
    ]);
    await this.#end(session);
  }

  /** A session that cannot be ended expires. */
  #end(session: string): Promise<void> {
    return this.#agent.session("destroy", session).catch(() => undefined);
  }

  async #holder(): Promise<Partial<LockInfo> | undefined> {
    const session = (await this.#agent.get(this.#key))?.session;
    if (!session) return undefined;
    const info = parseLockInfo((await this.#agent.get(this.#infoKey))?.value.toString());
    // OpenTofu writes its record after it has the lock, so the record may be an earlier holder's.
    return info.ID === session ? info : { ID: session };
  }
}
