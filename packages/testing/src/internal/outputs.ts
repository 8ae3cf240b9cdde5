/** The outputs of a run, for its assertions and for later runs. */
import { type Config, finalOutputValue } from "@terrane/configs";
import { type ScopeOptions, withScope } from "@terrane/engine";
import { appliedOutputs, type Plan } from "@terrane/plans";
import type { ProviderCatalog } from "@terrane/providers";
import type { State } from "@terrane/states";
import {
  EPHEMERAL,
  mark,
  markedPaths,
  markPaths,
  nullValue,
  objectValue,
  SECRET_COPY,
  SENSITIVE,
  unknownAsNull,
  unmarkDeep,
  type Value,
} from "@terrane/values";
import * as Effect from "effect/Effect";

type Values = ReadonlyMap<string, Value>;

/** Works out again the outputs that no plan or state holds. The run has reported what is wrong with them. */
export function ephemeralOutputs(among: ScopeOptions): Effect.Effect<Values, never, ProviderCatalog> {
  const blocks = [...among.config.module.outputs.values()].filter(({ ephemeral }) => ephemeral);
  if (blocks.length === 0) return Effect.succeed(new Map());
  const evaluating = withScope(among, (evaluate) =>
    Effect.forEach(blocks, (block) =>
      Effect.map(
        evaluate(block.expression),
        ({ value }) => [block.name, mark(finalOutputValue(block, value, []), EPHEMERAL)] as const,
      ),
    ),
  );
  return Effect.map(evaluating, ({ value }) => new Map(value));
}

/** A plan's unknown outputs are null, unless the dialect keeps them. */
export function outputsOf(
  { module, dialect }: Config,
  { plan: planned, state }: { readonly plan: Plan | undefined; readonly state?: State },
  ephemeral: Values,
): Value {
  const changes = new Map(
    planned?.outputs.map(({ name, after }) => [name, dialect.exactRunOutputs ? after : unknownAsNull(after)]),
  );
  const stored = state && (planned ? appliedOutputs(planned, state) : state.outputs);
  return objectValue(
    Array.from(module.outputs, ([name, { sensitive }]) => {
      const value = ephemeral.get(name) ?? (stored ? stored.get(name)?.value : changes.get(name)) ?? nullValue();
      return [name, sensitive ? mark(value, SENSITIVE) : value];
    }),
  );
}

/** The value with no mark that limits its use, and its secrets still hidden from people. */
export function asCopies(value: Value): Value {
  const marks = new Set([SECRET_COPY]);
  return markPaths(
    unmarkDeep(value),
    markedPaths(value).map(({ path }) => ({ path, marks })),
  );
}
