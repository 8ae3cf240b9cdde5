/** One HTTP GET, through its redirects and the proxy. */
import type { Agent, IncomingMessage, RequestOptions } from "node:http";
import type { SecureContext } from "node:tls";
import type { Environment } from "../../context.ts";
import { basicAuthorization } from "./credentials.ts";
import { proxyFor } from "./proxy.ts";

const MAX_REDIRECTS = 10;

/** How to make a request. */
export interface Request {
  readonly url: URL;
  /** Sent to the origin of `url`, and to no other that it redirects to. */
  readonly authorization: string | undefined;
  readonly env: Environment;
  readonly trust: () => Promise<SecureContext>;
  /** How long the server may stay silent. */
  readonly timeoutSeconds: number;
  readonly signal: AbortSignal;
}

/** A response whose body is yet to be read, and the URL that gave it. */
export interface Response {
  readonly url: URL;
  readonly message: IncomingMessage;
}

async function agentFor(url: URL, { env, trust, signal }: Request): Promise<Agent | false> {
  const proxy = proxyFor(url, env);
  if (!proxy) return false;
  const options = { signal, secureContext: proxy.protocol === "https:" ? await trust() : undefined };
  return url.protocol === "https:"
    ? new (await import("https-proxy-agent")).HttpsProxyAgent(proxy, options)
    : new (await import("http-proxy-agent")).HttpProxyAgent(proxy, options);
}

async function send(url: URL, request: Request): Promise<IncomingMessage> {
  const secure = url.protocol === "https:";
  if (!secure && url.protocol !== "http:") throw new Error(`${url.protocol} is not http: or https:`);
  const { get } = secure ? await import("node:https") : await import("node:http");
  const { username, password } = url.username ? url : url.origin === request.url.origin ? request.url : url;
  const authorization = username
    ? basicAuthorization(decodeURIComponent(username), decodeURIComponent(password))
    : url.origin === request.url.origin && request.authorization;
  const abandon = new AbortController();
  const signal = AbortSignal.any([request.signal, abandon.signal]);
  const options: RequestOptions & { secureContext: SecureContext | undefined } = {
    headers: { "user-agent": "Terrane", ...(authorization && { authorization }) },
    agent: await agentFor(url, { ...request, signal }),
    secureContext: secure ? await request.trust() : undefined,
    signal,
  };
  return new Promise((resolve, reject) => {
    const patience = request.timeoutSeconds * 1000;
    const silence = Object.assign(new Error(`no answer in ${request.timeoutSeconds} seconds`), { code: "ETIMEDOUT" });
    const outgoing = get(url, options, (message) => {
      clearTimeout(timer);
      message.socket.setTimeout?.(patience, () => message.destroy(silence));
      resolve(message);
    });
    // A socket's own timeout would not cover a proxy that never opens the tunnel.
    const timer = setTimeout(() => {
      reject(silence);
      abandon.abort();
    }, patience);
    outgoing.on("error", (cause) => {
      clearTimeout(timer);
      reject(cause);
    });
  });
}

/** Makes a request, and gives the first response that is no redirect. */
export async function follow(request: Request): Promise<Response> {
  let { url } = request;
  for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
    const message = await send(url, request);
    const { location } = message.headers;
    if (!location || ![301, 302, 303, 307, 308].includes(message.statusCode ?? 0)) return { url, message };
    message.destroy();
    const next = new URL(location, url);
    if (url.protocol === "https:" && next.protocol !== "https:") throw new Error("it redirects away from HTTPS");
    url = next;
  }
  throw new Error(`it redirects more than ${MAX_REDIRECTS} times`);
}
