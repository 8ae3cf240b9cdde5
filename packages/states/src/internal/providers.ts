/** The provider addresses of state files, including those from before providers had a source. */
import {
  builtinProvider,
  type ModulePath,
  type ProviderInstanceAddress,
  type ProviderSource,
  parseProviderInstance,
  parseProviderSource,
} from "@terrane/addrs";
import * as Result from "effect/Result";

/** How to read the providers that an old state names without a source. */
export interface ParseStateOptions {
  /** Their registry. The default is registry.opentofu.org. */
  readonly defaultHost?: string | undefined;
  /** Their source by name, as from `required_providers`. Without an answer the namespace is `hashicorp`. */
  readonly providerNamed?: ((name: string) => ProviderSource | undefined) | undefined;
}

/** The provider configuration that has a bare name and perhaps an alias, as in `aws.west`. */
export function namedProvider(
  module: ModulePath,
  text: string,
  options: ParseStateOptions,
): ProviderInstanceAddress | undefined {
  const [name = "", alias, excess] = text.split(".");
  const source =
    name === "terraform"
      ? builtinProvider
      : (options.providerNamed?.(name) ?? Result.getOrUndefined(parseProviderSource(name, options.defaultHost)));
  if (!source || excess !== undefined) return undefined;
  return { kind: "providerInstance", config: { kind: "provider", module, source, alias }, key: undefined };
}

/** A provider's address in today's form or in the old one, `module.a.provider.aws.west`. Undefined if it is neither. */
export function readProvider(text: string, options: ParseStateOptions): ProviderInstanceAddress | undefined {
  const old = /^((?:module\.[^.[]+\.)*)provider\.(.+)$/.exec(text);
  if (old) {
    const module = old[1]!.split(".").filter((_, at) => at % 2 === 1);
    return namedProvider(module, old[2]!, options);
  }
  const address = Result.getOrUndefined(parseProviderInstance(text));
  if (address?.config.source.namespace !== "-") return address;
  const source = namedProvider([], address.config.source.type, options)?.config.source;
  return source && { ...address, config: { ...address.config, source } };
}
