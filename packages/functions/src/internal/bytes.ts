/** Strict readings of bytes and of Base64. */
import { isUtf8 } from "node:buffer";
import { refuse } from "./definition.ts";

/** Bytes as a Buffer, without a copy. */
export function bufferOf(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

/** The text that bytes hold, with any byte order mark, or undefined if they are not UTF-8. */
export function utf8Text(bytes: Uint8Array): string | undefined {
  return isUtf8(bytes) ? bufferOf(bytes).toString("utf8") : undefined;
}

/** Whether text is padded Base64 in the standard alphabet. Line breaks may stand anywhere. */
export function isBase64(text: string): boolean {
  const joined = text.replace(/[\r\n]/g, "");
  return joined.length % 4 === 0 && /^[A-Za-z0-9+/]*={0,2}$/.test(joined);
}

/** The bytes that a function's first argument holds in Base64. */
export function base64Argument(text: string): Buffer {
  return isBase64(text) ? Buffer.from(text, "base64") : refuse("it is not Base64 in the standard, padded form", 0);
}
