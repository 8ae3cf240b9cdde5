/** The walk that applies. */
import { formatAddress } from "@terrane/addrs";
import { error } from "@terrane/diagnostics";
import type { OutputChange, Plan } from "@terrane/plans";
import * as Effect from "effect/Effect";
import { contextOf, unknownInstance } from "../evaluate/lookup.ts";
import { evaluateNamed, type NamedNode } from "../evaluate/named-values.ts";
import { judgePreconditions, type Site, settleInstance } from "../evaluate/resource-conditions.ts";
import { expand, expandKnown, keysOf } from "../expand/instances.ts";
import { type ModuleScope, ResourceValues } from "../expand/module-scope.ts";
import { createdFirst } from "../graph/dependencies.ts";
import type { CallNode, ConfigNode, ResourceNode } from "../graph/node.ts";
import { readAndStore } from "../objects/data.ts";
import { configAt, remoteAt } from "../objects/prepare.ts";
import { storedOutput } from "../plan/outputs.ts";
import { openInstance } from "../plan/reads.ts";
import { ProviderDemand } from "../providers/demand.ts";
import type { Reported } from "../report.ts";
import type { Run, Visit } from "../run.ts";
import { pending, walkGraph } from "../walk.ts";
import type { ApplyGraph } from "./graph.ts";
import type { Ledger } from "./ledger.ts";
import { makeObject } from "./make.ts";
import { deleteObject, forgetObject } from "./remove.ts";
import type { ApplyStep, Evaluation, Making } from "./step.ts";

class Applying {
  readonly #run: Run;
  readonly #plan: Plan;
  readonly #steps: ApplyGraph;
  readonly #ledger: Ledger;
  readonly #demand: ProviderDemand;
  readonly #createdFirst: ReadonlySet<ConfigNode>;
  readonly #outputs: ReadonlyMap<string, OutputChange>;
  /** The printed addresses of the resources that have an instance to make or to judge. */
  readonly #active = new Map<string, Making[]>();

  constructor(run: Run, plan: Plan, steps: ApplyGraph, ledger: Ledger) {
    this.#run = run;
    this.#plan = plan;
    this.#steps = steps;
    this.#ledger = ledger;
    this.#demand = new ProviderDemand(run);
    this.#outputs = new Map(plan.outputs.map((change) => [change.name, change]));
    const made = new Set(steps.operations.flatMap((step) => (step.kind === "make" ? [step.node] : [])));
    this.#createdFirst = createdFirst(run.graph, made);
    const evaluated = new Set<ConfigNode>();
    for (const step of steps.graph.nodes) {
      if (step.kind === "evaluate") evaluated.add(step.node);
      else if (step.kind === "remove" && step.provider) this.#demand.expect(step.provider);
      else if (step.kind === "make") this.#expectMaking(step);
    }
    for (const node of evaluated) this.#demand.expectCalls(node);
  }

  visit(step: ApplyStep): Visit {
    const run = this.#run;
    switch (step.kind) {
      case "barrier":
        return undefined;
      case "evaluate":
        return this.#evaluate(step);
      case "make":
        if (step.change.action === "no-op") return pending(this.#judge(step));
        return Effect.andThen(this.#ledger.usable, this.#demand.use(step.node.provider, this.#make(step)));
      case "remove":
        if (!step.provider) return forgetObject(run, this.#ledger, step);
        return Effect.andThen(
          this.#ledger.usable,
          this.#demand.use(step.provider, deleteObject(run, this.#ledger, step)),
        );
    }
  }

  #expectMaking(step: Making): void {
    const label = step.scope.prefix + step.node.name;
    if (!this.#active.has(label)) this.#active.set(label, []);
    this.#active.get(label)!.push(step);
    if (step.change.action !== "no-op") this.#demand.expect(step.node.provider);
  }

  #evaluate({ node, scope }: Evaluation): Visit {
    switch (node.kind) {
      case "provider":
        return this.#demand.visit(node);
      case "call":
        return this.#evaluateCall(node, scope);
      case "resource":
        return this.#declare(node, scope);
      case "completion":
      case "import":
      case "orphan":
        return undefined;
      default:
        return this.#evaluateNamed(node, scope);
    }
  }

  #evaluateNamed(node: NamedNode, scope: ModuleScope): Visit {
    const run = this.#run;
    const evaluating = run.evaluate((found) => evaluateNamed(run, node, scope, found));
    if (node.kind !== "output" || scope.parent) return pending(evaluating);
    const { block } = node;
    return Effect.map(evaluating, () => {
      const planned = this.#outputs.get(block.name)?.after;
      const value = planned && !planned.hasUnknowns ? planned : scope.outputs.get(block.name)!;
      run.state.setOutput(block.name, storedOutput(block, value, run.state.outputs.get(block.name)));
    });
  }

  /** The plan has the keys, and what each stands for may only now be known. */
  #evaluateCall({ block }: CallNode, scope: ModuleScope): Visit {
    const run = this.#run;
    const call = scope.calls.get(block.name);
    if (call?.expansion.kind !== "for_each") return undefined;
    return pending(
      run.evaluate((found) => {
        const instances = expand(block.repetition, contextOf(run, scope), found);
        if (typeof instances !== "object") return;
        for (const [key, instance] of call.scopes) instance.eachValue = instances.each?.get(String(key));
      }),
    );
  }

  #declare(node: ResourceNode, scope: ModuleScope): Visit {
    const run = this.#run;
    const label = scope.prefix + node.name;
    const expansion = this.#plan.declared.get(label);
    if (!expansion) return undefined;
    const active = this.#active.get(label);
    const ephemeral = node.block.address.mode === "ephemeral";
    const again = expansion.kind === "for_each" && (active !== undefined || ephemeral);
    const expanding = run.evaluate((found) => {
      const each = again ? expandKnown(node.block.repetition, contextOf(run, scope), found).each : undefined;
      const values = new ResourceValues({ expansion, each });
      scope.resources.set(node.name, values);
      const { targets, excludes, mode } = this.#plan;
      if (ephemeral || (targets.length === 0 && excludes.length === 0 && mode === "normal")) return;
      const made = active?.map(({ change }) => change.address.key) ?? [];
      const kept = run.stored.keys(scope, node).filter((key) => !this.#deletes(scope.instanceLabel(node, key)));
      values.narrow(node, [...made, ...kept]);
    });
    if (!ephemeral) return pending(expanding);
    const open = (key: Site["key"]): Effect.Effect<void, Reported> =>
      Effect.asVoid(Effect.flatMap(this.#site(node, scope, key), (site) => openInstance(run, site, false)));
    return Effect.andThen(expanding, run.forEach(keysOf(expansion), open));
  }

  #deleted: ReadonlySet<string> | undefined;

  #deletes(label: string): boolean {
    const deletions = (): string[] =>
      this.#plan.changes.flatMap(({ action, address, deposed }) =>
        action === "delete" && deposed === undefined ? [formatAddress(address)] : [],
      );
    return (this.#deleted ??= new Set(deletions())).has(label);
  }

  #site(node: ResourceNode, scope: ModuleScope, key: Site["key"]): Effect.Effect<Site, Reported> {
    const eachValue = typeof key === "string" ? scope.resources.get(node.name)!.declared.each?.get(key) : undefined;
    if (typeof key !== "string" || eachValue) return Effect.succeed({ node, scope, key, eachValue });
    const detail = `${scope.instanceLabel(node, key)} was planned, and for_each no longer gives its key. Plan again.`;
    return this.#run.report.fail(
      error("Change differs from the plan", detail, node.block.repetition?.expression.range),
    );
  }

  /** What a condition reads may have changed, though the object has not. */
  #judge({ node, scope, change }: Making): Effect.Effect<void, Reported> {
    const run = this.#run;
    return Effect.flatMap(this.#site(node, scope, change.address.key), (site) => {
      const judging = run.evaluate((found) => judgePreconditions(run, site, found), formatAddress(change.address));
      return Effect.flatMap(judging, () => settleInstance(run, site, change.after));
    });
  }

  readonly #make = Effect.fnUntraced(function* (this: Applying, step: Making): Effect.fn.Return<void, Reported> {
    const { node, scope, change, deposedKey } = step;
    const [run, ledger] = [this.#run, this.#ledger];
    const site = yield* this.#site(node, scope, change.address.key);
    const remote = yield* remoteAt(run, site);
    const config = yield* configAt(remote, site);
    if (change.action !== "read") {
      const notes = {
        dependencies: this.#steps.dependenciesOf(node),
        createBeforeDestroy: this.#createdFirst.has(node),
      };
      return yield* settleInstance(
        run,
        site,
        yield* makeObject({ remote, site, ledger, change, config, deposedKey, notes }),
      );
    }
    if (config.hasUnknowns) {
      const detail = `The configuration of ${remote.label} reads something that this apply does not make. Plan again without -target or -exclude.`;
      return yield* remote.fail(error("Value still unknown", detail, node.block.range));
    }
    const value = yield* readAndStore(remote, scope, config);
    yield* Effect.uninterruptible(ledger.record(change.address));
    yield* settleInstance(run, site, value ?? unknownInstance(node));
  });
}

/** Carries out the steps of a plan, as far as failures and interruption allow. */
export function applySteps(run: Run, plan: Plan, steps: ApplyGraph, ledger: Ledger): Effect.Effect<void> {
  const applying = new Applying(run, plan, steps, ledger);
  return walkGraph(run, steps.graph, (step) => applying.visit(step));
}
