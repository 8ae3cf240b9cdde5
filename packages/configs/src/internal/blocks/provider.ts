/** `provider` blocks, and the references to them. */
import { formatProviderName } from "@terrane/addrs";
import type { SourceRange } from "@terrane/diagnostics";
import {
  type Attribute,
  asMap,
  type Block,
  type BodyContent,
  content,
  type Expression,
  partialContent,
} from "@terrane/hcl";
import type { ModuleCall, ProviderBlock, ProviderReference } from "../../module.ts";
import { declaredOnly, type Layers, readOpenLayers, refuseReserved } from "../layers.ts";
import { bodySchema, Reader } from "../reader.ts";
import { readConstraint } from "../version-argument.ts";
import { partsOf, unquoted } from "../written-address.ts";

const PROVIDER = bodySchema(["alias", "version", "for_each", "count", "depends_on", "source"], {
  _: [],
  lifecycle: [],
  locals: [],
});
const ALIAS = bodySchema(["alias"]);
const NOTHING = bodySchema([]);

/** The key of a `provider` block. Problems are left for when the block is read. */
export function providerBlockKey({ labels, body }: Block): string {
  return formatProviderName({
    name: labels[0]!,
    alias: new Reader().string(partialContent(body, ALIAS).value.attributes.get("alias")),
  });
}

/** Checks a provider's local name. */
export function checkProviderName(reader: Reader, name: string, range: SourceRange | undefined): void {
  if (/^[a-z\d]+$/.test(name)) return;
  if (/^[\p{L}\p{M}\p{N}]+(?:-[\p{L}\p{M}\p{N}]+)*$/u.test(name) && name === name.toLowerCase()) return;
  reader.error(
    "Invalid provider name",
    "A provider's local name holds lower-case letters, digits and single dashes between them.",
    range,
  );
}

/** Reads `aws`, `aws.west` or `aws.by_region[key]`. */
export function readProviderReference(reader: Reader, expression: Expression): ProviderReference | undefined {
  const { range } = expression;
  const [name, alias, key, excess] = partsOf(unquoted(reader, expression)) ?? [];
  if (typeof name !== "string" || typeof alias === "object" || typeof key === "string" || excess !== undefined) {
    const detail = "Name a provider configuration as NAME, NAME.ALIAS or, where it has for_each, NAME.ALIAS[KEY].";
    return reader.error("Invalid provider reference", detail, range);
  }
  checkProviderName(reader, name, range);
  return { name, alias, key, range };
}

/** Reads `providers = { child = parent }`. */
export function readPassedProviders(reader: Reader, attribute: Attribute | undefined): ModuleCall["providers"] {
  if (!attribute) return undefined;
  const items = asMap(attribute.expression);
  if (!items)
    return reader.error(
      "Invalid providers argument",
      "Write this map out, as in { aws = aws.west }.",
      attribute.expression.range,
    );
  const seen = new Map<string, SourceRange>();
  return items.flatMap(({ key, value }) => {
    const child = readProviderReference(reader, key);
    const parent = readProviderReference(reader, value);
    if (!child || !parent) return [];
    if (child.key)
      reader.error(
        "Invalid provider reference",
        "The name that the called module uses has no instance key.",
        child.range,
      );
    const first = seen.get(formatProviderName(child));
    if (first) reader.duplicate("passed provider", first, child.range, "Pass one configuration for each name.");
    seen.set(formatProviderName(child), child.range);
    return [{ child, parent }];
  });
}

/** What tells one `provider` or `mock_provider` block from another. */
export function readProviderIdentity(
  reader: Reader,
  { labels, labelRanges, range }: Block,
  { attributes }: BodyContent,
): Pick<ProviderBlock, "name" | "alias" | "forEach" | "range"> {
  const name = labels[0]!;
  checkProviderName(reader, name, labelRanges[0]);
  const alias = reader.string(attributes.get("alias"));
  if (alias !== undefined) reader.name("provider alias", alias, attributes.get("alias")?.expression.range);
  const forEach = attributes.get("for_each")?.expression;
  if (forEach && !attributes.has("alias")) {
    reader.error(
      "Provider with for_each needs an alias",
      "A default configuration has exactly one instance. Add an alias.",
      forEach.range,
    );
  }
  return { name, alias, forEach, range };
}

/** Reads a `provider` block. */
export function readProvider(reader: Reader, layers: Layers): ProviderBlock {
  const read = readOpenLayers(reader, layers, PROVIDER);
  refuseReserved(reader, read, ["count", "depends_on", "source", "lifecycle", "locals"], "provider");
  const { attributes, rest } = read;
  const constraint = attributes.get("version");
  if (constraint)
    reader.warn(
      "Version in a provider block is deprecated",
      "Move this constraint to required_providers.",
      constraint.range,
    );
  const version = readConstraint(reader, constraint);
  const empty = !constraint && content(rest, NOTHING).diagnostics.length === 0;
  const forEach = declaredOnly(reader, read, "for_each")?.expression;
  return { ...readProviderIdentity(reader, layers[0], read), forEach, version, body: rest, empty };
}
