/** Whether a later object, the final plan or the result of an apply, keeps the promises of an earlier plan. */
import { type Block, type Member, membersOf, SetIndex } from "@terrane/schema";
import {
  conforms,
  couldBe,
  describeType,
  identical,
  type SequenceValue,
  type Value,
  type ValueError,
} from "@terrane/values";
import { describe, elementsOf, guarding, inside, type Place, report, sameKeys, start } from "./internal/findings.ts";

/**
 * The ways in which `actual` departs from `planned`: what was known stays as it was, and what was unknown becomes a
 * value that fits its type and refinements. No message shows a value that is marked, or sensitive by the schema, so
 * pass the values with their marks.
 */
export function checkCompatible(block: Block, planned: Value, actual: Value): ValueError[] {
  const place = start();
  checkObject(place, block, planned, actual);
  return place.findings;
}

/** Most planned values have unknowns that are now known, which tells at once that they are not the same. */
function stays(planned: Value, actual: Value): boolean {
  return planned.hasUnknowns === actual.hasUnknowns && identical(planned, actual);
}

function checkObject(outer: Place, block: Block, planned: Value, actual: Value): void {
  if (planned.kind !== "object" || actual.kind !== "object") return checkValue(outer, planned, actual);
  const place = guarding(outer, planned, actual);
  const members = membersOf(block);
  for (let at = 0; at < members.length; at++) {
    const member = members[at]!;
    const before = planned.entries.get(member.name);
    const after = actual.entries.get(member.name);
    if (!before || !after || stays(before, after)) continue;
    checkMember(inside(place, planned, member.name, member.attribute), member, before, after);
  }
}

function checkMember(place: Place, { attribute, nested }: Member, planned: Value, actual: Value): void {
  if (!nested) return checkValue(place, planned, actual);
  const { nesting, block } = nested;
  if (nesting === "single" || nesting === "group") return checkObject(place, block, planned, actual);
  // Providers use null, and unknown, for a collection of blocks that they have nothing to say about.
  if (!attribute && (planned.kind === "null" || actual.kind === "null" || actual.kind === "unknown")) return;
  checkValue(place, planned, actual, (here, before, after) => checkObject(here, block, before, after));
}

type Check = (place: Place, planned: Value, actual: Value) => void;

function checkValue(outer: Place, planned: Value, actual: Value, checkElement: Check = checkValue): void {
  const place = guarding(outer, planned, actual);
  if (planned.kind === "unknown") {
    if (actual.type.kind !== "dynamic" && !conforms(actual.type, planned.type)) {
      report(
        place,
        `planned with the type ${describeType(planned.type)}, but now its type is ${describeType(actual.type)}`,
      );
    } else if (planned.refinements && actual.kind !== "unknown" && !couldBe(planned, actual)) {
      report(place, `now ${describe(place, actual)}, which the plan had ruled out`);
    }
    return;
  }
  if (planned.kind === "null" ? actual.kind === "null" : stays(planned, actual)) return;
  if (planned.kind === "set" && actual.kind === "set") return checkSet(place, planned, actual, checkElement);
  const before = elementsOf(planned);
  const after = elementsOf(actual);
  if (before && after && sameKeys(before, after)) {
    return before.forEach((item, key) => checkElement(inside(place, planned, key), item, after.get(key) ?? item));
  }
  const [was, now] = [describe(place, planned), describe(place, actual)];
  report(place, was === now ? `planned as ${was}, but now it is another` : `planned as ${was}, but now it is ${now}`);
}

/** Elements may merge once their unknowns are known, so each needs some counterpart, and the set may only shrink. */
function checkSet(place: Place, planned: SequenceValue, actual: SequenceValue, checkElement: Check): void {
  const fulfils = (before: Value, after: Value): boolean => {
    const trial = start();
    checkElement(trial, before, after);
    return trial.findings.length === 0;
  };
  const all = new SetIndex(actual.items);
  const waiting = new SetIndex(actual.items);
  const explained = new Set<Value>();
  let lost = 0;
  for (const element of planned.items) {
    let found = false;
    const candidates = candidatesFor(element, waiting);
    for (const candidate of candidates) {
      if (!fulfils(element, candidate)) continue;
      found = true;
      explained.add(candidate);
      candidates.delete(candidate);
    }
    if (found) continue;
    for (const candidate of candidatesFor(element, all)) if ((found = fulfils(element, candidate))) break;
    if (!found) lost++;
  }
  const extra = actual.items.filter((element) => !explained.has(element)).length;
  if (lost > 0) report(place, `${lost} of the set's planned elements ${lost === 1 ? "is" : "are"} no longer there`);
  if (extra > 0) report(place, `${extra} of the set's elements ${extra === 1 ? "was" : "were"} not planned`);
  if (lost + extra === 0 && actual.items.length > planned.items.length) {
    report(place, `the set was planned with ${planned.items.length} elements, but now it has ${actual.items.length}`);
  }
}

/** The elements that agree with what is settled in a planned one. */
function candidatesFor(element: Value, index: SetIndex): Set<Value> {
  if (element.kind !== "object") return index.like(element, element.hasUnknowns ? [] : undefined);
  // A null or a collection may be blocks, which are not held to the letter.
  const settled = [...element.entries].filter(([, item]) => "value" in item);
  return index.like(
    element,
    settled.map(([name]) => name),
  );
}
