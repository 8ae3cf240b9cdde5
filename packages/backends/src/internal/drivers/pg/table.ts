/** The table of states: its names, and creating it. */
import pg, { type ClientConfig } from "pg";
import type { Settings } from "../../settings.ts";
import { Session } from "./session.ts";

/** The 32-bit FNV-1 hash. */
function fnv1(text: string): number {
  return Buffer.from(text).reduce((hash, byte) => Math.imul(hash, 0x01000193) ^ byte, 0x811c9dc5) >>> 0;
}

/** A table with a row for each workspace. */
export class Table {
  /** As SQL names it. */
  readonly name: string;
  /** For people. */
  readonly location: string;
  /** The advisory lock that stands in for that of a row which does not exist yet. */
  readonly creationKey: number;
  readonly #config: ClientConfig;
  /** For each object to create, the expression that finds it and the statement that makes it. */
  readonly #objects: (readonly [find: string, create: string])[] = [];
  #shared: Promise<Session> | undefined;

  constructor(settings: Settings, config: ClientConfig) {
    const named = (what: string, usual: string): string =>
      settings.string(`${what}_name`, `PG_${what.toUpperCase()}_NAME`) ?? usual;
    const wanted = (what: string): boolean =>
      !settings.boolean(`skip_${what}_creation`, `PG_SKIP_${what.toUpperCase()}_CREATION`);
    const relation = (name: string): string => `to_regclass(${pg.escapeLiteral(name)})`;
    const [schemaName, tableName] = [named("schema", "terraform_remote_state"), named("table", "states")];
    const schema = pg.escapeIdentifier(schemaName);
    const index = pg.escapeIdentifier(named("index", "states_by_name"));
    this.name = `${schema}.${pg.escapeIdentifier(tableName)}`;
    this.location = `postgres://${config.host}:${config.port}/${config.database ?? ""}/${schemaName}.${tableName}`;
    this.creationKey = -fnv1(`${schemaName}\0${tableName}`);
    this.#config = config;
    // Ids are the keys of advisory locks, which the whole database shares, so one sequence serves every table.
    const sequence = "public.global_states_id_seq";
    const columns = `id bigint NOT NULL DEFAULT nextval('${sequence}') PRIMARY KEY, name text UNIQUE, data text`;
    if (wanted("schema"))
      this.#objects.push([`to_regnamespace(${pg.escapeLiteral(schema)})`, `CREATE SCHEMA ${schema}`]);
    if (wanted("table"))
      this.#objects.push([
        relation(this.name),
        `CREATE SEQUENCE IF NOT EXISTS ${sequence} AS bigint; CREATE TABLE ${this.name} (${columns})`,
      ]);
    if (wanted("index"))
      this.#objects.push([relation(`${schema}.${index}`), `CREATE UNIQUE INDEX ${index} ON ${this.name} (name)`]);
  }

  /** A session of its own, for a lock. */
  async newSession(applicationName: string): Promise<Session> {
    await this.shared();
    return new Session({ ...this.#config, application_name: applicationName });
  }

  /** The session for all that needs no lock. Only what is missing is created, so a user who may only read can read. */
  async shared(): Promise<Session> {
    const before = this.#shared;
    const session = await before?.catch(() => undefined);
    if (session && !session.ended) return session;
    if (this.#shared === before) this.#shared = this.#prepare(new Session(this.#config));
    return this.#shared!;
  }

  async close(): Promise<void> {
    await (await this.#shared?.catch(() => undefined))?.end();
  }

  async #prepare(session: Session): Promise<Session> {
    for (const [find, create] of this.#objects) {
      const missing = await session.query(`SELECT 1 WHERE ${find} IS NULL`);
      if (missing.length > 0) await session.query(create);
    }
    return session;
  }
}
