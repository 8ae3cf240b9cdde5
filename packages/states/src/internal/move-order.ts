/** The order of moves. It follows from where their ends lie in relation to each other, never from how they are listed. */
import {
  formatKey,
  formatResource,
  type ModuleInstance,
  type ModulePath,
  modulePathOf,
  sameModulePath,
  type Target,
} from "@terrane/addrs";
import { Graph } from "@terrane/dag";

/** A move whose ends are relative to every instance of `module`. */
export interface Move {
  readonly module: ModulePath;
  readonly from: Target;
  readonly to: Target;
}

/** Stands for every key of a call. No printed key or name is the same. */
const ANY_KEY = "*";

function lastKey(target: Target): string | number | undefined {
  return target.kind === "module" ? target.module.at(-1)?.key : target.kind === "instance" ? target.key : undefined;
}

/** With a key at neither end, a move takes a whole resource or call. With one at either, both ends are one instance. */
export function isWhole({ from, to }: Move): boolean {
  return lastKey(from) === undefined && lastKey(to) === undefined;
}

function onlyChangesKeys({ from, to }: Move): boolean {
  return from.kind === "module" && sameModulePath(modulePathOf(from.module), modulePathOf(to.module));
}

/** A module instance as alternating names and keys. */
export function moduleTokens(module: ModuleInstance): string[] {
  return module.flatMap(({ name, key }) => [name, formatKey(key)]);
}

/** An end of a move as alternating names and keys, so that what contains another is a prefix of it. */
export function endTokens(move: Move, end: Target): string[] {
  const tokens = move.module.flatMap((name) => [name, ANY_KEY]).concat(moduleTokens(end.module));
  if (end.kind !== "module") tokens.push(formatResource(end.resource), formatKey(lastKey(end)));
  return isWhole(move) ? tokens.slice(0, -1) : tokens;
}

/** Values under lists of tokens, in which any key may be a wildcard. */
export class TokenTrie<A> {
  readonly #children = new Map<string, TokenTrie<A>>();
  readonly #values: A[] = [];

  add(tokens: readonly string[], value: A): void {
    const leaf = tokens.reduce<TokenTrie<A>>((node, token) => {
      let child = node.#children.get(token);
      if (!child) node.#children.set(token, (child = new TokenTrie()));
      return child;
    }, this);
    leaf.#values.push(value);
  }

  /** The values under all that matches the tokens or a prefix of them. `exact` tells which of the two. */
  prefixesOf(tokens: readonly string[]): { value: A; exact: boolean }[] {
    const found: { value: A; exact: boolean }[] = [];
    let nodes: TokenTrie<A>[] = [this];
    tokens.forEach((token, at) => {
      nodes = nodes.flatMap((node) =>
        token === ANY_KEY
          ? [...node.#children.values()]
          : [token, ANY_KEY].flatMap((each) => node.#children.get(each) ?? []),
      );
      for (const node of nodes)
        for (const value of node.#values) found.push({ value, exact: at === tokens.length - 1 });
    });
    return found;
  }
}

/**
 * Which move waits for which. A chain goes link by link. What lies within the source of another move goes before
 * that move, and what lies within its destination goes after. Where a move only changes a call's key, a move declared
 * inside that call lies within both, and goes before. Within both ends of any other, it makes a cycle.
 */
export function moveGraph<M extends Move>(moves: readonly M[]): Graph<M> {
  const graph = new Graph<M>();
  const sources = new TokenTrie<M>();
  const destinations = new TokenTrie<M>();
  for (const move of moves) {
    graph.add(move);
    sources.add(endTokens(move, move.from), move);
    destinations.add(endTokens(move, move.to), move);
  }
  for (const move of moves) {
    for (const end of [move.from, move.to]) {
      const tokens = endTokens(move, end);
      const later = new Set([move]);
      for (const { value: other, exact } of sources.prefixesOf(tokens)) {
        if (other === move || (exact && end === move.from)) continue;
        graph.dependOn(other, move);
        if (!exact && onlyChangesKeys(other)) later.add(other);
      }
      for (const { value: other, exact } of destinations.prefixesOf(tokens)) {
        if (!exact && !later.has(other)) graph.dependOn(move, other);
      }
    }
  }
  return graph;
}
