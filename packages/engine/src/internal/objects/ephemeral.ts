/** Opening an ephemeral resource, and keeping it open until the walk ends. */
import type { LeaseAnswer } from "@terrane/providers";
import { EPHEMERAL, mark, markedPaths, markPaths, unmarkDeep, type Value } from "@terrane/values";
import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import * as Scope from "effect/Scope";
import { type DeclaredInstance, settleInstance } from "../evaluate/resource-conditions.ts";
import { instanceConfig } from "../evaluate/resource-config.ts";
import type { Reported } from "../report.ts";
import { markSensitive, secretPaths } from "../state/codec.ts";
import type { Walk } from "../walk/walk.ts";
import { clientOfDeclared } from "./choose.ts";
import type { InstanceClient } from "./client.ts";
import { foreseen } from "./data.ts";

/** Renews a lease whenever it asks for that, and gives what closes it. */
const hold = Effect.fnUntraced(function* (client: InstanceClient, opened: LeaseAnswer) {
  const { provider, type } = client;
  let lease = opened;
  const renew = Effect.gen(function* () {
    const answer = yield* client.ask(provider.renewEphemeral(type, lease.private), [], Effect.succeed);
    lease = { ...answer, private: answer.private ?? lease.private };
  });
  const renewing = Effect.gen(function* () {
    while (lease.renewAt !== undefined) {
      yield* Effect.sleep(Math.max(0, lease.renewAt - Date.now()));
      yield* Effect.uninterruptible(client.step("renew", {}, renew));
    }
  });
  const fiber = yield* Effect.forkDetach(Effect.interruptible(Effect.ignore(renewing)));
  const close = Effect.suspend(() => client.ask(provider.closeEphemeral(type, lease.private), [], () => Effect.void));
  return Effect.andThen(Fiber.interrupt(fiber), Effect.ignore(client.step("close", {}, close)));
});

/** Opens an ephemeral resource whose configuration is wholly known. */
const openEphemeral = Effect.fnUntraced(function* (
  client: InstanceClient,
  config: Value,
  leases: Scope.Scope,
): Effect.fn.Return<Value, Reported> {
  const { provider, type, schema } = client;
  const plain = unmarkDeep(config);
  yield* client.ask(provider.validateResourceConfig("ephemeral", type, plain), [config], Effect.succeed);
  const opening = Effect.gen(function* () {
    const answer = yield* client.ask(provider.openEphemeral(type, plain), [config], Effect.succeed);
    yield* Scope.addFinalizer(leases, yield* hold(client, answer));
    if (answer.value.kind === "object" && !answer.value.hasUnknowns) return answer.value;
    return yield* client.fail(client.fault("Invalid ephemeral result", "opened a null or unknown value"));
  });
  const value = yield* Effect.uninterruptible(client.step("open", {}, opening));
  return markSensitive(schema.block, value, secretPaths(config));
});

/** Opens an instance for the rest of a walk, unless its configuration is unknown or a dependency is `pending`. */
export const openInstance = Effect.fnUntraced(function* (
  walk: Walk,
  declared: DeclaredInstance,
  pending: boolean,
): Effect.fn.Return<InstanceClient, Reported> {
  const client = yield* clientOfDeclared(walk, declared);
  const config = yield* instanceConfig(walk.evaluator, declared, client.label);
  const waits = config.hasUnknowns || pending || client.halfKnown;
  const value = waits ? foreseen(client, config) : yield* openEphemeral(client, config, walk.leases);
  // An ephemeral value is never shown, sensitive or not.
  const marked = declared.node.config.dialect.ephemeralSchemaIsSensitive
    ? value
    : markPaths(unmarkDeep(value), markedPaths(config));
  const result = mark(marked, EPHEMERAL);
  walk.session.options.standIns?.onEphemeral?.(client.address, result);
  yield* settleInstance(walk.evaluator, declared, result);
  return client;
});
