/** A tree of modules. */
import type { ModulePath, ProviderSource } from "@terrane/addrs";
import type { Module, ModuleCall } from "./module.ts";

/** One module in the tree, with those that it calls. */
export interface Config {
  readonly path: ModulePath;
  readonly directory: string;
  readonly module: Module;
  /** The call that leads here, with its source and version worked out. Undefined for the root. */
  readonly caller:
    | {
        readonly config: Config;
        readonly call: ModuleCall;
        readonly source: string;
        readonly version: string | undefined;
      }
    | undefined;
  readonly children: ReadonlyMap<string, Config>;
  /** The provider that a local name such as `aws` means here, declared or implied. */
  providerSource(name: string): ProviderSource;
}
