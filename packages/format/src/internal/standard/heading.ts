/** The comment lines above each change. Tools match on the first, so its words are fixed. */
import { type AbsResourceInstance, formatAddress } from "@terrane/addrs";
import {
  deletionReason,
  hasMoved,
  deletes,
  type PlanChanges,
  planDialect,
  type Reason,
  type ResourceChange,
} from "@terrane/plans";
import type { Palette } from "../palette.ts";
import { quote } from "../text.ts";

/** Why a data source is read only during the apply. */
export const READ_REASONS: Partial<Record<Reason, string>> = {
  read_because_config_unknown: "config refers to values not yet known",
  read_because_dependency_pending: "depends on a resource or a module with changes pending",
  read_because_check_nested: "config will be reloaded to verify a check block",
};

/** `resource "type" "name"`. */
export function blockHeader({ resource }: AbsResourceInstance): string {
  return `${resource.mode === "managed" ? "resource" : resource.mode} ${quote(resource.type)} ${quote(resource.name)}`;
}

/** An object's address, with its key if it is deposed. */
export function objectName({ address, deposed }: Pick<ResourceChange, "address" | "deposed">): string {
  return formatAddress(address) + (deposed === undefined ? "" : ` (deposed object ${quote(deposed).slice(1, -1)})`);
}

function verdict(plan: PlanChanges, change: ResourceChange, { bold, red }: Palette, productName: string): string {
  switch (change.action) {
    case "create":
      return "will be created";
    case "read":
      return "will be read during apply";
    case "update":
      return "will be updated in-place";
    case "delete":
      return `will be ${bold(red("destroyed"))}`;
    case "forget":
      // The name is a part of the fixed words. It is that of the state's format, which Terrane shares.
      return `will be removed from the ${productName === "Terraform" ? productName : "OpenTofu"} state ${bold(red("but will not be destroyed"))}`;
    case "no-op":
    case "open":
      return "will be imported";
    default: {
      const replaced = bold(red("replaced"));
      if (change.reason === "replace_because_tainted") return `${planDialect(plan).taintedWords} ${replaced}`;
      if (change.reason === "replace_by_request") return `will be ${replaced}, as requested`;
      return change.reason === "replace_by_triggers"
        ? `will be ${replaced} due to changes in replace_triggered_by`
        : `must be ${replaced}`;
    }
  }
}

function movedLine(change: ResourceChange, { bold }: Palette): string {
  return `${bold(`  # ${formatAddress(change.previousAddress!)}`)} has moved to ${bold(objectName(change))}\n`;
}

function notesOf(plan: PlanChanges, change: ResourceChange): (string | false | undefined)[] {
  const { action, importId, reason } = change;
  const because = deletionReason(plan, change);
  return [
    reason && READ_REASONS[reason],
    because && `because ${because}`,
    action === "forget-create" && "the old object is forgotten and not destroyed, because of destroy = false",
    change.deposed !== undefined && "left over from a partially-failed replacement of this instance",
    action !== "no-op" && hasMoved(change) && `moved from ${formatAddress(change.previousAddress!)}`,
    importId !== undefined &&
      (action !== "no-op" || hasMoved(change)) &&
      (importId === "" ? "will be imported first" : `imported from ${quote(importId)}`),
    change.generatedConfig !== undefined && "config will be generated",
  ];
}

/** The lines above a planned change. */
export function changeHeading(
  plan: PlanChanges,
  change: ResourceChange,
  palette: Palette,
  productName: string,
): string {
  if (change.action === "forget" && planDialect(plan).showsForgotten === "brief") {
    const fate = change.deposed ? "will be removed from Terraform state" : "will no longer be managed by Terraform";
    const words = `${fate}, ${palette.bold(palette.red("but will not be destroyed"))}`;
    return `${palette.bold(` # ${objectName(change)}`)} ${words}\n # (destroy = false is set in the configuration)\n`;
  }
  let text =
    change.action === "no-op" && hasMoved(change)
      ? movedLine(change, palette)
      : `${palette.bold(`  # ${objectName(change)}`)} ${verdict(plan, change, palette, productName)}\n`;
  for (const note of notesOf(plan, change)) if (note) text += `  # (${note})\n`;
  if (change.importId !== undefined && deletes(change.action)) {
    text += `  # ${palette.yellow("Warning: this will destroy the imported resource")}\n`;
  }
  return text;
}

/** The lines above a change that was made outside the configuration. */
export function driftHeading(change: ResourceChange, palette: Palette): string {
  if (change.action === "no-op") return movedLine(change, palette);
  const moved = hasMoved(change) ? `  # (moved from ${formatAddress(change.previousAddress!)})\n` : "";
  return `${palette.bold(`  # ${objectName(change)}`)} has ${change.action === "delete" ? "been deleted" : "changed"}\n${moved}`;
}
