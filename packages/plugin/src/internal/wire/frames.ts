/** gRPC's framing: each message follows a byte for compression and four for its length. */
import { encode, type Message, type Table } from "./protobuf.ts";

const HEADER = 5;

/** A message with its header. */
export function frame<T extends Table>(table: T, value: Message<T>): Buffer {
  const buffer = encode(table, value, HEADER);
  buffer[0] = 0;
  buffer.writeUInt32BE(buffer.length - HEADER, 1);
  return buffer;
}

/** A listener for a stream's chunks that hands on each whole message. Neither end offers compression, so none is expected. */
export function unframe(onMessage: (message: Buffer) => void): (chunk: Buffer) => void {
  let chunks: Buffer[] = [];
  let size = 0;
  let needed = HEADER;
  return (chunk) => {
    chunks.push(chunk);
    size += chunk.length;
    if (size < needed) return;
    let rest = chunks.length === 1 ? chunk : Buffer.concat(chunks, size);
    for (;;) {
      needed = HEADER + (rest.length < HEADER ? 0 : rest.readUInt32BE(1));
      if (rest.length < needed) break;
      onMessage(rest.subarray(HEADER, needed));
      rest = rest.subarray(needed);
    }
    chunks = rest.length > 0 ? [rest] : [];
    size = rest.length;
  };
}
