/** A graph over the numbers 0, 1, 2…, kept in flat arrays so that a node or an edge costs no object. */

function doubled(numbers: Int32Array): Int32Array {
  const longer = new Int32Array(numbers.length * 2);
  longer.set(numbers);
  return longer;
}

/** The edges that leave each node in one direction, as linked lists in the order of their adding. Edges count from 1. */
export class Edges {
  #nodes = 0;
  #first: Int32Array = new Int32Array(16);
  #last: Int32Array = new Int32Array(16);
  #degrees: Int32Array = new Int32Array(16);
  #edges = 0;
  #next: Int32Array = new Int32Array(16);
  #target: Int32Array = new Int32Array(16);

  /** A copy of how many edges leave each node. An edge that was added twice counts twice. */
  degrees(): Int32Array {
    return this.#degrees.slice(0, this.#nodes);
  }

  addNode(): void {
    if (this.#nodes++ < this.#first.length) return;
    this.#first = doubled(this.#first);
    this.#last = doubled(this.#last);
    this.#degrees = doubled(this.#degrees);
  }

  add(from: number, to: number): void {
    const edge = ++this.#edges;
    if (edge === this.#next.length) {
      this.#next = doubled(this.#next);
      this.#target = doubled(this.#target);
    }
    this.#target[edge] = to;
    if (this.#degrees[from]!++ === 0) this.#first[from] = edge;
    else this.#next[this.#last[from]!] = edge;
    this.#last[from] = edge;
  }

  forEach(from: number, visit: (to: number) => void): void {
    for (let edge = this.#first[from]!; edge > 0; edge = this.#next[edge]!) visit(this.#target[edge]!);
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
    this.#waiting = dependencies.degrees();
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
