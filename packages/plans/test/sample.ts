// A small plan in which every field is in use.
import {
  formatAddress,
  parseConfigResource,
  parseProviderInstance,
  parseResourceInstance,
  resourceOf,
} from "@terrane/addrs";
import type { Plan, ResourceChange, SavedPlan } from "@terrane/plans";
import { blockOf, impliedType, type ProviderSchema } from "@terrane/schema";
import { emptyState, type State, type StateInstance } from "@terrane/states";
import {
  attributeStep,
  dynamicType,
  fromPlain,
  indexStep,
  listType,
  listValue,
  mark,
  nullValue,
  objectValue,
  SENSITIVE,
  stringType,
  stringValue,
  unknownValue,
  type Value,
} from "@terrane/values";
import * as Result from "effect/Result";

export const at = (text: string) => Result.getOrThrow(parseResourceInstance(text));
export const provider = Result.getOrThrow(parseProviderInstance('provider["example.test/acme/box"]'));
const block = blockOf({
  attributes: {
    id: { type: stringType, computed: true },
    input: { type: dynamicType, optional: true },
    password: { type: stringType, optional: true, sensitive: true },
    zones: { type: listType(stringType), computed: true },
  },
});
const schema: ProviderSchema = {
  provider: blockOf({ attributes: {} }),
  managed: new Map([["box", { version: 2, block }]]),
  data: new Map(),
  ephemeral: new Map(),
  functions: new Map(),
  plansDestroy: true,
};
export const schemas = new Map([["example.test/acme/box", schema]]);

export function box(attributes: Record<string, Value>): Value {
  const password = mark(stringValue("hunter2"), SENSITIVE);
  return objectValue(
    Object.entries({
      id: stringValue("b-1"),
      input: nullValue(),
      password,
      zones: listValue([], stringType),
      ...attributes,
    }),
  );
}

export function change(address: string, fields: Partial<ResourceChange> = {}): ResourceChange {
  const nothing = nullValue(impliedType(block));
  return {
    address: at(address),
    provider,
    action: "delete",
    before: box({}),
    after: nothing,
    replacePaths: [],
    ...fields,
  };
}

export function stored(
  address: string,
  dependencies = [Result.getOrThrow(parseConfigResource("module.a.box.base"))],
): StateInstance {
  const attributes = '{"id":"b-1","input":{"value":9007199254740993,"type":"number"},"password":"hunter2","zones":[]}';
  const current = {
    tainted: false,
    schemaVersion: 2,
    attributes,
    sensitivePaths: [[attributeStep("input")]],
    dependencies,
    createBeforeDestroy: true,
  };
  return { address: at(address), provider, current, deposed: new Map() };
}

export function stateOf(instances: readonly StateInstance[]): State {
  return {
    ...emptyState("lineage"),
    serial: 7,
    writerVersion: "1.11.5",
    instances: new Map(instances.map((each) => [formatAddress(each.address), each])),
  };
}

export function planOf(fields: Partial<Plan> = {}): Plan {
  return {
    mode: "normal",
    timestamp: "2026-01-02T03:04:05Z",
    errored: false,
    variables: new Map(),
    ephemeralVariables: [],
    targets: [],
    excludes: [],
    replace: [],
    changes: [],
    drift: [],
    outputs: [],
    relevantAttributes: [],
    declared: new Map(),
    checks: [],
    previousState: stateOf([]),
    priorState: stateOf([]),
    schemas,
    ...fields,
  };
}

export function saved(plan: Plan): SavedPlan {
  return {
    plan,
    sources: { files: [{ name: "main.tf", text: "\ufeff# é 🙂\n" }], directories: new Map([["a", "modules/a"]]) },
    lockFile: "# locks\n",
    backend: { type: "s3", settings: fromPlain({ bucket: "b" }) },
    workspace: "staging",
    version: "0.1.0",
  };
}

const address = 'module.a["x"].box.web[0]';
const instance = stored(address);
const state: State = {
  ...stateOf([
    {
      ...instance,
      deposed: new Map([["00ff00ff", { ...instance.current!, tainted: true, private: Uint8Array.of(1, 2) }]]),
    },
  ]),
  outputs: new Map([["token", { value: stringValue("t"), sensitive: true }]]),
  extra: new Map([["later", "[1]"]]),
};
const id = unknownValue(stringType, { notNull: true, prefix: "b-" }, { address, path: [attributeStep("id")] });

export const sample: Plan = planOf({
  variables: new Map([["size", stringValue("2")]]),
  ephemeralVariables: ["token"],
  targets: [{ kind: "module", module: at(address).module }],
  excludes: [resourceOf(at("box.other"))],
  replace: [at(address)],
  changes: [
    change(address, {
      previousAddress: at("box.old"),
      action: "create-delete",
      reason: "replace_because_cannot_update",
      after: box({
        id,
        input: objectValue([
          ["a", id],
          ["b", listValue([id, stringValue("x")])],
        ]),
        zones: unknownValue(listType(stringType)),
      }),
      replacePaths: [[attributeStep("input"), indexStep("b"), indexStep(0)]],
      trigger: { address: at("box.other"), path: [] },
      sensitiveArguments: [[attributeStep("id")]],
      private: Uint8Array.of(0, 255),
      importId: "b-1",
      generatedConfig: "resource {}",
    }),
  ],
  drift: [change("box.gone")],
  outputs: [{ name: "id", action: "create", before: nullValue(), after: id, sensitive: false }],
  relevantAttributes: [{ resource: resourceOf(at("box.gone")), key: undefined, path: [attributeStep("id")] }],
  declared: new Map([
    ["module.a", { kind: "for_each", keys: ["x"] }],
    ['module.a["x"].box.web', { kind: "count", count: 1 }],
    ["box.other", { kind: "enabled", enabled: false }],
    ["box.gone", { kind: "single" }],
  ]),
  checks: [
    {
      objectKind: "resource",
      configAddress: "module.a.box.web",
      status: "fail",
      objects: [{ address, status: "fail", failureMessages: ["no"] }],
    },
    {
      objectKind: "output",
      configAddress: "module.a.output.o",
      status: "pass",
      objects: [{ address: 'module.a["x"].output.o', status: "pass", failureMessages: [] }],
    },
  ],
  previousState: state,
  priorState: state,
});
