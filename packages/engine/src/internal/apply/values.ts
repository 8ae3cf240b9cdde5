/** The values that an apply works out again, now that the objects behind them exist. */
import { formatAddress, type InstanceKey } from "@terrane/addrs";
import { error } from "@terrane/diagnostics";
import { keysOf } from "@terrane/lang";
import { type OutputChange, type Plan, withCopiesOf } from "@terrane/plans";
import * as Effect from "effect/Effect";
import type { Pass } from "../evaluate/evaluator.ts";
import { evaluateNamed, type NamedNode } from "../evaluate/named-values.ts";
import type { DeclaredInstance } from "../evaluate/resource-conditions.ts";
import { expand, expandKnown } from "../expand/instances.ts";
import { type ModuleScope, ResourceValues } from "../expand/module-scope.ts";
import type { ActionNode, CallNode, ResourceNode } from "../graph/node.ts";
import { openInstance } from "../objects/ephemeral.ts";
import type { Making } from "../order/step.ts";
import type { Reported } from "../report.ts";
import { type Visit, visitWith, type Walk } from "../walk/walk.ts";
import type { OperationScheduler } from "./scheduler.ts";

/** Evaluates the nodes of an apply. The plan has every key; what each stands for may only now be known. */
export class AppliedValues {
  readonly #walk: Walk;
  readonly #scheduler: OperationScheduler;
  readonly #plan: Plan;
  readonly #outputs: ReadonlyMap<string, OutputChange>;
  /** The keys of the instances to make or to judge, by the printed address of their resource. */
  readonly #active = new Map<string, InstanceKey[]>();
  /** The printed addresses of the instances to delete. Undefined where the plan covers every declared instance. */
  readonly #deleted: ReadonlySet<string> | undefined;

  constructor(walk: Walk, scheduler: OperationScheduler, plan: Plan, steps: readonly Making[]) {
    this.#walk = walk;
    this.#scheduler = scheduler;
    this.#plan = plan;
    this.#outputs = new Map(plan.outputs.map((change) => [change.name, change]));
    for (const { scope, node, change } of steps) {
      const label = scope.resourceLabel(node);
      if (!this.#active.has(label)) this.#active.set(label, []);
      this.#active.get(label)!.push(change.address.key);
    }
    if (plan.targets.length === 0 && plan.excludes.length === 0 && plan.mode === "normal") return;
    const deletions = plan.changes.filter(({ action, deposed }) => action === "delete" && deposed === undefined);
    this.#deleted = new Set(deletions.map(({ address }) => formatAddress(address)));
  }

  /** A root output is stored as it was planned, if the plan knew it. */
  named(node: NamedNode, scope: ModuleScope): Visit {
    const { evaluator } = this.#walk;
    const pass: Pass<void> = (found) => evaluateNamed(evaluator, node, scope, found);
    if (node.kind !== "output" || scope.parent || node.block.ephemeral) return visitWith(evaluator, pass);
    const { block } = node;
    return Effect.map(evaluator.evaluate(pass), () => {
      const planned = this.#outputs.get(block.name)?.after;
      const value = planned && !planned.hasUnknowns ? planned : scope.outputs.get(block.name)!;
      const marked = planned ? withCopiesOf(value, planned) : value;
      this.#scheduler.storeOutput(block, marked);
    });
  }

  call({ block }: CallNode, scope: ModuleScope): Visit {
    const { evaluator } = this.#walk;
    const call = scope.calls.get(block.name);
    if (call?.expansion.kind !== "for_each") return undefined;
    return visitWith(evaluator, (found) => {
      const instances = expand(block.repetition, evaluator.contextOf(scope), found);
      if (typeof instances !== "object") return;
      for (const [key, instance] of call.scopes) instance.eachValue = instances.each?.get(String(key));
    });
  }

  /** Gives an action its instances. Where they are not known, none of them is invoked. */
  action(node: ActionNode, scope: ModuleScope): Visit {
    const { evaluator } = this.#walk;
    return visitWith(evaluator, (found) => {
      const instances = expand(node.block.repetition, evaluator.contextOf(scope), found);
      if (typeof instances === "object") scope.actions.set(node.name, instances);
    });
  }

  /** Gives a resource its instances, and opens them if they are ephemeral. */
  resource(node: ResourceNode, scope: ModuleScope): Visit {
    const { evaluator } = this.#walk;
    const label = scope.resourceLabel(node);
    const expansion = this.#plan.declared.get(label);
    if (!expansion) return undefined;
    const active = this.#active.get(label);
    const ephemeral = node.block.address.mode === "ephemeral";
    const again = expansion.kind === "for_each" && (active !== undefined || ephemeral);
    const expanding: Pass<void> = (found) => {
      const each = again ? expandKnown(node.block.repetition, evaluator.contextOf(scope), found)?.each : undefined;
      const values = new ResourceValues({ expansion, each });
      scope.resources.set(node.name, values);
      const deleted = this.#deleted;
      if (ephemeral || !deleted) return;
      const kept = evaluator.stored.keys(scope, node).filter((key) => !deleted.has(scope.instanceLabel(node, key)));
      values.narrow(node, [...(active ?? []), ...kept]);
    };
    if (!ephemeral) return visitWith(evaluator, expanding);
    const open = (key: InstanceKey): Effect.Effect<void, Reported> =>
      Effect.asVoid(
        Effect.flatMap(this.declared(node, scope, key), (declared) => openInstance(this.#walk, declared, false)),
      );
    return Effect.andThen(evaluator.evaluate(expanding), this.#walk.workers.forEach(keysOf(expansion), open));
  }

  /** One planned instance of a resource that has been evaluated. */
  declared(node: ResourceNode, scope: ModuleScope, key: InstanceKey): Effect.Effect<DeclaredInstance, Reported> {
    return Effect.suspend(() => {
      const eachValue = typeof key === "string" ? scope.resources.get(node.name)!.declared.each?.get(key) : undefined;
      if (typeof key !== "string" || eachValue) return Effect.succeed({ node, scope, key, eachValue });
      const detail = `${scope.instanceLabel(node, key)} was planned, and for_each no longer gives its key. Plan again.`;
      const range = node.block.repetition?.expression.range;
      return this.#walk.session.report.fail(error("Change differs from the plan", detail, range));
    });
  }
}
