/** The chain of steps that decided how long a phase took. */
import { type ConfigResource, configResourceOf, formatAddress } from "@terrane/addrs";
import type { State } from "@terrane/states";
import type { StepSpan } from "./recording.ts";

/** Clocks that were read at different places may disagree by this much. */
const SLACK_MILLISECONDS = 1;

/**
 * From the step that ended last, back through whichever step it had to wait for longest, in the order in which they ran.
 * What waits for what is taken from the dependencies that `states` record. Only the last `most` steps are given.
 */
export function criticalPath(steps: readonly StepSpan[], states: readonly State[], most: number): StepSpan[] {
  const printed = new Map<readonly ConfigResource[], ReadonlySet<string>>();
  const nodes = steps.map((span) => {
    const address = formatAddress(span.event.address);
    const lists = states
      .flatMap(({ instances }) => instances.get(address)?.current ?? [])
      .map((each) => each.dependencies);
    for (const list of lists) if (!printed.has(list)) printed.set(list, new Set(list.map(formatAddress)));
    const needs = (block: string): boolean => lists.some((list) => printed.get(list)!.has(block));
    return { span, address, needs, block: formatAddress(configResourceOf(span.event.address)) };
  });
  const path: StepSpan[] = [];
  // Steps are recorded as they end, so the latest that fits is the first one met on the way back.
  let current = nodes.at(-1);
  for (const other of nodes.toReversed()) {
    if (!current || path.length === most) break;
    const related = current.span.event.step === "delete" ? other.needs(current.block) : current.needs(other.block);
    const before = other.span.end <= current.span.start + SLACK_MILLISECONDS;
    if (other !== current && !(before && (related || other.address === current.address))) continue;
    path.push(other.span);
    current = other;
  }
  return path.reverse();
}
