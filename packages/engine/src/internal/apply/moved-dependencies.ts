/** Keeping the order of deletions across a move, for the case that this apply does not get to them. */
import { type ConfigResource, configResourceOf, formatAddress } from "@terrane/addrs";
import type { Plan } from "@terrane/plans";
import { type State, type StateObject, WorkingState } from "@terrane/states";
import { mergeDependencies } from "../graph/dependencies.ts";

/** The state that an apply starts from. An object that is to be deleted also depends on where its dependencies have moved. */
export function startingState({ changes, priorState }: Plan): State {
  const moves = new Map<string, Map<string, ConfigResource>>();
  for (const { address, previousAddress } of changes) {
    if (!previousAddress) continue;
    const [from, to] = [formatAddress(configResourceOf(previousAddress)), configResourceOf(address)];
    if (from !== formatAddress(to)) moves.set(from, (moves.get(from) ?? new Map()).set(formatAddress(to), to));
  }
  if (moves.size === 0) return priorState;
  const followed = (object: StateObject): StateObject => {
    const added = object.dependencies.flatMap((old) => [...(moves.get(formatAddress(old))?.values() ?? [])]);
    return { ...object, dependencies: added.reduce((all, one) => mergeDependencies(all, [one]), object.dependencies) };
  };
  const state = new WorkingState(priorState);
  for (const { address, action, deposed } of changes) {
    const instance = action === "delete" && deposed === undefined ? state.get(address) : undefined;
    if (instance?.current) state.set({ ...instance, current: followed(instance.current) });
  }
  return state.snapshot();
}
