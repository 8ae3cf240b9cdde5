/** `provider_config`: each provider configuration under a key, by which resources refer to it. */
import { formatModulePath, formatProviderName, formatProviderSource, impliedProviderName } from "@terrane/addrs";
import {
  allConfigs,
  type Config,
  formatVersionConstraint,
  type ProviderReference,
  parseVersionConstraint,
} from "@terrane/configs";
import type { Schemas } from "../../objects.ts";
import { bodyJson, byName } from "./expressions.ts";
import type { Fields } from "./modules.ts";

type LocalName = Pick<ProviderReference, "name" | "alias">;

function keyOf(config: Config, provider: LocalName): string {
  const local = formatProviderName(provider);
  return config.path.length === 0 ? local : `${formatModulePath(config.path)}:${local}`;
}

/** All that one module asks of a provider's version, in the canonical form. */
function versionConstraint({ module, providerSource }: Config, source: string): string | undefined {
  const terms = [...module.requiredProviders.values(), ...module.providers.values()]
    .filter(({ name }) => formatProviderSource(providerSource(name)) === source)
    .flatMap(({ version }) => (version && parseVersionConstraint(version)) || []);
  return formatVersionConstraint(terms) || undefined;
}

/** The provider configurations of a tree of modules. One that a module gets from its caller has its caller's key. */
export class ProviderConfigs {
  readonly #own = new Map<string, Fields>();
  readonly #keys = new Map<string, string>();
  readonly #schemas: Schemas;

  constructor(root: Config, schemas: Schemas) {
    this.#schemas = schemas;
    for (const config of allConfigs(root)) this.#addModule(config);
  }

  /** `provider_config_key`. */
  key(config: Config, provider: LocalName): string {
    const key = keyOf(config, provider);
    return this.#keys.get(key) ?? key;
  }

  json(): Map<string, unknown> | undefined {
    return byName(this.#own, (fields) => fields);
  }

  #addModule(config: Config): void {
    const { module, caller } = config;
    for (const { child, parent } of caller?.call.providers ?? []) {
      this.#keys.set(keyOf(config, child), this.key(caller!.config, parent));
    }
    for (const block of module.providers.values()) {
      const source = formatProviderSource(config.providerSource(block.name));
      const schema = this.#schemas.get(source)?.provider;
      this.#add(config, block, source, schema && bodyJson(block.body, schema));
    }
    for (const { name, aliases, source } of module.requiredProviders.values()) {
      for (const alias of aliases) this.#add(config, { name, alias }, formatProviderSource(source));
      this.#addDefault(config, name, formatProviderSource(source));
    }
    const users = [
      ...module.requiredProviders.values(),
      ...module.providers.values(),
      ...Array.from(module.resources.values(), ({ provider }) => provider),
      ...Array.from(module.actions.values(), ({ provider }) => provider),
    ];
    const names = new Set(users.map(({ name }) => name));
    for (const { resource, provider } of module.imports)
      names.add(provider?.name ?? impliedProviderName(resource.type));
    for (const source of Array.from(names, (name) => config.providerSource(name))) {
      this.#addDefault(config, source.type, formatProviderSource(source));
    }
  }

  #addDefault(config: Config, name: string, source: string): void {
    const local = { name, alias: undefined };
    const key = keyOf(config, local);
    if (this.#keys.has(key)) return;
    const inherited = config.caller && this.key(config.caller.config, local);
    if (inherited !== undefined && this.#own.get(inherited)?.["full_name"] === source) this.#keys.set(key, inherited);
    else this.#add(config, local, source);
  }

  #add(config: Config, local: LocalName, source: string, expressions?: unknown): void {
    const key = keyOf(config, local);
    if (this.#keys.has(key)) return;
    this.#keys.set(key, key);
    this.#own.set(key, {
      name: local.name,
      full_name: source,
      alias: "body" in local ? local.alias : undefined,
      version_constraint: versionConstraint(config, source),
      module_address: formatModulePath(config.path) || undefined,
      expressions,
    });
  }
}
