/** Planning one instance of a data source or an ephemeral resource: now if possible, otherwise during the apply. */
import type { Reason } from "@terrane/plans";
import { EPHEMERAL, mark, type Value } from "@terrane/values";
import * as Effect from "effect/Effect";
import { unknownInstance } from "../evaluate/lookup.ts";
import { type Site, settleInstance } from "../evaluate/resource-conditions.ts";
import { noObject, secretPaths } from "../objects/codec.ts";
import { foreseen, readAndStore } from "../objects/data.ts";
import { openEphemeral } from "../objects/ephemeral.ts";
import { configAt, remoteAt } from "../objects/prepare.ts";
import type { Remote } from "../objects/remote.ts";
import type { Reported } from "../report.ts";
import type { Run } from "../run.ts";
import type { Draft } from "./draft.ts";

function record(
  draft: Draft,
  { node, scope }: Site,
  remote: Remote,
  after: Value,
  reason?: Reason,
  config?: Value,
): void {
  if (draft.settings.purpose === "refresh") return;
  draft.add(node, scope.prefix, remote.label, {
    address: remote.address,
    previousAddress: draft.settings.moved.get(remote.label),
    provider: remote.providerAddress,
    action: node.block.address.mode === "data" ? "read" : "open",
    reason,
    before: noObject(remote.schema.block),
    after,
    replacePaths: [],
    sensitiveArguments: config && secretPaths(config),
  });
}

/** Reads a data source, unless its configuration is unknown or a dependency is `pending`. */
export const planData = Effect.fnUntraced(function* (
  draft: Draft,
  site: Site,
  pending: boolean,
): Effect.fn.Return<void, Reported> {
  const { run } = draft;
  const remote = yield* remoteAt(run, site);
  const config = yield* configAt(remote, site);
  if (config.hasUnknowns || pending) {
    const after = foreseen(remote, config);
    remote.store(undefined);
    const reason = config.hasUnknowns ? "read_because_config_unknown" : "read_because_dependency_pending";
    record(draft, site, remote, after, reason, config);
    return yield* settleInstance(run, site, draft.settings.purpose === "refresh" ? undefined : after);
  }
  const value = yield* readAndStore(remote, site.scope, config);
  // A check looks again once the apply is done.
  if (site.node.block.check !== undefined)
    record(draft, site, remote, value ?? foreseen(remote, config), "read_because_check_nested");
  yield* settleInstance(run, site, value ?? unknownInstance(site.node));
});

/** Opens an ephemeral resource, unless its configuration is unknown or a dependency is `pending`. */
export const openInstance = Effect.fnUntraced(function* (
  run: Run,
  site: Site,
  pending: boolean,
): Effect.fn.Return<Remote, Reported> {
  const remote = yield* remoteAt(run, site);
  const config = yield* configAt(remote, site);
  const waits = config.hasUnknowns || pending;
  const value = waits ? mark(foreseen(remote, config), EPHEMERAL) : yield* openEphemeral(remote, config);
  yield* settleInstance(run, site, value);
  return remote;
});

/** Opens an ephemeral resource for the plan, which says that it was opened and holds nothing of its value. */
export function planEphemeral(draft: Draft, site: Site, pending: boolean): Effect.Effect<void, Reported> {
  return Effect.map(openInstance(draft.run, site, pending), (remote) => {
    if (draft.settings.purpose !== "destroy") record(draft, site, remote, noObject(remote.schema.block));
  });
}
