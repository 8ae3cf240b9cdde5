/** The one state that a run changes in place. */
import { type AbsResourceInstance, type ConfigResource, configResourceOf, formatAddress } from "@terrane/addrs";
import type { CheckResult, State, StateInstance, StateOutput } from "./state.ts";

/** A state that can be changed, with an index by resource block. The state that it starts from stays as it is. */
export class WorkingState {
  #base: State;
  readonly #instances: Map<string, StateInstance>;
  readonly #outputs: Map<string, StateOutput>;
  /** By printed block, then by printed instance. Built when it is first asked for. */
  #byBlock: Map<string, Map<string, StateInstance>> | undefined;
  /** The instances of one resource mostly come one after another. */
  #lastSiblings: { readonly address: AbsResourceInstance; readonly siblings: Map<string, StateInstance> } | undefined;
  #snapshot: State | undefined;

  constructor(state: State) {
    this.#base = state;
    this.#instances = new Map(state.instances);
    this.#outputs = new Map(state.outputs);
    this.#snapshot = state;
  }

  /** The instance at an address, which may be given in its printed form. */
  get(address: AbsResourceInstance | string): StateInstance | undefined {
    return this.#instances.get(typeof address === "string" ? address : formatAddress(address));
  }

  /** Puts an instance at its address. One with no objects is removed. */
  set(instance: StateInstance): void {
    if (!instance.current && instance.deposed.size === 0) return this.delete(instance.address);
    const printed = formatAddress(instance.address);
    this.#instances.set(printed, instance);
    this.#siblings(instance.address)?.set(printed, instance);
    this.#snapshot = undefined;
  }

  /** Removes an instance with all its objects. */
  delete(address: AbsResourceInstance): void {
    const printed = formatAddress(address);
    if (!this.#instances.delete(printed)) return;
    this.#siblings(address)?.delete(printed);
    this.#snapshot = undefined;
  }

  /** The root module's outputs as they now stand. */
  get outputs(): ReadonlyMap<string, StateOutput> {
    return this.#outputs;
  }

  /** Sets an output of the root module, or removes it. */
  setOutput(name: string, output: StateOutput | undefined): void {
    if (output) this.#outputs.set(name, output);
    else this.#outputs.delete(name);
    this.#snapshot = undefined;
  }

  /** Replaces the results of all conditions. */
  setCheckResults(checkResults: readonly CheckResult[]): void {
    this.#base = { ...this.#base, checkResults };
    this.#snapshot = undefined;
  }

  /** The instances of one resource block, over all instances of its module. The list does not follow later changes. */
  instancesOf(block: ConfigResource): StateInstance[] {
    if (!this.#byBlock) {
      this.#byBlock = new Map();
      this.#instances.forEach((instance, printed) => this.#siblings(instance.address)?.set(printed, instance));
    }
    const siblings = this.#byBlock.size === 0 ? undefined : this.#byBlock.get(formatAddress(block));
    return siblings ? [...siblings.values()] : [];
  }

  /** Every instance, in no particular order. */
  all(): IterableIterator<StateInstance> {
    return this.#instances.values();
  }

  /** The state as it now stands. Until the next change, each call gives the same object. */
  snapshot(): State {
    return (this.#snapshot ??= { ...this.#base, instances: new Map(this.#instances), outputs: new Map(this.#outputs) });
  }

  #siblings(address: AbsResourceInstance): Map<string, StateInstance> | undefined {
    if (!this.#byBlock) return undefined;
    const last = this.#lastSiblings;
    if (last?.address.resource === address.resource && last.address.module === address.module) return last.siblings;
    const block = formatAddress(configResourceOf(address));
    let siblings = this.#byBlock.get(block);
    if (!siblings) this.#byBlock.set(block, (siblings = new Map()));
    this.#lastSiblings = { address, siblings };
    return siblings;
  }
}
