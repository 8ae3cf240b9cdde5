export { containsHidden, isHidden, markCopies, withCopiesOf } from "./copies.ts";
export { type Deferral, type DeferralReason, type DeferralStep, type DeferredChange, hasDeferred } from "./deferral.ts";
export { deletionReason } from "./deletion.ts";
export type { CauseChain, CauseKind, CauseStep, Explanation, FirstCause, OutputExplanation } from "./explanation.ts";
export {
  type ActionInvocation,
  compareInvocations,
  eventNames,
  type InvocationTrigger,
  isBefore,
  triggerText,
} from "./invocation.ts";
export { identityText } from "./identity.ts";
export { configToJson, moduleToJson } from "./json-config.ts";
export { planToJson } from "./json-plan.ts";
export { instanceToJson, stateToJson } from "./json-state.ts";
export { MERGED_TAGS, withoutFormerDefaults } from "./merged-tags.ts";
export { type Schemas, schemaOf, storedValue } from "./objects.ts";
export { parseJsonPlan } from "./parse-json-plan.ts";
export {
  type Action,
  type ChangeCounts,
  countChanges,
  type Expansion,
  hasChanges,
  hasMoved,
  isEffective,
  announcedCounts,
  deletes,
  planDialect,
  isReplacement,
  type OutputChange,
  type Plan,
  type PlanChanges,
  type PlanMode,
  type Reason,
  type ResourceChange,
} from "./plan.ts";
export { decodePlan, encodePlan, isPlanFile, type SavedPlan } from "./saved-plan.ts";
export { appliedOutputs, type BorrowedSecrets, markStoredCopies, StateCopies } from "./state-copies.ts";
