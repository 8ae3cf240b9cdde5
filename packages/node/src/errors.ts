/** The failures that hold more than diagnostics. */
import { type Diagnostic, DiagnosticsError } from "@terrane/diagnostics";
import type { SavedPlan } from "@terrane/plans";
import type { State } from "@terrane/states";

/** Planning stopped on errors. */
export class PlanError extends DiagnosticsError {
  /** What was planned until then. It cannot be applied. */
  readonly partial: SavedPlan;

  constructor(diagnostics: readonly Diagnostic[], partial: SavedPlan) {
    super({ diagnostics });
    this.partial = partial;
  }
}

/** An apply failed or was stopped. */
export class ApplyError extends DiagnosticsError {
  /** With everything that was done until then. */
  readonly state: State;

  constructor(diagnostics: readonly Diagnostic[], state: State) {
    super({ diagnostics });
    this.state = state;
  }
}

/** The state has changed since the plan was made. Nothing was done: plan again. */
export class StalePlanError extends DiagnosticsError {}
