/** One connection to PostgreSQL, with its failures sorted into those that may pass and those that will not. */
import pg, { type ClientConfig, type QueryResultRow } from "pg";
import { codeOf, sentenceOf } from "../../attempt.ts";
import { StorageError } from "../../driver.ts";

/** A broken connection, a rolled-back transaction, too many clients, a restart, or a race to create the same table. */
const TRANSIENT_STATES = /^(?:08...|40...|53300|57P0[1-35]|23505|42P0[67]|42710)$/;

function explained(problem: unknown): unknown {
  if (problem instanceof pg.DatabaseError)
    return new StorageError(`PostgreSQL answered: ${sentenceOf(problem)}`, TRANSIENT_STATES.test(codeOf(problem)));
  const text = sentenceOf(problem);
  if (/does not support SSL/.test(text)) return new StorageError(`${text} To connect without, add sslmode=disable.`);
  return /terminated|timeout|not queryable/i.test(text) ? new StorageError(text, true) : problem;
}

/** A session, which owns its advisory locks. Once it has ended it is never used again. */
export class Session {
  readonly #client: pg.Client;
  #connected: Promise<unknown> | undefined;
  #ended = false;

  constructor(config: ClientConfig) {
    this.#client = new pg.Client(config);
    for (const event of ["error", "end"] as const) this.#client.on(event as "end", () => (this.#ended = true));
  }

  get ended(): boolean {
    return this.#ended;
  }

  /** Runs a statement, connecting first if need be. A failure ends the session, whose locks would be in doubt. */
  async query<Row extends QueryResultRow>(text: string, ...values: unknown[]): Promise<Row[]> {
    try {
      await (this.#connected ??= this.#client.connect());
      return (await this.#client.query<Row>(text, values)).rows;
    } catch (problem) {
      await this.end();
      throw explained(problem);
    }
  }

  async end(): Promise<void> {
    this.#ended = true;
    await this.#client.end().catch(() => undefined);
  }
}
