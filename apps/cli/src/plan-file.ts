/** Telling what a file holds, for the commands that take a plan or a state. */
import { type DiagnosticsError, failure } from "@terrane/diagnostics";
import { decodeState, openPlanFile, type Project, readBytes, unsealPlan } from "@terrane/node/project";
import { isPlanFile, type PlanChanges, parseJsonPlan, type SavedPlan } from "@terrane/plans";
import type { State } from "@terrane/states";
import * as Effect from "effect/Effect";
import * as Result from "effect/Result";

/** A saved plan, the JSON that `show -json` gives of any program's plan, or a state. */
export type Subject =
  | { readonly kind: "saved"; readonly saved: SavedPlan }
  | { readonly kind: "json"; readonly plan: PlanChanges; readonly text: string }
  | { readonly kind: "state"; readonly state: State };

/** Reads a file, which must hold what `expected` says, if that is set. */
export const readSubject = Effect.fnUntraced(function* (
  project: Project,
  path: string,
  bytes: Uint8Array | undefined,
  expected?: "plan",
): Effect.fn.Return<Subject, DiagnosticsError> {
  const content = bytes ?? (yield* readBytes(project, path));
  const unsealed = isPlanFile(content)
    ? content
    : yield* Effect.orElseSucceed(unsealPlan(project, content), () => undefined);
  if (unsealed && isPlanFile(unsealed)) return { kind: "saved", saved: yield* openPlanFile(project, content) };
  const text = new TextDecoder().decode(content);
  if (/"(planned_values|resource_changes|output_changes)"\s*:/.test(text) && /"format_version"\s*:/.test(text)) {
    const plan = parseJsonPlan(text);
    if (Result.isSuccess(plan)) return { kind: "json", plan: plan.success, text };
    if (expected || !/"lineage"\s*:/.test(text)) return yield* plan.failure;
  }
  if (!expected) return { kind: "state", state: yield* decodeState(project, path, content) };
  if (/"encrypted_data"\s*:/.test(text)) yield* unsealPlan(project, content);
  return yield* failure("Not a plan", `${path} is neither a file from "plan -out" nor the JSON of a plan.`);
});
