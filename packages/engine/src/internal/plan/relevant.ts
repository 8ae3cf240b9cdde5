/** The attributes that the planned changes read, directly or not. Drift elsewhere cannot have caused a change. */
import { formatModule, formatResource, type InstanceKey, type ModuleInstance } from "@terrane/addrs";
import { type Config, configAt } from "@terrane/configs";
import type { Expression } from "@terrane/hcl";
import { bodyReferences, expressionReferences, type Reference } from "@terrane/lang";
import type { OutputChange, Plan, ResourceChange } from "@terrane/plans";
import { attributeStep, formatPath, indexStep, type Path } from "@terrane/values";
import type { ConfigGraph, ResourceNode } from "../graph/node.ts";
import type { Run } from "../run.ts";

/** A module instance, whether or not it is declared. */
interface Place {
  readonly config: Config;
  readonly module: ModuleInstance;
  readonly seen: Set<unknown>;
}

class Search {
  readonly found = new Map<string, Plan["relevantAttributes"][number]>();
  readonly #graph: ConfigGraph;
  readonly #places = new Map<string, Place>();
  readonly #references = new Map<unknown, Map<string | undefined, readonly Reference[]>>();
  readonly #queue: { place: Place; reference: Reference; owner: ResourceNode | undefined }[] = [];

  constructor(graph: ConfigGraph) {
    this.#graph = graph;
  }

  place(config: Config, module: ModuleInstance): Place {
    const label = formatModule(module);
    if (!this.#places.has(label)) this.#places.set(label, { config, module, seen: new Set() });
    return this.#places.get(label)!;
  }

  expression(place: Place, expression: Expression | undefined): void {
    if (expression) this.#enqueue(place, expression, undefined, () => expressionReferences(expression));
  }

  /** Follows a resource's whole block, or one of its arguments. */
  resource(place: Place, name: string, argument?: string): void {
    const node = this.#graph.modules.get(place.config)!.resources.get(name);
    if (node) this.#enqueue(place, node, argument, () => bodyReferences(node.block.body, node.schema.block, argument));
  }

  run(): void {
    for (let next = this.#queue.pop(); next; next = this.#queue.pop())
      this.#follow(next.place, next.reference, next.owner);
  }

  #enqueue(place: Place, source: Expression | ResourceNode, part: string | undefined, find: () => Reference[]): void {
    if (!this.#references.has(source)) this.#references.set(source, new Map());
    const parts = this.#references.get(source)!;
    if (!parts.has(part)) parts.set(part, find());
    const references = parts.get(part)!;
    if (references.length === 0 || place.seen.has(references)) return;
    place.seen.add(references);
    const owner = source.kind === "resource" ? source : undefined;
    for (const reference of references) this.#queue.push({ place, reference, owner });
  }

  #follow(place: Place, { subject, traversal, consumed }: Reference, owner: ResourceNode | undefined): void {
    const { config, module } = place;
    const rest: Path = traversal.steps
      .slice(consumed)
      .map((step) => (step.kind === "attribute" ? attributeStep(step.name) : indexStep(step.key)));
    switch (subject.kind) {
      case "variable": {
        const argument = config.caller?.call.arguments.get(subject.name);
        if (argument) this.expression(this.place(config.caller!.config, module.slice(0, -1)), argument.expression);
        return;
      }
      case "local":
        return this.expression(place, config.module.locals.get(subject.name)?.expression);
      case "count":
      case "each":
        return this.expression(place, owner?.block.repetition?.expression);
      case "module":
        return this.#outputs(place, subject.name, subject.key, subject.output);
      case "resource": {
        const path = subject.key === undefined ? rest : rest.slice(1);
        const name = formatResource(subject.resource);
        const resource = { kind: "resource" as const, module, resource: subject.resource };
        const label = [formatModule(module), name, subject.key, formatPath(path)].join("\0");
        this.found.set(label, { resource, key: subject.key, path });
        return this.resource(place, name, path[0]?.kind === "attribute" ? path[0].name : undefined);
      }
      default:
    }
  }

  #outputs({ config, module }: Place, name: string, key: InstanceKey, output: string | undefined): void {
    const child = config.children.get(name);
    if (!child) return;
    const inside = this.place(child, [...module, { name, key }]);
    const { outputs } = child.module;
    for (const block of output === undefined ? outputs.values() : [outputs.get(output)])
      this.expression(inside, block?.expression);
  }
}

/** The attributes of resources that contribute to any change. */
export function relevantAttributes(
  run: Run,
  changes: readonly ResourceChange[],
  outputs: readonly OutputChange[],
): Plan["relevantAttributes"] {
  const search = new Search(run.graph);
  const root = run.root.config;
  let last: ResourceChange["address"] | undefined;
  for (const { action, address } of changes) {
    if (action === "no-op" || (last?.module === address.module && last.resource === address.resource)) continue;
    last = address;
    const config = configAt(
      root,
      address.module.map(({ name }) => name),
    );
    if (config) search.resource(search.place(config, address.module), formatResource(address.resource));
  }
  for (const { action, name } of outputs)
    if (action !== "no-op") search.expression(search.place(root, []), root.module.outputs.get(name)?.expression);
  // No state holds the outputs of a called module, so each that has a value counts as changed.
  for (const config of run.graph.modules.keys()) {
    for (const { address, outputs: values } of config.caller ? run.scopesOf(config) : []) {
      for (const [name, { kind }] of values)
        if (kind !== "null")
          search.expression(search.place(config, address), config.module.outputs.get(name)!.expression);
    }
  }
  search.run();
  return [...search.found.values()];
}
