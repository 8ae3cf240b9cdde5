/** Evaluating a configuration against a state, and perhaps a plan, without changing anything. */
import { configResourceOf, formatAddress } from "@terrane/addrs";
import { type Plan, type ResourceChange, StateCopies, withCopiesOf } from "@terrane/plans";
import { WorkingState } from "@terrane/states";
import { containsMark, SECRET_COPY } from "@terrane/values";
import * as Effect from "effect/Effect";
import type { ScopeOptions } from "../options.ts";
import type { Evaluator } from "./evaluate/evaluator.ts";
import { type EvaluationRules, usualRules } from "./evaluate/rules.ts";
import { StoredGzips } from "./evaluate/stored-gzips.ts";
import { expand, expansionOver } from "./expand/instances.ts";
import { ResourceValues } from "./expand/module-scope.ts";
import type { CallNode, ResourceNode } from "./graph/node.ts";
import { everything } from "./graph/selection.ts";
import type { Session } from "./session.ts";
import { inEachScope, newWalk, type Visit, visitNamed, visitProvider, type Walk, walkConfig } from "./walk/walk.ts";

/** A call whose instances are not known has none, and references to it are unknown. */
function visitCall(walk: Walk, node: CallNode): Visit {
  const { evaluator } = walk;
  return inEachScope(walk, node, (scope) =>
    Effect.map(
      evaluator.evaluate((found) => expand(node.block.repetition, evaluator.contextOf(scope), found)),
      (instances) => (instances === "unknown" ? undefined : evaluator.modules.open(scope, node.child, instances)),
    ),
  );
}

/** A value that an instance has, and the state does not. */
type Planned = Pick<ResourceChange, "address" | "after" | "deposed">;

function changesByBlock(all: readonly Planned[]): Map<string, Planned[]> {
  const changes = new Map<string, Planned[]>();
  for (const change of all) {
    const label = formatAddress(configResourceOf(change.address));
    if (!changes.has(label)) changes.set(label, []);
    changes.get(label)!.push(change);
  }
  return changes;
}

function takePlanned(
  evaluator: Evaluator,
  node: ResourceNode,
  plan: Plan | undefined,
  changes: readonly Planned[],
): void {
  const { modules, stored, functions } = evaluator;
  for (const scope of modules.scopesOf(node.config)) {
    const declared = plan?.declared.get(scope.resourceLabel(node));
    if (declared) scope.resources.set(node.name, new ResourceValues({ expansion: declared }));
    else if (!stored.resource(scope, node) && node.block.repetition) {
      // A block that declares no instance has none in the state either, which is not the same as not being known.
      const instances = expand(node.block.repetition, evaluator.contextOf(scope), []);
      functions.takeMissing();
      if (typeof instances === "object") scope.resources.set(node.name, new ResourceValues(instances));
    } else if (node.address.resource.mode === "ephemeral" && changes.length > 0)
      scope.resources.set(node.name, new ResourceValues({ expansion: expansionOver(undefined, []) }));
  }
  for (const { address, after, deposed } of changes) {
    if (after.kind === "null" || deposed !== undefined) continue;
    modules.root.descendant(address.module)?.resources.get(node.name)?.set(address.key, after);
  }
}

/** Evaluates every node against a state. References to resources take their values from the plan where there is one. */
export const inspect = Effect.fnUntraced(function* (
  session: Session,
  { state, variables, plan, applied, ephemerals = [] }: ScopeOptions,
): Effect.fn.Return<Evaluator> {
  const rules: EvaluationRules = {
    ...usualRules,
    variables,
    isUnknownUnlessGiven: (variable) => !variable.default,
    pure: plan !== undefined,
    timestamp: (plan ?? applied)?.timestamp,
    conditionSeverity: "warning",
    copies: new StateCopies(state, session.graph.schemas),
    gzips: new StoredGzips(state),
  };
  const walk = newWalk(session, rules, new WorkingState(state));
  const { evaluator } = walk;
  const { locals } = evaluator.modules.root;
  const opened = ephemerals.map(({ address, value }) => ({ address, after: value }));
  const changes = changesByBlock([...(plan?.changes ?? []), ...opened]);
  const copies = changesByBlock(applied?.changes?.filter(({ after }) => containsMark(after, SECRET_COPY)) ?? []);
  const withCopies = (node: ResourceNode): Planned[] =>
    (copies.get(node.label) ?? []).flatMap(({ address, after }) => {
      const stored = evaluator.stored.instance(address, node);
      return stored ? { address, after: withCopiesOf(stored, after) } : [];
    });
  for (const [name, value] of applied?.locals ?? []) locals.set(name, value);
  for (const node of session.graph.order) walk.demand.expectCalls(node);
  yield* walkConfig(walk, everything, (node) => {
    switch (node.kind) {
      case "resource":
        return void takePlanned(evaluator, node, plan, changes.get(node.label) ?? withCopies(node));
      case "call":
        return visitCall(walk, node);
      case "provider":
        return visitProvider(walk, node);
      case "local":
        return !node.config.caller && locals.has(node.block.name) ? undefined : visitNamed(walk, node);
      case "variable":
      case "output":
        return visitNamed(walk, node);
      default:
        return undefined;
    }
  });
  return evaluator;
});
