/** gRPC calls to one plugin, straight over HTTP/2. */
import { type ClientHttp2Session, connect, type IncomingHttpHeaders } from "node:http2";
import type { Socket } from "node:net";
import { frame, sessionOptions, unframe } from "../wire/frames.ts";
import { shutdownPath, stdio } from "../wire/methods.ts";
import { decode } from "../wire/protobuf.ts";
import type { Output } from "./output.ts";

/** Why a call has no answer: the plugin refused it with a gRPC status, or, with none, the connection broke. */
export interface CallFailure {
  readonly status: number | undefined;
  readonly reason: string;
}

/** One connection. */
export class Channel {
  readonly #socket: Socket;
  readonly #session: ClientHttp2Session;
  #broken: string | undefined;
  #pending = 0;

  constructor(socket: Socket, output: Output) {
    this.#socket = socket;
    this.#session = connect("http://localhost", { ...sessionOptions, createConnection: () => socket });
    this.#session.on("error", (problem: Error) => (this.#broken ??= problem.message));
    this.#session.once("connect", () => this.#session.destroyed || this.#session.setLocalWindowSize(1 << 28));
    // A plugin that prints blocks until this stream is read. An old one has no such stream, and refuses the call.
    const print = (body: Buffer): void => {
      try {
        output.add(decode(stdio.response, body).data ?? new Uint8Array());
      } catch {
        output.add(body);
      }
    };
    this.#request(stdio.path, frame({}, {}), print, () => {});
  }

  /** Whether every call has been answered. */
  get idle(): boolean {
    return this.#pending === 0;
  }

  /** Sends a framed request, and hands on the answer's message. */
  call(path: string, request: Buffer, done: (answer: Buffer | CallFailure) => void): void {
    let answer: Buffer | undefined;
    this.#pending++;
    this.#request(
      path,
      request,
      (body) => (answer = body),
      (failure) => {
        this.#pending--;
        // A whole answer counts even if the connection broke right after it, for it may hold the id of a new object.
        if (answer && failure?.status === undefined) done(answer);
        else done(failure ?? { status: 0, reason: "its answer is empty" });
      },
    );
  }

  /** Asks the plugin to exit, and hangs up once it has heard, since some wait for that. */
  shutDown(): void {
    this.call(shutdownPath, frame({}, {}), () => this.close());
  }

  /** Hangs up. Calls under way fail. */
  close(): void {
    this.#session.destroy();
    this.#socket.destroy();
  }

  #request(
    path: string,
    request: Buffer,
    onMessage: (body: Buffer) => void,
    onEnd: (failure: CallFailure | undefined) => void,
  ): void {
    const lost = (): CallFailure => ({ status: undefined, reason: this.#broken ?? "the connection closed" });
    if (this.#session.destroyed || this.#session.closed) return onEnd(lost());
    const stream = this.#session.request({
      ":method": "POST",
      ":path": path,
      "content-type": "application/grpc",
      te: "trailers",
    });
    let verdict: IncomingHttpHeaders | undefined;
    const note = (headers: IncomingHttpHeaders): void => {
      if (headers["grpc-status"] !== undefined) verdict = headers;
    };
    stream.on("response", note).on("trailers", note).on("data", unframe(onMessage));
    stream.on("error", (problem: Error) => (this.#broken ??= problem.message));
    stream.on("close", () => {
      if (!verdict) return onEnd(lost());
      const status = Number(verdict["grpc-status"]);
      onEnd(
        status === 0 ? undefined : { status, reason: unescaped(String(verdict["grpc-message"] ?? `status ${status}`)) },
      );
    });
    stream.end(request);
  }
}

function unescaped(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
