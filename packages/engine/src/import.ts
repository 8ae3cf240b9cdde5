/** Taking an existing object into the state, with no plan. */
import { type AbsResourceInstance, configResourceOf, formatAddress } from "@terrane/addrs";
import { type Diagnosed, error } from "@terrane/diagnostics";
import type { ProviderCatalog } from "@terrane/providers";
import type { State } from "@terrane/states";
import * as Effect from "effect/Effect";
import { contextOf } from "./internal/evaluate/lookup.ts";
import { declares, expand } from "./internal/expand/instances.ts";
import type { ResourceNode } from "./internal/graph/node.ts";
import { selectWithAncestors } from "./internal/graph/selection.ts";
import { Inspection } from "./internal/inspect.ts";
import { remoteAt } from "./internal/objects/prepare.ts";
import { importById } from "./internal/objects/read.ts";
import { keepPrior } from "./internal/plan/prior.ts";
import { type Report, type Reported, stopHere } from "./internal/report.ts";
import type { Run } from "./internal/run.ts";
import { openSession, reporting } from "./internal/session.ts";
import type { StateOptions } from "./options.ts";

/** What to import, and where to. */
export interface ImportOptions extends StateOptions {
  readonly address: AbsResourceInstance;
  readonly id: string;
}

const importAt = Effect.fnUntraced(function* (
  run: Run,
  node: ResourceNode,
  { address, id }: ImportOptions,
): Effect.fn.Return<void, Reported> {
  const scope = run.root.descendant(address.module);
  const instances =
    scope && (yield* run.evaluate((found) => expand(node.block.repetition, contextOf(run, scope), found)));
  if (!scope || (typeof instances === "object" && !declares(instances, address.key))) {
    const detail = `The configuration does not declare ${formatAddress(address)}. Check its keys against count and for_each.`;
    return yield* run.report.fail(error("Import target is not in the configuration", detail, node.block.range));
  }
  const eachValue = typeof instances === "object" ? instances.each?.get(String(address.key)) : undefined;
  const remote = yield* remoteAt(run, { node, scope, key: address.key, eachValue });
  yield* keepPrior(remote, yield* importById(remote, id));
});

const importInto = Effect.fnUntraced(function* (options: ImportOptions, report: Report) {
  const { address, state } = options;
  const label = formatAddress(address);
  const session = yield* openSession(options, new Map(), report);
  const target = session.graph.resources.get(formatAddress(configResourceOf(address)));
  if (target?.kind !== "resource" || address.resource.mode !== "managed") {
    const detail = `No resource block declares ${label}. Write one, even an empty one, and import again.`;
    return yield* report.fail(error("Import target is not in the configuration", detail));
  }
  if (state.instances.get(label)?.current) {
    const detail = `The state already has an object at ${label}. To import another, remove that one with "state rm" first.`;
    return yield* report.fail(error("Address already in use", detail, target.block.range));
  }
  const inspection = new Inspection(session, options);
  const { run, demand } = inspection;
  demand.expect(target.provider);
  yield* inspection.walk(selectWithAncestors(session.graph, [target]), (node) =>
    node === target ? demand.use(target.provider, importAt(run, target, options)) : undefined,
  );
  return report.failed ? yield* stopHere : run.state.snapshot();
});

/** The state with one more object, which the provider finds by its id. The caller stores it. */
export function importObject(
  options: ImportOptions,
): Effect.Effect<Diagnosed<State | undefined>, never, ProviderCatalog> {
  return reporting((report) => importInto(options, report)).pipe(Effect.withSpan("engine.import"));
}
