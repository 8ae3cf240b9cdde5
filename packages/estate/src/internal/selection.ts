/** Which roots an operation takes, and what is worth saying about those and the rest. */
import { didYouMean, error, warning } from "@terrane/diagnostics";
import * as Effect from "effect/Effect";
import { LayoutError } from "../errors.ts";
import { graphOf, type OrderedRoot } from "../layout.ts";
import { changedRoots } from "./changed.ts";
import { normalPath } from "./estate-file.ts";
import type { Estate } from "./estate.ts";
import type { Survey, SurveyedRoot } from "./survey.ts";

/** The roots that have these paths or names. */
export function named<Root extends OrderedRoot>(
  roots: readonly Root[],
  only: readonly string[],
): Effect.Effect<Root[], LayoutError> {
  const wanted = new Set(only.map(normalPath));
  const known = new Set(roots.flatMap(({ name, path }) => [name, path]));
  const diagnostics = [...wanted]
    .filter((text) => !known.has(text))
    .map((text) =>
      error(
        "No such root",
        `"${text}" is not among the roots.${didYouMean(text, known) || ' "terrane estate list" names them.'}`,
      ),
    );
  if (diagnostics.length > 0) return Effect.fail(new LayoutError({ diagnostics }));
  return Effect.succeed(roots.filter(({ name, path }) => wanted.has(name) || wanted.has(path)));
}

/** Some of the roots, each after the nearest of them that it follows, through whatever others. */
export function narrowed<Root extends OrderedRoot>(all: readonly Root[], taken: readonly Root[]): Root[] {
  const names = new Set(taken.map(({ name }) => name));
  const nearest = new Map<string, readonly string[]>();
  for (const { name, after } of all)
    nearest.set(name, [
      ...new Set(after.flatMap((earlier) => (names.has(earlier) ? earlier : (nearest.get(earlier) ?? [])))),
    ]);
  return taken.map((root) => ({ ...root, after: nearest.get(root.name)! }));
}

/** The roots that the options ask for, in order. When `installing`, a root whose links cannot all be seen yet may be downstream. */
export const select = Effect.fnUntraced(function* (
  estate: Estate,
  survey: Survey,
  installing = false,
): Effect.fn.Return<readonly SurveyedRoot[], LayoutError> {
  const { only, changed } = estate.options;
  const { roots } = survey;
  if (only) return narrowed(roots, yield* named(roots, only));
  if (changed === undefined) return roots;
  const touched = yield* changedRoots(estate, survey, changed);
  if (installing && touched.size > 0) for (const { name, incomplete } of roots) if (incomplete) touched.add(name);
  const downstream = graphOf(roots).descendants(touched);
  return narrowed(
    roots,
    roots.filter(({ name }) => touched.has(name) || downstream.has(name)),
  );
});

/** Names the links of the taken roots that are not resolved, and the other roots whose states are not known. */
export function warnOfUnresolved(estate: Estate, survey: Survey, taken: readonly SurveyedRoot[]): void {
  const unresolved = taken.flatMap(({ name, links }) =>
    links.flatMap((link) => (link.problem ? { name, ...link } : [])),
  );
  for (const { name, address, problem, range } of unresolved) {
    const detail = `${address} in "${name}" is read from its stored state, since ${problem}.`;
    estate.warn(warning(`The link ${address} of ${name} is not resolved`, detail, range));
  }
  for (const { name, state } of unresolved.length > 0 ? survey.roots : [])
    if (typeof state === "string")
      estate.warn(warning("A root's state is not known", `No link can lead to "${name}". ${state}`));
}

/** Names those of these roots that have a module which cannot be read. */
export function warnOfIncomplete(estate: Estate, roots: readonly SurveyedRoot[]): void {
  const incomplete = roots.filter((root) => root.incomplete);
  if (incomplete.length === 0) return;
  const detail = `Not every module of ${incomplete.map(({ name }) => name).join(", ")} can be read (${incomplete[0]!.incomplete!.summary}), so links in them are not seen. "terrane estate init" installs modules.`;
  estate.warn(warning("Links may be missing", detail));
}

/** Says which of the roots that are not taken follow one that is. */
export function warnOfStale(
  estate: Estate,
  all: readonly OrderedRoot[],
  taken: readonly OrderedRoot[],
  destroys: boolean,
): void {
  const names = new Set(taken.map(({ name }) => name));
  const left = [...graphOf(all).descendants(names)].filter((name) => !names.has(name)).sort();
  if (left.length === 0) return;
  const effect = destroys
    ? "They are not destroyed, and lose what they read."
    : "They are stale until they are applied too.";
  estate.warn(
    warning(
      "Some roots are left stale",
      `These follow ${[...names].join(", ")} and are left out: ${left.join(", ")}. ${effect}`,
    ),
  );
}
