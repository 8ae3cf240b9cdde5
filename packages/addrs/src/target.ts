/** What a target covers. */
import type { ConfigResource, Resource, Target } from "./address.ts";
import { compareModules } from "./order.ts";

function sameResource(a: Resource, b: Resource): boolean {
  return a.name === b.name && a.type === b.type && a.mode === b.mode;
}

/** Whether an address is the target or lies within it. Only a module target's last step may leave out its key. */
export function targetContains(target: Target, address: Target): boolean {
  if (target.kind === "module") {
    const last = target.module.length - 1;
    return target.module.every(({ name, key }, at) => {
      const step = address.module[at];
      return step?.name === name && (step.key === key || (key === undefined && at === last));
    });
  }
  if (address.kind === "module" || !sameResource(target.resource, address.resource)) return false;
  if (target.kind === "instance" && (address.kind !== "instance" || address.key !== target.key)) return false;
  return compareModules(target.module, address.module) === 0;
}

/** Whether the target could contain some instance of a resource block. */
export function targetTouches(target: Target, block: ConfigResource): boolean {
  if (!target.module.every((step, at) => step.name === block.module[at])) return false;
  return (
    target.kind === "module" ||
    (target.module.length === block.module.length && sameResource(target.resource, block.resource))
  );
}
