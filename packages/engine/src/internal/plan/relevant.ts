/** The attributes that the planned changes read, directly or not. Drift elsewhere cannot have caused a change. */
import { formatModule, formatResource, type InstanceKey, type ModuleInstance, type Resource } from "@terrane/addrs";
import { type Config, configAt } from "@terrane/configs";
import type { Expression } from "@terrane/hcl";
import { bodyReferences, expressionReferences, type Reference } from "@terrane/lang";
import type { Plan, ResourceChange } from "@terrane/plans";
import { attributeStep, formatPath, indexStep, type Path } from "@terrane/values";
import { type ConfigGraph, findResource, type ResourceNode } from "../graph/node.ts";
import type { Draft } from "./draft.ts";

/** A module instance, whether or not it is declared. */
interface SearchedModule {
  readonly config: Config;
  readonly module: ModuleInstance;
  readonly label: string;
  readonly seen: Set<unknown>;
}

class Search {
  readonly found = new Map<string, Plan["relevantAttributes"][number]>();
  readonly #graph: ConfigGraph;
  readonly #dependenciesOf: Draft["dependenciesOf"];
  readonly #modules = new Map<string, SearchedModule>();
  readonly #references = new Map<unknown, Map<string | undefined, readonly Reference[]>>();
  readonly #queue: { searched: SearchedModule; reference: Reference; owner: ResourceNode | undefined }[] = [];

  constructor({ walk, dependenciesOf }: Draft) {
    this.#graph = walk.session.graph;
    this.#dependenciesOf = dependenciesOf;
  }

  moduleAt(config: Config, module: ModuleInstance): SearchedModule {
    const label = formatModule(module);
    if (!this.#modules.has(label)) this.#modules.set(label, { config, module, label, seen: new Set() });
    return this.#modules.get(label)!;
  }

  expression(searched: SearchedModule, expression: Expression | undefined): void {
    if (expression) this.#enqueue(searched, expression, undefined, () => expressionReferences(expression));
  }

  /** Follows a resource's whole block, or what gives the value at a path in it. */
  resource(searched: SearchedModule, resource: Resource, path: Path = []): void {
    const node = findResource(this.#graph.modules.get(searched.config)!, resource);
    // What waits for no resource reads none.
    if (node && this.#dependenciesOf(node).length > 0)
      this.#enqueue(searched, node, formatPath(path), () => bodyReferences(node.block.body, node.schema.block, path));
  }

  run(): void {
    for (let next = this.#queue.pop(); next; next = this.#queue.pop())
      this.#follow(next.searched, next.reference, next.owner);
  }

  #enqueue(
    searched: SearchedModule,
    source: Expression | ResourceNode,
    part: string | undefined,
    find: () => Reference[],
  ): void {
    let parts = this.#references.get(source);
    if (!parts) this.#references.set(source, (parts = new Map()));
    let references = parts.get(part);
    if (!references) parts.set(part, (references = find()));
    if (references.length === 0 || searched.seen.has(references)) return;
    searched.seen.add(references);
    const owner = source.kind === "resource" ? source : undefined;
    references.forEach((reference) => this.#queue.push({ searched, reference, owner }));
  }

  #follow(
    searched: SearchedModule,
    { subject, traversal, consumed }: Reference,
    owner: ResourceNode | undefined,
  ): void {
    const { config, module } = searched;
    switch (subject.kind) {
      case "variable": {
        const argument = config.caller?.call.arguments.get(subject.name);
        if (argument) this.expression(this.moduleAt(config.caller!.config, module.slice(0, -1)), argument.expression);
        return;
      }
      case "local":
        return this.expression(searched, config.module.locals.get(subject.name)?.expression);
      case "count":
      case "each":
        return this.expression(searched, owner?.block.repetition?.expression);
      case "module":
        return this.#outputs(searched, subject.name, subject.key, subject.output);
      case "resource": {
        const { resource, key } = subject;
        const path: Path = traversal.steps
          .slice(key === undefined ? consumed : consumed + 1)
          .map((step) => (step.kind === "attribute" ? attributeStep(step.name) : indexStep(step.key)));
        const label = `${searched.label}\0${formatResource(resource)}\0${key ?? ""}\0${formatPath(path)}`;
        this.found.set(label, { resource: { kind: "resource", module, resource }, key, path });
        return this.resource(searched, resource, path);
      }
      default:
    }
  }

  #outputs({ config, module }: SearchedModule, name: string, key: InstanceKey, output: string | undefined): void {
    const child = config.children.get(name);
    if (!child) return;
    const inside = this.moduleAt(child, [...module, { name, key }]);
    const { outputs } = child.module;
    for (const block of output === undefined ? outputs.values() : [outputs.get(output)])
      this.expression(inside, block?.expression);
  }
}

/** The attributes of resources that contribute to any change. */
export function relevantAttributes(draft: Draft): Plan["relevantAttributes"] {
  const { changes, outputs } = draft;
  const { evaluator } = draft.walk;
  const search = new Search(draft);
  const root = evaluator.modules.root.config;
  let last: ResourceChange["address"] | undefined;
  const hasEphemerals = root.dialect.jsonPlanAdds === "details";
  for (const { action, address } of changes) {
    if (action === "open" && !hasEphemerals) continue;
    if (action === "no-op" || (last?.module === address.module && last.resource === address.resource)) continue;
    last = address;
    const config = configAt(
      root,
      address.module.map(({ name }) => name),
    );
    if (config) search.resource(search.moduleAt(config, address.module), address.resource);
  }
  for (const { action, name } of outputs)
    if (action !== "no-op") search.expression(search.moduleAt(root, []), root.module.outputs.get(name)?.expression);
  // No state holds the outputs of a called module, so each that has a value counts as changed.
  for (const config of evaluator.graph.modules.keys()) {
    for (const { address, outputs: values } of config.caller ? evaluator.modules.scopesOf(config) : []) {
      for (const [name, { kind }] of values)
        if (kind !== "null")
          search.expression(search.moduleAt(config, address), config.module.outputs.get(name)!.expression);
    }
  }
  search.run();
  return [...search.found.values()];
}
