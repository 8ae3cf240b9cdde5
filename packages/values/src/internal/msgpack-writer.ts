/** Writes msgpack's primitives, each in its shortest form. */

const utf8 = new TextEncoder();
const beyondAscii = /[\u0080-\uffff]/;

/** A growing buffer of msgpack. */
export class MsgpackWriter {
  private bytes = new Uint8Array(512);
  private view = new DataView(this.bytes.buffer);
  private length = 0;

  /** A copy of what was written, which empties the buffer for another use. */
  finish(): Uint8Array {
    const written = this.bytes.slice(0, this.length);
    this.length = 0;
    return written;
  }

  /** Makes room, and gives the position at which it starts. */
  private claim(count: number): number {
    const start = this.length;
    this.length += count;
    if (this.length > this.bytes.length) {
      const grown = new Uint8Array(Math.max(this.length, this.bytes.length * 2));
      grown.set(this.bytes);
      this.bytes = grown;
      this.view = new DataView(grown.buffer);
    }
    return start;
  }

  /** A format code, then the low bytes of an integer. */
  private head(code: number, width = 0, integer = 0): void {
    const at = this.claim(1 + width);
    this.bytes[at] = code;
    for (let i = 0; i < width; i++) this.bytes[at + width - i] = integer >> (8 * i);
  }

  /** The head of a family whose codes for 8, 16 and 32 bits follow one another. */
  private sized(code: number, size: number): void {
    if (size < 0x100) this.head(code, 1, size);
    else if (size < 0x10000) this.head(code + 1, 2, size);
    else this.head(code + 2, 4, size);
  }

  private counted(fixed: number, code: number, count: number): void {
    if (count < 16) this.head(fixed + count);
    else if (count < 0x10000) this.head(code, 2, count);
    else this.head(code + 1, 4, count);
  }

  private append(bytes: Uint8Array): void {
    const at = this.claim(bytes.length);
    this.bytes.set(bytes, at);
  }

  nil(): void {
    this.head(0xc0);
  }

  bool(truth: boolean): void {
    this.head(truth ? 0xc3 : 0xc2);
  }

  /** An integer within the range of 64 signed bits. */
  integer(n: number | bigint): void {
    if (typeof n === "bigint" || n > 0xffffffff || n < -0x80000000) {
      this.head(n < 0 ? 0xd3 : 0xcf);
      const at = this.claim(8);
      this.view.setBigInt64(at, BigInt(n));
    } else if (n >= -32 && n < 0x80) this.head(n & 0xff);
    else if (n > 0) this.sized(0xcc, n);
    else if (n >= -0x80) this.head(0xd0, 1, n);
    else if (n >= -0x8000) this.head(0xd1, 2, n);
    else this.head(0xd2, 4, n);
  }

  float(n: number): void {
    this.head(0xcb);
    const at = this.claim(8);
    this.view.setFloat64(at, n);
  }

  string(text: string): void {
    const encoded = text.length > 256 || beyondAscii.test(text) ? utf8.encode(text) : undefined;
    const size = encoded?.length ?? text.length;
    if (size < 32) this.head(0xa0 + size);
    else this.sized(0xd9, size);
    if (encoded !== undefined) return this.append(encoded);
    const at = this.claim(size);
    for (let i = 0; i < size; i++) this.bytes[at + i] = text.charCodeAt(i);
  }

  /** Text as a byte string. */
  binary(text: string): void {
    const encoded = utf8.encode(text);
    this.sized(0xc4, encoded.length);
    this.append(encoded);
  }

  array(count: number): void {
    this.counted(0x90, 0xdc, count);
  }

  map(count: number): void {
    this.counted(0x80, 0xde, count);
  }

  extension(type: number, body: Uint8Array): void {
    const fixed = [1, 2, 4, 8, 16].indexOf(body.length);
    if (fixed >= 0) this.head(0xd4 + fixed);
    else this.sized(0xc7, body.length);
    this.head(type);
    this.append(body);
  }
}
