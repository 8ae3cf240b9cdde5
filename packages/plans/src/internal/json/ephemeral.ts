/** The JSON plan lists each ephemeral resource as a change, though a plan holds nothing about it but that it is declared. */
import {
  type AbsResourceInstance,
  formatAddress,
  formatModule,
  type InstanceKey,
  type ModuleInstance,
  type ProviderSource,
} from "@terrane/addrs";
import { allConfigs, type Config } from "@terrane/configs";
import type { Expansion, Plan } from "../../plan.ts";

/** An ephemeral resource instance that an apply will open. */
export interface Opening {
  readonly address: AbsResourceInstance;
  readonly source: ProviderSource;
}

function keysOf(expansion: Expansion | undefined): readonly InstanceKey[] {
  if (!expansion || (expansion.kind === "enabled" && !expansion.enabled)) return [];
  if (expansion.kind === "count") return Array.from({ length: expansion.count }, (_, index) => index);
  return expansion.kind === "for_each" ? expansion.keys : [undefined];
}

function instancesOf({ declared }: Plan, config: Config): ModuleInstance[] {
  let instances: ModuleInstance[] = [[]];
  for (const name of config.path) {
    instances = instances.flatMap((parent) =>
      keysOf(declared.get(formatModule([...parent, { name, key: undefined }]))).map((key) => [
        ...parent,
        { name, key },
      ]),
    );
  }
  return instances;
}

/** The declared instances of every ephemeral resource. */
export function openings(plan: Plan, root: Config): Opening[] {
  return allConfigs(root).flatMap((config) =>
    [...config.module.resources.values()]
      .filter(({ address }) => address.mode === "ephemeral")
      .flatMap(({ address: resource, provider }) =>
        instancesOf(plan, config).flatMap((module) =>
          keysOf(plan.declared.get(formatAddress({ kind: "resource", module, resource }))).map(
            (key): Opening => ({
              address: { kind: "instance", module, resource, key },
              source: config.providerSource(provider.name),
            }),
          ),
        ),
      ),
  );
}
