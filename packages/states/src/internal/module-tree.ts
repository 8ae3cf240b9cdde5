/** A state's instances arranged by module and resource, so that a move costs no more than what it moves. */
import { formatResource, type InstanceKey, type ModuleInstance, type ModulePath, type Resource } from "@terrane/addrs";
import type { StateInstance } from "../state.ts";

/** A resource's instances by their present keys. Each still has the address that it started with. */
export interface ResourceNode {
  readonly resource: Resource;
  readonly instances: Map<InstanceKey, StateInstance>;
}

/** One module instance. */
export class ModuleNode {
  readonly address: ModuleInstance;
  readonly calls = new Map<string, Map<InstanceKey, ModuleNode>>();
  /** By printed resource. None is empty. */
  resources = new Map<string, ResourceNode>();

  constructor(address: ModuleInstance = []) {
    this.address = address;
  }

  /** The module at a relative address, if the tree has it. */
  find(steps: ModuleInstance): ModuleNode | undefined {
    return steps.reduce<ModuleNode | undefined>((node, { name, key }) => node?.calls.get(name)?.get(key), this);
  }

  /** The module at a relative address, added if need be. */
  ensure(steps: ModuleInstance): ModuleNode {
    return steps.reduce<ModuleNode>((node, step) => {
      let call = node.calls.get(step.name);
      if (!call) node.calls.set(step.name, (call = new Map()));
      let child = call.get(step.key);
      if (!child) call.set(step.key, (child = new ModuleNode([...node.address, step])));
      return child;
    }, this);
  }

  /** Every instance of a module of the configuration. */
  instancesOf(path: ModulePath): ModuleNode[] {
    return path.reduce<ModuleNode[]>(
      (nodes, name) => nodes.flatMap((node) => [...(node.calls.get(name)?.values() ?? [])]),
      [this],
    );
  }

  /** This module and all below it, the shallower first. */
  subtree(): ModuleNode[] {
    const nodes: ModuleNode[] = [this];
    for (const node of nodes)
      for (const call of node.calls.values()) for (const child of call.values()) nodes.push(child);
    return nodes;
  }

  /** Puts an instance in this module. */
  put(resource: Resource, key: InstanceKey, instance: StateInstance): void {
    const printed = formatResource(resource);
    let node = this.resources.get(printed);
    if (!node) this.resources.set(printed, (node = { resource, instances: new Map() }));
    node.instances.set(key, instance);
  }
}
