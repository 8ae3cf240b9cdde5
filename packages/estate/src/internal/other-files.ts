/** Refusing to pass over another directory's estate file, without which its roots would be planned against other states. */
import { existsSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { error } from "@terrane/diagnostics";
import * as Effect from "effect/Effect";
import { LayoutError } from "../errors.ts";
import { ESTATE_FILE, normalPath, readEstateFile, upwards } from "./estate-file.ts";
import type { Estate } from "./estate.ts";

const SUMMARY = "These roots belong to another estate";

/** Fails if a file below the estate's directory lies over one of `paths`, or the nearest above it speaks of one. */
export const checkSoleFile = Effect.fnUntraced(function* (
  { directory }: Estate,
  paths: readonly string[],
): Effect.fn.Return<void, LayoutError> {
  const hasFile = (path: string): boolean => existsSync(join(resolve(directory, path), ESTATE_FILE));
  const covering = new Set(paths.flatMap(upwards));
  const below = [...covering].find((path) => path !== "." && hasFile(path));
  if (below !== undefined) {
    const detail = `"${below}" has an ${ESTATE_FILE}, which counts only for commands that run there. Run there, or exclude "${below}" here.`;
    return yield* new LayoutError({ diagnostics: [error(SUMMARY, detail)] });
  }
  const home = upwards(normalPath(directory)).find(hasFile);
  if (home === undefined || hasFile(".")) return;
  const { roots, exclude } = yield* readEstateFile(home);
  const here = (path: string): string => normalPath(relative(directory, resolve(home, path)));
  // To run inside what is excluded is a choice.
  const left = exclude.map(({ text }) => here(text)).filter((path) => path !== ".");
  const named =
    [...roots.keys()].map(here).find((path) => paths.includes(path)) ?? left.find((path) => covering.has(path));
  if (named === undefined) return;
  const detail = `The ${ESTATE_FILE} in ${home} has settings for "${named}", and counts only for commands that run there. Run there, and take only some roots if you wish.`;
  return yield* new LayoutError({ diagnostics: [error(SUMMARY, detail)] });
});
