/** The causes that a view gives for a change: those of an explanation, or else the little that the plan records. */
import { formatAddress } from "@terrane/addrs";
import { formatLocation } from "@terrane/diagnostics";
import {
  type CauseKind,
  type CauseStep,
  deletionReason,
  isReplacement,
  type PlanChanges,
  type ResourceChange,
} from "@terrane/plans";
import { formatPath, type Path } from "@terrane/values";
import type { ViewOptions } from "../../options.ts";
import { READ_REASONS } from "../standard/heading.ts";
import { oneLine } from "../text.ts";

/** One step, safe to print. */
export interface Cause {
  readonly kind: CauseKind;
  readonly sentence: string;
  readonly location?: string | undefined;
}

/** The chains shown for one change; `why` gives them all. */
const CHAINS = 3;

/** A step of an explanation, ready to print. */
export function causeOf({ kind, sentence, range }: CauseStep): Cause {
  return { kind, sentence: oneLine(sentence), location: range && oneLine(formatLocation(range)) };
}

function recordedCause(plan: PlanChanges, change: ResourceChange): Cause | undefined {
  const { reason, trigger, replacePaths } = change;
  const because = deletionReason(plan, change) ?? (reason && READ_REASONS[reason]);
  const lifecycle = (sentence: string): Cause => ({ kind: "lifecycle", sentence });
  if (because) return { kind: "configuration", sentence: because };
  if (change.deposed !== undefined) return lifecycle("it is left over from a replacement that failed half-way");
  if (change.action === "delete" && plan.mode === "destroy") return lifecycle("the plan destroys everything");
  if (reason === "replace_because_tainted") return lifecycle("it is tainted");
  if (reason === "replace_by_request") return lifecycle("-replace asks for it");
  if (reason === "replace_by_triggers") {
    return lifecycle(
      `${trigger ? formatAddress(trigger.address) : "something"} changes, and replace_triggered_by names it`,
    );
  }
  if (!isReplacement(change.action) || replacePaths.length === 0) return undefined;
  // Only the first step is named: a later one could be a key in a sensitive map.
  const names = new Set(replacePaths.map((path) => formatPath(path.slice(0, 1))));
  return { kind: "provider", sentence: oneLine(`the provider cannot change ${[...names].join(", ")} in place`) };
}

function decidesReplacement(path: Path, { replacePaths }: ResourceChange): boolean {
  const attribute = formatPath(path.slice(0, 1));
  return path.length === 0 || replacePaths.some((each) => formatPath(each.slice(0, 1)) === attribute);
}

/** Chains of causes, each from the effect to the first cause. A new object needs none. */
export function causesOf(plan: PlanChanges, change: ResourceChange, { explain }: ViewOptions): Cause[][] {
  if (change.action === "create" || change.action === "no-op") return [];
  const chains = (explain?.(change).chains ?? []).filter(
    ({ path, steps }) => steps.length > 0 && (!isReplacement(change.action) || decidesReplacement(path, change)),
  );
  // The rows tell each difference, so one chain is enough for each place that chains end at.
  const distinct = new Map<string, Cause[]>();
  for (const { steps } of chains) {
    const causes = steps.map(causeOf);
    const { kind, location, sentence } = causes.at(-1)!;
    const end = `${kind} ${causes.length === 1 && change.action === "update" ? "" : (location ?? sentence)}`;
    if (!distinct.has(end)) distinct.set(end, causes);
  }
  if (distinct.size > 0) return [...distinct.values()].slice(0, CHAINS);
  const recorded = recordedCause(plan, change);
  return recorded ? [[recorded]] : [];
}
