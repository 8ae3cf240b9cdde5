/** Differences in what is planned. Each rule has OpenTofu play the step again, put so that it gets it right. */
import { isDeepStrictEqual } from "node:util";
import { formatAddress, formatModule, parseTarget, type Target, targetContains } from "@terrane/addrs";
import { isFromTerraform } from "@terrane/compare";
import * as Result from "effect/Result";
import type { Snapshot } from "../format.ts";
import type { Expected } from "../judge.ts";
import {
  blockName,
  changesOf,
  flagValues,
  instanceAt,
  isNarrowed,
  type PlannedChange,
  type Played,
  type Rule,
  refusals,
  withMembers,
} from "./rule.ts";
import { blockAround, blockOf, withBlock, withoutIgnoring } from "./source.ts";
import { isPriorOf, objectsIn, type StoredObject, withObjects } from "./state.ts";

function targetsOf({ step }: Played, flag: string): Target[] {
  return flagValues(step, flag).map((text) => Result.getOrThrow(parseTarget(text)));
}

/** OpenTofu plays as if these objects were not there, and they stay in the state as they are. */
async function without(played: Played, objects: readonly StoredObject[]): Promise<Expected | undefined> {
  if (objects.length === 0) return undefined;
  const hidden = new Set(objects.map((object) => JSON.stringify(object)));
  const rest = objectsIn(played.before).filter((object) => !hidden.has(JSON.stringify(object)));
  const outcome = await played.replay(withObjects(played.before, rest));
  return { ...outcome, plan: withMembers(outcome.plan, played.expected.plan, ["prior_state"]) };
}

/** The stored objects that OpenTofu plans to delete and that a test picks. */
function doomed(
  { before, expected }: Played,
  test: (change: PlannedChange, object: StoredObject) => boolean,
): StoredObject[] {
  const deletions = changesOf(expected.plan).filter(({ change }) => change.actions.join() === "delete");
  return objectsIn(before).filter((object) =>
    deletions.some((change) => isPriorOf(change, object) && test(change, object)),
  );
}

/** Each trigger that OpenTofu refuses becomes a plain dependency. */
export const triggerWithoutInstances: Rule = async (played) => {
  let [files, outcome] = [played.before, played.expected];
  for (;;) {
    const previous = files;
    for (const { text } of refusals(outcome, /no change found for/)) {
      const name = /no change found for (\w+\.\w+)/.exec(text)?.[1];
      // The error has no place. A condition that always holds keeps the reference, and shows in no change.
      const trigger = new RegExp(`replace_triggered_by = \\[(${name})\\b.*`, "g");
      const edited = Object.entries(files).map(([file, content]) => [file, content.replace(trigger, "#trigger $1")]);
      files = Object.fromEntries(edited);
    }
    if (JSON.stringify(previous) === JSON.stringify(files)) break;
    outcome = await played.replay(withDependencies(files));
  }
  if (outcome === played.expected) return undefined;
  // The rewritten configuration is not the one that is compared.
  return { ...outcome, plan: withMembers(outcome.plan, played.actual.plan, ["configuration"]) };
};

/** Turns each `#trigger NAME` into an entry of its block's `depends_on`, on the lines that the block has. */
function withDependencies(files: Snapshot): Snapshot {
  let result = files;
  for (const [file, content] of Object.entries(files)) {
    for (const [index, line] of content.split("\n").entries()) {
      const name = /#trigger (\S+)/.exec(line)?.[1];
      if (!name) continue;
      const block = blockAround(result, `${file}:${index + 1}`);
      const text = block.text.includes("depends_on = [")
        ? block.text.replace("depends_on = [", `depends_on = [${name}, `)
        : block.text.replace(/ *#trigger.*\n/, "").replace("  lifecycle {", `  depends_on = [${name}]\n  lifecycle {`);
      result = withBlock(result, block, text);
    }
  }
  return result;
}

/** Whether the trigger in a change's block names an instance that the plan creates, and that its object depends on. */
function namesRecreated({ before, expected }: Played, own: PlannedChange): boolean {
  const trigger = /replace_triggered_by = \[(\w+\.\w+)(\[.*?\])?(?:\.(\w+))?\]/;
  const [, name, written = "", attribute] = trigger.exec(blockOf(before, own.address)?.text ?? "") ?? [];
  const { module, key } = instanceAt(own.address);
  const local = name + written.replace(/count\.index|each\.key/, JSON.stringify(key));
  const address = module.length > 0 ? `${formatModule(module)}.${local}` : local;
  const created = changesOf(expected.plan).find((other) => other.address === address && !other.deposed)?.change;
  const stored = objectsIn(before).find((object) => isPriorOf(own, object));
  if (created?.actions.join() !== "create" || !stored?.dependencies?.includes(blockName(address))) return false;
  const drift: PlannedChange[] = JSON.parse(expected.plan!).resource_drift ?? [];
  const lost = drift.find((other) => other.address === address)?.change.before;
  return !attribute || !lost || !isDeepStrictEqual(lost[attribute], created.after?.[attribute]);
}

/** OpenTofu is asked to replace each object whose trigger names an instance that is created again. */
export const recreatedTrigger: Rule = async (played) => {
  const { step, before, expected, replay } = played;
  if (isFromTerraform(expected.plan)) return undefined;
  const fired = changesOf(expected.plan)
    .filter(({ deposed, change }) => !deposed && change.before && change.after)
    .filter((change) => namesRecreated(played, change))
    .map(({ address }) => address);
  if (fired.length === 0) return undefined;
  const outcome = await replay(before, [...step.args, ...fired.map((address) => `-replace=${address}`)]);
  if (outcome.plan === undefined) return outcome;
  const changes = changesOf(outcome.plan).map((change) =>
    fired.includes(change.address) && !change.deposed ? { ...change, action_reason: "replace_by_triggers" } : change,
  );
  const reworded = (line: string): string => {
    const address = fired.find((each) => line.startsWith(`  # ${each} `) && line.includes(" replaced"));
    return address ? `  # ${address} will be replaced due to changes in replace_triggered_by` : line;
  };
  const plan = JSON.stringify({ ...JSON.parse(outcome.plan), resource_changes: changes });
  return { ...outcome, plan, stdout: outcome.stdout?.split("\n").map(reworded).join("\n") };
};

/** Whether two addresses are the same but for calls that have no key in one and `[0]` in the other. */
function differsByCount(from: string, to: string): boolean {
  const plain = (address: string): string => {
    const instance = instanceAt(address);
    const module = instance.module.map((step) => (step.key === 0 ? { ...step, key: undefined } : step));
    return formatAddress({ ...instance, module, key: instance.key === 0 ? undefined : instance.key });
  };
  return from !== to && plain(from) === plain(to);
}

/** Each move that `count` on a call implies, and that OpenTofu misses, is written as a `moved` block. */
export const countAboveNestedModule: Rule = async ({ before, expected, actual, replay }) => {
  if (isFromTerraform(expected.plan ?? expected.refusedPlan)) return undefined;
  const theirs = changesOf(expected.plan);
  const stored = objectsIn(before);
  const moves = changesOf(actual.plan).flatMap((change) => {
    const from = stored.find(({ attributes }) => attributes["id"] === change.change.before?.["id"])?.address;
    if (from === undefined || instanceAt(from).module.length < 2 || !differsByCount(from, change.address)) return [];
    const isMissed = !theirs.some((other) => other.address === change.address && other.change.before !== null);
    return isMissed ? `moved {\n  from = ${from}\n  to = ${change.address}\n}\n` : [];
  });
  if (moves.length === 0) return undefined;
  return replay({ ...before, "main.tf": before["main.tf"] + [...new Set(moves)].join("") });
};

/** A deposed object is hidden where `-exclude` names its resource or one that it depends on, or leaves its resource out. */
export const excludedDeposed: Rule = (played) => {
  const excluded = targetsOf(played, "-exclude");
  if (excluded.length === 0) return undefined;
  const theirs = changesOf(played.expected.plan);
  const ours = changesOf(played.actual.plan);
  const spared = doomed(played, ({ address, deposed }) => {
    if (deposed === undefined) return false;
    if (excluded.some((target) => targetContains(target, instanceAt(address)))) return true;
    // OpenTofu's plan does not say which resources it left out, only which it took in.
    const isTakenIn = theirs.some((other) => !other.deposed && blockName(other.address) === blockName(address));
    return !isTakenIn && !ours.some((other) => other.deposed === deposed);
  });
  return without(played, spared);
};

/** An object in a keyless instance of a call is hidden where the targets name only keyed instances of that call. */
export const keylessBesideTarget: Rule = (played) => {
  const targets = targetsOf(played, "-target");
  const ours = changesOf(played.actual.plan);
  const spared = doomed(played, ({ address }) => {
    const instance = instanceAt(address);
    const isBeside = (target: Target): boolean =>
      "resource" in target &&
      blockName(formatAddress(target)) === blockName(address) &&
      instance.module.some(
        ({ key }, index) => key === undefined && /\[/.test(formatAddress(target).split("module.")[index + 1]!),
      );
    const isNamed = targets.some((target) => targetContains(target, instance));
    return !isNamed && targets.some(isBeside) && !ours.some((other) => other.address === address);
  });
  return without(played, spared);
};

/** The deposed objects of a disabled resource are hidden where a narrowed plan leaves them out. */
export const disabledWithDeposed: Rule = (played) => {
  const { step, before, expected } = played;
  if (!isNarrowed(step) || expected.plan === undefined) return undefined;
  const changes = changesOf(expected.plan);
  const leftOut = objectsIn(before).filter(
    (object) =>
      object.deposed !== undefined &&
      blockOf(before, object.address)?.text.includes("enabled = false") &&
      !changes.some((change) => isPriorOf(change, object)),
  );
  return without(played, leftOut);
};

/** A block whose objects are replaced or imported loses `ignore_changes`, where that changes no action and no value. */
export const ignoredSensitiveValue: Rule = async ({ before, expected, actual, replay }) => {
  const marksIn = (change: PlannedChange | undefined): string => JSON.stringify(change?.change.after_sensitive) ?? "";
  const theirs = changesOf(expected.plan);
  const ours = changesOf(actual.plan);
  let files = before;
  for (const change of theirs) {
    const block = blockOf(files, change.address);
    const isNew = change.change.actions.length === 2 || change.change.importing !== undefined;
    const own = ours.find(({ address, deposed }) => address === change.address && !deposed);
    const gainsMark = marksIn(own).split("true").length > marksIn(change).split("true").length;
    if (block && isNew && gainsMark) files = withoutIgnoring(files, block);
  }
  if (JSON.stringify(files) === JSON.stringify(before)) return undefined;
  const outcome = await replay(files);
  const values = (changes: readonly PlannedChange[]): string =>
    JSON.stringify(changes.map(({ address, change }) => [address, change.actions, change.after]));
  return values(changesOf(outcome.plan)) === values(theirs) ? withoutNewForcing(outcome, theirs) : undefined;
};

/** An argument that was ignored forces no replacement. */
function withoutNewForcing(outcome: Expected, ignoring: readonly PlannedChange[]): Expected {
  const unforced = new Set(ignoring.filter(({ change }) => !change.replace_paths).map(({ address }) => address));
  const changes = changesOf(outcome.plan).map((each) =>
    unforced.has(each.address) ? { ...each, change: { ...each.change, replace_paths: undefined } } : each,
  );
  const sections = outcome.stdout?.split(/^(?= {2}# \w)/m);
  const stdout = sections?.map((text) =>
    unforced.has(text.split(" ")[3]!) ? text.replaceAll(" # forces replacement", "") : text,
  );
  return {
    ...outcome,
    plan: JSON.stringify({ ...JSON.parse(outcome.plan!), resource_changes: changes }),
    stdout: stdout?.join(""),
  };
}

interface ModuleValues {
  readonly resources?: unknown;
  readonly child_modules?: readonly ModuleValues[] | undefined;
}

function withoutEmptyModules(module: ModuleValues): ModuleValues {
  const children = module.child_modules
    ?.map(withoutEmptyModules)
    .filter((child) => child.resources ?? child.child_modules);
  return { ...module, child_modules: children?.length ? children : undefined };
}

/** A module that holds no object leaves the prior state. */
export const emptyModule: Rule = ({ expected }) => {
  const plan = JSON.parse(expected.plan ?? "{}");
  const values = plan.prior_state?.values;
  if (!values?.root_module) return undefined;
  values.root_module = withoutEmptyModules(values.root_module);
  return { ...expected, plan: JSON.stringify(plan) };
};
