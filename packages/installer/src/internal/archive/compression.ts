/** Telling an archive's format by its first bytes, and undoing the compression that the tar library does not know. */
import { closeSync, createReadStream, createWriteStream, openSync, readSync } from "node:fs";
import { MAX_BYTES } from "./destination.ts";

const SIGNATURES = [
  ["zip", "PK\x03\x04"],
  ["bzip2", "BZh"],
  ["xz", "\xfd7zXZ\0"],
] as const;

/** The eighth byte of an xz file names its kind of check. */
const XZ_SHA256 = 0x0a;

function startOf(path: string): Buffer {
  const start = Buffer.alloc(8);
  const descriptor = openSync(path, "r");
  try {
    readSync(descriptor, start);
  } finally {
    closeSync(descriptor);
  }
  return start;
}

/** The format of a file, if it is one of those. It throws if the file cannot be read. */
export function formatOf(path: string): "zip" | "bzip2" | "xz" | undefined {
  const start = startOf(path).toString("latin1");
  return SIGNATURES.find(([, signature]) => start.startsWith(signature))?.[0];
}

async function* limited(chunks: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
  let size = 0;
  for await (const chunk of chunks) {
    size += chunk.length;
    if (size > MAX_BYTES) throw new Error(`It holds more than ${MAX_BYTES / 2 ** 30} GiB, which is the limit.`);
    yield chunk;
  }
}

/** Writes what a compressed file holds to another. */
export async function decompress(format: "bzip2" | "xz", from: string, to: string, signal: AbortSignal): Promise<void> {
  const { PassThrough, Readable, promises } = process.getBuiltinModule("node:stream");
  if (format === "bzip2") {
    const { default: unbzip2 } = await import("unbzip2-stream");
    // Its stream is of an old kind, which cannot be iterated.
    return promises.pipeline(createReadStream(from), unbzip2(), new PassThrough(), limited, createWriteStream(to), {
      signal,
    });
  }
  if (startOf(from)[7] === XZ_SHA256)
    throw new Error('Terrane does not support xz with a SHA-256 check. Pack it without "-C sha256".');
  const { XzReadableStream } = (await import("xz-decompress")).default;
  const plain = new XzReadableStream(Readable.toWeb(createReadStream(from)) as ReadableStream<Uint8Array>);
  return promises.pipeline(limited(plain as unknown as AsyncIterable<Uint8Array>), createWriteStream(to), { signal });
}
