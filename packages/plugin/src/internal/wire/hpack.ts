/** HTTP/2's header compression (RFC 7541), as far as a gRPC client needs it. */

/** Headers as plain literals, which leave no state at either end. Each text must be ASCII. */
export function encodeHeaders(headers: Readonly<Record<string, string>>): Buffer {
  const bytes: number[] = [];
  const text = (from: string): void => {
    let rest = from.length;
    if (rest >= 127) {
      bytes.push(127);
      for (rest -= 127; rest > 127; rest >>= 7) bytes.push((rest & 127) | 128);
    }
    bytes.push(rest, ...Buffer.from(from, "latin1"));
  };
  for (const [name, value] of Object.entries(headers)) {
    bytes.push(0);
    text(name);
    text(value);
  }
  return Buffer.from(bytes);
}

/** Starts a connection's first block, and says that its sender keeps no table, whatever limit the other end sets. */
export const NO_TABLE = Buffer.of(0x20);

const STATIC_ENTRIES = 61;
/** An entry takes 32 bytes at least, so the default table of 4,096 holds no more than this. */
const MAX_ENTRIES = 128;

/** Reads the header blocks of one connection, in their order. Throws a RangeError on damage. */
export class HeaderDecoder {
  /** Newest first. An entry that the sender has evicted is never named again, so sizes need no counting. */
  readonly #table: (readonly [name: string, value: string])[] = [];
  #block: Buffer = Buffer.alloc(0);
  #at = 0;

  /** Hands on each header. Those of the static table, which has none of gRPC's own, have an empty name. */
  decode(block: Buffer, onHeader: (name: string, value: string) => void): void {
    this.#block = block;
    for (this.#at = 0; this.#at < block.length; ) {
      const first = block.readUInt8(this.#at);
      if (first & 0x80) onHeader(...this.#entry(this.#integer(0x7f)));
      else if ((first & 0xe0) === 0x20) this.#integer(0x1f);
      else {
        const index = this.#integer(first & 0x40 ? 0x3f : 0x0f);
        const header = [index === 0 ? this.#text() : this.#entry(index)[0], this.#text()] as const;
        if (first & 0x40 && this.#table.unshift(header) > MAX_ENTRIES) this.#table.pop();
        onHeader(...header);
      }
    }
  }

  #entry(index: number): readonly [string, string] {
    const entry = index <= STATIC_ENTRIES ? (["", ""] as const) : this.#table[index - STATIC_ENTRIES - 1];
    if (!entry) throw new RangeError("a header names an entry that does not exist");
    return entry;
  }

  #integer(mask: number): number {
    let value = this.#block.readUInt8(this.#at++) & mask;
    for (let scale = 1, more = value === mask; more; scale *= 128) {
      const byte = this.#block.readUInt8(this.#at++);
      value += (byte & 127) * scale;
      more = byte > 127;
    }
    return value;
  }

  #text(): string {
    const isCoded = this.#block.readUInt8(this.#at) > 127;
    const length = this.#integer(0x7f);
    const bytes = this.#block.subarray(this.#at, (this.#at += length));
    if (bytes.length !== length) throw new RangeError("a header is cut short");
    return isCoded ? decodeHuffman(bytes) : bytes.toString("latin1");
  }
}

/** The Huffman code is canonical, so the symbols of each length, in order, define it. Longer codes are not printable. */
const symbolsByLength: Readonly<Record<number, string>> = {
  5: "012aceiost",
  6: " %-./3456789=A_bdfghlmnpru",
  7: ":BCDEFGHIJKLMNOPQRSTUVWYjkqvwxyz",
  8: "&*,;XZ",
  10: '!"()?',
  11: "'+|",
  12: "#>",
  13: "\0$@[]~",
  14: "^}",
  15: "<`{",
  19: "\\",
};

/** The text up to its first character that is not printable ASCII, which gRPC allows in no header. */
function decodeHuffman(bytes: Buffer): string {
  let text = "";
  // The code's rank among those of its length that no shorter code is a prefix of.
  let [rank, length] = [0, 0];
  for (const byte of bytes) {
    for (let bit = 7; bit >= 0; bit--) {
      rank = rank * 2 + ((byte >> bit) & 1);
      const symbols = symbolsByLength[++length] ?? "";
      if (rank < symbols.length) {
        text += symbols[rank];
        rank = length = 0;
      } else if (length === 19) return text;
      else rank -= symbols.length;
    }
  }
  return text;
}
