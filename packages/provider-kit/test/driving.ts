/** Calls a defined provider as an engine would, with the engine's checks on its answers. */
import { hasErrors } from "@terrane/diagnostics";
import { checkCompatible, checkPlan } from "@terrane/providers";
import { coerceValue, proposedNew } from "@terrane/schema";
import * as V from "@terrane/values";
import * as Effect from "effect/Effect";
import * as Result from "effect/Result";
import { expect } from "vitest";
import { defineProvider } from "../src/index.ts";

export const run = Effect.runPromise;

/** Data as an object of a block, in which "?" is unknown. */
export function fit(block, data: unknown): V.Value {
  const loose = V.transform(V.fromPlain(data), (part) => (part.value === "?" ? V.unknownValue(V.dynamicType) : part));
  return Result.getOrThrow(coerceValue(block, loose));
}

/** An answer in plain words. */
export const told = ({ value, diagnostics }) => ({
  value: value && V.toPlain(value),
  said: diagnostics.map(({ summary, detail }) => `${summary}: ${detail}`),
});

export async function started(definition, settings = {}) {
  const provider = await run(Effect.scoped(definition.start));
  expect((await run(provider.configure(fit(provider.schema.provider, settings)))).diagnostics).toEqual([]);
  return provider;
}

/** A provider with one type of resource, whose handlers do nothing unless given. */
export async function driving(resource) {
  const type = "test_thing";
  const provider = await started(
    defineProvider({ schema: {} }).resource(type, { create() {}, update() {}, delete() {}, ...resource }),
  );
  const { block } = provider.schema.managed.get(type);
  const plan = async (before: unknown, data: unknown) => {
    const [prior, config] = [fit(block, before), fit(block, data)];
    const answer = await run(
      provider.planResourceChange({ type, prior, config, proposed: proposedNew(block, prior, config) }),
    );
    if (!answer.legacyTypeSystem) expect(checkPlan(block, prior, config, answer.value)).toEqual([]);
    return answer;
  };
  return {
    provider,
    plan,
    /** `written` is the configuration before `ignore_changes`, which is the one that an apply is sent. */
    apply: async (before: unknown, data: unknown, written = data) => {
      const planned = (await plan(before, data)).value;
      const answer = await run(
        provider.applyResourceChange({ type, prior: fit(block, before), config: fit(block, written), planned }),
      );
      if (!hasErrors(answer.diagnostics)) expect(checkCompatible(block, planned, answer.value)).toEqual([]);
      expect(answer.value.hasUnknowns).toBe(false);
      return told(answer);
    },
    read: async (before: unknown) => told(await run(provider.readResource({ type, prior: fit(block, before) }))),
    validate: async (data: unknown) =>
      told(await run(provider.validateResourceConfig("managed", type, fit(block, data)))).said,
    upgrade: async (stored) => told(await run(provider.upgradeResourceState(type, stored))),
    import: (id: string) => run(provider.importResourceState(type, id)),
  };
}
