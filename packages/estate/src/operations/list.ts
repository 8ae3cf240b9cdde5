/** The roots, their links and their order. */
import type { FileError } from "@terrane/node";
import * as Effect from "effect/Effect";
import { LayoutError } from "../errors.ts";
import type { Estate } from "../internal/estate.ts";
import { select, warnOfIncomplete, warnOfUnresolved } from "../internal/selection.ts";
import { survey } from "../internal/survey.ts";
import { type Layout, wavesOf } from "../layout.ts";

/** It reaches no server. A root that cannot be read is an error, since its place in the order would be a guess. */
export const listEstate = Effect.fnUntraced(function* (
  estate: Estate,
): Effect.fn.Return<Layout, FileError | LayoutError> {
  const found = yield* survey(estate);
  const taken = yield* select(estate, found);
  const diagnostics = taken.flatMap(({ errors }) => errors);
  if (diagnostics.length > 0) return yield* new LayoutError({ diagnostics });
  warnOfUnresolved(estate, found, taken);
  warnOfIncomplete(estate, estate.options.changed === undefined ? taken : found.roots);
  const roots = taken.map(({ name, path, environment, workspace, location, after, links }) => ({
    name,
    path,
    environment,
    workspace,
    location,
    after,
    links,
  }));
  return { roots, waves: wavesOf(roots), passedOver: found.passedOver };
});
