/** The walk that plans. */
import { keysOf } from "@terrane/lang";
import * as Effect from "effect/Effect";
import { deferCall, passWaitsOn, providerWait } from "../defer/sources.ts";
import type { CallNode, ConfigNode, ProviderNode } from "../graph/node.ts";
import { stopHere } from "../report.ts";
import { outputDeletion } from "../state/outputs.ts";
import { type Visit, visitNamed, visitProvider, type Walk, walkConfig } from "../walk/walk.ts";
import type { Draft } from "./draft.ts";
import { queueRefreshes, startRefreshes } from "./early-refresh.ts";
import { strayImports, undeclaredImports } from "./imports.ts";
import { movesFromDeclared } from "./moves.ts";
import { instancesIn, planOrphan, planResource, withProvider } from "./resource.ts";

function visitCall(draft: Draft, node: CallNode): Visit {
  const { block, child, config } = node;
  const { evaluator, workers } = draft.walk;
  const waits = draft.deferrals?.waits;
  const opening = workers.forEach(evaluator.modules.scopesOf(config), (scope) =>
    Effect.flatMap(instancesIn(draft, block.repetition, scope, scope.callLabel(child)), (instances) => {
      if (instances === "unknown" || (scope.tentative && keysOf(instances.expansion).length > 0))
        return Effect.sync(() => deferCall(evaluator, waits!, node, scope));
      if (!scope.tentative && !draft.declare(scope.callLabel(child), instances, block.range)) return stopHere;
      evaluator.modules.open(scope, child, instances);
      return Effect.void;
    }),
  );
  return waits ? Effect.map(opening, () => passWaitsOn(evaluator, waits, node)) : opening;
}

function startProvider(draft: Draft, node: ProviderNode): Visit {
  const starting = visitProvider(draft.walk, node);
  return draft.early.has(node) ? Effect.andThen(starting ?? Effect.void, startRefreshes(draft, node)) : starting;
}

/** A provider whose configuration is not known is deferred, if the plan may, and never started. */
function visitOrDeferProvider(draft: Draft, node: ProviderNode): Visit {
  const { walk, deferrals } = draft;
  const { evaluator, session } = walk;
  if (!deferrals || !node.block || session.options.standIns?.isMock(node.address)) return startProvider(draft, node);
  const { waits } = deferrals;
  return Effect.flatMap(
    evaluator.evaluate(() => providerWait(evaluator, waits, node)),
    (wait) => {
      if (!wait) return startProvider(draft, node) ?? Effect.void;
      return Effect.sync(() =>
        waits.add(node, evaluator.modules.scopesOf(node.config)[0] ?? evaluator.modules.root, wait),
      );
    },
  );
}

/** Notes the uses of providers that visiting a node will make. */
export function expectProviders({ demand }: Walk, node: ConfigNode): void {
  demand.expectCalls(node);
  // Any trigger may yet call on the provider of an action, so that use is never given back.
  if ("provider" in node) demand.expect(node.provider);
  else if (node.kind === "orphan" || node.kind === "import")
    for (const { to, range } of node.edges) if (to.kind === "provider" && !range) demand.expect(to);
}

/** Plans one node in every instance of its module. */
export function visitNode(draft: Draft, node: ConfigNode): Visit {
  const { walk, settings, deferrals } = draft;
  switch (node.kind) {
    case "resource":
      return withProvider(draft, node.provider, planResource(draft, node));
    case "orphan":
      return planOrphan(draft, node);
    case "provider":
      return visitOrDeferProvider(draft, node);
    case "call":
      return visitCall(draft, node);
    case "import":
      return settings.planner.import?.(draft, node);
    case "action":
      return settings.planner.action?.(draft, node);
    case "trigger":
      return settings.planner.trigger?.(draft, node);
    case "list":
      return settings.planner.list?.(draft, node);
    case "completion":
      return deferrals && void passWaitsOn(walk.evaluator, deferrals.waits, node);
    default:
      if (deferrals) passWaitsOn(walk.evaluator, deferrals.waits, node);
      return visitNamed(walk, node);
  }
}

function planOutputs(draft: Draft): void {
  const { root } = draft.walk.evaluator.modules;
  const declared = root.config.module.outputs;
  for (const [name, node] of draft.walk.session.graph.modules.get(root.config)!.outputs) {
    const value = node.block.ephemeral ? undefined : root.outputs.get(name);
    if (value && draft.deferrals?.waits.of(node, root)) draft.keepOutput(name);
    else if (value) draft.addOutput(node.block, value);
  }
  if (draft.settings.selection.partial) return;
  for (const [name, stored] of draft.state.outputs)
    if (!declared.has(name)) draft.outputs.push(outputDeletion(name, stored));
}

/** Fills a draft with what its planner makes of the configuration. */
export const planChanges = Effect.fnUntraced(function* (draft: Draft): Effect.fn.Return<void> {
  const { walk } = draft;
  const { graph, report } = walk.session;
  const { selection } = draft.settings;
  graph.order.filter(selection.hasNode).forEach((node) => expectProviders(walk, node));
  queueRefreshes(draft);
  yield* walkConfig(walk, selection, (node) => visitNode(draft, node));
  walk.pacing?.levels().forEach(walk.session.emit);
  planOutputs(draft);
  if (!report.failed)
    report.add([...strayImports(draft), ...undeclaredImports(draft), ...movesFromDeclared(walk.evaluator.modules)]);
});
