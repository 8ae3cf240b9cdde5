/** Evaluating a configuration against a state, and perhaps a plan, without changing anything. */
import { configResourceOf, formatAddress } from "@terrane/addrs";
import type { Plan } from "@terrane/plans";
import { WorkingState } from "@terrane/states";
import * as Effect from "effect/Effect";
import type { ScopeOptions } from "../options.ts";
import { contextOf } from "./evaluate/lookup.ts";
import { expand } from "./expand/instances.ts";
import { ResourceValues } from "./expand/module-scope.ts";
import type { CallNode, ConfigNode, ResourceNode } from "./graph/node.ts";
import { everything } from "./graph/selection.ts";
import { ProviderDemand } from "./providers/demand.ts";
import { Run, type Visit } from "./run.ts";
import type { Session } from "./session.ts";
import { inEachScope, visitNamed, walkConfig } from "./walk.ts";

/** A call whose instances are not known has none, and references to it are unknown. */
function visitCall(run: Run, node: CallNode): Visit {
  return inEachScope(run, node, (scope) =>
    Effect.map(
      run.evaluate((found) => expand(node.block.repetition, contextOf(run, scope), found)),
      (instances) => typeof instances === "object" && run.openCall(scope, node.child, instances),
    ),
  );
}

/** A walk over a state. References to resources take their values from the plan where there is one. */
export class Inspection {
  readonly run: Run;
  readonly #demand: ProviderDemand;
  readonly #plan: Plan | undefined;
  readonly #changes: Map<string, Plan["changes"][number][]>;

  constructor(session: Session, { state, variables, plan, applied }: ScopeOptions) {
    const working = new WorkingState(state);
    this.run = new Run(session, {
      phase: "inspect",
      state: working,
      variables,
      timestamp: (plan ?? applied)?.timestamp,
      pure: plan !== undefined,
      conditionSeverity: "warning",
    });
    this.#demand = new ProviderDemand(this.run);
    this.#plan = plan;
    for (const [name, value] of applied?.locals ?? []) this.run.root.locals.set(name, value);
    this.#changes = new Map();
    for (const change of plan?.changes ?? []) {
      const label = formatAddress(configResourceOf(change.address));
      if (!this.#changes.has(label)) this.#changes.set(label, []);
      this.#changes.get(label)!.push(change);
    }
  }

  /** Evaluates every node. */
  walk(): Effect.Effect<void> {
    for (const node of this.run.graph.order) this.#demand.expectCalls(node);
    return walkConfig(this.run, everything, (node) => this.#visit(node));
  }

  #visit(node: ConfigNode): Visit {
    switch (node.kind) {
      case "resource":
        return void this.#takePlanned(node);
      case "call":
        return visitCall(this.run, node);
      case "provider":
        return this.#demand.visit(node);
      case "local":
        return !node.config.caller && this.run.root.locals.has(node.block.name)
          ? undefined
          : visitNamed(this.run, node);
      case "variable":
      case "output":
        return visitNamed(this.run, node);
      default:
        return undefined;
    }
  }

  #takePlanned(node: ResourceNode): void {
    const { run } = this;
    for (const scope of run.scopesOf(node.config)) {
      const declared = this.#plan?.declared.get(scope.prefix + node.name);
      if (declared) scope.resources.set(node.name, new ResourceValues({ expansion: declared }));
      else if (!run.stored.resource(scope, node) && node.block.repetition) {
        // A block that declares no instance has none in the state either, which is not the same as not being known.
        const instances = expand(node.block.repetition, contextOf(run, scope), []);
        run.functions.takeMissing();
        if (typeof instances === "object") scope.resources.set(node.name, new ResourceValues(instances));
      }
    }
    for (const { address, after, deposed } of this.#changes.get(formatAddress(node.address)) ?? []) {
      if (after.kind === "null" || deposed !== undefined) continue;
      run.root.descendant(address.module)?.resources.get(node.name)?.set(address.key, after);
    }
  }
}
