/** A state at a URL, with a lock at another. */
import { createHash } from "node:crypto";
import { STATUS_CODES, validateHeaderName, validateHeaderValue } from "node:http";
import { backoff, type MakeDriver, type Storage, StorageError } from "../driver.ts";
import { basicAuthorization, HttpClient, type HttpResponse, httpUrl, isTransientStatus } from "../http-client.ts";
import { formatLockInfo, type LockInfo, newLockInfo, parseLockInfo } from "../lock-info.ts";
import type { Settings } from "../settings.ts";

const MAX_REDIRECTS = 10;

/** One of the server's operations. */
interface Endpoint {
  readonly method: string;
  readonly url: URL;
}

type Send = (endpoint: Endpoint, body?: Uint8Array | string) => Promise<HttpResponse>;

function refusal({ method }: Endpoint, { status }: HttpResponse): StorageError {
  const hint = status === 401 || status === 403 ? " Check the credentials." : "";
  return new StorageError(
    `The server answered ${method} with ${status} ${STATUS_CODES[status] ?? ""}.${hint}`,
    isTransientStatus(status),
  );
}

function isSuccess({ status }: HttpResponse): boolean {
  return status === 200 || status === 201 || status === 204;
}

function headersOf(settings: Settings): Record<string, string> {
  const headers = Object.fromEntries(settings.pairs("headers").map(([name, value]) => [name.toLowerCase(), value]));
  for (const [name, value] of Object.entries(headers)) {
    validateHeaderName(name);
    validateHeaderValue(name, value);
    if (name === "content-type" || name === "content-md5") throw new StorageError(`The header ${name} cannot be set.`);
  }
  const username = settings.string("username", "TF_HTTP_USERNAME");
  if (username === undefined) return headers;
  if (headers.authorization) throw new StorageError('Set only one of "username" and the Authorization header.');
  const password = settings.string("password", "TF_HTTP_PASSWORD") ?? "";
  return { ...headers, authorization: basicAuthorization(`${username}:${password}`) };
}

/** A redirect is followed only where it keeps the method, and the credentials go to no other origin. */
function sender(client: HttpClient, given: Readonly<Record<string, string>>): Send {
  return async ({ method, url: first }, body) => {
    const user = first.username && decodeURIComponent(`${first.username}:${first.password}`);
    const own = user ? { authorization: basicAuthorization(user), ...given } : given;
    const content = body && {
      "content-type": "application/json",
      "content-md5": createHash("md5").update(body).digest("base64"),
    };
    for (let url = first, hops = 0; ; hops++) {
      const headers = { ...(url.origin === first.origin && own), ...content };
      const response = await client.send({ method, origin: url, path: url.pathname + url.search, headers, body });
      const { location } = response.headers;
      const follows = (method === "GET" ? [301, 302, 303, 307, 308] : [307, 308]).includes(response.status);
      if (!follows || !location || hops === MAX_REDIRECTS) return response;
      const next = new URL(location, url);
      if (url.protocol === "https:" && next.protocol !== "https:")
        throw new StorageError("It redirects away from HTTPS.");
      url = next;
    }
  };
}

function httpStorage(send: Send, update: Endpoint, lock: Endpoint | undefined, unlock: Endpoint | undefined): Storage {
  let heldId: string | undefined;
  const release = async (endpoint: Endpoint, info: LockInfo): Promise<void> => {
    const response = await send(endpoint, formatLockInfo(info));
    if (!isSuccess(response)) throw refusal(endpoint, response);
    heldId = undefined;
  };
  return {
    location: update.url.origin + update.url.pathname,
    read: async () => {
      const get = { ...update, method: "GET" };
      const response = await send(get);
      if (response.status === 404) return undefined;
      if (!isSuccess(response)) throw refusal(get, response);
      return response.body;
    },
    write: async (data) => {
      const url = new URL(update.url);
      if (heldId) url.searchParams.set("ID", heldId);
      const response = await send({ ...update, url }, data);
      if (!isSuccess(response)) throw refusal(update, response);
    },
    tryLock: async (info) => {
      if (!lock) return undefined;
      const response = await send(lock, formatLockInfo(info));
      if (response.status === 409 || response.status === 423) {
        // The lock is this run's own where the answer to an earlier try was lost.
        const holder = parseLockInfo(response.body.toString());
        if (holder.ID !== info.ID) return holder;
      } else if (!isSuccess(response)) throw refusal(lock, response);
      heldId = info.ID;
      return undefined;
    },
    unlock: async (info) => (unlock && heldId ? release(unlock, info) : undefined),
    forceUnlock: async (id) => {
      if (!unlock) throw new StorageError('The backend has no "unlock_address".');
      await release(unlock, newLockInfo(id, "", ""));
    },
  };
}

/** The `http` backend. */
export const makeDriver: MakeDriver = (settings, options) => {
  const text = (name: string): string | undefined => settings.string(name, `TF_HTTP_${name.toUpperCase()}`);
  const number = (name: string): number | undefined => settings.number(name, `TF_HTTP_${name.toUpperCase()}`);
  const [lock, unlock] = ["lock", "unlock"].map((name) => {
    const address = text(`${name}_address`);
    const method = text(`${name}_method`) ?? name.toUpperCase();
    return address === undefined ? undefined : { method, url: httpUrl(`${name}_address`, address) };
  });
  const url = httpUrl("address", settings.required("address", "TF_HTTP_ADDRESS"));
  const [cert, key] = [text("client_certificate_pem"), text("client_private_key_pem")];
  if (!cert !== !key)
    throw new StorageError('Set both "client_certificate_pem" and "client_private_key_pem", or neither.');
  const rejectUnauthorized = !settings.boolean("skip_cert_verification");
  const client = new HttpClient(options, { ca: text("client_ca_certificate_pem"), cert, key, rejectUnauthorized });
  const send = sender(client, headersOf(settings));
  return {
    storage: () => httpStorage(send, { method: text("update_method") ?? "POST", url }, lock, unlock),
    workspaces: undefined,
    retryDelays: backoff(
      number("retry_max") ?? 2,
      1000 * (number("retry_wait_min") ?? 1),
      1000 * (number("retry_wait_max") ?? 30),
    ),
    close: () => client.close(),
  };
};
