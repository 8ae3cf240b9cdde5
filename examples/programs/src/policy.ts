/** A policy check: no protected object is deleted, and whatever has tags names its owner. */
import { formatAddress } from "@terrane/addrs";
import { isReplacement, type PlanChanges } from "@terrane/plans";

/** What a plan breaks. It may come from `plan()`, or from `parseJsonPlan` of any program's `show -json`. */
export function violations({ changes }: PlanChanges, protectedTypes: readonly string[]): string[] {
  return changes.flatMap(({ address, action, after }) => {
    const found: string[] = [];
    if ((action === "delete" || isReplacement(action)) && protectedTypes.includes(address.resource.type))
      found.push(`${formatAddress(address)} would be deleted`);
    const tags = after.kind === "object" && action !== "no-op" ? after.entries.get("tags") : undefined;
    if (tags?.kind === "unknown") found.push(`${formatAddress(address)} has tags that cannot be checked before apply`);
    else if (tags && !((tags.kind === "map" || tags.kind === "object") && tags.entries.has("owner")))
      found.push(`${formatAddress(address)} has no owner tag`);
    return found;
  });
}
