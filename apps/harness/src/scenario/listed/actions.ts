/** Differences around actions, which only Terraform has. */
import { awaitedBy } from "../operations.ts";
import { diffLines } from "../view.ts";
import { addressIn, blockName, flagValues, type Rule } from "./rule.ts";
import { triggersBefore } from "./source.ts";
import { objectsAfter, objectsIn } from "./state.ts";

/** A deletion that waits, through a `before` action, for that of an object which it depends on comes first instead. */
export const deletionBeforeAction: Rule = ({ before, expected }) => {
  const theirs = expected.order ?? {};
  const objects = [...objectsIn(before), ...objectsAfter(before, expected)];
  const order = { ...theirs };
  for (const name of Object.keys(theirs).filter((each) => each.startsWith("delete "))) {
    const needed = objects.flatMap(({ address, dependencies = [] }) =>
      address === addressIn(name) ? dependencies : [],
    );
    const neededBy = (awaited: string): string[] =>
      awaitedBy(theirs, awaited).filter(
        (other) => other.startsWith("delete ") && needed.includes(blockName(addressIn(other))),
      );
    // Where no action runs, it waits directly for what they read.
    const triggers = triggersBefore(before, addressIn(name));
    const actions = theirs[name]!.filter(
      (other) =>
        other.startsWith("invoke ") || (triggers && !other.startsWith("delete ") && neededBy(other).length > 0),
    );
    const later = actions.flatMap(neededBy);
    if (later.length > 0) order[name] = order[name]!.filter((other) => !actions.includes(other));
    for (const other of later) order[other] = [...order[other]!, name];
  }
  return { ...expected, order };
};

/** The instances of an invoked action are printed by their keys, and not by chance. */
export const invokedInOrder: Rule = ({ step, expected }) => {
  if (flagValues(step, "-invoke").length === 0) return undefined;
  const [actions = "", ...outputs] = diffLines(expected.stdout ?? "")
    .join("\n")
    .split(/\n(?=Changes to Outputs:)/);
  const [summary = "", ...entries] = actions.split(/\n(?= {2}# action\.)/);
  return { ...expected, stdout: [summary, ...entries.sort(), ...outputs].join("\n") };
};
