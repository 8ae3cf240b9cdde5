/** The two hashes of a package: `h1:` over its unpacked files, and `zh:` over its archive. */
import { createHash } from "node:crypto";
import { type BigIntStats, readdirSync, statSync } from "node:fs";
import { join } from "node:path";

/** A file of a package. Its name is relative, with `/`. */
export interface PackageFile {
  readonly name: string;
  readonly stats: BigIntStats;
}

/** The hashes whose scheme is known here. Others can neither accept a package nor refuse it. */
export function checkableHashes(hashes: readonly string[]): string[] {
  return hashes.filter((hash) => hash.startsWith("h1:") || hash.startsWith("zh:"));
}

/** The SHA-256 of a text, in hexadecimal. */
export function digestText(text: string): string {
  return createHash("sha256").update(text).digest("hex");
}

/** The digest of a file, in hexadecimal. */
export async function digestFile(path: string, signal: AbortSignal, algorithm: string = "sha256"): Promise<string> {
  const hash = createHash(algorithm);
  // Most runs find every hash remembered, and need not load this module.
  const file = await process.getBuiltinModule("node:fs/promises").open(path);
  try {
    const buffer = Buffer.allocUnsafe(4 << 20);
    for (let size = (await file.read(buffer)).bytesRead; size > 0; size = (await file.read(buffer)).bytesRead) {
      signal.throwIfAborted();
      hash.update(buffer.subarray(0, size));
    }
    return hash.digest("hex");
  } finally {
    await file.close();
  }
}

function filesBelow(directory: string, prefix: string): PackageFile[] {
  return readdirSync(join(directory, prefix), { withFileTypes: true }).flatMap((entry) => {
    const name = prefix + entry.name;
    if (entry.isDirectory()) return filesBelow(directory, `${name}/`);
    const stats = statSync(join(directory, name), { bigint: true });
    if (!stats.isFile()) throw new Error(`${join(directory, name)} is not a regular file.`);
    if (name.includes("\n")) throw new Error(`A file name in ${directory} has a line break.`);
    return [{ name, stats }];
  });
}

/** The files of an unpacked package, in the order in which they are hashed. */
export function listPackage(directory: string): PackageFile[] {
  return filesBelow(directory, "").sort((a, b) => Buffer.compare(Buffer.from(a.name), Buffer.from(b.name)));
}

/** The `h1:` hash: the SHA-256 of what `sha256sum` prints for the files. */
export async function hashPackage(
  directory: string,
  files: readonly PackageFile[],
  signal: AbortSignal,
): Promise<string> {
  const listing = createHash("sha256");
  for (const { name } of files) listing.update(`${await digestFile(join(directory, name), signal)}  ${name}\n`);
  return `h1:${listing.digest("base64")}`;
}
