/** Checking a configuration by itself, with no state and no variables. */
import type { Diagnostic } from "@terrane/diagnostics";
import type { ProviderCatalog } from "@terrane/providers";
import * as Effect from "effect/Effect";
import { openSession, reporting } from "./internal/session.ts";
import { validateConfig } from "./internal/validate/walk.ts";
import type { RunOptions } from "./options.ts";

/** What is wrong with a configuration whatever it is given. Providers are started, but not configured. */
export function validate(options: RunOptions): Effect.Effect<readonly Diagnostic[], never, ProviderCatalog> {
  return reporting((report) => Effect.flatMap(openSession(options, new Map(), report), validateConfig)).pipe(
    Effect.map(({ diagnostics }) => diagnostics),
    Effect.withSpan("engine.validate"),
  );
}
