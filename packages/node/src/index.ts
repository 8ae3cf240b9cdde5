export { ApplyError, PlanError, StalePlanError } from "./errors.ts";
export type { ProjectEvent } from "./events.ts";
export type { Migration } from "./internal/backend/migrate.ts";
export type { InProcessProvider, ProjectOptions, VariableArgument } from "./options.ts";
