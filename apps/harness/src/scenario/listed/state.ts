/** A state file as a flat list of objects, which a rule can edit and write back. */
import { formatKey, formatModule } from "@terrane/addrs";
import type { Snapshot } from "../format.ts";
import type { Expected } from "../judge.ts";
import { type Outcome, withChanges } from "../play.ts";
import { changesOf, instanceAt, type PlannedChange } from "./rule.ts";

/** The name of the state's file. */
export const STATE = "terraform.tfstate";

/** A current or deposed object, with the fields that the file gives it. */
export interface StoredObject {
  readonly address: string;
  readonly provider: string;
  readonly deposed?: string | undefined;
  readonly status?: string | undefined;
  readonly attributes: Readonly<Record<string, unknown>>;
  readonly sensitive_attributes?: readonly unknown[] | undefined;
  readonly dependencies?: readonly string[] | undefined;
  readonly create_before_destroy?: boolean | undefined;
}

interface StoredResource {
  readonly module?: string;
  readonly mode: string;
  readonly type: string;
  readonly name: string;
  readonly provider: string;
  readonly instances: (Omit<StoredObject, "address" | "provider"> & {
    readonly index_key?: string | number | undefined;
  })[];
}

/** The objects in a directory's state. */
export function objectsIn(files: Snapshot): StoredObject[] {
  const resources: StoredResource[] = JSON.parse(files[STATE] || "{}").resources ?? [];
  return resources.flatMap(({ module, mode, type, name, provider, instances }) => {
    const resource = [module, mode === "data" && mode, type, name].filter(Boolean).join(".");
    return instances.map(({ index_key, ...fields }) => ({
      ...fields,
      provider,
      address: resource + formatKey(index_key),
    }));
  });
}

/** The objects in the state that a step left. */
export function objectsAfter(before: Snapshot, outcome: Outcome): StoredObject[] {
  return objectsIn(withChanges(before, outcome));
}

/** A directory whose state holds these objects. */
export function withObjects(files: Snapshot, objects: readonly StoredObject[]): Snapshot {
  const resources = new Map<string, StoredResource>();
  for (const { address, provider, ...fields } of objects) {
    const { module, resource, key } = instanceAt(address);
    const { mode, type, name } = resource;
    const header = { ...(module.length > 0 && { module: formatModule(module) }), mode, type, name };
    const label = JSON.stringify(header);
    if (!resources.has(label)) resources.set(label, { ...header, provider, instances: [] });
    resources.get(label)!.instances.push({ ...fields, index_key: key });
  }
  return {
    ...files,
    [STATE]: JSON.stringify({ ...JSON.parse(files[STATE] || "{}"), resources: [...resources.values()] }),
  };
}

/** An outcome that leaves these objects. */
export function leaving(before: Snapshot, outcome: Expected, objects: readonly StoredObject[]): Expected {
  const files = withObjects(withChanges(before, outcome), objects);
  return { ...outcome, changed: { ...outcome.changed, [STATE]: files[STATE]! } };
}

/** An outcome with each object edited. Gives nothing where the edit changes none. */
export function withEachObject(
  before: Snapshot,
  outcome: Expected,
  edit: (object: StoredObject, all: readonly StoredObject[]) => StoredObject,
): Expected | undefined {
  const objects = objectsAfter(before, outcome);
  const edited = objects.map((object) => edit(object, objects));
  return JSON.stringify(edited) === JSON.stringify(objects) ? undefined : leaving(before, outcome, edited);
}

/** Whether an object is the one that a change starts from. */
export function isPriorOf({ address, previous_address, change }: PlannedChange, object: StoredObject): boolean {
  return [address, previous_address].includes(object.address) && change.before?.["id"] === object.attributes["id"];
}

/** The objects that none of these changes starts from. */
export function withoutPriors(objects: readonly StoredObject[], changes: readonly PlannedChange[]): StoredObject[] {
  return objects.filter((object) => !changes.some((change) => isPriorOf(change, object)));
}

/** An object with more sensitive paths, each of them once. */
export function withSensitive(object: StoredObject, more: readonly unknown[] = []): StoredObject {
  const paths = [...(object.sensitive_attributes ?? []), ...more];
  return { ...object, sensitive_attributes: [...new Map(paths.map((path) => [JSON.stringify(path), path])).values()] };
}

/** The outcome of a step that began with the files `start`, with the objects of `before` that those lack put back. */
export function withHiddenObjects(
  before: Snapshot,
  start: Snapshot,
  plan: string | undefined,
  outcome: Expected,
): Expected {
  const identity = ({ address, attributes }: StoredObject): string => `${address} ${attributes["id"]}`;
  const shown = new Set(objectsIn(start).map(identity));
  const hidden = objectsIn(before).filter((object) => !shown.has(identity(object)));
  if (hidden.length === 0) return outcome;
  const moved = hidden.map((object) => {
    const change = changesOf(plan).find((planned) => isPriorOf(planned, object));
    return { ...object, address: change?.address ?? object.address };
  });
  return leaving(before, outcome, [...objectsAfter(start, outcome), ...moved]);
}
