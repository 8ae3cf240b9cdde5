/** HTTP for the backends that need it: whole bodies, a time limit, proxies and TLS. */
import { once } from "node:events";
import * as http from "node:http";
import * as https from "node:https";
import { createSecureContext, type SecureContext } from "node:tls";
import { loadTrust, proxyFor } from "@terrane/installer/network";
import type { BackendOptions } from "../backend.ts";
import { codeOf } from "./attempt.ts";
import { StorageError } from "./driver.ts";

const SILENCE_SECONDS = 60;
const KEPT = { keepAlive: true, timeout: SILENCE_SECONDS * 1000 };

type Route = ConnectOptions & { readonly agent: http.Agent; readonly secureContext?: SecureContext };

/** One request. Its path is sent as it is given, since a key may hold what a URL would tidy away. */
export interface HttpRequest {
  readonly method: string;
  readonly origin: URL;
  readonly path: string;
  readonly headers: Readonly<Record<string, string>>;
  readonly body?: Uint8Array | string | undefined;
}

/** A response that has been read to its end. */
export interface HttpResponse {
  readonly status: number;
  readonly headers: http.IncomingHttpHeaders;
  readonly body: Buffer;
}

/** How to connect. A `ca` takes the place of the usual authorities. */
export type ConnectOptions = Pick<https.RequestOptions, "ca" | "cert" | "key" | "servername" | "socketPath"> & {
  readonly rejectUnauthorized: boolean;
};

/** Whether a status says that the server cannot answer now, but may later. */
export function isTransientStatus(status: number): boolean {
  return status === 408 || status === 429 || (status >= 500 && status !== 501);
}

/** An argument that must be an http:// or https:// URL. It may hold a password, so it is not quoted. */
export function httpUrl(name: string, text: string): URL {
  if (/^https?:\/\//i.test(text) && URL.canParse(text)) return new URL(text);
  throw new StorageError(`"${name}" must be a URL that starts with http:// or https://.`);
}

/** A key as part of a path: all but unreserved characters and slashes are escaped. */
export function escapePath(key: string): string {
  return encodeURIComponent(key)
    .replace(/[!'()*]/g, (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`)
    .replaceAll("%2F", "/");
}

/** The header for basic authentication, from `user:password`. */
export function basicAuthorization(pair: string): string {
  return `Basic ${Buffer.from(pair).toString("base64")}`;
}

/** The connections of one backend. */
export class HttpClient {
  readonly #place: Pick<BackendOptions, "directory" | "env">;
  readonly #connect: ConnectOptions;
  readonly #routes = new Map<string, Route>();

  constructor(place: Pick<BackendOptions, "directory" | "env">, connect: ConnectOptions) {
    this.#place = place;
    this.#connect = connect;
  }

  /** Sends a request. A status is never a failure; a connection that breaks or stays silent is. */
  async send(given: HttpRequest): Promise<HttpResponse> {
    const { method, origin, path, headers, body } = given;
    const length = body === undefined ? {} : { "content-length": Buffer.byteLength(body) };
    const request = (origin.protocol === "https:" ? https : http).request(origin.origin, {
      ...(await this.route(origin)),
      method,
      path,
      headers: { "user-agent": "Terrane", ...headers, ...length },
    });
    const failed = new Promise<never>((_, reject) => {
      request.on("error", reject).setTimeout(SILENCE_SECONDS * 1000, () => {
        reject(new StorageError(`${origin.host} was silent for ${SILENCE_SECONDS} seconds.`, true));
        request.destroy();
      });
    });
    const answered = async (): Promise<HttpResponse> => {
      const [response] = (await once(request.end(body), "response")) as [http.IncomingMessage];
      return {
        status: response.statusCode ?? 0,
        headers: response.headers,
        body: Buffer.concat(await response.toArray()),
      };
    };
    try {
      return await Promise.race([failed, answered()]);
    } catch (problem) {
      // A server may close a kept connection just as it is used again.
      if (request.reusedSocket && codeOf(problem) === "ECONNRESET") return this.send(given);
      throw problem;
    }
  }

  /** How an origin is reached. */
  async route(origin: URL): Promise<Route> {
    const known = this.#routes.get(origin.origin);
    if (known) return known;
    const { env, directory: workingDirectory } = this.#place;
    const { ca, cert, key, ...rest } = this.#connect;
    const proxy = proxyFor(origin, env);
    let route: Route;
    if (origin.protocol === "http:") {
      const agent = proxy ? new (await import("http-proxy-agent")).HttpProxyAgent(proxy) : new http.Agent(KEPT);
      route = { ...rest, agent };
    } else {
      const secureContext = ca
        ? createSecureContext({ ca, cert, key })
        : await loadTrust({ env, workingDirectory }, { cert, key });
      const agent = proxy
        ? new (await import("https-proxy-agent")).HttpsProxyAgent(proxy, KEPT)
        : new https.Agent(KEPT);
      route = { ...rest, agent, secureContext };
    }
    this.#routes.set(origin.origin, route);
    return route;
  }

  async close(): Promise<void> {
    for (const { agent } of this.#routes.values()) agent.destroy();
  }
}
