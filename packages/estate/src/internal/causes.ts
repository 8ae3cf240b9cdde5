/** Chains of causes that cross from root to root. */
import { formatAddress } from "@terrane/addrs";
import type { Config } from "@terrane/configs";
import type { Explainer, ExplainOptions } from "@terrane/explain";
import { explainer, type Project } from "@terrane/node/project";
import type { SavedPlan } from "@terrane/plans";
import type { PlannedRoot, RootRecord } from "../plan.ts";
import { chainRelocator } from "./relocate.ts";

/**
 * A root's plan with its explainer, which does no work until it is asked. `others` gives the roots that it reads.
 * It outlives the project, and so keeps nothing of its backend or its credentials.
 */
export function plannedRoot(
  { files, workspace, workingDirectory }: Project,
  record: RootRecord,
  { saved, config }: { readonly saved: SavedPlan; readonly config: Config },
  others: ReadonlyMap<string, PlannedRoot>,
): PlannedRoot {
  const upstream: ExplainOptions["upstream"] = (reader, name, path) => {
    const source = others.get(record.foreseen[formatAddress(reader)] ?? "");
    const output = source?.saved.plan.outputs.find((each) => each.name === name && each.action !== "no-op");
    const chain = output && source!.explain.output(output, path).chains[0];
    const [first, ...rest] = chain?.steps ?? [];
    if (!source || !chain || !first) return undefined;
    const { through } = chain;
    // An object that lies in a root further up has that one's name already.
    const isOwn = through && !/^[^"]*: /.test(through.object);
    return {
      ...chain,
      steps: [{ ...first, sentence: `${source.name}: ${first.sentence}` }, ...rest],
      through: isOwn ? { ...through, object: `${source.name}: ${through.object}` } : through,
    };
  };
  const setting = { files, workspace, workingDirectory, options: {} };
  let known: Explainer | undefined;
  const own = (): Explainer => (known ??= explainer(setting, saved, config, { root: record.name, upstream }));
  const relocated = chainRelocator(record.path);
  const ofChange = (...[change, path]: Parameters<Explainer>): ReturnType<Explainer> => ({
    change,
    chains: own()(change, path).chains.map(relocated),
  });
  const output: Explainer["output"] = (change, path) => ({
    output: change,
    chains: own().output(change, path).chains.map(relocated),
  });
  return { ...record, saved, config, explain: Object.assign(ofChange, { output }) };
}
