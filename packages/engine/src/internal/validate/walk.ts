/** Checking a configuration with every input unknown, so that blocks with no instances are checked too. */
import type { ProvisionerBlock } from "@terrane/configs";
import { type Diagnostic, didYouMean, error } from "@terrane/diagnostics";
import type { EvalContext } from "@terrane/hcl";
import { decodeBody } from "@terrane/lang";
import { emptyState, WorkingState } from "@terrane/states";
import { unmarkDeep } from "@terrane/values";
import * as Effect from "effect/Effect";
import { hasConditions } from "../evaluate/check-book.ts";
import { judge } from "../evaluate/conditions.ts";
import { contextOf, unknownInstance } from "../evaluate/lookup.ts";
import { expand, single } from "../expand/instances.ts";
import type { ModuleScope } from "../expand/module-scope.ts";
import type { CallNode, ConfigNode, ProviderNode, ResourceNode } from "../graph/node.ts";
import { everything } from "../graph/selection.ts";
import { providerMeta, resourceConfig } from "../objects/config.ts";
import { checkImport } from "../plan/imports.ts";
import { providerConfig, providerRepetition, reportProviderAnswer } from "../providers/configure.ts";
import { locate } from "../providers/locate.ts";
import { type Reported, softened, stopHere } from "../report.ts";
import { Run, type Visit } from "../run.ts";
import type { Session } from "../session.ts";
import { pending, visitNamed, walkConfig } from "../walk.ts";
import { checkLifecycle } from "./lifecycle.ts";

function checkProvisioner(run: Run, block: ProvisionerBlock, context: EvalContext, diagnostics: Diagnostic[]): void {
  const { provisioners } = run.providers.catalog;
  const provisioner = provisioners.get(block.type);
  if (provisioner) return void decodeBody(block.body, provisioner.schema, context, diagnostics);
  const detail = `Terrane does not run the "${block.type}" provisioner; it has ${[...provisioners.keys()].join(", ") || "none"}.`;
  const wayOut =
    didYouMean(block.type, provisioners.keys()) || " Call ssh or scp from local-exec, or do the work in user data.";
  diagnostics.push(error("Unsupported provisioner", detail + wayOut, block.range));
}

/** Whether a condition holds is for the plan to say. */
function checkConditions({ block }: ResourceNode, context: EvalContext, diagnostics: Diagnostic[]): void {
  const found: Diagnostic[] = [];
  judge([...block.preconditions, ...block.postconditions], context, { summary: "", severity: "warning" }, found);
  diagnostics.push(...found.filter(({ severity }) => severity === "error"));
}

const validateResource = Effect.fnUntraced(function* (run: Run, node: ResourceNode, scope: ModuleScope) {
  const { block, schema } = node;
  const context = contextOf(run, scope, { self: unknownInstance(node) });
  const address = node.label;
  const config = yield* run.evaluate((diagnostics) => {
    expand(block.repetition, context, diagnostics);
    checkLifecycle(run.graph, node, diagnostics);
    providerMeta(run, node, scope, diagnostics);
    block.provisioners.forEach((provisioner) => checkProvisioner(run, provisioner, context, diagnostics));
    if (hasConditions(node)) checkConditions(node, context, diagnostics);
    return resourceConfig(node, context, diagnostics);
  }, address);
  const provider = yield* run.providers.any(node.provider.address.source);
  const answer = yield* provider.validateResourceConfig(block.address.mode, block.address.type, unmarkDeep(config));
  if (answer.diagnostics.length === 0) return;
  const found = locate(answer.diagnostics, block, schema.block, config);
  yield* run.report.check(block.check === undefined ? found : found.map(softened), address);
});

const validateProvider = Effect.fnUntraced(function* (run: Run, node: ProviderNode, scope: ModuleScope) {
  if (!node.block || node.block.empty) return;
  // As in OpenTofu, a block that nothing uses may be incomplete or wrong.
  if (run.graph.graph.dependentsOf(node).every(({ kind }) => kind === "completion")) return;
  const context = contextOf(run, scope);
  const config = yield* run.evaluate((diagnostics) => {
    expand(providerRepetition(node), context, diagnostics);
    return providerConfig(node, context, diagnostics);
  });
  const provider = yield* run.providers.any(node.address.source);
  yield* reportProviderAnswer(
    run,
    node,
    undefined,
    config,
    yield* run.providers.validate(provider, unmarkDeep(config)),
  );
});

/** Each module has one instance here, whose outputs its caller does not read. */
function validateCall(run: Run, { block, child }: CallNode, scope: ModuleScope): Visit {
  run.openCall(scope, child, single);
  return pending(run.evaluate((diagnostics) => expand(block.repetition, contextOf(run, scope), diagnostics)));
}

function visit(run: Run, node: ConfigNode): Visit {
  const scope = run.scopesOf(node.config)[0]!;
  switch (node.kind) {
    case "resource":
      return validateResource(run, node, scope);
    case "provider":
      return validateProvider(run, node, scope);
    case "call":
      return validateCall(run, node, scope);
    case "import":
      return pending(run.evaluate((diagnostics) => checkImport(run, node.block, diagnostics)));
    case "completion":
    case "orphan":
      return undefined;
    default:
      return visitNamed(run, node);
  }
}

/** Validates the session's configuration. */
export const validateConfig = Effect.fnUntraced(function* (session: Session): Effect.fn.Return<void, Reported> {
  const run = new Run(session, { phase: "validate", state: new WorkingState(emptyState()), variables: new Map() });
  for (const config of session.graph.modules.keys()) {
    for (const { provisioners } of config.module.removed) {
      const context = contextOf(run, run.root);
      yield* run.evaluate((diagnostics) =>
        provisioners.forEach((block) => checkProvisioner(run, block, context, diagnostics)),
      );
    }
  }
  yield* walkConfig(run, everything, (node) => visit(run, node));
  if (session.report.failed) yield* stopHere;
});
