/** A graph over the numbers 0, 1, 2…, kept in flat arrays so that a node or an edge costs no object. */

/** The edges that leave each node in one direction, as linked lists in the order of their adding. */
export class Edges {
  readonly #first: number[] = [];
  readonly #last: number[] = [];
  readonly #next: number[] = [];
  readonly #target: number[] = [];
  /** How many edges leave each node. An edge that was added twice counts twice. */
  readonly degrees: number[] = [];

  addNode(): void {
    this.#first.push(-1);
    this.#last.push(-1);
    this.degrees.push(0);
  }

  add(from: number, to: number): void {
    const edge = this.#target.push(to) - 1;
    this.#next.push(-1);
    if (this.degrees[from]!++ === 0) this.#first[from] = edge;
    else this.#next[this.#last[from]!] = edge;
    this.#last[from] = edge;
  }

  forEach(from: number, visit: (to: number) => void): void {
    for (let edge = this.#first[from]!; edge >= 0; edge = this.#next[edge]!) visit(this.#target[edge]!);
  }

  /** A node's neighbours, each once. */
  neighbours(from: number): number[] {
    const found = new Set<number>();
    this.forEach(from, (to) => found.add(to));
    return [...found];
  }

  /** Adds to `reached` all that lies one edge or more from a start, and does not go on from what it held before. */
  reach(starts: readonly number[], reached: Set<number> = new Set()): Set<number> {
    const stack = [...starts];
    const step = (to: number): void => {
      if (reached.has(to)) return;
      reached.add(to);
      stack.push(to);
    };
    while (stack.length > 0) this.forEach(stack.pop()!, step);
    return reached;
  }
}

/** Both directions of a graph's edges. */
export interface Structure {
  readonly dependencies: Edges;
  readonly dependents: Edges;
}

/** The key under which a graph gives its structure to the rest of this package. */
export const STRUCTURE: unique symbol = Symbol("structure");

/** The nodes that are free to start, in the order that they became so. */
export class ReadyQueue {
  readonly #waiting: Int32Array;
  readonly #dependents: Edges;
  readonly #queue: Int32Array;
  #head = 0;
  #tail = 0;

  constructor({ dependencies, dependents }: Structure) {
    this.#waiting = new Int32Array(dependencies.degrees);
    this.#dependents = dependents;
    this.#queue = new Int32Array(this.#waiting.length);
    this.#waiting.forEach((count, node) => {
      if (count === 0) this.#queue[this.#tail++] = node;
    });
  }

  readonly #release = (node: number): void => {
    if (--this.#waiting[node]! === 0) this.#queue[this.#tail++] = node;
  };

  /** The next free node, if there is one. */
  take(): number | undefined {
    return this.#head < this.#tail ? this.#queue[this.#head++] : undefined;
  }

  /** Frees what waited only for this node. */
  complete(node: number): void {
    this.#dependents.forEach(node, this.#release);
  }

  /** Completes every node that can be, and gives them in order. Those in or behind a cycle are missing. */
  drain(): Int32Array {
    for (let node = this.take(); node !== undefined; node = this.take()) this.complete(node);
    return this.#queue.subarray(0, this.#tail);
  }

  /** Whether a node still waits for another. */
  isBlocked(node: number): boolean {
    return this.#waiting[node]! > 0;
  }
}
