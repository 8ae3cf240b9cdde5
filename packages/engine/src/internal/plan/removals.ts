/** Planning the end of objects: those that are no longer declared, deposed ones, and all in a plan to destroy. */
import { type AbsResourceInstance, formatAddress, formatModule } from "@terrane/addrs";
import type { Reason } from "@terrane/plans";
import type { StateInstance } from "@terrane/states";
import { unmarkDeep } from "@terrane/values";
import * as Effect from "effect/Effect";
import type { OrphanNode, ResourceNode } from "../graph/node.ts";
import { removalOf } from "../graph/removal.ts";
import { noObject } from "../objects/codec.ts";
import type { Remote } from "../objects/remote.ts";
import type { LiveObject } from "../objects/upgrade.ts";
import { storedRemote } from "../providers/choose.ts";
import type { Reported } from "../report.ts";
import type { Draft } from "./draft.ts";
import { guarded } from "./managed.ts";
import { keepPrior, priorObject } from "./prior.ts";

function whyUndeclared(draft: Draft, node: ResourceNode | OrphanNode, address: AbsResourceInstance): Reason {
  if (node.kind === "orphan") {
    const moved = draft.settings.moved.has(formatAddress(address));
    return moved ? "delete_because_no_move_target" : "delete_because_no_resource_config";
  }
  if (!draft.run.root.descendant(address.module)) return "delete_because_no_module";
  const repeated = node.block.repetition?.kind;
  if (address.key === undefined)
    return repeated === "enabled" ? "delete_because_enabled_false" : "delete_because_wrong_repetition";
  if (typeof address.key === "number")
    return repeated === "count" ? "delete_because_count_index" : "delete_because_wrong_repetition";
  return repeated === "for_each" ? "delete_because_each_key" : "delete_because_wrong_repetition";
}

/** Lets a provider that asks for it object to a deletion, and gives the private data for carrying it out. */
const planDeletion = Effect.fnUntraced(function* (remote: Remote, { value, notes }: LiveObject) {
  if (!remote.provider.schema.plansDestroy) return notes.private;
  const none = noObject(remote.schema.block);
  const answer = yield* remote.provider.planResourceChange({
    type: remote.type,
    prior: unmarkDeep(value),
    config: none,
    proposed: none,
    private: notes.private,
    providerMeta: remote.meta,
  });
  yield* remote.check(answer, value);
  if (answer.value.kind === "null") return answer.private;
  return yield* remote.fail(remote.fault("Invalid plan from the provider", "planned an object where one is deleted"));
});

/** Plans to delete or forget an instance's current object, or the one under a deposed key. */
export const planRemoval = Effect.fnUntraced(function* (
  draft: Draft,
  node: ResourceNode | OrphanNode,
  instance: StateInstance,
  deposed?: string,
): Effect.fn.Return<void, Reported> {
  const { run, settings } = draft;
  const { address } = instance;
  const remote = yield* run.evaluate((found) => storedRemote(run, node, instance, found)!);
  const object = yield* priorObject(draft, remote, instance, deposed);
  yield* keepPrior(remote, object, deposed);
  if (!object || settings.purpose === "refresh") return;
  const destroying = settings.purpose === "destroy";
  const forget = !destroying && node.kind === "orphan" && removalOf(run.root.config, node.address)?.destroy === false;
  const prefix = address.module.length > 0 ? `${formatModule(address.module)}.` : "";
  draft.add(node, prefix, remote.label, {
    address,
    previousAddress: settings.moved.get(remote.label),
    deposed,
    provider: remote.providerAddress,
    action: forget ? "forget" : "delete",
    reason: destroying || deposed !== undefined ? undefined : whyUndeclared(draft, node, address),
    before: object.value,
    after: noObject(remote.schema.block),
    replacePaths: [],
    private: forget ? undefined : yield* planDeletion(remote, object),
  });
  const refusal = deposed === undefined && settings.purpose !== "before-destroy" && guarded(remote);
  if (refusal) yield* remote.fail(refusal);
});
