/** What the projects of one run have in common. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { ParsedModules } from "@terrane/configs";
import { SharedInstalls } from "@terrane/installer";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import type { ProjectOptions } from "../../options.ts";
import { digestOf, ProviderPool } from "./provider-pool.ts";

/** Parsed modules, providers and downloads. Nothing that follows from credentials passes between two environments. */
export interface Commons {
  /** The environment of the run, without what is set for single projects. */
  readonly env: NonNullable<ProjectOptions["env"]>;
  readonly modules: ParsedModules;
  readonly providers: ProviderPool;
  /** Undefined for a directory with a mirror of its own, whose packages may differ from others' of the same version. */
  installs(directory: string, env: NonNullable<ProjectOptions["env"]>): SharedInstalls | undefined;
}

/** Opens them until the scope closes. Providers are unpacked in `providerDirectory`, unless there is a plugin cache. */
export function openCommons(
  providerDirectory: string,
  env: Commons["env"],
): Effect.Effect<Commons, never, Scope.Scope> {
  return Effect.map(Effect.scope, (scope) => {
    const installs = new Map<string, SharedInstalls>();
    return {
      env,
      modules: new ParsedModules(),
      providers: new ProviderPool(scope),
      installs(directory, own) {
        if (existsSync(join(directory, "terraform.d", "plugins"))) return undefined;
        const key = digestOf(Object.entries(own).toSorted());
        if (!installs.has(key)) installs.set(key, new SharedInstalls(providerDirectory));
        return installs.get(key);
      },
    };
  });
}
