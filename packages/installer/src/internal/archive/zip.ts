/** Unpacking zip archives. */
import { awaiting, type Task } from "../task.ts";
import { openDestination, unpackFailure } from "./destination.ts";

/** Unpacks an archive into a new directory, and gives the names of its entries. A link becomes a file that holds its target, as the `h1:` hash expects. */
export function extractZip(archive: string, directory: string): Task<string[]> {
  return awaiting(unpackFailure("Cannot unpack a zip archive"), async (signal) => {
    const { default: yauzl } = await import("yauzl");
    const { crc32 } = process.getBuiltinModule("node:zlib");
    const destination = openDestination(directory);
    // Names are decoded here, so that the destination alone judges them, and takes them for UTF-8 whatever their flag.
    const zip = await yauzl.openPromise(archive, { decodeStrings: false, autoClose: false });
    const names: string[] = [];
    try {
      for await (const entry of zip.eachEntry()) {
        const name = entry.fileNameRaw.toString().replaceAll("\\", "/");
        names.push(name);
        if (name.endsWith("/")) {
          if (name !== "/") destination.directory(name);
          continue;
        }
        destination.file(name, entry.uncompressedSize, entry.externalFileAttributes >>> 16);
        let checksum = 0;
        for await (const chunk of await zip.openReadStreamPromise(entry)) {
          signal.throwIfAborted();
          destination.write(chunk);
          checksum = crc32(chunk, checksum);
        }
        if (checksum !== entry.crc32)
          throw new Error(`Its entry ${JSON.stringify(name)} is damaged: the checksum is wrong.`);
      }
      return names;
    } finally {
      destination.close();
      zip.close();
    }
  });
}
