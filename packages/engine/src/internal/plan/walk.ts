/** The walk that plans. */
import * as Effect from "effect/Effect";
import { contextOf } from "../evaluate/lookup.ts";
import { expandKnown } from "../expand/instances.ts";
import type { CallNode, ConfigNode } from "../graph/node.ts";
import type { Visit } from "../run.ts";
import { inEachScope, visitNamed, walkConfig } from "../walk.ts";
import type { Draft } from "./draft.ts";
import { planImport, undeclaredImports } from "./imports.ts";
import { movesFromDeclared } from "./moves.ts";
import { outputChange, outputDeletion, storedOutput } from "./outputs.ts";
import { noteUnvisitedMoves } from "./prior.ts";
import { planOrphan, planResource } from "./resource.ts";

function visitCall(draft: Draft, node: CallNode): Visit {
  const { run } = draft;
  const { repetition, range } = node.block;
  return inEachScope(run, node, (scope) =>
    run
      .evaluate((found) => expandKnown(repetition, contextOf(run, scope), found))
      .pipe(
        Effect.tap((instances) => draft.declare(scope.callLabel(node.child), instances, range)),
        Effect.map((instances) => run.openCall(scope, node.child, instances)),
      ),
  );
}

/** Notes the uses of providers that visiting a node will make. */
export function expectProviders({ demand }: Draft, node: ConfigNode): void {
  demand.expectCalls(node);
  if (node.kind === "resource") demand.expect(node.provider);
  else if (node.kind === "orphan" || node.kind === "import")
    for (const { to, range } of node.edges) if (to.kind === "provider" && !range) demand.expect(to);
}

/** Plans one node in every instance of its module. */
export function visitNode(draft: Draft, node: ConfigNode): Visit {
  const { run, demand, settings } = draft;
  switch (node.kind) {
    case "resource":
      return demand.use(node.provider, planResource(draft, node));
    case "orphan":
      return planOrphan(draft, node);
    case "provider":
      return demand.visit(node);
    case "call":
      return visitCall(draft, node);
    case "import":
      return settings.purpose === "change" ? planImport(draft, node) : undefined;
    case "completion":
      return undefined;
    default:
      return visitNamed(run, node);
  }
}

function planOutputs({ run, outputs, settings }: Draft): void {
  const declared = run.root.config.module.outputs;
  for (const [name, value] of run.root.outputs) {
    const block = declared.get(name)!;
    const stored = run.state.outputs.get(name);
    outputs.push(outputChange(block, value, stored));
    if (!value.hasUnknowns) run.state.setOutput(name, storedOutput(block, value, stored));
  }
  if (settings.selection.partial) return;
  for (const [name, stored] of run.state.outputs) if (!declared.has(name)) outputs.push(outputDeletion(name, stored));
}

/** Fills a draft with the changes that the configuration asks for. */
export const planChanges = Effect.fnUntraced(function* (draft: Draft): Effect.fn.Return<void> {
  const { run } = draft;
  const { selection } = draft.settings;
  run.graph.order.filter(selection.hasNode).forEach((node) => expectProviders(draft, node));
  yield* walkConfig(run, selection, (node) => visitNode(draft, node));
  planOutputs(draft);
  if (selection.partial && draft.settings.purpose === "refresh") noteUnvisitedMoves(draft);
  if (!run.report.failed) run.report.add([...undeclaredImports(draft), ...movesFromDeclared(run)]);
});
