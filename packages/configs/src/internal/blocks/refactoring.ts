/** `moved`, `removed` and `import` blocks, which tie objects that exist to the configuration. */
import type { InstanceKey, Target } from "@terrane/addrs";
import type { Attribute, Block } from "@terrane/hcl";
import type { Import, Moved, Removed } from "../../module.ts";
import { blocksOf, bodySchema, type Reader } from "../reader.ts";
import { partsOf, readTarget } from "../written-address.ts";
import { readProviderReference } from "./provider.ts";
import { readProvisioners } from "./provisioner.ts";

const MOVED = bodySchema(["from!", "to!"]);
const REMOVED = bodySchema(["from!"], { lifecycle: [], provisioner: ["type"] });
const REMOVED_LIFECYCLE = bodySchema(["destroy"]);
const IMPORT = bodySchema(["id", "identity", "to!", "provider", "for_each"]);

function readStored(reader: Reader, attribute: Attribute | undefined): Target | undefined {
  const target = attribute && readTarget(reader, attribute.expression);
  if (!target || target.kind === "module" || target.resource.mode !== "ephemeral") return target;
  return reader.error(
    "Invalid address",
    "An ephemeral resource is never in the state, so this block has nothing to act on.",
    attribute?.expression.range,
  );
}

/** Reads a `moved` block. */
export function readMoved(reader: Reader, { body, range }: Block): Moved | undefined {
  const { attributes } = reader.content(body, MOVED);
  const from = readStored(reader, attributes.get("from"));
  const to = readStored(reader, attributes.get("to"));
  if (!from || !to) return undefined;
  if ((from.kind === "module") === (to.kind === "module")) return { from, to, range };
  return reader.error("Invalid moved block", '"from" and "to" must both name resources, or both name modules.', range);
}

/** Reads a `removed` block. */
export function readRemoved(reader: Reader, { body, range }: Block): Removed | undefined {
  const content = reader.content(body, REMOVED);
  const from = readStored(reader, content.attributes.get("from"));
  if (!from) return undefined;
  const summary = "Invalid removed block";
  if (from.kind === "instance" || from.module.some(({ key }) => key !== undefined)) {
    return reader.error(summary, "A removed block covers every instance. Leave the keys out of its address.", range);
  }
  if (from.kind !== "module" && from.resource.mode === "data") {
    return reader.error(
      summary,
      "A data source needs no removed block: deleting its own block destroys nothing.",
      range,
    );
  }
  const lifecycle = reader.single(blocksOf(content, "lifecycle"));
  const destroy = reader.bool(lifecycle && reader.content(lifecycle.body, REMOVED_LIFECYCLE).attributes.get("destroy"));
  const provisioners = readProvisioners(reader, content);
  for (const provisioner of provisioners) {
    if (from.kind === "module")
      reader.error(summary, "Only the removal of a resource can run provisioners.", provisioner.range);
    else if (provisioner.when !== "destroy")
      reader.error(summary, "A provisioner here needs when = destroy.", provisioner.range);
  }
  return { from, destroy: destroy ?? false, saysWhether: destroy !== undefined, provisioners, range };
}

/** Reads an `import` block. */
export function readImport(reader: Reader, { body, range }: Block): Import | undefined {
  const { attributes } = reader.content(body, IMPORT);
  const to = attributes.get("to")?.expression;
  const identity = attributes.get("identity")?.expression;
  const id = attributes.get("id")?.expression ?? identity;
  if (!id || (identity && id !== identity))
    return reader.error("Invalid import block", "Name the object by exactly one of id and identity.", range);
  if (!to) return undefined;
  // Each key stands in the parsed address as the position of its expression.
  const parts = partsOf(to) ?? [];
  const target = readTarget(reader, to, (part, index) => (typeof part === "string" ? { name: part } : { key: index }));
  if (!target) return undefined;
  if (target.kind === "module" || target.resource.mode !== "managed") {
    return reader.error("Invalid import address", "Only an instance of a resource block can be imported.", to.range);
  }
  const keyAt = (key: InstanceKey): Import["key"] => {
    const part = typeof key === "number" ? parts[key] : undefined;
    return typeof part === "object" ? part : undefined;
  };
  const provider = attributes.get("provider");
  return {
    module: target.module.map(({ name, key }) => ({ name, key: keyAt(key) })),
    resource: target.resource,
    key: target.kind === "instance" ? keyAt(target.key) : undefined,
    toRange: to.range,
    id,
    byIdentity: identity !== undefined,
    forEach: attributes.get("for_each")?.expression,
    provider: provider && readProviderReference(reader, provider.expression),
    range,
  };
}
