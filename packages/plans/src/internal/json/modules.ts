/** The tree of modules and resources under `values` and `planned_values`. */
import {
  type AbsResourceInstance,
  formatAddress,
  formatModule,
  formatProviderSource,
  type ModuleInstance,
  type ProviderSource,
} from "@terrane/addrs";
import { RawJson, stringifyJson } from "@terrane/values";

/** An object for `stringifyJson`, which leaves out what is undefined. */
export type Fields = Record<string, unknown>;

/** Turns an object to text at once, so that a large document is not held as a tree. */
export function settled(fields: Fields): RawJson {
  return new RawJson(stringifyJson(fields));
}

/** Undefined for what is empty, since the format leaves that out. */
export function unlessEmpty<A extends readonly unknown[] | ReadonlyMap<string, unknown>>(items: A): A | undefined {
  return ("size" in items ? items.size : items.length) > 0 ? items : undefined;
}

/** The fields that name an instance. */
export function instanceFields(address: AbsResourceInstance, provider: ProviderSource): Fields {
  const { mode, type, name } = address.resource;
  return { mode, type, name, index: address.key, provider_name: formatProviderSource(provider) };
}

interface ModuleNode {
  readonly resources: RawJson[];
  readonly address: string;
  readonly children: ModuleNode[];
}

/** Gathers resources into their modules, in the order in which they are added. */
export class ModuleTree {
  readonly #nodes = new Map<string, ModuleNode>();

  add(address: AbsResourceInstance, provider: ProviderSource, fields: Fields): void {
    this.#node(address.module).resources.push(
      settled({ address: formatAddress(address), ...instanceFields(address, provider), ...fields }),
    );
  }

  /** `root_module`. */
  fields(node: ModuleNode = this.#node([])): Fields {
    return {
      resources: unlessEmpty(node.resources),
      address: node.address || undefined,
      child_modules: unlessEmpty(node.children.map((child) => this.fields(child))),
    };
  }

  #node(module: ModuleInstance): ModuleNode {
    const address = formatModule(module);
    let node = this.#nodes.get(address);
    if (node) return node;
    this.#nodes.set(address, (node = { resources: [], address, children: [] }));
    if (module.length > 0) this.#node(module.slice(0, -1)).children.push(node);
    return node;
  }
}
