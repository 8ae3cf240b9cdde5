/** The moves between no key and `[0]` that adding or removing `count` implies. */
import {
  type ConfigResource,
  configResourceOf,
  formatAddress,
  formatResource,
  type InstanceKey,
  instanceOf,
  type ModuleInstance,
  type ModulePath,
  modulePathOf,
} from "@terrane/addrs";
import type { State } from "../state.ts";
import { endTokens, isWhole, type Move, moduleTokens, TokenTrie } from "./move-order.ts";

/** How a block repeats. `enabled` counts as single. */
export type Repeat = "single" | "count" | "for_each";

/** How each block of the configuration repeats; undefined for one that it does not have. */
export interface ConfigShape {
  resource(block: ConfigResource): Repeat | undefined;
  call(path: ModulePath): Repeat | undefined;
}

function atBoundary(key: InstanceKey, repeat: () => Repeat | undefined): boolean {
  return key === undefined ? repeat() === "count" : key === 0 && repeat() === "single";
}

function across(key: InstanceKey): InstanceKey {
  return key === undefined ? 0 : undefined;
}

/** What the written moves speak of. There the author has taken over, and nothing is implied. */
class Mentions {
  readonly #resources = new TokenTrie<true>();
  /** True for a module that is an end itself, and so includes those below; false for one that holds a resource's end. */
  readonly #modules = new TokenTrie<boolean>();

  constructor(written: readonly Move[]) {
    for (const move of written) {
      for (const end of [move.from, move.to]) {
        const tokens = endTokens(move, end);
        if (end.kind === "module") this.#modules.add(tokens, true);
        else {
          const resource = isWhole(move) ? tokens : tokens.slice(0, -1);
          this.#resources.add(resource, true);
          this.#modules.add(resource.slice(0, -1), false);
        }
      }
    }
  }

  hasResource(module: ModuleInstance, printed: string): boolean {
    return this.#resources.prefixesOf([...moduleTokens(module), printed]).length > 0;
  }

  hasModule(module: ModuleInstance): boolean {
    return this.#modules.prefixesOf(moduleTokens(module)).some(({ value, exact }) => value || exact);
  }
}

/** As in OpenTofu, these follow from the addresses that the state has before any move. */
export function impliedMoves(state: State, written: readonly Move[], shape: ConfigShape): Move[] {
  const mentions = new Mentions(written);
  const moves: Move[] = [];
  const seen = new Set<string>();
  let previous: ModuleInstance | undefined;
  for (const { address } of state.instances.values()) {
    const { module, resource, key } = address;
    const crosses = atBoundary(key, () => shape.resource(configResourceOf(address)));
    if (crosses && !mentions.hasResource(module, formatResource(resource))) {
      moves.push({ module: [], from: address, to: instanceOf(address, across(key)) });
    }
    if (module === previous) continue;
    previous = module;
    module.forEach((step, at) => {
      if (!atBoundary(step.key, () => shape.call(modulePathOf(module).slice(0, at + 1)))) return;
      const from = { kind: "module", module: module.slice(0, at + 1) } as const;
      const printed = formatAddress(from);
      if (seen.has(printed) || mentions.hasModule(from.module)) return;
      seen.add(printed);
      moves.push({
        module: [],
        from,
        to: { kind: "module", module: from.module.with(at, { ...step, key: across(step.key) }) },
      });
    });
  }
  return moves;
}
