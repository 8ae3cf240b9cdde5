/** Providers that run already, as under a debugger, and that TF_REATTACH_PROVIDERS names. */
import { formatProviderSource, type ProviderSource } from "@terrane/addrs";
import { type DiagnosticsError, failure } from "@terrane/diagnostics";
import type * as Effect from "effect/Effect";
import * as Result from "effect/Result";
import type * as Scope from "effect/Scope";
import { attacher } from "./internal/client/connection.ts";
import { instancesOf, type PluginProvider } from "./internal/client/instances.ts";

/** Where a running provider listens. */
export interface Reattach {
  readonly protocol: 5 | 6;
  readonly network: "unix" | "tcp";
  readonly address: string;
}

/** A running provider. Every instance is the same process, which is left running, and its schema is never cached. */
export function attachedProvider(options: {
  readonly source: ProviderSource;
  readonly reattach: Reattach;
}): Effect.Effect<PluginProvider, never, Scope.Scope> {
  const name = formatProviderSource(options.source);
  return instancesOf(name, attacher(name, options.reattach));
}

/** Reads the value of TF_REATTACH_PROVIDERS. The keys are providers' source addresses, as written. */
export function parseReattach(text: string): Result.Result<Map<string, Reattach>, DiagnosticsError> {
  const invalid = (detail: string): Result.Result<never, DiagnosticsError> =>
    Result.fail(
      failure(
        "Invalid TF_REATTACH_PROVIDERS",
        `${detail} Copy the value that the provider printed when it started, or unset the variable.`,
      ),
    );
  const json: unknown = Result.getOrUndefined(Result.try(() => JSON.parse(text)));
  if (typeof json !== "object" || json === null || Array.isArray(json)) return invalid("It is not a JSON object.");
  const providers = new Map<string, Reattach>();
  for (const [source, entry] of Object.entries(json)) {
    const protocol = field(entry, "protocolversion") || 5;
    const network = field(field(entry, "addr"), "network");
    const address = field(field(entry, "addr"), "string");
    if ((protocol !== 5 && protocol !== 6) || (field(entry, "protocol") ?? "grpc") !== "grpc")
      return invalid(`${source} must speak protocol 5 or 6, over gRPC.`);
    if ((network !== "unix" && network !== "tcp") || typeof address !== "string")
      return invalid(`${source} needs an "Addr" with a "Network", unix or tcp, and a "String".`);
    providers.set(source, { protocol, network, address });
  }
  return Result.succeed(providers);
}

/** The tools that write this JSON differ in the case of its names. */
function field(json: unknown, name: string): unknown {
  return Object.entries(json ?? {}).find(([key]) => key.toLowerCase() === name)?.[1];
}
