/** Opening an ephemeral resource, and keeping it open until the walk ends. */
import type { LeaseAnswer } from "@terrane/providers";
import { EPHEMERAL, mark, unmarkDeep, type Value } from "@terrane/values";
import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import type { Reported } from "../report.ts";
import { markSensitive, secretPaths } from "./codec.ts";
import type { Remote } from "./remote.ts";

/** Renews a lease whenever it asks for that, and gives what closes it. */
const hold = Effect.fnUntraced(function* (remote: Remote, opened: LeaseAnswer) {
  const { provider, type } = remote;
  let lease = opened;
  const renew = Effect.gen(function* () {
    const answer = yield* provider.renewEphemeral(type, lease.private);
    yield* remote.check(answer);
    lease = { ...answer, private: answer.private ?? lease.private };
  });
  const renewing = Effect.gen(function* () {
    while (lease.renewAt !== undefined) {
      yield* Effect.sleep(Math.max(0, lease.renewAt - Date.now()));
      yield* Effect.uninterruptible(remote.step("renew", {}, () => renew));
    }
  });
  const fiber = yield* Effect.forkDetach(Effect.interruptible(Effect.ignore(renewing)));
  const close = Effect.suspend(() =>
    Effect.flatMap(provider.closeEphemeral(type, lease.private), (answer) => remote.check(answer)),
  );
  return Effect.andThen(Fiber.interrupt(fiber), Effect.ignore(remote.step("close", {}, () => close)));
});

/** Opens an ephemeral resource whose configuration is wholly known. */
export const openEphemeral = Effect.fnUntraced(function* (
  remote: Remote,
  config: Value,
): Effect.fn.Return<Value, Reported> {
  const { provider, type, schema, run } = remote;
  const plain = unmarkDeep(config);
  yield* remote.check(yield* provider.validateResourceConfig("ephemeral", type, plain), config);
  const opening = Effect.gen(function* () {
    const answer = yield* provider.openEphemeral(type, plain);
    yield* remote.check(answer, config);
    run.leases.push(yield* hold(remote, answer));
    if (answer.value.kind === "object" && !answer.value.hasUnknowns) return answer.value;
    return yield* remote.fail(remote.fault("Invalid ephemeral result", "opened a null or unknown value"));
  });
  const value = yield* Effect.uninterruptible(remote.step("open", {}, () => opening));
  return mark(markSensitive(schema.block, value, secretPaths(config)), EPHEMERAL);
});
