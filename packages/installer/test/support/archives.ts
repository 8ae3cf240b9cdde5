/** Archives written byte by byte, so that they can hold what no archiver would put in them. */
import { crc32, deflateRawSync, gzipSync } from "node:zlib";

/** A file's content, or a symbolic link. A name that ends in a slash is a directory. */
export type Entries = Record<string, string | Buffer | { link: string }>;

function fields(...values: (readonly [size: number, value: number])[]): Buffer {
  return Buffer.concat(
    values.map(([size, value]) => {
      const field = Buffer.alloc(size);
      field.writeUIntLE(value, 0, size);
      return field;
    }),
  );
}

export function zipOf(entries: Entries): Buffer {
  const files: Buffer[] = [];
  const directory: Buffer[] = [];
  let offset = 0;
  for (const [path, entry] of Object.entries(entries)) {
    const isLink = typeof entry === "object" && "link" in entry;
    const content = Buffer.from(isLink ? entry.link : entry);
    const packed = deflateRawSync(content, { level: 1 });
    const name = Buffer.from(path);
    const mode = isLink ? 0o120777 : path.endsWith("/") ? 0o40755 : 0o100755;
    const sizes = fields([4, crc32(content)], [4, packed.length], [4, content.length], [2, name.length], [2, 0]);
    const common = Buffer.concat([fields([2, 20], [2, 0x800], [2, 8], [4, 0x210000]), sizes]);
    const file = Buffer.concat([fields([4, 0x04034b50]), common, name, packed]);
    directory.push(fields([4, 0x02014b50], [2, 0x314]), common, fields([6, 0], [4, mode * 0x10000], [4, offset]), name);
    files.push(file);
    offset += file.length;
  }
  const listing = Buffer.concat(directory);
  const end = fields([4, 0x06054b50], [4, 0], [2, files.length], [2, files.length], [4, listing.length], [6, offset]);
  return Buffer.concat([...files, listing, end]);
}

export function tarGzOf(entries: Entries): Buffer {
  const blocks = Object.entries(entries).flatMap(([path, entry]) => {
    const isLink = typeof entry === "object" && "link" in entry;
    const content = Buffer.from(isLink ? "" : entry);
    const header = Buffer.alloc(512);
    header.write(path);
    header.write("0000755", 100);
    header.write(content.length.toString(8).padStart(11, "0"), 124);
    header.write(" ".repeat(8) + (isLink ? `2${entry.link}` : path.endsWith("/") ? "5" : "0"), 148);
    header.write("ustar\u000000", 257);
    const sum = header.reduce((total, byte) => total + byte, 0);
    header.write(`${sum.toString(8).padStart(6, "0")}\0`, 148);
    return [header, content, Buffer.alloc(-content.length & 511)];
  });
  return gzipSync(Buffer.concat([...blocks, Buffer.alloc(1024)]));
}
