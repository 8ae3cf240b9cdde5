/** Where a schema says that a value is sensitive or write-only. Each costs nothing for a schema that says neither. */
import { attributeStep, nullValue, type Path, type Value } from "@terrane/values";
import { mapMembers, mapObjects, membersLeadingTo, memberValue, objectsIn } from "./internal/objects.ts";
import type { Block } from "./schema.ts";

const leadingTo = {
  sensitive: membersLeadingTo(({ attribute }) => attribute?.sensitive),
  writeOnly: membersLeadingTo(({ attribute }) => attribute?.writeOnly),
};

/** The paths to mark as sensitive, null attributes included. A set with a sensitive attribute in it is so as a whole. */
export function sensitivePaths(block: Block, value: Value): Path[] {
  return leadingTo.sensitive(block).length === 0 ? [] : collect("sensitive", block, value, [], []);
}

/** The paths of the write-only attributes, null ones included. */
export function writeOnlyPaths(block: Block, value: Value): Path[] {
  return leadingTo.writeOnly(block).length === 0 ? [] : collect("writeOnly", block, value, [], []);
}

/** The value with a plain null in each write-only attribute: what a plan or a state may hold. */
export function nullWriteOnly(block: Block, value: Value): Value {
  const members = leadingTo.writeOnly(block);
  if (members.length === 0) return value;
  return mapMembers(value, members, (inner, { attribute, nested, type }) => {
    if (attribute?.writeOnly) return inner.kind === "null" && !inner.marks ? inner : nullValue(type);
    return nested ? mapObjects(inner, nested.nesting, (object) => nullWriteOnly(nested.block, object)) : inner;
  });
}

function collect(flag: keyof typeof leadingTo, block: Block, object: Value, path: Path, found: Path[]): Path[] {
  if (object.kind !== "object") return found;
  for (const member of leadingTo[flag](block)) {
    const here = [...path, attributeStep(member.name)];
    if (member.attribute?.[flag]) found.push(here);
    else if (member.nested) {
      const { nesting, block: inner } = member.nested;
      const objects = objectsIn(memberValue(object, member), nesting);
      if (flag === "sensitive" && nesting === "set") {
        if (objects.some(([, element]) => collect(flag, inner, element, [], []).length > 0)) found.push(here);
      } else for (const [steps, element] of objects) collect(flag, inner, element, [...here, ...steps], found);
    }
  }
  return found;
}
