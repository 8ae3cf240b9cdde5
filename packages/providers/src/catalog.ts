/** The service through which the engine reaches providers and provisioners. */
import type { ProviderSource } from "@terrane/addrs";
import type { DiagnosticsError } from "@terrane/diagnostics";
import type { ProviderSchema } from "@terrane/schema";
import * as Context from "effect/Context";
import type * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import type { Provider } from "./provider.ts";
import type { Provisioner } from "./provisioner.ts";

/** The providers and provisioners that a run may use. */
export class ProviderCatalog extends Context.Service<
  ProviderCatalog,
  {
    /** A provider's schema, from a cache where possible. A process started for it is handed to the next `start`. */
    schema(source: ProviderSource): Effect.Effect<ProviderSchema, DiagnosticsError>;
    /** A new, unconfigured instance, which ends with the scope. */
    start(source: ProviderSource): Effect.Effect<Provider, DiagnosticsError, Scope.Scope>;
    readonly provisioners: ReadonlyMap<string, Provisioner>;
  }
>()("@terrane/providers/ProviderCatalog") {}
