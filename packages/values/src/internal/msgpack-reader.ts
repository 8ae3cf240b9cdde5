/** Reads msgpack's primitives. Every length is checked against the bytes that are left before anything is made of it. */
import { refuse } from "./refusal.ts";

const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });

/** A cursor over msgpack. A method that finds something of another format gives undefined and takes nothing. */
export class MsgpackReader {
  private at = 0;
  private readonly bytes: Uint8Array;

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
  }

  get done(): boolean {
    return this.at >= this.bytes.length;
  }

  private peek(): number {
    return this.bytes[this.at] ?? refuse("the msgpack data ends too soon");
  }

  private available(count: number): number {
    return count <= this.bytes.length - this.at ? count : refuse("the msgpack data ends too soon");
  }

  private take(count: number): Uint8Array {
    const start = this.at;
    this.at += this.available(count);
    return this.bytes.subarray(start, this.at);
  }

  /** Takes the format code, and the unsigned integer of this many bytes after it. */
  private head(width: number): number {
    const end = this.at + this.available(1 + width);
    let n = 0;
    while (++this.at < end) n = n * 256 + (this.bytes[this.at] ?? 0);
    return n;
  }

  private wide(width: number): DataView {
    const { buffer, byteOffset } = this.take(1 + width);
    return new DataView(buffer, byteOffset + 1, width);
  }

  private counted(fixed: number, wide: number): number | undefined {
    const code = this.peek();
    if (code >= fixed && code < fixed + 16) return this.available(this.head(0) + code - fixed);
    return code === wide || code === wide + 1 ? this.available(this.head(2 << (code - wide))) : undefined;
  }

  nil(): boolean {
    return this.peek() === 0xc0 && this.head(0) === 0;
  }

  bool(): boolean | undefined {
    const code = this.peek();
    if (code !== 0xc2 && code !== 0xc3) return undefined;
    this.at++;
    return code === 0xc3;
  }

  integer(): number | bigint | undefined {
    const code = this.peek();
    if (code < 0x80 || code >= 0xe0) return this.head(0) + ((code << 24) >> 24);
    if (code === 0xcf) return this.wide(8).getBigUint64(0);
    if (code === 0xd3) return this.wide(8).getBigInt64(0);
    if (code >= 0xcc && code <= 0xce) return this.head(1 << (code - 0xcc));
    if (code < 0xd0 || code > 0xd2) return undefined;
    const width = 1 << (code - 0xd0);
    const unused = 32 - 8 * width;
    return (this.head(width) << unused) >> unused;
  }

  float(): number | undefined {
    const code = this.peek();
    if (code === 0xca) return this.wide(4).getFloat32(0);
    return code === 0xcb ? this.wide(8).getFloat64(0) : undefined;
  }

  /** A string or a byte string. `likely` is given back if the bytes spell it in ASCII, which saves making a copy of it. */
  string(likely?: string): string | undefined {
    const code = this.peek();
    let size: number;
    if (code >= 0xa0 && code < 0xc0) size = this.head(0) + code - 0xa0;
    else if (code >= 0xd9 && code <= 0xdb) size = this.head(1 << (code - 0xd9));
    else if (code >= 0xc4 && code <= 0xc6) size = this.head(1 << (code - 0xc4));
    else return undefined;
    if (size === 0) return "";
    if (likely?.length !== size || !this.spells(likely)) return utf8.decode(this.take(size));
    this.at += size;
    return likely;
  }

  private spells(text: string): boolean {
    for (let i = 0; i < text.length; i++) {
      const unit = text.charCodeAt(i);
      if (unit >= 0x80 || this.bytes[this.at + i] !== unit) return false;
    }
    return true;
  }

  /** The number of items that follow. */
  array(): number | undefined {
    return this.counted(0x90, 0xdc);
  }

  /** The number of pairs that follow. */
  map(): number | undefined {
    return this.counted(0x80, 0xde);
  }

  extension(): { readonly type: number; readonly body: Uint8Array } | undefined {
    const code = this.peek();
    let size: number;
    if (code >= 0xd4 && code <= 0xd8) size = this.head(0) + (1 << (code - 0xd4));
    else if (code >= 0xc7 && code <= 0xc9) size = this.head(1 << (code - 0xc7));
    else return undefined;
    const type = this.peek();
    this.at++;
    return { type, body: this.take(size) };
  }

  /** Passes over one item of any format. */
  skip(): void {
    for (let pending = 1; pending > 0; pending--) {
      if (
        this.nil() ||
        (this.bool() ?? this.integer() ?? this.float() ?? this.string() ?? this.extension()) !== undefined
      )
        continue;
      pending += this.array() ?? 2 * (this.map() ?? refuse("the msgpack data has an undefined format code"));
    }
  }
}
