/** Which providers a configuration and a state need, and under which host. */
import { builtinProvider, formatProviderSource, type ProviderSource, parseProviderSource } from "@terrane/addrs";
import { type Config, providerRequirements } from "@terrane/configs";
import type { ProviderRequirement } from "@terrane/installer";
import { replaceProvider, type State } from "@terrane/states";
import * as Result from "effect/Result";

const PUBLIC_HOSTS = ["registry.opentofu.org", "registry.terraform.io"];

/** Whether this is the provider that is part of Terrane. */
export function isBuiltin(source: ProviderSource): boolean {
  return formatProviderSource(source) === formatProviderSource(builtinProvider);
}

/** The providers of a state's objects, each once. */
export function stateProviders(state: State | undefined): ProviderSource[] {
  const shared = new Set(Array.from(state?.instances.values() ?? [], ({ provider }) => provider.config.source));
  return [...new Map(Array.from(shared, (source) => [formatProviderSource(source), source])).values()];
}

/** Every need of a provider, the built-in one included. */
export function requirementsOf(config: Config | undefined, state: State | undefined): ProviderRequirement[] {
  const configured = (config ? providerRequirements(config) : []).flatMap(({ source, constraints }) => [
    ...constraints.map(({ text, range }) => ({ source, constraint: text, range })),
    { source },
  ]);
  return [...configured, ...stateProviders(state).map((source) => ({ source }))];
}

/** The entry whose key, as a user wrote it, means this provider. A key with no host means either public registry. */
export function entryFor<A>(entries: Iterable<readonly [string, A]>, source: ProviderSource): A | undefined {
  const host = PUBLIC_HOSTS.includes(source.host) ? source.host : undefined;
  for (const [written, entry] of entries) {
    const meant = Result.getOrUndefined(parseProviderSource(written, host));
    if (meant && formatProviderSource(meant) === formatProviderSource(source)) return entry;
  }
  return undefined;
}

/** Where the state has a provider from one public registry and only the other's is wanted, its objects go to that one. */
export function withWantedHosts(state: State, wanted: readonly ProviderSource[]): State {
  return stateProviders(state).reduce((result, from) => {
    const twins = wanted.filter(
      ({ host, namespace, type }) => PUBLIC_HOSTS.includes(host) && namespace === from.namespace && type === from.type,
    );
    const stays =
      !PUBLIC_HOSTS.includes(from.host) || twins.length === 0 || twins.some(({ host }) => host === from.host);
    return stays ? result : replaceProvider(result, from, twins[0]!).state;
  }, state);
}
