/** The parts that the operations are made of, for programs that need more than the operations give, as the CLI does. */
export { failIfCancelled, interruptOn } from "./internal/cancellation.ts";
export { consentOf } from "./internal/consent.ts";
export { readTarget } from "./internal/addresses.ts";
export { checkAgainstSaved } from "./internal/check-options.ts";
export { loadConfiguration } from "./internal/configuration.ts";
export { decideDialect } from "./internal/dialect.ts";
export { onDisk, onOutputFile, readBytes, readSource } from "./internal/disk.ts";
export { openProject, type Project } from "./internal/project.ts";
export { ENVIRONMENTS } from "./internal/environment.ts";
export { type Commons, openCommons } from "./internal/sharing/commons.ts";
export type { StatePaths } from "./internal/stored-state.ts";
export { applyPlanned, applySaved, checkApplicable, staleness } from "./operations/apply.ts";
export { type ConsoleSession, withConsole } from "./operations/console.ts";
export { describeConfig, describeModule } from "./operations/describe.ts";
export {
  type PendingEdit,
  prepareMove,
  prepareProviderChange,
  prepareRemoval,
  setTaint,
} from "./operations/edit-state.ts";
export { drawGraph } from "./operations/graph.ts";
export { importInto } from "./operations/import.ts";
export { initProject, installModules } from "./operations/init.ts";
export {
  checkInitialized,
  loadAtHand,
  ownState,
  type StateName,
  type StateReference,
  stateReferences,
} from "./operations/links.ts";
export {
  type PlanOrState,
  readPlanFile,
  readPlanOrState,
  sealPlan,
  unsealPlan,
  writePlanFile,
} from "./operations/plan-file.ts";
export { type Planned, planProject } from "./operations/plan.ts";
export {
  lockProject,
  mirrorProject,
  type ProviderTree,
  providerSchemas,
  providersInUse,
} from "./operations/providers.ts";
export { queryProject } from "./operations/query.ts";
export { hasReceipt } from "./operations/receipt.ts";
export type { RefactorSettings } from "./internal/refactor/rehearsal.ts";
export { type PendingMoves, type PendingRefactoring, prepareMoves, prepareRename } from "./operations/refactor.ts";
export { refreshProject } from "./operations/refresh.ts";
export type { Rounds } from "./operations/rounds.ts";
export { explainer, savedConfig } from "./operations/saved-plan.ts";
export { existingState, readStateFile, withSchemas } from "./operations/state.ts";
export { testProject } from "./operations/test.ts";
export { outdatedReads, type Upstream, type UpstreamPlan, withUpstream } from "./operations/upstream.ts";
export { type DestinationOptions, type PendingTransfer, prepareTransfer } from "./operations/transfer.ts";
export { validateProject } from "./operations/validate.ts";
export { createWorkspace, deleteWorkspace, selectWorkspace } from "./operations/workspaces.ts";
export type { PlanSettings } from "./options.ts";
