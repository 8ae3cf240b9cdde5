/** What a provider whose configuration is unknown is not asked while planning. */
import type { Snapshot } from "../format.ts";
import { changesOf, instanceAt, type Rule, withMembers } from "./rule.ts";
import { blockOf } from "./source.ts";
import { objectsIn } from "./state.ts";

const CLUSTER = "terraform_data.cluster";

const HOLDS = 'precondition {\ncondition = var.size != null\nerror_message = "-"\n}';

/** A data source with a condition waits for all that it depends on, its provider's arguments included. */
function waiting(block: string): string {
  if (block.startsWith("check "))
    return block.replace(/"probe" \{ (.*) \}/, '"probe" {\n$1\ndepends_on = [terraform_data.cluster]\n}');
  const whole = block.includes("lifecycle {") ? block : block.replace(/\}$/, "lifecycle {\n}\n}");
  return whole.replace("lifecycle {", `lifecycle {\n${HOLDS}`);
}

/** The edited blocks go to the end of their files, so that errors in the others keep their places. */
function withLaterReads(files: Snapshot): Snapshot {
  const edited = (text: string): string => {
    const blocks = /^(?:data "sim_echo"|check) [^]*?^\}$/gm;
    const rest = text.replace(blocks, (block) => block.replace(/.+/g, ""));
    return rest + Array.from(text.matchAll(blocks), ([block]) => `${waiting(block)}\n`).join("");
  };
  return Object.fromEntries(
    Object.entries(files).map(([name, text]) => [name, name.endsWith(".tf") ? edited(text) : text]),
  );
}

/** Whether the ordinary plan that a destroy starts from would make the object that configures `sim`. */
function wouldMakeCluster(files: Snapshot): boolean {
  const wanted = /triggers_replace = (\d+)/.exec(blockOf(files, CLUSTER)?.text ?? "")?.[1];
  const stored = objectsIn(files).find(({ address }) => address === CLUSTER)?.attributes["triggers_replace"];
  return wanted !== undefined && Object(stored).value !== Number(wanted);
}

function checksIn(plan: string): { readonly address: { readonly to_display: string } }[] {
  return JSON.parse(plan).checks ?? [];
}

/**
 * While the object that configures `sim` is to be made, OpenTofu is made to read its data sources later, and to find no
 * drift. An import through it is refused.
 */
export const halfKnownProvider: Rule = async ({ step, before, edited, expected, actual, replay }) => {
  const changes = changesOf(expected.plan);
  const destroys = step.args.includes("-destroy");
  const isMade = changes.some(({ address, change }) => address === CLUSTER && change.actions.includes("create"));
  if (!(destroys ? wouldMakeCluster(before) : isMade)) return undefined;
  if (changes.some(({ address, change }) => change.importing && instanceAt(address).resource.type === "sim_object")) {
    const errors = actual.errors?.filter(({ text }) => text.startsWith("Cannot import through this provider yet"));
    return errors?.length ? { failed: true, status: 1, errors, changed: {} } : undefined;
  }
  const drifts = !destroys && objectsIn(before).some(({ attributes }) => attributes["drift"]);
  const outcome = await replay(withLaterReads(edited), drifts ? [...step.args, "-refresh=false"] : step.args);
  if (outcome.plan === undefined) return outcome;
  const plan = JSON.parse(withMembers(outcome.plan, expected.plan, ["configuration"])!);
  const written = checksIn(expected.plan!).map(({ address }) => address.to_display);
  const checks = checksIn(outcome.plan).filter(({ address }) => written.includes(address.to_display));
  return { ...outcome, plan: JSON.stringify({ ...plan, checks: checks.length > 0 ? checks : undefined }) };
};
