/** Consul's key-value store, over its HTTP API. */

/** One agent's view of the store. */
export class Store {
  readonly #base: string;
  readonly #headers: Record<string, string>;

  constructor(address: string, token: string | undefined) {
    this.#base = `${address.includes("://") ? "" : "http://"}${address}/v1/kv/`;
    this.#headers = token ? { "x-consul-token": token } : {};
  }

  /** The values under a prefix, by the rest of their keys. */
  async list(prefix: string): Promise<Map<string, string>> {
    const response = await this.#request("GET", prefix, "?recurse");
    const entries = response.ok ? ((await response.json()) as { Key: string; Value: string | null }[]) : [];
    return new Map(
      entries.map(({ Key, Value }) => [Key.slice(prefix.length), Buffer.from(Value ?? "", "base64").toString()]),
    );
  }

  /** The value of a key, if it exists. */
  async get(key: string): Promise<string | undefined> {
    const response = await this.#request("GET", key, "?raw");
    return response.ok ? response.text() : undefined;
  }

  async put(key: string, value: string): Promise<void> {
    await this.#request("PUT", key, "", value);
  }

  async delete(key: string): Promise<void> {
    await this.#request("DELETE", key, "");
  }

  async #request(method: string, key: string, query: string, body?: string): Promise<Response> {
    const url = this.#base + key.split("/").map(encodeURIComponent).join("/") + query;
    const response = await fetch(url, { method, body, headers: this.#headers, signal: AbortSignal.timeout(30_000) });
    if (response.ok || (method === "GET" && response.status === 404)) return response;
    throw new Error(`Consul answered ${method} ${key} with ${response.status}: ${await response.text()}`);
  }
}
