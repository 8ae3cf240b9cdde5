/** What the moves of a state need to know of a configuration. */
import { type ConfigResource, formatResource, type ModulePath } from "@terrane/addrs";
import { allConfigs, type Config, configAt } from "./config.ts";
import type { Moved, Repetition } from "./module.ts";

type Repeat = "single" | "count" | "for_each";

function repeatOf(block: { readonly repetition: Repetition | undefined } | undefined): Repeat | undefined {
  const kind = block?.repetition?.kind;
  return block && (kind === "count" || kind === "for_each" ? kind : "single");
}

/** Every `moved` block in a tree, with the module that its addresses start from. */
export function movesOf(root: Config): (Moved & { readonly module: ModulePath })[] {
  return allConfigs(root).flatMap(({ path, module }) => module.moved.map((move) => ({ ...move, module: path })));
}

/** How each resource and call of a tree repeats; undefined for one that it does not have, or for which the dialect implies no move. */
export function repetitionsOf(root: Config): {
  resource(block: ConfigResource): Repeat | undefined;
  call(path: ModulePath): Repeat | undefined;
} {
  return {
    resource: ({ module, resource }) =>
      repeatOf(configAt(root, module)?.module.resources.get(formatResource(resource))),
    call: (path) => (root.dialect.movesCountedCalls ? repeatOf(configAt(root, path)?.caller?.call) : undefined),
  };
}
