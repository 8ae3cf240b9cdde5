/**
 * The client's side of HTTP/2 (RFC 9113), for requests whose body is known at the start. `node:http2` makes a stream
 * object and a system call or two for each request, which costs more than a small provider spends on answering it.
 */
import type { Duplex } from "node:stream";
import { HeaderDecoder, NO_TABLE } from "../wire/hpack.ts";

/** One request, and what takes its response. */
export interface Exchange {
  /** A block from `encodeHeaders`, which must fit in one frame. */
  readonly headers: Buffer;
  readonly body: Buffer;
  readonly onHeader: (name: string, value: string) => void;
  readonly onData: (chunk: Buffer) => void;
  /** Called once, with the reason if the response did not come to its end. */
  readonly onEnd: (broken: string | undefined) => void;
}

interface Stream {
  readonly id: number;
  readonly exchange: Exchange;
  sent: number;
  /** How much more the server lets this stream send, beyond its initial window. */
  credit: number;
  unacknowledged: number;
}

const FRAME = { data: 0, headers: 1, reset: 3, settings: 4, ping: 6, goAway: 7, window: 8, continuation: 9 } as const;
const FLAG = { endStream: 1, ack: 1, endHeaders: 4, padded: 8, priority: 32 } as const;
const SETTING = { push: 2, maxStreams: 3, initialWindow: 4 } as const;
const CANCEL = 8;
const HEADER = 9;
/** The size of frame that every peer takes, and the most that this end has offered to. */
const MAX_PAYLOAD = 16_384;
const DEFAULT_WINDOW = 65_535;
const OUR_WINDOW = 2 ** 30;
const PREFACE = Buffer.from("PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n");
const NOTHING: Buffer = Buffer.alloc(0);

/** One connection. What is requested in one turn of the event loop goes out in one write. */
export class Http2Client {
  readonly #socket: Duplex;
  readonly #decoder = new HeaderDecoder();
  readonly #streams = new Map<number, Stream>();
  /** Streams whose body waits for a window to open. */
  readonly #blocked = new Set<Stream>();
  /** Requests beyond the number that the server takes at once. */
  readonly #waiting: Exchange[] = [];
  #nextId = 1;
  /** Until the server's settings tell, the least that the protocol recommends. */
  #maxStreams = 100;
  #hasSettings = false;
  #initialWindow = DEFAULT_WINDOW;
  #window = DEFAULT_WINDOW;
  #unacknowledged = 0;
  #input = NOTHING;
  #output: Buffer[] = [];
  #headerBlock = NOTHING;
  #headersEndStream = false;
  #refusal: string | undefined;

  constructor(socket: Duplex) {
    this.#socket = socket;
    socket.on("data", (chunk: Buffer) => this.#receive(chunk));
    socket.on("error", (problem: Error) => this.close(problem.message));
    socket.on("close", () => this.close());
    this.#write(PREFACE);
    const settings = Buffer.concat([setting(SETTING.push, 0), setting(SETTING.initialWindow, OUR_WINDOW)]);
    this.#send(FRAME.settings, 0, 0, settings);
    this.#send(FRAME.window, 0, 0, uint32(OUR_WINDOW - DEFAULT_WINDOW));
  }

  /** Sends a request, whose body must not be empty. */
  request(exchange: Exchange): void {
    if (this.#refusal !== undefined) return exchange.onEnd(this.#refusal);
    if (this.#streams.size >= this.#maxStreams) return void this.#waiting.push(exchange);
    const stream = { id: this.#nextId, exchange, sent: 0, credit: 0, unacknowledged: 0 };
    this.#nextId += 2;
    this.#streams.set(stream.id, stream);
    const headers = stream.id === 1 ? Buffer.concat([NO_TABLE, exchange.headers]) : exchange.headers;
    this.#send(FRAME.headers, FLAG.endHeaders, stream.id, headers);
    this.#sendBody(stream);
  }

  /** Hangs up. Requests under way, and later ones, end with the reason. */
  close(reason = "the connection closed"): void {
    this.#socket.destroy();
    this.#refuseAfter(0, reason);
  }

  #refuseAfter(lastId: number, reason: string): void {
    this.#refusal ??= reason;
    for (const stream of this.#streams.values()) if (stream.id > lastId) this.#end(stream, reason);
    for (const exchange of this.#waiting.splice(0)) exchange.onEnd(reason);
  }

  #end(stream: Stream, broken: string | undefined): void {
    this.#streams.delete(stream.id);
    // A server may answer before it has read the whole request.
    if (this.#blocked.delete(stream) && !broken) this.#send(FRAME.reset, 0, stream.id, uint32(CANCEL));
    this.#admit();
    stream.exchange.onEnd(broken);
  }

  #admit(): void {
    while (this.#refusal === undefined && this.#streams.size < this.#maxStreams) {
      const next = this.#waiting.shift();
      if (!next) return;
      this.request(next);
    }
  }

  #sendBody(stream: Stream): void {
    const { body } = stream.exchange;
    while (stream.sent < body.length) {
      const room = Math.min(MAX_PAYLOAD, this.#window, this.#initialWindow + stream.credit - stream.sent);
      if (room <= 0) return void this.#blocked.add(stream);
      const part = body.length <= room && stream.sent === 0 ? body : body.subarray(stream.sent, stream.sent + room);
      stream.sent += part.length;
      this.#window -= part.length;
      this.#send(FRAME.data, stream.sent === body.length ? FLAG.endStream : 0, stream.id, part);
    }
    this.#blocked.delete(stream);
  }

  #send(type: number, flags: number, id: number, payload: Buffer): void {
    const header = Buffer.allocUnsafe(HEADER);
    header.writeUInt32BE((payload.length << 8) | type);
    header[4] = flags;
    header.writeUInt32BE(id, 5);
    this.#write(header);
    this.#write(payload);
  }

  #write(bytes: Buffer): void {
    if (this.#output.push(bytes) === 1) process.nextTick(this.#flush);
  }

  readonly #flush = (): void => {
    const bytes = Buffer.concat(this.#output);
    this.#output = [];
    if (this.#socket.writable) this.#socket.write(bytes);
  };

  #receive(chunk: Buffer): void {
    const input = this.#input.length === 0 ? chunk : Buffer.concat([this.#input, chunk]);
    let at = 0;
    try {
      while (input.length - at >= HEADER && !this.#socket.destroyed) {
        const head = input.readUInt32BE(at);
        if (head >>> 8 > MAX_PAYLOAD) throw new RangeError("a frame is too long");
        const end = at + HEADER + (head >>> 8);
        if (end > input.length) break;
        this.#onFrame(
          head & 255,
          input[at + 4] ?? 0,
          input.readUInt32BE(at + 5) & 0x7fffffff,
          input.subarray(at + HEADER, end),
        );
        at = end;
      }
    } catch (problem) {
      if (!(problem instanceof RangeError)) throw problem;
      this.close(`what it sent is not HTTP/2 (${problem.message})`);
    }
    this.#input = at === input.length ? NOTHING : input.subarray(at);
  }

  #onFrame(type: number, flags: number, id: number, payload: Buffer): void {
    const stream = this.#streams.get(id);
    switch (type) {
      case FRAME.data:
        this.#acknowledge(stream, payload.length);
        stream?.exchange.onData(unpadded(payload, flags));
        if (stream && flags & FLAG.endStream) this.#end(stream, undefined);
        return;
      case FRAME.headers: {
        const block = unpadded(payload, flags);
        this.#headerBlock = flags & FLAG.priority ? block.subarray(5) : block;
        this.#headersEndStream = (flags & FLAG.endStream) !== 0;
        return this.#onHeaders(stream, flags);
      }
      case FRAME.continuation:
        this.#headerBlock = Buffer.concat([this.#headerBlock, payload]);
        return this.#onHeaders(stream, flags);
      case FRAME.reset:
        return stream && this.#end(stream, `it dropped the call with HTTP/2 error ${payload.readUInt32BE(0)}`);
      case FRAME.settings:
        return flags & FLAG.ack ? undefined : this.#onSettings(payload);
      case FRAME.ping:
        return flags & FLAG.ack ? undefined : this.#send(FRAME.ping, FLAG.ack, 0, payload);
      case FRAME.goAway:
        return this.#refuseAfter(payload.readUInt32BE(0) & 0x7fffffff, "it takes no more calls");
      case FRAME.window:
        if (id === 0) this.#window += payload.readUInt32BE(0) & 0x7fffffff;
        else if (stream) stream.credit += payload.readUInt32BE(0) & 0x7fffffff;
        for (const blocked of this.#blocked) this.#sendBody(blocked);
    }
  }

  #onHeaders(stream: Stream | undefined, flags: number): void {
    if (!(flags & FLAG.endHeaders)) return;
    // The block of a stream that has ended still adds to the table.
    this.#decoder.decode(this.#headerBlock, stream?.exchange.onHeader ?? (() => {}));
    if (stream && this.#headersEndStream) this.#end(stream, undefined);
  }

  #onSettings(payload: Buffer): void {
    if (!this.#hasSettings) this.#maxStreams = Infinity;
    this.#hasSettings = true;
    for (let at = 0; at < payload.length; at += 6) {
      const [name, value] = [payload.readUInt16BE(at), payload.readUInt32BE(at + 2)];
      if (name === SETTING.initialWindow) this.#initialWindow = value;
      if (name === SETTING.maxStreams) this.#maxStreams = value;
    }
    this.#send(FRAME.settings, FLAG.ack, 0, NOTHING);
    for (const blocked of this.#blocked) this.#sendBody(blocked);
    this.#admit();
  }

  /** Opens the windows again once half of one is used. */
  #acknowledge(stream: Stream | undefined, size: number): void {
    if ((this.#unacknowledged += size) > OUR_WINDOW / 2) {
      this.#send(FRAME.window, 0, 0, uint32(this.#unacknowledged));
      this.#unacknowledged = 0;
    }
    if (stream && (stream.unacknowledged += size) > OUR_WINDOW / 2) {
      this.#send(FRAME.window, 0, stream.id, uint32(stream.unacknowledged));
      stream.unacknowledged = 0;
    }
  }
}

function unpadded(payload: Buffer, flags: number): Buffer {
  return flags & FLAG.padded ? payload.subarray(1, payload.length - payload.readUInt8(0)) : payload;
}

function uint32(value: number): Buffer {
  const bytes = Buffer.allocUnsafe(4);
  bytes.writeUInt32BE(value);
  return bytes;
}

function setting(name: number, value: number): Buffer {
  return Buffer.concat([Buffer.of(0, name), uint32(value)]);
}
