/** Starting each provider configuration when it is first needed, and ending it after its last use. */
import * as Effect from "effect/Effect";
import type { ConfigNode, ProviderNode } from "../graph/node.ts";
import type { Reported } from "../report.ts";
import type { Run, Visit } from "../run.ts";
import { configureProvider } from "./configure.ts";

interface Demand {
  users: number;
  /** Functions and ephemeral resources may need it at any time, so it runs for the whole walk. */
  pinned: boolean;
  ready: boolean;
  readonly configure: Effect.Effect<void, Reported>;
}

/** The uses of providers in one walk. A provider that nothing uses is never configured. */
export class ProviderDemand {
  readonly #run: Run;
  readonly #demands = new Map<ProviderNode, Demand>();

  constructor(run: Run) {
    this.#run = run;
  }

  /** Notes one use to come. */
  expect(provider: ProviderNode): void {
    this.#of(provider).users++;
  }

  /** Notes the providers that must be running before a node is evaluated. */
  expectCalls(node: ConfigNode): void {
    node.edges.forEach(({ to, range }) => {
      if (range && to.kind === "provider") this.#of(to).pinned = true;
    });
    if (node.kind === "resource" && node.block.address.mode === "ephemeral") this.#of(node.provider).pinned = true;
  }

  /** The work of a provider's own node. */
  visit(provider: ProviderNode): Visit {
    const demand = this.#demands.get(provider);
    return demand?.pinned ? demand.configure : undefined;
  }

  /** Does expected work with a provider, whose node has been visited. */
  use(provider: ProviderNode, work: Effect.Effect<void, Reported>): Effect.Effect<void, Reported> {
    const demand = this.#of(provider);
    const done = Effect.suspend(() =>
      --demand.users === 0 && !demand.pinned ? this.#run.providers.release(provider) : Effect.void,
    );
    return Effect.ensuring(demand.ready ? work : Effect.andThen(demand.configure, work), done);
  }

  #of(provider: ProviderNode): Demand {
    const known = this.#demands.get(provider);
    if (known) return known;
    const run = this.#run;
    const start = Effect.suspend(() => configureProvider(run, provider, run.soleScopeOf(provider.config)));
    const configure = Effect.runSync(Effect.cached(Effect.map(start, () => void (demand.ready = true))));
    const demand: Demand = { users: 0, pinned: false, ready: false, configure };
    this.#demands.set(provider, demand);
    return demand;
  }
}
