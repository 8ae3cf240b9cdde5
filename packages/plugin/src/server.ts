/** Serving a Provider as a plugin that Terrane, OpenTofu and Terraform can start. */
import { once } from "node:events";
import { rmSync } from "node:fs";
import { createSecureServer, createServer, type ServerHttp2Session } from "node:http2";
import { join } from "node:path";
import type { Provider } from "@terrane/providers";
import { type Route, routesOf } from "./internal/server/routes.ts";
import { serveStream } from "./internal/server/streams.ts";
import { hasUnixSockets, socketDirectory } from "./internal/sockets.ts";
import { newIdentity } from "./internal/wire/certificate.ts";
import { frame } from "./internal/wire/frames.ts";
import { cookie, shutdownPath } from "./internal/wire/methods.ts";
import { int } from "./internal/wire/protobuf.ts";

/** A message may reach 2 GiB, and should not wait for the window to open. */
const sessionOptions = {
  maxSessionMemory: 8192,
  settings: { initialWindowSize: 1 << 24, maxFrameSize: 1 << 20 },
};

/** How to serve. */
export interface ServeOptions {
  /** Runs before the process exits. */
  readonly onShutdown?: (() => Promise<void>) | undefined;
}

/**
 * Makes this process a plugin: over protocol 6, or 5 for an engine that offers only that, and with mutual TLS where the
 * engine asks for it. The handshake must be the first line of standard output, so print nothing before this resolves.
 * The process exits when the engine says so, or goes away.
 */
export async function servePlugin(provider: Provider, options: ServeOptions = {}): Promise<void> {
  const { env } = process;
  if (env[cookie.name] !== cookie.value) {
    process.stderr.write("This program is a provider. Name it in a configuration, and the engine will start it.\n");
    process.exitCode = 1;
    return;
  }
  const protocol = (env["PLUGIN_PROTOCOL_VERSIONS"] ?? "6").split(",").includes("6") ? 6 : 5;
  const ca = env["PLUGIN_CLIENT_CERT"];
  const identity = ca ? newIdentity() : undefined;
  const server = identity
    ? createSecureServer({
        ...sessionOptions,
        key: identity.key,
        cert: identity.cert,
        ca,
        requestCert: true,
        rejectUnauthorized: true,
      })
    : createServer(sessionOptions);

  let exiting: Promise<never> | undefined;
  const exit = (): void => {
    exiting ??= Promise.resolve()
      .then(options.onShutdown)
      .then(() => process.exit(0));
  };
  const routes = new Map<string, Route>(routesOf(provider, protocol));
  routes.set("/grpc.health.v1.Health/Check", async () => frame({ status: int(1) }, { status: 1 }));
  routes.set(shutdownPath, async () => frame({}, {}));
  let sessions = 0;
  server.on("session", (session: ServerHttp2Session) => {
    sessions++;
    session.setLocalWindowSize(1 << 28);
    session.once("close", () => --sessions === 0 && exit());
    session.on("stream", (stream, { ":path": path = "" }) => {
      if (path === shutdownPath) stream.once("close", exit);
      serveStream(stream, routes.get(path));
    });
  });
  // A terminal's Ctrl-C reaches plugins too. It is for the engine to say when running calls should stop.
  process.on("SIGINT", () => {}).on("SIGTERM", exit);

  server.listen(hasUnixSockets ? { path: socketPath(env["PLUGIN_UNIX_SOCKET_DIR"]) } : { host: "127.0.0.1", port: 0 });
  await once(server, "listening");
  const address = server.address();
  const endpoint = typeof address === "string" ? `unix|${address}` : `tcp|127.0.0.1:${address?.port}`;
  process.stdout.write(`1|${protocol}|${endpoint}|grpc|${identity?.der.toString("base64").replace(/=+$/, "") ?? ""}\n`);
}

/** A provider that engines attach to. */
export interface ListeningPlugin {
  /** The value of TF_REATTACH_PROVIDERS that makes an engine use it. */
  readonly reattach: string;
  close(): void;
}

/** Serves a provider from this process, under a source address, to any number of engines in turn until it is closed. */
export async function listenAsPlugin(provider: Provider, source: string): Promise<ListeningPlugin> {
  const routes = routesOf(provider, 6);
  const server = createServer(sessionOptions);
  server.on("stream", (stream, { ":path": path = "" }) => serveStream(stream, routes.get(path)));
  const directory = socketDirectory();
  server.listen(hasUnixSockets ? { path: join(directory, "plugin") } : { host: "127.0.0.1", port: 0 });
  await once(server, "listening");
  const address = server.address();
  const Addr =
    typeof address === "string"
      ? { Network: "unix", String: address }
      : { Network: "tcp", String: `127.0.0.1:${address?.port}` };
  const entry = { Protocol: "grpc", ProtocolVersion: 6, Pid: process.pid, Test: true, Addr };
  return {
    reattach: JSON.stringify({ [source]: entry }),
    close() {
      server.close();
      rmSync(directory, { recursive: true, force: true });
    },
  };
}

function socketPath(given: string | undefined): string {
  const directory = given || socketDirectory();
  const path = join(directory, `plugin${process.pid}`);
  process.once("exit", () => rmSync(given ? path : directory, { recursive: true, force: true }));
  return path;
}
