/** Serving unary gRPC calls on HTTP/2 streams. */
import type { ServerHttp2Stream } from "node:http2";
import { unframe } from "../wire/frames.ts";
import type { Route } from "./routes.ts";

const UNKNOWN = 2;
const UNIMPLEMENTED = 12;
const headers = { ":status": 200, "content-type": "application/grpc" };

/** Answers one call. A route that throws fails that call alone. */
export function serveStream(stream: ServerHttp2Stream, route: Route | undefined): void {
  const refuse = (status: number, reason: string): void => {
    if (stream.destroyed || stream.headersSent) return;
    stream.respond(
      { ...headers, "grpc-status": status, "grpc-message": percentEncoded(reason.slice(0, 2000)) },
      { endStream: true },
    );
  };
  const reply = (body: Buffer): void => {
    if (stream.destroyed || stream.headersSent) return;
    stream.respond(headers, { waitForTrailers: true });
    stream.once("wantTrailers", () => stream.sendTrailers({ "grpc-status": 0 })).end(body);
  };
  // The engine has given up on the call, and nobody is left to tell.
  stream.on("error", () => {});
  if (!route) return refuse(UNIMPLEMENTED, "this plugin does not serve that call");
  const fail = (problem: unknown): void =>
    refuse(UNKNOWN, problem instanceof Error ? problem.message : String(problem));
  stream.on(
    "data",
    unframe((request) => void route(request).then(reply).catch(fail)),
  );
}

function percentEncoded(text: string): string {
  return encodeURIComponent(Buffer.from(text).toString());
}
