/** A plan: the changes that would bring the objects in line with the configuration, and their reasons. */
import {
  type AbsAction,
  type AbsResource,
  type AbsResourceInstance,
  formatAddress,
  type InstanceKey,
  type ProviderInstanceAddress,
  type Target,
} from "@terrane/addrs";
import { type Dialect, type DialectChoice, dialectOf } from "@terrane/configs";
import type { Expansion } from "@terrane/lang";
import type { ProviderSchema } from "@terrane/schema";
import type { CheckResult, State } from "@terrane/states";
import type { Path, Value } from "@terrane/values";
import { type Deferral, hasDeferred } from "./deferral.ts";
import type { ActionInvocation } from "./invocation.ts";

/** What is done to an object. A replacement is named by its order. An ephemeral resource is opened, which changes nothing. */
export type Action = (typeof actions)[number];

/** Every action. */
export const actions = [
  "no-op",
  "create",
  "read",
  "update",
  "delete",
  "delete-create",
  "create-delete",
  "forget-create",
  "forget",
  "open",
] as const;

/** Every reason. */
export const reasons = [
  "replace_because_tainted",
  "replace_because_cannot_update",
  "replace_by_request",
  "replace_by_triggers",
  "delete_because_no_resource_config",
  "delete_because_wrong_repetition",
  "delete_because_count_index",
  "delete_because_each_key",
  "delete_because_enabled_false",
  "delete_because_no_module",
  "delete_because_no_move_target",
  "read_because_config_unknown",
  "read_because_dependency_pending",
  "read_because_check_nested",
] as const;

/** Why an action was chosen, in the words of the JSON plan's `action_reason`. */
export type Reason = (typeof reasons)[number];

/** The change to one object. Values carry sensitive marks, those that the schema implies included. */
export interface ResourceChange {
  readonly address: AbsResourceInstance;
  /** Where the last run left the object, if it has moved. */
  readonly previousAddress?: AbsResourceInstance | undefined;
  readonly deposed?: string | undefined;
  readonly provider: ProviderInstanceAddress;
  readonly action: Action;
  readonly reason?: Reason | undefined;
  /** Null for a new object. The same object as `after` where nothing changes. */
  readonly before: Value;
  readonly after: Value;
  /** The attributes that force a replacement. */
  readonly replacePaths: readonly Path[];
  /** What set off `replace_triggered_by`. */
  readonly trigger?: { readonly address: AbsResourceInstance; readonly path: Path } | undefined;
  /**
   * Set for a replacement that was planned anew and for a deferred read: where the arguments are sensitive, whatever
   * the schema says. There OpenTofu's `planned_values` flags no other place, and so neither does ours.
   */
  readonly sensitiveArguments?: readonly Path[] | undefined;
  /**
   * For a creation, update or replacement: the block's own value, which previews and the search for moves compare. It is not
   * saved, and a plan from an empty state has it only if it may defer.
   */
  readonly arguments?: Value | undefined;
  readonly private?: Uint8Array | undefined;
  /** The object's identity, where its type has one, and the one that the provider plans for it. */
  readonly beforeIdentity?: Value | undefined;
  readonly afterIdentity?: Value | undefined;
  /** It is empty where the object was named by its identity. */
  readonly importId?: string | undefined;
  readonly generatedConfig?: string | undefined;
}

/** The change to an output of the root module. `sensitive` covers both sides. */
export interface OutputChange {
  readonly name: string;
  readonly action: "no-op" | "create" | "update" | "delete";
  readonly before: Value;
  readonly after: Value;
  readonly sensitive: boolean;
}

export type { Expansion };

/** What a plan is for. */
export type PlanMode = "normal" | "destroy" | "refresh-only";

/** The result of planning. */
export interface Plan {
  readonly mode: PlanMode;
  /** Whose reading of the language it was made in; OpenTofu's unless set. */
  readonly dialect?: DialectChoice | undefined;
  /** When it was made, as `plantimestamp()` gives it. */
  readonly timestamp: string;
  /** Planning stopped on errors, so it is partial and cannot be applied. */
  readonly errored: boolean;
  /** The root module's variables, unmarked and as they were given or defaulted. Ephemeral ones are left out. */
  readonly variables: ReadonlyMap<string, Value>;
  /** The ephemeral variables that were given, and so must be given again to apply. */
  readonly ephemeralVariables: readonly string[];
  readonly targets: readonly Target[];
  readonly excludes: readonly Target[];
  readonly replace: readonly AbsResourceInstance[];
  /** The action that the plan was asked to invoke. Such a plan otherwise only refreshes what that action reads. */
  readonly invoke?: AbsAction | undefined;
  /** Those of one instance are in the order in which they run. */
  readonly invocations?: readonly ActionInvocation[] | undefined;
  /** In address order, no-ops included. */
  readonly changes: readonly ResourceChange[];
  /** What a refresh found to differ from the last run. */
  readonly drift: readonly ResourceChange[];
  /** In name order. */
  readonly outputs: readonly OutputChange[];
  /** The attributes that the changes read, which decide what drift is worth showing. */
  readonly relevantAttributes: readonly {
    readonly resource: AbsResource;
    readonly key: InstanceKey;
    readonly path: Path;
  }[];
  /**
   * By the printed address of each module call (`module.site["eu"].module.rack`) and resource that was expanded.
   * One that has no entry within a declared module instance is not in the configuration, or was not targeted.
   */
  readonly declared: ReadonlyMap<string, Expansion>;
  /** Sentences on where the plan does what the configuration says and the peers' would not, and on moves that it lacks. */
  readonly notes?: readonly string[] | undefined;
  /** Set if the plan was allowed to defer, even where it has deferred nothing. */
  readonly deferral?: Deferral | undefined;
  readonly checks: readonly CheckResult[];
  /** The state as the last run left it, at the lineage and serial that the plan was made from. */
  readonly previousState: State;
  /** That state moved, upgraded and refreshed, with data sources read: what an apply starts from. */
  readonly priorState: State;
  /** By printed provider source. Only the types that the configuration or a state names, since a saved plan keeps them all. */
  readonly schemas: ReadonlyMap<string, ProviderSchema>;
}

/** The part of a plan that people review. A `Plan` is one, and so is a JSON plan read by `parseJsonPlan`. */
export type PlanChanges = Pick<
  Plan,
  | "mode"
  | "dialect"
  | "errored"
  | "invocations"
  | "changes"
  | "drift"
  | "outputs"
  | "relevantAttributes"
  | "declared"
  | "notes"
  | "deferral"
  | "schemas"
> &
  Partial<Pick<Plan, "targets" | "excludes">>;

/** The dialect that a plan was made in. */
export function planDialect({ dialect }: Pick<Plan, "dialect">): Dialect {
  return dialectOf(dialect);
}

/** The figures of the `Plan:` line. A replacement counts as one addition and one destruction. */
export interface ChangeCounts {
  readonly import: number;
  readonly add: number;
  readonly change: number;
  readonly destroy: number;
  readonly forget: number;
  /** How many actions are invoked, if any are. */
  readonly invoke?: number | undefined;
}

/** Whether the action puts a new object in the place of another. */
export function isReplacement(action: Action): boolean {
  return action === "delete-create" || action === "create-delete" || action === "forget-create";
}

/** Whether the action has a provider delete an object. */
export function deletes(action: Action): boolean {
  return action === "delete" || action === "delete-create" || action === "create-delete";
}

/** Whether the object is at another address than the last run left it. */
export function hasMoved({ previousAddress, address }: ResourceChange): boolean {
  return previousAddress !== undefined && formatAddress(previousAddress) !== formatAddress(address);
}

/** Whether applying would change an object, or where the state records it. A move or an import counts. */
export function isEffective(change: ResourceChange): boolean {
  return (change.action !== "no-op" && change.action !== "open") || change.importId !== undefined || hasMoved(change);
}

/** Whether a refresh has changed what the state says about the order in which objects are deleted. */
function reorders(plan: Plan): boolean {
  const { previousState, priorState, drift } = plan;
  const { refreshCountsDependencies } = planDialect(plan);
  const origins = new Map(
    drift.map(({ address, previousAddress }) => [formatAddress(address), formatAddress(previousAddress ?? address)]),
  );
  return [...priorState.instances].some(([label, { current: now }]) => {
    const was = previousState.instances.get(origins.get(label) ?? label)?.current;
    if (!now || !was) return false;
    if (now.createBeforeDestroy !== was.createBeforeDestroy) return true;
    return refreshCountsDependencies && now.dependencies.length !== was.dependencies.length;
  });
}

/** Whether there is anything to apply, which is what `-detailed-exitcode` reports. */
export function hasChanges(plan: PlanChanges | Plan): boolean {
  return (
    plan.changes.some(isEffective) ||
    Boolean(plan.invocations?.length) ||
    hasDeferred(plan) ||
    plan.outputs.some(({ action }) => action !== "no-op") ||
    (plan.mode === "refresh-only" &&
      (plan.drift.some(({ action }) => action !== "no-op") || ("priorState" in plan && reorders(plan))))
  );
}

/** The counts as the dialect's `Plan:` and `Apply complete!` lines give them. Terraform's leave out what is forgotten. */
export function announcedCounts(plan: Pick<Plan, "changes" | "dialect">): ChangeCounts {
  const counts = countChanges(plan);
  return planDialect(plan).showsForgotten === "whole" ? counts : { ...counts, forget: 0 };
}

/** Counts the changes to managed resources. */
export function countChanges(plan: Pick<Plan, "changes" | "invocations">): ChangeCounts {
  const counts = { import: 0, add: 0, change: 0, destroy: 0, forget: 0 };
  for (const { address, action, importId } of plan.changes) {
    if (address.resource.mode !== "managed") continue;
    if (importId !== undefined) counts.import++;
    if (action === "create" || isReplacement(action)) counts.add++;
    if (deletes(action)) counts.destroy++;
    if (action === "update") counts.change++;
    if (action === "forget" || action === "forget-create") counts.forget++;
  }
  return plan.invocations?.length ? { ...counts, invoke: plan.invocations.length } : counts;
}
