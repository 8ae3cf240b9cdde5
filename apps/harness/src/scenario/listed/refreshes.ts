/** Refresh-only plans of which Terraform says one thing, and exits with the status for another. */
import { isDeepStrictEqual } from "node:util";
import { isFromTerraform } from "@terrane/compare";
import { withChanges } from "../play.ts";
import { instanceAt, outputChangesOf, type Played, type Rule } from "./rule.ts";
import { objectsAfter, objectsIn, STATE, type StoredObject } from "./state.ts";

function isRefresh({ step, expected }: Played): boolean {
  return step.args.includes("-refresh-only") && isFromTerraform(expected.plan);
}

function changesOutputs(plan: string): boolean {
  return Object.values(outputChangesOf(plan)).some(({ actions }) => actions.join() !== "no-op");
}

/** The plan, with another verdict on whether it can be applied. */
function withVerdict(plan: string, applyable: boolean): string {
  return JSON.stringify({ ...JSON.parse(plan), applyable });
}

/** The status is 0 where only a data source makes it 2: the apply changes no managed object but for its address and dependencies. */
export const idleRefresh: Rule = (played) => {
  const { before, expected } = played;
  if (!isRefresh(played) || expected.status !== 2 || changesOutputs(expected.plan!)) return undefined;
  const isData = ({ address }: StoredObject): boolean => instanceAt(address).resource.mode === "data";
  const [was, is] = [objectsIn(before), objectsAfter(before, expected)];
  const contents = (objects: readonly StoredObject[]): Set<unknown> =>
    new Set(objects.filter((object) => !isData(object)).map((each) => [each.attributes, each.create_before_destroy]));
  const isIdle = [...was, ...is].some(isData) && isDeepStrictEqual(contents(was), contents(is));
  return isIdle ? { ...expected, status: 0, plan: withVerdict(expected.plan!, false) } : undefined;
};

/** One more output, of a known value, makes Terraform apply the changes to outputs that it shows. */
export const refreshOfOutputs: Rule = async (played) => {
  const { before, expected, ask } = played;
  if (!isRefresh(played) || expected.status !== 0 || !changesOutputs(expected.plan!)) return undefined;
  const outcome = await ask({ ...before, "main.tf": `${before["main.tf"]}output "more" { value = 1 }\n` });
  const state = JSON.parse(withChanges(before, outcome)[STATE]!);
  delete state.outputs.more;
  const plan = withVerdict(expected.plan!, true);
  return { ...outcome, plan, stdout: expected.stdout, changed: { [STATE]: JSON.stringify(state) } };
};
