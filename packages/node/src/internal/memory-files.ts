/** What `file()` and its kin see of a configuration in memory: its own texts, laid over the disk. */
import { dirname, relative, sep } from "node:path";
import type { FileReader } from "@terrane/functions";

/** Reads `texts` by their paths from the root module, and anything else through `disk`. */
export function memoryFiles(texts: Readonly<Record<string, string>>, disk: FileReader): FileReader {
  const files = new Map(Object.entries(texts).map(([path, text]) => [disk.absolute(path), text]));
  const directories = new Set<string>();
  for (const path of files.keys()) {
    for (let parent = dirname(path); !directories.has(parent); parent = dirname(parent)) directories.add(parent);
  }
  return {
    ...disk,
    read(path) {
      const text = files.get(disk.absolute(path));
      return text === undefined ? disk.read(path) : Buffer.from(text);
    },
    kind(path) {
      if (files.has(disk.absolute(path))) return "file";
      return directories.has(disk.absolute(path)) ? "directory" : disk.kind(path);
    },
    list(path) {
      const directory = disk.absolute(path);
      if (!directories.has(directory)) return disk.list(path);
      const names = Array.from(files.keys(), (file) => relative(directory, file).split(sep)[0]!);
      return [...new Set(names.filter((name) => name !== ".."))];
    },
  };
}
