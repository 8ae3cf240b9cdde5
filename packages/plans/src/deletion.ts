/** The exact reason for a deletion, from the record of declared instances that a plan carries. */
import { formatAddress, formatKey, formatModule, type InstanceKey, resourceOf } from "@terrane/addrs";
import type { Expansion, PlanChanges, ResourceChange } from "./plan.ts";

const keySets = new WeakMap<readonly string[], ReadonlySet<string>>();

function hasKey(keys: readonly string[], key: string): boolean {
  const set = keySets.get(keys) ?? new Set(keys);
  keySets.set(keys, set);
  return set.has(key);
}

/** Why a block does not declare the instance with this key; undefined if it does. */
function whyUndeclared(block: string, key: InstanceKey, expansion: Expansion): string | undefined {
  const was = typeof key === "number" ? "count" : "for_each";
  if (expansion.kind === "count" || expansion.kind === "for_each") {
    if (key === undefined) return `${block} now uses ${expansion.kind}`;
    if (was !== expansion.kind) return `${block} now uses ${expansion.kind} instead of ${was}`;
    if (expansion.kind === "count") {
      return Number(key) < expansion.count
        ? undefined
        : `${block}${formatKey(key)} is beyond count, which is ${expansion.count}`;
    }
    return hasKey(expansion.keys, String(key)) ? undefined : `${block}${formatKey(key)} is not a key of for_each`;
  }
  if (expansion.kind === "enabled" && !expansion.enabled) return `${block} is disabled: enabled is false`;
  return key === undefined ? undefined : `${block} no longer uses ${was}`;
}

function firstMissingStep({ declared }: PlanChanges, { address }: ResourceChange): string | undefined {
  for (const [depth, { name, key }] of address.module.entries()) {
    const call = formatModule([...address.module.slice(0, depth), { name, key: undefined }]);
    const expansion = declared.get(call);
    const reason = expansion ? whyUndeclared(call, key, expansion) : `${call} is not in configuration`;
    if (reason !== undefined) return reason;
  }
  return undefined;
}

/** The most that the JSON plan's `action_reason` tells by itself. */
function coarseReason({ address, previousAddress, reason }: ResourceChange): string | undefined {
  const block = formatAddress(resourceOf(address));
  switch (reason) {
    case "delete_because_no_resource_config":
      return `${block} is not in configuration`;
    case "delete_because_no_move_target":
      return `${formatAddress(previousAddress ?? address)} was moved to ${formatAddress(address)}, which is not in configuration`;
    case "delete_because_no_module":
      return `${formatModule(address.module)} is not in configuration`;
    case "delete_because_wrong_repetition":
      return address.key === undefined
        ? `${block} now uses count or for_each`
        : `${block} no longer uses ${typeof address.key === "number" ? "count" : "for_each"}`;
    case "delete_because_count_index":
      return `${formatAddress(address)} is beyond count`;
    case "delete_because_each_key":
      return `${formatAddress(address)} is not a key of for_each`;
    case "delete_because_enabled_false":
      return `${block} is disabled: enabled is false`;
    default:
      return undefined;
  }
}

/**
 * Why an object is deleted, as a clause to follow "because": the first step of its address that is no longer declared.
 * Undefined for other actions, for a deposed object, and in a plan to destroy everything.
 */
export function deletionReason(plan: PlanChanges, change: ResourceChange): string | undefined {
  if (change.action !== "delete" || change.deposed !== undefined || plan.mode === "destroy") return undefined;
  if (change.reason === "delete_because_no_move_target") return coarseReason(change);
  // With no record at all, the plan may be a JSON plan, which does not tell which step of a path is gone.
  if (plan.declared.size === 0) return coarseReason(change);
  const block = formatAddress(resourceOf(change.address));
  const expansion = plan.declared.get(block);
  const own = expansion && whyUndeclared(block, change.address.key, expansion);
  return own ?? firstMissingStep(plan, change) ?? coarseReason(change);
}
