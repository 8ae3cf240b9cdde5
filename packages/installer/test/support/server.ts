/** Servers on loopback that answer from a table of routes, with TLS from a throwaway authority. */
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import * as http from "node:http";
import * as https from "node:https";
import type { AddressInfo } from "node:net";
import { join } from "node:path";

export type Route = string | Uint8Array | object | ((response: http.ServerResponse) => void);

export interface Server {
  readonly host: string;
  readonly url: string;
  readonly routes: Map<string, Route>;
  readonly requests: { path: string; authorization: string | undefined }[];
  close(): void;
}

export interface Authority {
  readonly file: string;
  readonly key: Buffer;
  readonly cert: Buffer;
}

/** A self-signed certificate for 127.0.0.1 and registry.test, to be trusted through SSL_CERT_FILE. */
export function makeAuthority(directory: string): Authority {
  const [file, key] = [join(directory, "ca.pem"), join(directory, "ca.key")];
  const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=test";
  const names = ["-addext", "subjectAltName=IP:127.0.0.1,DNS:registry.test"];
  execFileSync("openssl", [...request.split(" "), ...names, "-keyout", key, "-out", file], { stdio: "ignore" });
  return { file, key: readFileSync(key), cert: readFileSync(file) };
}

export function redirect(location: string): Route {
  return (response: http.ServerResponse) => response.writeHead(302, { location }).end();
}

export async function serve(authority?: Authority): Promise<Server> {
  const routes = new Map<string, Route>();
  const requests: Server["requests"] = [];
  const answer: http.RequestListener = (request, response) => {
    requests.push({ path: request.url!, authorization: request.headers.authorization });
    const route = routes.get(request.url!.split("?")[0]!);
    if (route === undefined) response.writeHead(404).end();
    else if (typeof route === "function") route(response);
    else if (typeof route === "string" || route instanceof Uint8Array) response.end(route);
    else response.setHeader("content-type", "application/json").end(JSON.stringify(route));
  };
  const server = authority ? https.createServer(authority, answer) : http.createServer(answer);
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  const close = (): void => {
    server.closeAllConnections();
    server.close();
  };
  return { host, url: `${authority ? "https" : "http"}://${host}`, routes, requests, close };
}
