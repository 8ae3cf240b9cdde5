/** Unpacking tar archives, plain or compressed with gzip, bzip2 or xz. */
import { createReadStream } from "node:fs";
import type { ReadEntry } from "tar";
import { awaiting, type Task } from "../task.ts";
import { decompress, formatOf } from "./compression.ts";
import { openDestination, unpackFailure } from "./destination.ts";

/** Unpacks an archive into a new directory, which lies in a staging directory. A link becomes an empty file, as it does under OpenTofu. */
export function extractTar(archive: string, directory: string): Task<void> {
  return awaiting(unpackFailure("Cannot unpack a tar archive"), async (signal) => {
    const format = formatOf(archive);
    const file = format === "bzip2" || format === "xz" ? `${directory}.tar` : archive;
    if (format === "bzip2" || format === "xz") await decompress(format, archive, file, signal);
    const { Parser } = await import("tar/parse");
    const destination = openDestination(directory);
    const refuse = ({ path }: ReadEntry): never => {
      throw new Error(
        `Its entry ${JSON.stringify(path)} is sparse or of another kind that Terrane does not unpack. Pack it without --sparse.`,
      );
    };
    // The destination limits what an archive unpacks to.
    const parser = new Parser({ strict: true, maxDecompressionRatio: Infinity })
      .on("ignoredEntry", (entry: ReadEntry) => (entry.size > 0 || entry.type === "SparseFile") && refuse(entry))
      .on("entry", (entry: ReadEntry) => {
        if (/(^|\/)GNUSparseFile\.\d+\//.test(entry.path)) refuse(entry);
        if (entry.type === "Directory") destination.directory(entry.path);
        else destination.file(entry.path, entry.size, entry.mode ?? 0);
        entry.on("data", destination.write);
      });
    try {
      for await (const chunk of createReadStream(file, { signal })) parser.write(chunk);
      parser.end();
    } finally {
      destination.close();
    }
  });
}
