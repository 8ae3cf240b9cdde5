/** What the Effect API and the promise API have in common: options, events, errors, and a state in memory. */
export { LockError, memoryBackend } from "@terrane/backends";
export { type Diagnostic, DiagnosticsError } from "@terrane/diagnostics";
export { ApplyError, PlanError, StalePlanError } from "./errors.ts";
export type { ProjectEvent } from "./events.ts";
export type { Migration } from "./internal/backend/migrate.ts";
export type { InProcessProvider, ProjectOptions, VariableArgument } from "./options.ts";
export type { Applied, ApplyOptions, InitOptions, Outputs, PlanOptions, TestOptions } from "./run.ts";
export type * from "./test-results.ts";
