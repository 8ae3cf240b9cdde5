/** The machine's own file system, as functions see it. */
import { readdirSync, readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { resolve } from "node:path";
import type { FileReader } from "./host.ts";

/** Reads real files, taking relative paths from `baseDirectory`. */
export function nodeFileReader(baseDirectory: string): FileReader {
  const absolute = (path: string): string => resolve(baseDirectory, path);
  return {
    absolute,
    home: homedir,
    read: (path) => readFileSync(absolute(path)),
    list: (path) => readdirSync(absolute(path)),
    kind(path) {
      const found = statSync(absolute(path), { throwIfNoEntry: false });
      if (!found) return undefined;
      if (found.isFile()) return "file";
      return found.isDirectory() ? "directory" : "other";
    },
  };
}
