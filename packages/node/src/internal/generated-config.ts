/** The file that `-generate-config-out` names. */
import { writeFileSync } from "node:fs";
import { resolve } from "node:path";
import type { Plan } from "@terrane/plans";
import * as Effect from "effect/Effect";
import { onDisk, type Task } from "./disk.ts";

const HEADING = "# Generated from imported objects. Review these blocks, and move them into your own files.\n";

/** Writes the blocks that a plan generated into a new file. With none, there is no file. */
export function writeGeneratedConfig(directory: string, path: string, { changes }: Plan): Task<void> {
  const blocks = changes.flatMap(({ generatedConfig, importId }) =>
    generatedConfig ? `\n# Imported from ${JSON.stringify(importId)}\n${generatedConfig.trimEnd()}\n` : [],
  );
  if (blocks.length === 0) return Effect.void;
  return onDisk(`Cannot write ${path}`, () =>
    writeFileSync(resolve(directory, path), HEADING + blocks.join(""), { flag: "wx" }),
  );
}
