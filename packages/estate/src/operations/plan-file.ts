/**
 * An estate's plan in one file. Format 1 is the magic, the SHA-256 of the next line in hexadecimal and a newline, a line
 * of JSON that lists the roots, and then each root's saved plan, encrypted as that root's configuration says.
 */
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { type DiagnosticsError, error } from "@terrane/diagnostics";
import { replaceFileSync } from "@terrane/io";
import { SavedPlanError } from "@terrane/node";
import { onOutputFile, readBytes, savedConfig, sealPlan, unsealPlan } from "@terrane/node/project";
import { isPlanFile } from "@terrane/plans";
import * as Effect from "effect/Effect";
import { plannedRoot } from "../internal/causes.ts";
import { type Estate, withRoot } from "../internal/estate.ts";
import type { EstatePlan, PlannedRoot, RootRecord } from "../plan.ts";

const MAGIC = "\0terrane-estate-plan ";
const FORMAT = "1";

interface Header extends Pick<EstatePlan, "id" | "mode"> {
  readonly roots: readonly (RootRecord & { readonly size: number })[];
}

function digestOf(text: string): string {
  return createHash("sha256").update(text).digest("hex");
}

/** Writes a plan, which only its owner may read. */
export const writeEstatePlan = Effect.fnUntraced(function* (
  estate: Estate,
  { id, mode, roots }: EstatePlan,
  path: string,
): Effect.fn.Return<void, DiagnosticsError> {
  const bodies = yield* Effect.forEach(roots, (root) =>
    withRoot(estate, root, (project) => sealPlan(project, root.saved)),
  );
  const records = roots.map(({ saved: _saved, config: _config, explain: _explain, ...record }, at) => ({
    ...record,
    size: bodies[at]!.length,
  }));
  const header = JSON.stringify({ id, mode, roots: records } satisfies Header);
  const head = Buffer.from(`${MAGIC}${FORMAT} ${digestOf(header)}\n${header}\n`);
  yield* onOutputFile(`Cannot save the plan to ${path}`, resolve(estate.directory, path), (file) =>
    replaceFileSync(file, [head, ...bodies], { mode: 0o600, makesDirectory: false }),
  );
});

function headerOf(bytes: Buffer, path: string): Effect.Effect<Header & { readonly start: number }, SavedPlanError> {
  const refuse = (summary: string, detail: string): SavedPlanError =>
    new SavedPlanError({ diagnostics: [error(summary, detail)] });
  if (bytes.toString("latin1", 0, MAGIC.length) !== MAGIC) {
    const what = isPlanFile(bytes) ? "is the plan of one root module" : 'was not written by "estate plan -out"';
    return refuse("Not the plan of an estate", `${path} ${what}.`);
  }
  const first = bytes.indexOf("\n");
  const second = bytes.indexOf("\n", first + 1);
  const [format, digest] = bytes.toString("latin1", MAGIC.length, Math.max(first, 0)).split(" ");
  if (first >= 0 && format !== FORMAT)
    return refuse(
      "The plan was saved by another version of Terrane",
      "Use the version that made it, or make a new plan.",
    );
  const text = bytes.toString("utf8", first + 1, second);
  const header = digestOf(text) === digest ? (JSON.parse(text) as Header) : undefined;
  if (header?.roots.reduce((end, { size }) => end + size, second + 1) === bytes.length)
    return Effect.succeed({ ...header, start: second + 1 });
  return refuse(
    "The saved plan is damaged",
    `${path} is cut short or altered. Copy the file again, or make a new plan.`,
  );
}

/** Reads a plan. It needs each root's directory, for the keys of its encryption, and nothing installed. */
export const readEstatePlan = Effect.fnUntraced(function* (
  estate: Estate,
  path: string,
): Effect.fn.Return<EstatePlan, DiagnosticsError> {
  const read = yield* readBytes(estate.directory, path);
  const bytes = Buffer.from(read.buffer, read.byteOffset, read.length);
  const { id, mode, roots, start } = yield* headerOf(bytes, path);
  const planned = new Map<string, PlannedRoot>();
  let end = start;
  for (const { size, ...record } of roots) {
    if (!existsSync(join(estate.directory, record.path))) {
      const detail = `It has the root "${record.name}", whose directory is gone. Restore that, or make a new plan.`;
      return yield* new SavedPlanError({ diagnostics: [error("Cannot read this plan of an estate", detail)] });
    }
    const body = bytes.subarray(end, (end += size));
    const root = yield* withRoot(
      estate,
      record,
      Effect.fnUntraced(function* (project) {
        const saved = yield* unsealPlan(project, body);
        return plannedRoot(project, record, { saved, config: yield* savedConfig(project, saved) }, planned);
      }),
    );
    planned.set(record.name, root);
  }
  return { id, mode, roots: [...planned.values()] };
});
