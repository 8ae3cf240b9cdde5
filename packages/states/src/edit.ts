/** The rules of `state list`, `state mv`, `state rm` and `state replace-provider`. */
import {
  type AbsModule,
  type AbsResource,
  type AbsResourceInstance,
  compareInstances,
  compareModules,
  formatAddress,
  formatModule,
  formatProviderSource,
  instanceOf,
  type ProviderSource,
  type Target,
  targetContains,
  targetTouches,
} from "@terrane/addrs";
import { type DiagnosticsError, failure } from "@terrane/diagnostics";
import * as Result from "effect/Result";
import { listInstances, type State, type StateInstance, type StateObject } from "./state.ts";
import { WorkingState } from "./working-state.ts";

/** A state after a change, and the instances that the change touched, in order. */
export interface StateEdit {
  readonly state: State;
  readonly instances: readonly AbsResourceInstance[];
}

/** The outcome of `state mv`. Within one state, `state` and `destination` are the same. */
export interface StateMove {
  readonly state: State;
  readonly destination: State;
  /** One for an instance or a whole resource; for a module, one for each module instance that has resources. */
  readonly moves: readonly { readonly from: Target; readonly to: Target }[];
}

type Relocation = { moves: StateMove["moves"]; relocated: [StateInstance, AbsResourceInstance][] };

/** The instances within a target, in order. */
export function selectInstances(state: State, target: Target): StateInstance[] {
  return [...state.instances.values()]
    .filter(({ address }) => targetContains(target, address))
    .sort((a, b) => compareInstances(a.address, b.address));
}

/** Forgets the instances within a target, with their deposed objects. */
export function removeFromState(state: State, target: Target): StateEdit {
  const working = new WorkingState(state);
  const instances = selectInstances(state, target).map(({ address }) => address);
  for (const address of instances) working.delete(address);
  return { state: working.snapshot(), instances };
}

/** Hands the instances of one provider to another, keeping the module, alias and key of their configurations. */
export function replaceProvider(state: State, from: ProviderSource, to: ProviderSource): StateEdit {
  const working = new WorkingState(state);
  const wanted = formatProviderSource(from);
  const matching = listInstances(state).filter(
    ({ provider }) => formatProviderSource(provider.config.source) === wanted,
  );
  for (const instance of matching) {
    working.set({
      ...instance,
      provider: { ...instance.provider, config: { ...instance.provider.config, source: to } },
    });
  }
  return { state: working.snapshot(), instances: matching.map(({ address }) => address) };
}

/** Here a module with no key is the one instance that has none, and not every instance of its call. */
function relocateModule(state: State, from: AbsModule, to: AbsModule, destination: State): Relocation | string {
  const depth = from.module.length;
  const relocated: Relocation["relocated"] = listInstances(state)
    .filter(({ address }) => compareModules(address.module.slice(0, depth), from.module) === 0)
    .map((each) => [each, { ...each.address, module: to.module.concat(each.address.module.slice(depth)) }]);
  const occupied = new Set(Array.from(destination.instances.values(), ({ address }) => formatModule(address.module)));
  const moves = new Map<string, StateMove["moves"][number]>();
  for (const [{ address }, { module }] of relocated) {
    const printed = formatModule(module);
    if (occupied.has(printed)) return `${printed} already has resources in the state.`;
    moves.set(printed, { from: { kind: "module", module: address.module }, to: { kind: "module", module } });
  }
  return { moves: [...moves.values()], relocated };
}

/** A source with no key is the instance that has none if there is such a one, and otherwise the whole resource. */
function relocateResource(
  state: State,
  from: AbsResource | AbsResourceInstance,
  to: AbsResource | AbsResourceInstance,
  destination: State,
): Relocation | string {
  if (from.resource.mode !== to.resource.mode) return "A data source and a managed resource cannot become each other.";
  if (from.resource.type !== to.resource.type) return "Their resource types differ. A moved block can change the type.";
  const single = state.instances.get(formatAddress(from));
  if (single) {
    const address = to.kind === "instance" ? to : instanceOf(to, undefined);
    if (destination.instances.has(formatAddress(address))) return "The state already has an instance at that address.";
    return { moves: [{ from: single.address, to: address }], relocated: [[single, address]] };
  }
  const instances = selectInstances(state, from);
  if (instances.length === 0) return { moves: [], relocated: [] };
  if (to.kind === "instance") return "The source is a whole resource. Give it a key, or give the destination none.";
  if (selectInstances(destination, to).length > 0) return "The state already has a resource at that address.";
  return { moves: [{ from, to }], relocated: instances.map((each) => [each, instanceOf(to, each.address.key)]) };
}

function relocate(state: State, from: Target, to: Target, destination: State): Relocation | string {
  if (from.kind === "module" && to.kind === "module") return relocateModule(state, from, to, destination);
  if (from.kind !== "module" && to.kind !== "module") return relocateResource(state, from, to, destination);
  return "A module can move only to a module, and a resource only to a resource.";
}

/** A list that names what has moved is dropped whole; the next apply stores it afresh. */
function forgetDependencies(working: WorkingState, moved: readonly Target[]): void {
  const stale = new Map<StateObject["dependencies"], boolean>();
  for (const instance of working.snapshot().instances.values()) {
    const { current } = instance;
    if (!current) continue;
    const list = current.dependencies;
    if (!stale.has(list))
      stale.set(
        list,
        list.some((block) => moved.some((target) => targetTouches(target, block))),
      );
    if (stale.get(list)) working.set({ ...instance, current: { ...current, dependencies: [] } });
  }
}

/** Gives an instance, a resource or a module another address, in the same state or in `destination`. */
export function moveInState(
  state: State,
  from: Target,
  to: Target,
  destination?: State,
): Result.Result<StateMove, DiagnosticsError> {
  const relocation = relocate(state, from, to, destination ?? state);
  if (typeof relocation === "string" || relocation.moves.length === 0) {
    const detail =
      typeof relocation === "string" ? relocation : 'The state has nothing there. "state list" shows what it has.';
    return Result.fail(failure(`Cannot move ${formatAddress(from)} to ${formatAddress(to)}`, detail));
  }
  const source = new WorkingState(state);
  const target = destination ? new WorkingState(destination) : source;
  for (const [instance] of relocation.relocated) source.delete(instance.address);
  for (const [instance, address] of relocation.relocated) target.set({ ...instance, address });
  forgetDependencies(target, [from]);
  return Result.succeed({ state: source.snapshot(), destination: target.snapshot(), moves: relocation.moves });
}
