/** A state in a row of PostgreSQL. Its lock is an advisory lock on the row's id, held by a session of its own. */
import { setTimeout as sleep } from "node:timers/promises";
import { backoff, type MakeDriver, type Storage, StorageError } from "../../driver.ts";
import { asBuffer } from "../../files.ts";
import { type LockInfo, requireLockId } from "../../lock-info.ts";
import { OwnVersions } from "../own-versions.ts";
import { clientConfigOf } from "./connection-string.ts";
import type { Session } from "./session.ts";
import { Table } from "./table.ts";

/** Whoever locks any workspace of a table holds its creation lock for a moment, so that one is tried a few times. */
const CREATION_TRIES = 5;

const HOLDER = `
  SELECT pid, usename, application_name, host(client_addr) AS address, backend_start
  FROM pg_locks JOIN pg_stat_activity USING (pid)
  WHERE locktype = 'advisory' AND granted AND objsubid = 1 AND datname = current_database()
    AND (classid::bigint << 32 | objid::bigint) = $1`;

interface HolderRow {
  readonly pid: number;
  readonly usename: string;
  readonly application_name: string;
  readonly address: string | null;
  readonly backend_start: Date | null;
}

async function tryKey(session: Session, key: number | string): Promise<boolean> {
  return (await session.query("SELECT 1 WHERE pg_try_advisory_lock($1::bigint)", key)).length > 0;
}

/** A lock has no record. Its id is that of the server's process, and Terrane tells more in its session's name. */
async function holderOf(session: Session, key: number | string): Promise<Partial<LockInfo> | undefined> {
  const [row] = await session.query<HolderRow>(HOLDER, key);
  if (!row) return undefined;
  const [, Operation = "", Who = `${row.usename}@${row.address ?? "the server"}`] =
    /^terrane (\S*) (.+)$/.exec(row.application_name) ?? [];
  return { ID: String(row.pid), Operation, Who, Created: row.backend_start?.toISOString() ?? "" };
}

class PgStorage implements Storage {
  readonly location: string;
  readonly lockEndsWithProcess = true;
  readonly #table: Table;
  readonly #name: string;
  readonly #own = new OwnVersions();
  #held: { readonly session: Session; readonly info: LockInfo } | undefined;
  /** Whether the lock was lost at some time since the last read or write. */
  #interrupted = false;

  constructor(table: Table, name: string) {
    this.location = `${table.location}/${name}`;
    this.#table = table;
    this.#name = name;
  }

  async read(): Promise<Uint8Array | undefined> {
    const data = await this.#select(await this.#table.shared());
    this.#own.confirm(data);
    return data;
  }

  /** Writing through the session that has the lock means that no write outlives the lock. */
  async write(data: Uint8Array): Promise<void> {
    if (this.#held?.session.ended) {
      this.#interrupted = true;
      // The server may not have noticed yet that the old session is gone.
      if (await this.tryLock(this.#held.info))
        throw new StorageError("The lock was lost, and another session holds it.", true);
    }
    const session = this.#held?.session ?? (await this.#table.shared());
    if (this.#interrupted) this.#own.require(await this.#select(session));
    this.#own.expect(data);
    await session.query(
      `INSERT INTO ${this.#table.name} (name, data) VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET data = excluded.data`,
      this.#name,
      asBuffer(data).toString(),
    );
    this.#own.confirm(data);
    this.#interrupted = false;
  }

  async tryLock(info: LockInfo): Promise<Partial<LockInfo> | undefined> {
    const session = await this.#table.newSession(`terrane ${info.Operation} ${info.Who}`);
    const busy = await this.#take(session);
    if (busy === undefined) {
      this.#held = { session, info };
      return undefined;
    }
    const holder = await holderOf(session, busy);
    await this.#release(session);
    return holder ?? {};
  }

  async unlock(): Promise<void> {
    if (this.#held) await this.#release(this.#held.session);
    this.#held = undefined;
  }

  /** Ends the session that holds the lock, for when its client is gone and the server has not noticed. */
  async forceUnlock(id: string): Promise<void> {
    const session = await this.#table.shared();
    const key = await this.#rowKey(session);
    requireLockId((key && (await holderOf(session, key))) || (await holderOf(session, this.#table.creationKey)), id);
    await session.query("SELECT pg_terminate_backend($1)", id);
  }

  /** Gives the key that is busy, if one is. While the row does not exist, the creation lock is the lock. */
  async #take(session: Session): Promise<number | string | undefined> {
    const { creationKey } = this.#table;
    for (let tries = 1; !(await tryKey(session, creationKey)); tries++) {
      if (tries === CREATION_TRIES) return creationKey;
      await sleep(10 * tries);
    }
    const key = await this.#rowKey(session);
    if (key === undefined) return undefined;
    const taken = await tryKey(session, key);
    await session.query("SELECT pg_advisory_unlock($1::bigint)", creationKey);
    return taken ? undefined : key;
  }

  /** A pooler may keep the server's session when the client's ends. One that is broken has no locks left. */
  async #release(session: Session): Promise<void> {
    if (!session.ended) await session.query("SELECT pg_advisory_unlock_all()").catch(() => undefined);
    await session.end();
  }

  async #rowKey(session: Session): Promise<string | undefined> {
    return (await session.query<{ id: string }>(`SELECT id FROM ${this.#table.name} WHERE name = $1`, this.#name))[0]
      ?.id;
  }

  async #select(session: Session): Promise<Buffer | undefined> {
    const [row] = await session.query<{ data: string | null }>(
      `SELECT data FROM ${this.#table.name} WHERE name = $1`,
      this.#name,
    );
    return row?.data ? Buffer.from(row.data) : undefined;
  }
}

/** The `pg` backend. */
export const makeDriver: MakeDriver = (settings, options) => {
  const table = new Table(settings, clientConfigOf(settings.string("conn_str", "PG_CONN_STR") ?? "", options));
  return {
    storage: (name) => new PgStorage(table, name),
    workspaces: {
      list: async () =>
        (await (await table.shared()).query<{ name: string }>(`SELECT name FROM ${table.name}`)).map(
          ({ name }) => name,
        ),
      delete: async (name) =>
        void (await (await table.shared()).query(`DELETE FROM ${table.name} WHERE name = $1`, name)),
    },
    retryDelays: backoff(5),
    close: () => table.close(),
  };
};
