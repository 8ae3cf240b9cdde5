/** The marks that an imported object takes from its configuration, and does not take in Terraform. */
import { isFromTerraform } from "@terrane/compare";
import { changesOf, type Rule, resourcesIn } from "./rule.ts";
import { blockOf, withoutIgnoring } from "./source.ts";
import { withEachObject, withSensitive } from "./state.ts";

/** Some marks, with those of `more` wherever `value` has that part. */
function withMarks(marks: unknown, more: unknown, value: unknown): unknown {
  if (more === true) return true;
  if (!(marks instanceof Object && value instanceof Object)) return marks;
  const merged = Object.assign(Array.isArray(marks) ? [] : {}, marks);
  for (const [key, inner] of Object.entries(Object(more))) {
    const own = key in value ? withMarks(Object(marks)[key], inner, Object(value)[key]) : undefined;
    if (own !== undefined) Reflect.set(merged, key, own);
  }
  return merged;
}

/** What an import finds is as sensitive as what its block gives, which a plan without `ignore_changes` shows. */
export const importedSecret: Rule = async ({ before, expected, ask }) => {
  const changes = changesOf(expected.plan);
  const imports = changes.filter(({ change }) => change.importing);
  if (!isFromTerraform(expected.plan) || imports.length === 0) return undefined;
  let files = before;
  for (const { address } of imports) files = withoutIgnoring(files, blockOf(files, address)!);
  const plain = JSON.stringify(files) === JSON.stringify(before) ? changes : changesOf((await ask(files)).plan);
  const marksAt = (address: string): unknown => plain.find((each) => each.address === address)?.change.after_sensitive;

  const marked = changes.map(({ change, ...rest }) => {
    const before_sensitive = withMarks(change.before_sensitive, marksAt(rest.address), change.before);
    const after_sensitive = withMarks(change.after_sensitive, marksAt(rest.address), change.after);
    return { ...rest, change: change.importing ? { ...change, before_sensitive, after_sensitive } : change };
  });
  const plan = { ...JSON.parse(expected.plan!), resource_changes: marked };
  for (const resource of [plan.planned_values, plan.prior_state?.values].flatMap((each) =>
    resourcesIn(each?.root_module),
  ))
    if (imports.some(({ address }) => address === resource.address))
      resource.sensitive_values = withMarks(resource.sensitive_values, marksAt(resource.address), resource.values);
  const outcome = { ...expected, plan: JSON.stringify(plan) };
  const stored = withEachObject(before, outcome, (object) => {
    const isFound = imports.some(({ change }) => change.before?.["id"] === object.attributes["id"]);
    if (!isFound) return object;
    const added = Object.entries(Object(marksAt(object.address))).flatMap(([value, mark]) =>
      mark === true ? [[{ type: "get_attr", value }]] : [],
    );
    return withSensitive(object, added);
  });
  return stored ?? outcome;
};
