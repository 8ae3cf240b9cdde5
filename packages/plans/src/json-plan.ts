/** A plan in the form of `show -json`, which policy and cost tools read. */
import {
  formatAddress,
  formatModule,
  formatModulePattern,
  formatPattern,
  instanceOf,
  withoutOpenKeys,
} from "@terrane/addrs";
import type { Config } from "@terrane/configs";
import {
  markPaths,
  type Path,
  RawJson,
  SENSITIVE,
  stringifyJson,
  typeToJson,
  unmarkDeep,
  type Value,
} from "@terrane/values";
import { type DeferredChange, hasDeferred } from "./deferral.ts";
import { checksJson } from "./internal/json/checks.ts";
import { configurationJson } from "./internal/json/configuration.ts";
import { byName } from "./internal/json/expressions.ts";
import { invocationJson } from "./internal/json/invocations.ts";
import { type Fields, instanceFields, ModuleTree, settled, unlessEmpty } from "./internal/json/modules.ts";
import { knownJson, pathJson, sensitiveJson, unknownJson } from "./internal/json/values.ts";
import { stateFields } from "./json-state.ts";
import { schemaOf } from "./objects.ts";
import {
  type Action,
  hasChanges,
  hasMoved,
  isReplacement,
  type OutputChange,
  type Plan,
  type ResourceChange,
} from "./plan.ts";

function actionsJson(action: Action): string[] {
  return isReplacement(action) ? action.split("-") : [action];
}

function afterJson(after: Value): unknown {
  return after.kind === "unknown" ? undefined : knownJson(after);
}

function importingJson({ importId, beforeIdentity }: ResourceChange): Fields | undefined {
  if (importId === undefined) return undefined;
  return importId === "" && beforeIdentity ? { identity: knownJson(beforeIdentity) } : { id: importId };
}

function changeJson(change: ResourceChange): RawJson {
  const { address, before, after } = change;
  return settled({
    address: formatAddress(address),
    previous_address: hasMoved(change) ? formatAddress(change.previousAddress!) : undefined,
    module_address: formatModule(address.module) || undefined,
    ...instanceFields(address, change.provider.config.source),
    deposed: change.deposed,
    change: {
      actions: actionsJson(change.action),
      before: knownJson(before),
      after: afterJson(after),
      after_unknown: after.hasUnknowns ? unknownJson(after) : {},
      before_sensitive: sensitiveJson(before),
      after_sensitive: sensitiveJson(after),
      replace_paths: unlessEmpty(change.replacePaths.map(pathJson)),
      importing: importingJson(change),
      generated_config: change.generatedConfig,
      before_identity: change.beforeIdentity && knownJson(change.beforeIdentity),
      after_identity: change.afterIdentity && knownJson(change.afterIdentity),
    },
    action_reason: change.reason,
  });
}

/** `instance_keys`, `stored_objects` and `causes` are Terrane's own. */
function deferredJson({ address, provider, reason, after, keys, objects, causes }: DeferredChange): Fields {
  const action = after.kind === "null" ? "delete" : address.resource.mode === "data" ? "read" : "create";
  return {
    reason,
    resource_change: {
      address: formatPattern(address),
      module_address: formatModulePattern(address.module) || undefined,
      ...instanceFields(withoutOpenKeys(address), provider),
      index_unknown: address.key === null || undefined,
      change: {
        actions: [action],
        before: null,
        after: afterJson(after),
        after_unknown: after.hasUnknowns ? unknownJson(after) : {},
        before_sensitive: false,
        after_sensitive: sensitiveJson(after),
      },
    },
    instance_keys: keys,
    stored_objects: objects.map(formatAddress),
    causes,
  };
}

function isComplete(plan: Plan): boolean {
  return !plan.errored && !hasDeferred(plan) && plan.targets.length + plan.excludes.length === 0;
}

function outputChangeJson({ action, before, after, sensitive }: OutputChange): Fields {
  return {
    actions: [action],
    before: knownJson(before),
    after: afterJson(after),
    after_unknown: after.hasUnknowns && unknownJson(after),
    before_sensitive: sensitive,
    after_sensitive: sensitive,
  };
}

function markedOnlyAt(value: Value, paths: readonly Path[]): Value {
  const marks = new Set([SENSITIVE]);
  return markPaths(
    unmarkDeep(value),
    paths.map((path) => ({ path, marks })),
  );
}

function plannedValues(plan: Plan, changes: readonly ResourceChange[]): Fields {
  const tree = new ModuleTree();
  for (const { address, provider, action, deposed, after, sensitiveArguments, afterIdentity } of changes) {
    if (action === "delete" || deposed !== undefined) continue;
    tree.add(address, provider.config.source, {
      schema_version:
        address.resource.mode === "data"
          ? 0
          : (schemaOf(plan.schemas, provider.config.source, address.resource)?.version ?? 0),
      values:
        "entries" in after && [...after.entries.values()].some(({ kind }) => kind !== "unknown")
          ? knownJson(after)
          : undefined,
      sensitive_values: sensitiveJson(sensitiveArguments ? markedOnlyAt(after, sensitiveArguments) : after),
      identity_schema_version:
        afterIdentity && (schemaOf(plan.schemas, provider.config.source, address.resource)?.identity?.version ?? 0),
      identity: afterIdentity && knownJson(afterIdentity),
    });
  }
  const outputs = byName(
    plan.outputs.filter(({ action }) => action !== "delete").map((output) => [output.name, output]),
    ({ sensitive, after }) =>
      after.hasUnknowns
        ? { sensitive }
        : { sensitive, type: new RawJson(typeToJson(after.type)), value: knownJson(after) },
  );
  return { outputs, root_module: tree.fields() };
}

function variablesJson(plan: Plan, config: Config): unknown {
  const values = new Map(plan.variables);
  for (const [name, variable] of config.module.variables) {
    if (!values.has(name) && variable.default) values.set(name, variable.default);
  }
  return byName(values, (value) => ({ value: knownJson(value) }));
}

/** The JSON text, on one line. As in OpenTofu, it holds sensitive values, and says where they are. */
export function planToJson(plan: Plan, config: Config, version: string = config.dialect.version): string {
  const detailed = config.dialect.jsonPlanAdds === "details";
  const changes = detailed ? plan.changes : plan.changes.filter(({ action }) => action !== "open");
  return stringifyJson({
    format_version: "1.2",
    terraform_version: version,
    variables: variablesJson(plan, config),
    planned_values: plannedValues(plan, changes),
    resource_drift: unlessEmpty(
      plan.drift.filter((change) => change.action !== "no-op" || plan.mode === "refresh-only").map(changeJson),
    ),
    resource_changes: unlessEmpty(
      changes
        .filter(({ action, address }) => action !== "delete" || address.resource.mode === "managed")
        .map(changeJson),
    ),
    deferred_changes: unlessEmpty(plan.deferral?.changes.map(deferredJson) ?? []),
    deferred_outputs: unlessEmpty([...(plan.deferral?.outputs ?? [])]),
    output_changes: byName(
      plan.outputs.map((output) => [output.name, output]),
      outputChangeJson,
    ),
    action_invocations: unlessEmpty((plan.invocations ?? []).map(invocationJson)),
    prior_state: stateFields(plan.priorState, plan.schemas, version),
    configuration: configurationJson(config, plan.schemas),
    relevant_attributes: unlessEmpty(
      plan.relevantAttributes.map(({ resource, key, path }) => ({
        resource: formatAddress(instanceOf(resource, key)),
        attribute: pathJson(path),
      })),
    ),
    checks: checksJson(plan.checks),
    timestamp: plan.timestamp,
    applyable: detailed ? undefined : !plan.errored && hasChanges(plan),
    complete: detailed ? plan.deferral && isComplete(plan) : isComplete(plan),
    errored: plan.errored,
  });
}
