// The client's own HTTP/2 against Node's.
import { once } from "node:events";
import { createServer } from "node:http2";
import { connect, createServer as createSocketServer } from "node:net";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { scratchDirectory } from "@terrane/presets/testing";
import { expect, onTestFinished, test } from "vitest";
import { Channel } from "../src/internal/client/channel.ts";
import { Output } from "../src/internal/client/output.ts";
import { frame } from "../src/internal/wire/frames.ts";
import { bytes } from "../src/internal/wire/protobuf.ts";

const message = (text: string) => frame({ data: bytes(1) }, { data: Buffer.from(text) });

async function reach(server, prepare?) {
  const path = join(scratchDirectory(), "socket");
  await once(server.listen(path), "listening");
  const socket = connect(path);
  prepare?.(socket);
  const channel = new Channel(socket, new Output(undefined));
  onTestFinished(() => void (channel.close(), server.close()));
  return (text = "") => new Promise((resolve) => channel.call("/call", message(text), resolve));
}

function serving(handle, options = {}) {
  return createServer(options).on("stream", (stream, headers) => {
    stream.on("error", () => {});
    if (headers[":path"] === "/call") handle(stream);
    else refuse(stream, {});
  });
}

const refuse = (stream, headers) =>
  stream.respond({ ":status": 200, "grpc-status": 9, ...headers }, { endStream: true });

async function echo(stream) {
  const body = await buffer(stream.iterator({ destroyOnReturn: false }));
  stream.respond({ ":status": 200 }, { waitForTrailers: true });
  stream.once("wantTrailers", () => stream.sendTrailers({ "grpc-status": 0 })).end(body);
}

const isEcho = (answer, text: string) => Buffer.isBuffer(answer) && answer.equals(message(text).subarray(5));

test.each([
  ["its defaults", {}],
  ["small windows and few streams", { settings: { initialWindowSize: 1000, maxConcurrentStreams: 2 } }],
  ["padding and no header table", { paddingStrategy: 2, settings: { headerTableSize: 0 } }],
])("calls of any size get their own answers from a server with %s", async (_, options) => {
  const call = await reach(serving(echo, options));
  expect(isEcho(await call("first"), "first")).toBe(true);
  const texts = [0, 1, 16_375, 16_376, 16_377, 65_535, 300_000, 7].map((size, index) => String(index).repeat(size));
  const answers = await Promise.all(texts.map(call));
  expect(answers.map((answer, index) => isEcho(answer, texts[index]))).toEqual(texts.map(() => true));
});

test("frames may arrive a byte at a time", async () => {
  const trickle = (socket) => {
    const push = socket.push.bind(socket);
    socket.push = (chunk) => (chunk ? [...chunk].map((byte) => push(Buffer.of(byte))).at(-1) : push(chunk));
  };
  expect(isEcho(await (await reach(serving(echo), trickle))("hello"), "hello")).toBe(true);
});

test("a status is read whatever its characters and length, while the header table turns over", async () => {
  const printable = Array.from({ length: 95 }, (_, index) => String.fromCharCode(32 + index));
  // Huffman coding is used only where it is shorter.
  const reasons = [
    ...printable.map((character) => `a${character}${"e".repeat(40)}`),
    "long ".repeat(9000).concat("end"),
  ];
  const all = [...reasons, ...reasons.toReversed()];
  const queue = [...all];
  const call = await reach(serving((stream) => refuse(stream, { "grpc-message": queue.shift() })));
  for (const reason of all) expect(await call()).toEqual({ status: 9, reason });
});

test("a refusal before the request is read leaves the connection usable", async () => {
  const handlers = [(stream) => refuse(stream, {}), (stream) => stream.close(2), echo];
  const call = await reach(serving((stream) => handlers.shift()(stream)));
  expect(await call("x".repeat(1_000_000))).toEqual({ status: 9, reason: "status 9" });
  expect(await call()).toEqual({ status: undefined, reason: "it dropped the call with HTTP/2 error 2" });
  expect(isEcho(await call("again"), "again")).toBe(true);
});

test("a server that is going away still answers the call that it has", async () => {
  const call = await reach(serving((stream) => stream.session.ping(() => (stream.session.close(), echo(stream)))));
  expect(isEcho(await call("last"), "last")).toBe(true);
  expect(await call()).toEqual({ status: undefined, reason: "it takes no more calls" });
});

test("a server that speaks something else is said to", async () => {
  const call = await reach(
    createSocketServer((socket) => socket.on("error", () => {}).write("HTTP/1.1 400 Bad Request\r\n\r\n")),
  );
  expect((await call()).reason).toContain("is not HTTP/2");
});
