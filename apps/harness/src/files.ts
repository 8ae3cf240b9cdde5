/** Scratch directories and the files in them. */
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

/** Lends a new directory, and removes it afterwards. */
export async function withScratch<A>(use: (directory: string) => Promise<A>): Promise<A> {
  const directory = realpathSync(mkdtempSync(join(tmpdir(), "terrane-harness-")));
  try {
    return await use(directory);
  } finally {
    rmSync(directory, { recursive: true, force: true });
  }
}

/** Writes files, given by relative path, below a directory. */
export function writeFiles(directory: string, files: Readonly<Record<string, string | Uint8Array>>): void {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, name)), { recursive: true });
    writeFileSync(join(directory, name), content);
  }
}
