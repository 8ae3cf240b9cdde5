/** Formats 1 to 3, from before Terraform 0.12. Attributes stay flat: only a provider's schema can give them a shape. */
import {
  type AbsResourceInstance,
  type ConfigResource,
  configResourceOf,
  formatAddress,
  formatModulePath,
  impliedProviderName,
  type ModulePath,
  parseResourceInstance,
} from "@terrane/addrs";
import { Graph } from "@terrane/dag";
import {
  compareStrings,
  listValue,
  mapValue,
  parseJson,
  stringifyJson,
  stringValue,
  type Value,
  valueFromJson,
} from "@terrane/values";
import * as Result from "effect/Result";
import { StateError } from "../error.ts";
import type { State, StateInstance, StateObject, StateOutput } from "../state.ts";
import type { Cursor } from "./cursor.ts";
import { namedProvider, type ParseStateOptions, readProvider } from "./providers.ts";
import { readStrings } from "./resources.ts";

interface LegacyResource {
  provider: string;
  dependsOn: string[];
  primary: StateObject | undefined;
  tainted: StateObject[];
  deposed: StateObject[];
}

/** An instance, and what it names as its dependencies. */
interface Upgraded {
  readonly instance: StateInstance;
  readonly dependsOn: readonly string[];
}

const RESOURCE_KEY = /^(data\.)?([^.]+)\.([^.]+)(?:\.(\d+|\*))?$/;

/** Before format 3 a map's size had the key `#`, as a list's has. Keys that are not indexes give a map away. */
function markMaps(attributes: Map<string, string>): void {
  for (const key of Array.from(attributes.keys())) {
    for (const { index } of key.matchAll(/\.(?!(?:~?-?\d+|#|%)(?:\.|$))/g)) {
      const size = attributes.get(`${key.slice(0, index)}.#`);
      if (size === undefined) continue;
      attributes.delete(`${key.slice(0, index)}.#`);
      attributes.set(`${key.slice(0, index)}.%`, size);
    }
  }
}

function readObject(cursor: Cursor, version: number): StateObject | undefined {
  if (cursor.accept("null")) return undefined;
  let id = "";
  let tainted = false;
  let schemaVersion = 0;
  let flatAttributes = new Map<string, string>();
  let meta: string[] = [];
  cursor.object((field) => {
    if (field === "id") id = cursor.string();
    else if (field === "tainted") tainted = cursor.boolean();
    else if (field === "attributes") flatAttributes = readStrings(cursor);
    else if (field === "meta") {
      const rest = cursor.object((name) => {
        if (name === "schema_version") schemaVersion = Number(cursor.raw().replaceAll('"', ""));
      });
      meta = Array.from(rest ?? [], ([name, text]) => `${stringifyJson(name)}:${text}`);
    }
  });
  if (!Number.isSafeInteger(schemaVersion)) cursor.fail("the object that ends here has no valid schema version.");
  if (id !== "" && !flatAttributes.has("id")) flatAttributes.set("id", id);
  if (version < 3) markMaps(flatAttributes);
  return {
    tainted,
    schemaVersion,
    attributes: undefined,
    flatAttributes,
    sensitivePaths: [],
    private: meta.length > 0 ? new TextEncoder().encode(`{${meta.join(",")}}`) : undefined,
    dependencies: [],
    createBeforeDestroy: false,
  };
}

function readResource(cursor: Cursor, version: number): LegacyResource {
  const resource: LegacyResource = { provider: "", dependsOn: [], primary: undefined, tainted: [], deposed: [] };
  cursor.object((field) => {
    if (field === "provider") resource.provider = cursor.string();
    else if (field === "depends_on") resource.dependsOn = cursor.array(() => cursor.string());
    else if (field === "primary") resource.primary = readObject(cursor, version);
    else if (field === "tainted" || field === "deposed") {
      resource[field] = cursor.array(() => readObject(cursor, version)).filter((object) => object !== undefined);
    }
  });
  return resource;
}

/** Format 1 has strings only. Later, a list or a map of strings has that type, and anything else its JSON's shape. */
function readOutput(cursor: Cursor): StateOutput {
  if (cursor.peek() === 0x22) return { value: stringValue(cursor.string()), sensitive: false };
  const fields = cursor.object(() => undefined);
  const json = Result.getOrElse(parseJson(fields?.get("value") ?? "null"), () =>
    cursor.fail("an output is not valid."),
  );
  const allStrings = (items: readonly Value[]): boolean =>
    items.length > 0 && items.every(({ kind }) => kind === "string");
  let value = valueFromJson(json);
  if (value.kind === "tuple" && allStrings(value.items)) value = listValue(value.items);
  if (value.kind === "object" && allStrings([...value.entries.values()])) value = mapValue(value.entries);
  return { value, sensitive: fields?.get("sensitive") === "true" };
}

function upgradeResource(
  cursor: Cursor,
  path: ModulePath,
  [key, old]: readonly [string, LegacyResource],
  options: ParseStateOptions,
): Upgraded {
  const [, data, type, name, index] = RESOURCE_KEY.exec(key) ?? [];
  if (!type || !name || index === "*") return cursor.fail(`${stringifyJson(key)} is not the name of a resource.`);
  const address: AbsResourceInstance = {
    kind: "instance",
    module: path.map((call) => ({ name: call, key: undefined })),
    resource: { mode: data ? "data" : "managed", type, name },
    key: index === undefined ? undefined : Number(index),
  };
  if (Result.isFailure(parseResourceInstance(formatAddress(address)))) {
    const remedy = "Rename it with Terraform 0.11, or in the file, so that each name starts with a letter.";
    const message = `It holds ${formatAddress(address)}, a name that is no longer valid. ${remedy}`;
    throw new StateError({ reason: "corrupt", message });
  }
  const provider =
    readProvider(old.provider, options) ??
    namedProvider(path, old.provider || impliedProviderName(type), options) ??
    cursor.fail(`${formatAddress(address)} has no valid provider.`);
  // Format 1 lists tainted objects apart. One can be the current object; the others await deletion as deposed ones do.
  const tainted = old.tainted.map((object) => ({ ...object, tainted: true }));
  const current = old.primary ?? tainted.shift();
  const deposed = old.deposed
    .concat(tainted)
    .map((object, at) => [(at + 1).toString(16).padStart(8, "0"), object] as const);
  return { instance: { address, provider, current, deposed: new Map(deposed) }, dependsOn: old.dependsOn };
}

/** Old dependencies are direct, relative to their module, and may name a whole module. Today's are none of these. */
function withDependencies(all: readonly Upgraded[]): Map<string, StateInstance> {
  const blocks = new Map<string, ConfigResource>();
  const graph = new Graph<string>();
  for (const { instance, dependsOn } of all) {
    const block = configResourceOf(instance.address);
    const printed = formatAddress(block);
    blocks.set(printed, block);
    block.module.forEach((_, at) => graph.dependOn(formatModulePath(block.module.slice(0, at + 1)), printed));
    for (const text of dependsOn) {
      const [, data, type, name] = RESOURCE_KEY.exec(text) ?? [];
      if (text.startsWith("module.")) graph.dependOn(printed, formatModulePath([...block.module, text.split(".")[1]!]));
      else if (type && name) {
        graph.dependOn(printed, formatAddress({ ...block, resource: { mode: data ? "data" : "managed", type, name } }));
      }
    }
  }
  const lists = new Map<string, ConfigResource[]>();
  for (const printed of blocks.keys()) {
    const others = [...graph.ancestors([printed])].filter((other) => other !== printed).sort(compareStrings);
    lists.set(
      printed,
      others.flatMap((other) => blocks.get(other) ?? []),
    );
  }
  return new Map(
    all.map(({ instance }) => {
      const dependencies = lists.get(formatAddress(configResourceOf(instance.address)))!;
      const current = instance.current && { ...instance.current, dependencies };
      const deposed = new Map(Array.from(instance.deposed, ([key, object]) => [key, { ...object, dependencies }]));
      return [formatAddress(instance.address), { ...instance, current, deposed }];
    }),
  );
}

/** Reads the `modules` of an old state. As in format 4, only the root module's outputs are stored. */
export function readLegacyModules(
  cursor: Cursor,
  version: number,
  options: ParseStateOptions,
): Pick<State, "instances" | "outputs"> {
  let rootOutputs = new Map<string, StateOutput>();
  const upgraded = cursor.array(() => {
    let path: string[] = [];
    const outputs = new Map<string, StateOutput>();
    const resources: [string, LegacyResource][] = [];
    cursor.object((field) => {
      if (field === "path") path = cursor.array(() => cursor.string());
      else if (field === "outputs") cursor.object((name) => outputs.set(name, readOutput(cursor)));
      else if (field === "resources") cursor.object((key) => resources.push([key, readResource(cursor, version)]));
    });
    if (path.length > 0 && path[0] !== "root")
      cursor.fail('the path of the module that ends here must start at "root".');
    if (path.length <= 1) rootOutputs = outputs;
    return resources.map((entry) => upgradeResource(cursor, path.slice(1), entry, options));
  });
  const present = upgraded.flat().filter(({ instance }) => instance.current || instance.deposed.size > 0);
  const instances = withDependencies(present);
  if (instances.size < present.length) cursor.fail("a resource is listed twice.");
  return { instances, outputs: rootOutputs };
}
