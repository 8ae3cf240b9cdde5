/** `required_version`: met where it admits a version of OpenTofu or Terraform that Terrane stands in for. */
import { type Attribute, type Body, partialContent } from "@terrane/hcl";
import { admitsVersion, parseVersionConstraint, type VersionConstraint } from "../version.ts";
import { bodySchema, type Reader } from "./reader.ts";
import { readConstraint } from "./version-argument.ts";

const NEWEST_MINOR = 15;
const TERRAFORM_BLOCKS = bodySchema([], { terraform: [] });
const REQUIRED_VERSION = bodySchema(["required_version"]);

/** Whether any 1.x up to the newest minor is admitted. If one is, then so is a patch of 0 or one at or just past a bound. */
function isMet(constraint: VersionConstraint): boolean {
  const patches = [0, ...constraint.flatMap(({ version }) => [version.numbers[2] ?? 0, (version.numbers[2] ?? 0) + 1])];
  return Array.from({ length: NEWEST_MINOR + 1 }).some((_, minor) =>
    patches.some((patch) => admitsVersion(constraint, { numbers: [1, minor, patch], prerelease: "" }, "engine")),
  );
}

function constraintsIn(file: Body): Attribute[] {
  const { blocks } = partialContent(file, TERRAFORM_BLOCKS).value;
  return blocks.flatMap(
    ({ body }) => partialContent(body, REQUIRED_VERSION).value.attributes.get("required_version") ?? [],
  );
}

/** Checks a module's constraints. Those of the last override file that has any replace all the others. */
export function checkRequiredVersion(reader: Reader, files: readonly Body[], overrides: readonly Body[]): void {
  const attributes = overrides.map(constraintsIn).findLast((found) => found.length > 0) ?? files.flatMap(constraintsIn);
  for (const attribute of attributes) {
    const { range } = attribute.expression;
    const text = readConstraint(reader, attribute);
    if (text === undefined || isMet(parseVersionConstraint(text)!)) continue;
    const detail = `This module asks for "${text}". Terrane stands in for OpenTofu 1.11.5, and for Terraform 1.0 to 1.${NEWEST_MINOR}. Widen the constraint, or use another version of the module.`;
    reader.error("Unsupported required_version", detail, range);
  }
}
