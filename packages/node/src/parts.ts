/** The parts that the operations are made of, for programs that need more than the operations give, as the CLI does. */
export { onDisk, readSource } from "./internal/disk.ts";
export type { StatePaths } from "./internal/stored-state.ts";
export { openProject, type Project } from "./project.ts";
export { readTarget } from "./internal/addresses.ts";
export { applyPlanned, applySaved } from "./operations/apply.ts";
export { importInto } from "./operations/import.ts";
export { initProject, installModules } from "./operations/init.ts";
export { type Planned, type PlanSettings, planProject } from "./operations/plan.ts";
export { type PlanOrState, readPlanFile, readPlanOrState, writePlanFile } from "./operations/plan-file.ts";
export { explainer, savedConfig } from "./operations/saved-plan.ts";
export {
  type PendingEdit,
  prepareMove,
  prepareProviderChange,
  prepareRemoval,
  setTaint,
} from "./operations/edit-state.ts";
export { existingState, readStateFile, withSchemas } from "./operations/state.ts";
export { refreshProject } from "./operations/refresh.ts";
export { validateProject } from "./operations/validate.ts";
export { createWorkspace, deleteWorkspace, selectWorkspace } from "./operations/workspaces.ts";
export { type ConsoleSession, withConsole } from "./operations/console.ts";
export { drawGraph } from "./operations/graph.ts";
export {
  lockProject,
  mirrorProject,
  type ProviderTree,
  providerSchemas,
  providersInUse,
} from "./operations/providers.ts";
export { testProject } from "./operations/test.ts";
