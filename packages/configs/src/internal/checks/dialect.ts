/** What only one dialect refuses or warns of. */
import type { Config } from "../../config.ts";
import type { Reader } from "../reader.ts";
import { checkConstants } from "./constants.ts";

function checkRemoved(reader: Reader, { module, dialect }: Config): void {
  for (const { destroy, saysWhether, provisioners, range } of module.removed) {
    if (destroy || (!saysWhether && dialect.removedDestroys)) continue;
    for (const provisioner of provisioners)
      reader.warn(
        "Provisioner will not run",
        "It runs only where the removed block has destroy = true.",
        provisioner.range,
      );
    if (saysWhether) continue;
    const detail =
      "The objects will be forgotten and left running. Add lifecycle { destroy = false } to confirm that, or destroy = true to delete them.";
    reader.warn("Removed block does not say whether to destroy", detail, range);
  }
}

function checkDeprecations(reader: Reader, { module, dialect }: Config): void {
  if (dialect.takesBlankDeprecation) return;
  for (const blocks of [module.variables, module.outputs])
    blocks.forEach(({ deprecated, deprecatedAt }) => {
      if (deprecated?.trim() === "")
        reader.error("Invalid deprecated argument", "The message is blank. Say what to use instead.", deprecatedAt);
    });
}

/** Checks one module of a tree. An install is stopped only by what it depends on. */
export function checkInDialect(reader: Reader, config: Config, installing = false): void {
  checkRemoved(reader, config);
  checkConstants(reader, config);
  checkDeprecations(reader, config);
  if (installing || config.caller || config.dialect.deprecatesRootOutputs) return;
  for (const { deprecated, range } of config.module.outputs.values()) {
    const detail = "No module calls this one, so there is nobody to warn. Remove the deprecated argument.";
    if (deprecated !== undefined) reader.error("Deprecated output in the root module", detail, range);
  }
}
