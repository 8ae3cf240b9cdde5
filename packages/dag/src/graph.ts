/** A directed graph of dependencies. Nothing here is recursive, so its depth is not limited. */
import * as Data from "effect/Data";
import * as Result from "effect/Result";
import { shortestCycle } from "./internal/cycle.ts";
import { Edges, ReadyQueue, STRUCTURE, type Structure } from "./internal/edges.ts";

/** A graph has no order. Each node of `cycle` depends on the next, and the last on the first. */
export class CycleError<N = unknown> extends Data.TaggedError("CycleError")<{ readonly cycle: readonly N[] }> {
  override get message(): string {
    return `The graph has a cycle of ${this.cycle.length} ${this.cycle.length === 1 ? "node" : "nodes"}.`;
  }
}

/** How `toDot` draws a graph. */
export interface DotOptions<N> {
  /** A node's name, which must be its own. The default is `String(node)`. */
  readonly name?: (node: N) => string;
  /** A node's attributes, such as `{ shape: "box" }`. */
  readonly attributes?: (node: N) => Readonly<Record<string, string>>;
  /** The attributes of the whole graph, such as `{ rankdir: "RL" }`. */
  readonly graph?: Readonly<Record<string, string>>;
}

function dotString(text: string): string {
  return `"${text.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`;
}

function dotAttributes(attributes: Readonly<Record<string, string>> = {}): string[] {
  return Object.entries(attributes).map(([name, value]) => `${name} = ${dotString(value)}`);
}

/** Nodes, told apart as a `Map` tells its keys, and which depends on which. Results follow the order of adding. */
export class Graph<N> {
  readonly #numbers = new Map<N, number>();
  readonly #nodes: N[] = [];
  readonly [STRUCTURE]: Structure = { dependencies: new Edges(), dependents: new Edges() };
  /** The order, from when it was worked out until the graph changes. */
  #sorted: Int32Array | undefined;

  /** Every node. */
  get nodes(): readonly N[] {
    return this.#nodes;
  }

  /** Whether the graph holds a node. */
  has(node: N): boolean {
    return this.#numbers.has(node);
  }

  /** Adds a node, unless it is there. */
  add(node: N): this {
    this.#numberOf(node);
    return this;
  }

  /** Makes a node wait for another, and adds either if it is new. */
  dependOn(node: N, dependency: N): this {
    const from = this.#numberOf(node);
    const to = this.#numberOf(dependency);
    const { dependencies, dependents } = this[STRUCTURE];
    dependencies.add(from, to);
    dependents.add(to, from);
    this.#sorted = undefined;
    return this;
  }

  /** What a node depends on directly. */
  dependenciesOf(node: N): N[] {
    return this.#neighbours(this[STRUCTURE].dependencies, node);
  }

  /** What depends directly on a node. */
  dependentsOf(node: N): N[] {
    return this.#neighbours(this[STRUCTURE].dependents, node);
  }

  /** All that any of the nodes depends on, directly or not. One of them is included only if one depends on it. */
  ancestors(nodes: readonly N[] | ReadonlySet<N>): Set<N> {
    return this.#reach(this[STRUCTURE].dependencies, nodes);
  }

  /** All that depends on any of the nodes, directly or not. */
  descendants(nodes: readonly N[] | ReadonlySet<N>): Set<N> {
    return this.#reach(this[STRUCTURE].dependents, nodes);
  }

  /** A shortest cycle, if there is any. Each node depends on the next, and the last on the first. */
  findCycle(): N[] | undefined {
    if (this.#inOrder().length === this.#nodes.length) return undefined;
    const cycle = shortestCycle(this[STRUCTURE]);
    return cycle && this.#nodesAt(cycle);
  }

  /** Every node, each after all that it depends on. */
  topologicalOrder(): Result.Result<N[], CycleError<N>> {
    return Result.map(this.#order(), (order) => this.#nodesAt(order));
  }

  /** A copy without the edges that longer paths imply. It may take time in proportion to nodes times edges. */
  transitiveReduction(): Result.Result<Graph<N>, CycleError<N>> {
    return Result.map(this.#order(), (order) => {
      const reduced = new Graph<N>();
      for (const node of this.#nodes) reduced.add(node);
      for (const from of order) {
        const direct = this[STRUCTURE].dependencies.neighbours(from);
        const implied = direct.length > 1 ? reduced[STRUCTURE].dependencies.reach(direct) : undefined;
        for (const to of direct) if (!implied?.has(to)) reduced.dependOn(this.#nodes[from]!, this.#nodes[to]!);
      }
      return reduced;
    });
  }

  /** The graph in Graphviz's DOT language. An arrow goes from a node to what it depends on. */
  toDot({ name = String, attributes, graph }: DotOptions<N> = {}): string {
    const names = this.#nodes.map((node) => dotString(name(node)));
    const lines = dotAttributes(graph);
    this.#nodes.forEach((node, at) => {
      const list = dotAttributes(attributes?.(node)).join(", ");
      lines.push(list === "" ? names[at]! : `${names[at]} [${list}]`);
    });
    names.forEach((from, at) => {
      for (const to of this[STRUCTURE].dependencies.neighbours(at)) lines.push(`${from} -> ${names[to]}`);
    });
    return `digraph {\n${lines.map((line) => `  ${line};\n`).join("")}}\n`;
  }

  #numberOf(node: N): number {
    let number = this.#numbers.get(node);
    if (number === undefined) {
      number = this.#nodes.push(node) - 1;
      this.#numbers.set(node, number);
      this.#sorted = undefined;
      this[STRUCTURE].dependencies.addNode();
      this[STRUCTURE].dependents.addNode();
    }
    return number;
  }

  #nodesAt(numbers: ArrayLike<number>): N[] {
    const all = this.#nodes;
    const nodes: N[] = [];
    for (let at = 0; at < numbers.length; at++) nodes.push(all[numbers[at]!]!);
    return nodes;
  }

  #neighbours(edges: Edges, node: N): N[] {
    const number = this.#numbers.get(node);
    return number === undefined ? [] : this.#nodesAt(edges.neighbours(number));
  }

  #reach(edges: Edges, nodes: Iterable<N>): Set<N> {
    return new Set(this.#nodesAt([...edges.reach([...nodes].flatMap((node) => this.#numbers.get(node) ?? []))]));
  }

  /** The nodes that are neither in a cycle nor behind one. */
  #inOrder(): Int32Array {
    return (this.#sorted ??= new ReadyQueue(this[STRUCTURE]).drain());
  }

  #order(): Result.Result<Int32Array, CycleError<N>> {
    const order = this.#inOrder();
    return order.length === this.#nodes.length
      ? Result.succeed(order)
      : Result.fail(new CycleError({ cycle: this.findCycle()! }));
  }
}
