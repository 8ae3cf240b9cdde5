/** `import` blocks: which objects they ask for, and whether each has a place to go. */
import { type AbsResourceInstance, type ConfigResource, configResourceOf, formatAddress } from "@terrane/addrs";
import { type Diagnostic, error, formatLocation } from "@terrane/diagnostics";
import { declares } from "@terrane/lang";
import * as Effect from "effect/Effect";
import { importWait } from "../defer/sources.ts";
import { type WantedImport, wantedImports } from "../evaluate/imports.ts";
import type { ModuleScope } from "../expand/module-scope.ts";
import { importedResource, type ImportNode } from "../graph/node.ts";
import type { Reported } from "../report.ts";
import type { Draft } from "./draft.ts";
import { planGenerated } from "./generated.ts";

function homeless(
  {
    address,
    range,
    targetRange,
  }: Pick<WantedImport, "range" | "targetRange"> & { address: AbsResourceInstance | ConfigResource },
  generable: boolean,
): Diagnostic {
  const wayOut = generable ? ", or have one written with -generate-config-out=FILE" : "";
  const detail = `The configuration does not declare ${formatAddress(address)}. Add a resource block that does${wayOut}.`;
  return error("Import target is not in the configuration", detail, targetRange ?? range);
}

const planImportIn = Effect.fnUntraced(function* (
  draft: Draft,
  node: ImportNode,
  scope: ModuleScope,
): Effect.fn.Return<void, Reported> {
  const { imports } = draft;
  const { session, evaluator } = draft.walk;
  const declared = session.graph.resources.get(formatAddress(importedResource(node)))?.kind === "resource";
  const waits = declared ? draft.deferrals?.waits : undefined;
  const wait = waits && (yield* evaluator.evaluate(() => importWait(evaluator, waits, node, scope)));
  if (wait) return waits.add(node, scope, wait);
  if (scope.tentative) return;
  for (const wanted of yield* evaluator.evaluate((found) => wantedImports(evaluator, scope, node.block, found))) {
    const label = formatAddress(wanted.address);
    const other = imports.get(label);
    if (other) {
      const detail = `${label} is imported here and at ${formatLocation(other.range!)}. Give each object an address of its own.`;
      return yield* session.report.fail(error("Two imports to one address", detail, node.block.range));
    }
    imports.set(label, wanted);
    if (declared) continue;
    const { module, key } = wanted.address;
    const writable = module.length === 0 && key === undefined && !node.block.forEach && !draft.state.get(label);
    if (!draft.settings.generateConfig || !writable) return yield* session.report.fail(homeless(wanted, writable));
    yield* planGenerated(draft, node, wanted);
  }
});

/** Evaluates an import block in each instance of its module. Its objects are imported when their resource is planned. */
export function planImport(draft: Draft, node: ImportNode): Effect.Effect<void, Reported> {
  const scopes = draft.walk.evaluator.modules.scopesOf(node.config);
  return Effect.forEach(scopes, (scope) => planImportIn(draft, node, scope), { discard: true });
}

/** The errors for imports to instances that their resource turned out not to declare. */
export function undeclaredImports({ walk: { evaluator }, imports, settings, deferrals }: Draft): Diagnostic[] {
  return [...imports.values()]
    .filter(({ address }) => {
      const node = evaluator.graph.resources.get(formatAddress(configResourceOf(address)));
      if (node?.kind !== "resource" || !settings.selection.hasInstance(node, address)) return false;
      if (deferrals?.covers(node, address.module)) return false;
      const values = evaluator.modules.root.descendant(address.module)?.resources.get(node.name);
      return !values || !declares(values.declared.expansion, address.key);
    })
    .map((wanted) => homeless(wanted, false));
}

/** The errors for the import blocks that a narrowed plan leaves out, where no resource block could take their objects. */
export function strayImports({ walk, settings }: Draft): Diagnostic[] {
  if (!settings.planner.import || settings.generateConfig) return [];
  const { order, resources } = walk.session.graph;
  return order.flatMap((node) => {
    if (node.kind !== "import" || settings.selection.hasNode(node) || !node.config.dialect.checksStrayImports)
      return [];
    const address = importedResource(node);
    if (resources.get(formatAddress(address))?.kind === "resource") return [];
    return homeless({ address, range: node.block.range }, false);
  });
}
