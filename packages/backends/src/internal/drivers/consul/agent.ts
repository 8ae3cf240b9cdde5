/** The parts of Consul's HTTP API that a state needs: keys, transactions and sessions. */
import type { BackendOptions } from "../../../backend.ts";
import { StorageError } from "../../driver.ts";
import {
  basicAuthorization,
  escapePath,
  HttpClient,
  type HttpResponse,
  httpUrl,
  isTransientStatus,
} from "../../http-client.ts";
import type { Settings } from "../../settings.ts";

/** A key's value, the index of its last change, and the session that has locked it. */
export interface Entry {
  readonly value: Buffer;
  readonly index: number;
  readonly session: string | undefined;
}

/** One step of a transaction. */
export interface Step {
  readonly verb: "set" | "cas" | "lock" | "check-session" | "delete" | "delete-tree";
  readonly key: string;
  readonly value?: Buffer;
  readonly index?: number;
  readonly session?: string;
}

interface EntryFields {
  readonly Value: string | null;
  readonly ModifyIndex: number;
  readonly Session?: string;
}

/** Consul's own clients take a key for a lock only if it has these flags. The number is too large for JavaScript's. */
const LOCK_FLAGS = "3304740253564472344";

function stepText({ verb, key, value, index, session }: Step): string {
  const fields = JSON.stringify({
    Verb: verb,
    Key: key,
    Value: value?.toString("base64"),
    Index: index,
    Session: session,
  });
  return `{"KV":${verb === "lock" ? `{"Flags":${LOCK_FLAGS},${fields.slice(1)}` : fields}}`;
}

function json<A>({ body }: HttpResponse): A {
  try {
    return JSON.parse(body.toString()) as A;
  } catch {
    throw new StorageError("The server's answer is not Consul's.");
  }
}

/** One Consul agent. */
export class Agent {
  /** For people. */
  readonly name: string;
  readonly client: HttpClient;
  readonly #origin: URL;
  readonly #headers: Record<string, string> = {};
  readonly #scope = new URLSearchParams();

  constructor(settings: Settings, options: BackendOptions) {
    const { directory, env } = options;
    const address = settings.string("address", "CONSUL_HTTP_ADDR") ?? "127.0.0.1:8500";
    const scheme = settings.string("scheme") ?? (settings.boolean("scheme", "CONSUL_HTTP_SSL") ? "https" : "http");
    const socketPath = /^unix:\/\/(.+)/.exec(address)?.[1];
    this.#origin = httpUrl(
      "address",
      socketPath ? "http://localhost" : address.includes("://") ? address : `${scheme}://${address}`,
    );
    this.client = new HttpClient(options, {
      ca: settings.file(directory, "ca_file", "CONSUL_CACERT"),
      cert: settings.file(directory, "cert_file", "CONSUL_CLIENT_CERT"),
      key: settings.file(directory, "key_file", "CONSUL_CLIENT_KEY"),
      servername: env.CONSUL_TLS_SERVER_NAME,
      rejectUnauthorized: !/^(?:0|f|false)$/i.test(env.CONSUL_HTTP_SSL_VERIFY ?? ""),
      socketPath,
    });
    const token =
      settings.string("access_token", "CONSUL_HTTP_TOKEN") ??
      settings.file(directory, "access_token", "CONSUL_HTTP_TOKEN_FILE")?.toString().trim();
    if (token) this.#headers["x-consul-token"] = token;
    const user = settings.string("http_auth", "CONSUL_HTTP_AUTH");
    if (user) this.#headers.authorization = basicAuthorization(user.includes(":") ? user : `${user}:`);
    const scope = { dc: settings.string("datacenter"), ns: env.CONSUL_NAMESPACE, partition: env.CONSUL_PARTITION };
    for (const [name, value] of Object.entries(scope)) if (value) this.#scope.set(name, value);
    this.name = [socketPath ?? this.#origin.host, ...this.#scope.values()].join("/");
  }

  /** A key as the leader has it. */
  async get(key: string): Promise<Entry | undefined> {
    const response = await this.#call("GET", `kv/${escapePath(key)}`, { consistent: "" }, undefined, 404);
    const fields = response.status === 404 ? undefined : json<EntryFields[]>(response)[0];
    return (
      fields && { value: Buffer.from(fields.Value ?? "", "base64"), index: fields.ModifyIndex, session: fields.Session }
    );
  }

  async put(key: string, value: Uint8Array): Promise<void> {
    await this.#call("PUT", `kv/${escapePath(key)}`, {}, value);
  }

  /** The keys that start with a prefix, each up to its next slash. */
  async keys(prefix: string): Promise<string[]> {
    const response = await this.#call("GET", `kv/${escapePath(prefix)}`, { keys: "", separator: "/" }, undefined, 404);
    return response.status === 404 ? [] : json<string[]>(response);
  }

  /** Makes all the steps or none. Gives the step that failed, if one did. */
  async transact(steps: readonly Step[]): Promise<Step | undefined> {
    const response = await this.#call("PUT", "txn", {}, `[${steps.map(stepText).join(",")}]`, 409);
    const { Errors } = json<{ Errors?: { OpIndex: number; What: string }[] }>(response);
    const [first] = Errors ?? [];
    if (first && /permission denied/i.test(first.What)) throw new StorageError(`Consul refused: ${first.What}`);
    return first && steps[first.OpIndex];
  }

  /** Starts a session. Every write checks its session, so no delay is needed after a lock is lost. */
  async createSession(seconds: number): Promise<string> {
    const body = JSON.stringify({ Name: "Terrane", TTL: `${seconds}s`, LockDelay: "0s" });
    return json<{ ID: string }>(await this.#call("PUT", "session/create", {}, body)).ID;
  }

  async session(action: "renew" | "destroy", id: string): Promise<void> {
    await this.#call("PUT", `session/${action}/${escapePath(id)}`, {}, "");
  }

  async #call(
    method: string,
    path: string,
    query: Record<string, string>,
    body?: Uint8Array | string,
    tolerated?: number,
  ): Promise<HttpResponse> {
    const search = new URLSearchParams([...this.#scope, ...Object.entries(query)]);
    const base = this.#origin.pathname.replace(/\/$/, "");
    const response = await this.client.send({
      method,
      origin: this.#origin,
      path: `${base}/v1/${path}?${search}`,
      headers: this.#headers,
      body,
    });
    const { status } = response;
    if (status === 200 || status === tolerated) return response;
    throw new StorageError(
      `Consul answered ${status}: ${response.body.toString("utf8", 0, 200).trim()}`,
      isTransientStatus(status),
    );
  }
}
