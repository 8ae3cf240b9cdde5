/** Plans in files. */
import { constants } from "node:buffer";
import { resolve } from "node:path";
import type { EncryptionError, UnreadableStateError } from "@terrane/backends";
import { replaceFileSync } from "@terrane/io";
import { decodePlan, encodePlan, isPlanFile, type PlanChanges, parseJsonPlan, type SavedPlan } from "@terrane/plans";
import type { State } from "@terrane/states";
import * as Effect from "effect/Effect";
import * as Result from "effect/Result";
import { onOutputFile, readBytes } from "../internal/disk.ts";
import type { Project } from "../internal/project.ts";
import { readStateFile } from "./state.ts";
import { type ConfigFailure, type FileError, SavedPlanError } from "../errors.ts";
import { refusal, retag } from "../internal/failures.ts";

/** How reading or writing a file with the project's encryption fails. */
export type PlanFileFailure = ConfigFailure | EncryptionError | FileError | SavedPlanError;

/** A saved plan, the JSON that `show -json` gives of any program's plan, or a state. */
export type PlanOrState =
  | { readonly kind: "saved"; readonly saved: SavedPlan }
  | { readonly kind: "json"; readonly plan: PlanChanges; readonly text: string }
  | { readonly kind: "state"; readonly state: State };

/** A plan as bytes, encrypted if the configuration says so. */
export const sealPlan = Effect.fnUntraced(function* (
  project: Project,
  saved: SavedPlan,
): Effect.fn.Return<Uint8Array, PlanFileFailure> {
  const plain = yield* Effect.fromResult(encodePlan(saved)).pipe(retag(SavedPlanError));
  return yield* (yield* project.root.encryption).plan.encrypt(plain);
});

/** Writes those to a file. */
export const writePlanFile = Effect.fnUntraced(function* (
  project: Project,
  saved: SavedPlan,
  path: string,
): Effect.fn.Return<void, PlanFileFailure> {
  const sealed = yield* sealPlan(project, saved);
  // A plan can be made again, and its checksum shows one that a power cut tore, so nobody waits for the disk.
  const options = { mode: 0o600, makesDirectory: false, durable: false };
  yield* onOutputFile(`Cannot save the plan to ${path}`, resolve(project.directory, path), (file) =>
    replaceFileSync(file, sealed, options),
  );
});

function decrypted(project: Project, bytes: Uint8Array): Effect.Effect<Uint8Array, PlanFileFailure> {
  return Effect.flatMap(project.root.encryption, ({ plan }) => Effect.map(plan.decrypt(bytes), ({ data }) => data));
}

/** Reads what `sealPlan` gave. */
export function unsealPlan(project: Project, bytes: Uint8Array): Effect.Effect<SavedPlan, PlanFileFailure> {
  return Effect.flatMap(decrypted(project, bytes), (data) =>
    Effect.fromResult(decodePlan(data)).pipe(retag(SavedPlanError)),
  );
}

/** Reads what `writePlanFile` wrote. */
export function readPlanFile(project: Project, path: string): Effect.Effect<SavedPlan, PlanFileFailure> {
  return Effect.flatMap(readBytes(project.directory, path), (bytes) => unsealPlan(project, bytes));
}

/** Reads a file, and tells what it holds. `content` stands in for the file, and `planOnly` refuses a state. */
export const readPlanOrState = Effect.fnUntraced(function* (
  project: Project,
  path: string,
  { content, planOnly }: { readonly content?: Uint8Array | undefined; readonly planOnly?: boolean | undefined } = {},
): Effect.fn.Return<PlanOrState, PlanFileFailure | UnreadableStateError> {
  const bytes = content ?? (yield* readBytes(project.directory, path));
  const plain = isPlanFile(bytes) ? bytes : yield* Effect.orElseSucceed(decrypted(project, bytes), () => undefined);
  if (plain && isPlanFile(plain)) return { kind: "saved", saved: yield* unsealPlan(project, bytes) };
  // Only a state can be longer than a string.
  const text = bytes.length < constants.MAX_STRING_LENGTH ? new TextDecoder().decode(bytes) : "";
  if (
    /"(planned_values|resource_changes|deferred_changes|output_changes)"\s*:/.test(text) &&
    /"format_version"\s*:/.test(text)
  ) {
    const plan = parseJsonPlan(text);
    if (Result.isSuccess(plan)) return { kind: "json", plan: plan.success, text };
    if (planOnly || !/"lineage"\s*:/.test(text))
      return yield* new SavedPlanError({ diagnostics: plan.failure.diagnostics });
  }
  if (!planOnly) return { kind: "state", state: yield* readStateFile(project, path, bytes) };
  if (/"encrypted_data"\s*:/.test(text)) yield* decrypted(project, bytes);
  return yield* refusal(
    SavedPlanError,
    "Not a plan",
    `${path} is neither a file from "plan -out" nor the JSON of a plan.`,
  );
});
