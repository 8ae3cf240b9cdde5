/** One command's use of the network: documents and downloads with retries, and service discovery. */
import { createWriteStream } from "node:fs";
import type { IncomingHttpHeaders } from "node:http";
import { pipeline } from "node:stream/promises";
import type { SecureContext } from "node:tls";
import { failure } from "@terrane/diagnostics";
import * as Effect from "effect/Effect";
import type { InstallContext } from "../../context.ts";
import { normalHost } from "../host.ts";
import { parseDocument, stringAt } from "../json.ts";
import { attempt, attemptSync, codeOf, memoize, reasonOf, type Task } from "../task.ts";
import { findToken } from "./credentials.ts";
import { follow, type Response } from "./request.ts";
import { loadTrust } from "./trust.ts";
import { directoryUrl, displayUrl } from "./url.ts";

const MAX_DOCUMENT_BYTES = 64 << 20;
const DOWNLOAD_TIMEOUT_SECONDS = 60;
const transientCodes = /^(ECONN|ETIMEDOUT|EPIPE|EAI_AGAIN|E(HOST|NET)UNREACH|ERR_STREAM_PREMATURE_CLOSE)/;

/** A whole response, and the URL that gave it after any redirects. */
export interface Page {
  readonly url: URL;
  readonly headers: IncomingHttpHeaders;
  readonly body: Buffer;
}

/** A page of JSON. An empty body has none. */
export interface Document extends Page {
  readonly json: unknown;
}

/** What a download may add. */
export interface DownloadOptions {
  readonly authorization?: string | undefined;
  readonly onProgress?: (received: number, total: number | undefined) => void;
}

/** The requests that installation makes. */
export interface Network {
  readonly context: InstallContext;
  /** Asks a registry or a mirror, with its own host's token. Undefined if it has no such document. */
  document(url: URL): Task<Document | undefined>;
  page(url: URL, authorization?: string): Task<Page>;
  download(url: URL, path: string, options: DownloadOptions): Task<void>;
  /** The base URL of one of a host's services, such as `providers.v1`, if the host offers it. */
  service(host: string, id: string): Task<URL | undefined>;
}

/** An answer other than success. */
class StatusError extends Error {
  readonly status: number;
  readonly retryAfterSeconds: number;

  constructor({ url, message }: Response) {
    const status = message.statusCode ?? 0;
    const way = `. Check the credentials for ${url.host}: a registry's are in a credentials block or a TF_TOKEN_ variable`;
    super(`the server answered ${status}${status === 401 || status === 403 ? way : ""}`);
    this.status = status;
    this.retryAfterSeconds = Number(message.headers["retry-after"]) || 0;
  }
}

function isTransient(cause: unknown): boolean {
  if (cause instanceof StatusError) return cause.status === 429 || (cause.status >= 500 && cause.status !== 501);
  return transientCodes.test(codeOf(cause) ?? "");
}

function requireSuccess(response: Response): void {
  if (Math.floor((response.message.statusCode ?? 0) / 100) !== 2) throw new StatusError(response);
}

async function readPage(response: Response): Promise<Page> {
  requireSuccess(response);
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of response.message) {
    size += chunk.length;
    if (size > MAX_DOCUMENT_BYTES) throw new Error(`its answer is over the limit of ${MAX_DOCUMENT_BYTES >> 20} MiB`);
    chunks.push(chunk);
  }
  return { url: response.url, headers: response.message.headers, body: Buffer.concat(chunks) };
}

async function readDocument(response: Response): Promise<Document | undefined> {
  if (response.message.statusCode === 404) return undefined;
  const page = await readPage(response);
  const json = parseDocument(page.body.toString());
  if (json === undefined && page.body.length > 0 && !page.headers["x-terraform-get"])
    throw new Error("its answer is not JSON");
  return { ...page, json };
}

async function save(response: Response, path: string, { onProgress }: DownloadOptions): Promise<void> {
  requireSuccess(response);
  const total = Number(response.message.headers["content-length"]) || undefined;
  async function* counted(chunks: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
    let received = 0;
    for await (const chunk of chunks) {
      received += chunk.length;
      onProgress?.(received, total);
      yield chunk;
    }
  }
  await pipeline(response.message, counted, createWriteStream(path));
}

/** Opens nothing yet: certificates, tokens and services are each looked up once, when first needed. */
export function openNetwork(context: InstallContext): Network {
  const { config, env } = context;
  let trusted: Promise<SecureContext> | undefined;
  const trust = (): Promise<SecureContext> => (trusted ??= loadTrust(context));
  const tokenOf = memoize((host) => findToken(context, host));
  const brief = { retries: config.requestRetries, timeoutSeconds: config.requestTimeoutSeconds };
  const lengthy = {
    retries: config.downloadRetries,
    timeoutSeconds: Math.max(brief.timeoutSeconds, DOWNLOAD_TIMEOUT_SECONDS),
  };

  function get<A>(
    url: URL,
    authorization: string | undefined,
    { retries, timeoutSeconds }: typeof brief,
    read: (response: Response) => Promise<A>,
  ): Task<A> {
    const once = attempt("Request failed", async (signal): Promise<{ value: A } | { cause: unknown }> => {
      let response: Response | undefined;
      try {
        response = await follow({ url, authorization, env, trust, timeoutSeconds, signal });
        return { value: await read(response) };
      } catch (cause) {
        return { cause };
      } finally {
        response?.message.destroy();
      }
    });
    return Effect.gen(function* () {
      for (let failures = 0; ; failures++) {
        const outcome = yield* once;
        if ("value" in outcome) return outcome.value;
        const { cause } = outcome;
        const reason = reasonOf(cause);
        if (failures === retries || !isTransient(cause)) {
          const way = /CERT|SIGNATURE/.test(codeOf(cause) ?? "")
            ? " To trust a private authority, set SSL_CERT_FILE."
            : "";
          return yield* failure("Request failed", `Cannot get ${displayUrl(url)}: ${reason}.${way}`);
        }
        context.onEvent({ kind: "retry", url: displayUrl(url), reason });
        const asked = cause instanceof StatusError ? cause.retryAfterSeconds * 1000 : 0;
        yield* Effect.sleep(Math.min(Math.max(asked, 250 * 2 ** failures), 30_000));
      }
    });
  }

  const document = (url: URL): Task<Document | undefined> =>
    Effect.flatMap(url.protocol === "https:" ? tokenOf(url.host) : Effect.undefined, (token) =>
      get(url, token && `Bearer ${token.trim()}`, brief, readDocument),
    );
  const wellKnown = (host: string): URL => new URL(`https://${host}/.well-known/terraform.json`);
  const discover = memoize((host) => document(wellKnown(host)));

  const service = Effect.fnUntraced(function* (name: string, id: string) {
    const host = normalHost(name);
    if (!host) return yield* failure("Invalid host", `"${name}" is not a host name.`);
    const configured = config.services.get(host);
    const found = configured ? undefined : yield* discover(host);
    const link = configured ? configured.get(id) : stringAt(found?.json, id);
    if (link === undefined) return undefined;
    return yield* attemptSync(`Invalid ${id} URL for ${host}`, () => directoryUrl(link, found?.url ?? wellKnown(host)));
  });

  return {
    context,
    document,
    service,
    page: (url, authorization) => get(url, authorization, brief, readPage),
    download: (url, path, options) =>
      get(url, options.authorization, lengthy, (response) => save(response, path, options)),
  };
}
