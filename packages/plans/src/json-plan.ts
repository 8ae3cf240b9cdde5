/** A plan in the form of `show -json`, which policy and cost tools read. */
import { type AbsResourceInstance, formatAddress, formatModule, instanceOf, type ProviderSource } from "@terrane/addrs";
import type { Config } from "@terrane/configs";
import { RawJson, stringifyJson, typeToJson, type Value } from "@terrane/values";
import { checksJson } from "./internal/json/checks.ts";
import { configurationJson } from "./internal/json/configuration.ts";
import { type Opening, openings } from "./internal/json/ephemeral.ts";
import { byName } from "./internal/json/expressions.ts";
import { type Fields, instanceFields, ModuleTree, settled, unlessEmpty } from "./internal/json/modules.ts";
import { knownJson, pathJson, sensitiveJson, unknownJson } from "./internal/json/values.ts";
import { stateFields } from "./json-state.ts";
import { schemaOf } from "./objects.ts";
import { type Action, hasMoved, isReplacement, type OutputChange, type Plan, type ResourceChange } from "./plan.ts";

function actionsJson(action: Action): string[] {
  return isReplacement(action) ? action.split("-") : [action];
}

function afterJson(after: Value): unknown {
  return after.kind === "unknown" ? undefined : knownJson(after);
}

function entryJson(
  address: AbsResourceInstance,
  source: ProviderSource,
  previous: string | undefined,
  rest: Fields,
): RawJson {
  return settled({
    address: formatAddress(address),
    previous_address: previous,
    module_address: formatModule(address.module) || undefined,
    ...instanceFields(address, source),
    ...rest,
  });
}

function changeJson(change: ResourceChange): RawJson {
  const { before, after } = change;
  return entryJson(
    change.address,
    change.provider.config.source,
    hasMoved(change) ? formatAddress(change.previousAddress!) : undefined,
    {
      deposed: change.deposed,
      change: {
        actions: actionsJson(change.action),
        before: knownJson(before),
        after: afterJson(after),
        after_unknown: after.hasUnknowns ? unknownJson(after) : {},
        before_sensitive: sensitiveJson(before),
        after_sensitive: sensitiveJson(after),
        replace_paths: unlessEmpty(change.replacePaths.map(pathJson)),
        importing: change.importId === undefined ? undefined : { id: change.importId },
        generated_config: change.generatedConfig,
      },
      action_reason: change.reason,
    },
  );
}

function openingJson({ address, source }: Opening): RawJson {
  return entryJson(address, source, undefined, {
    change: {
      actions: ["open"],
      before: null,
      after: null,
      after_unknown: {},
      before_sensitive: false,
      after_sensitive: false,
    },
  });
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

function plannedValues(plan: Plan, opened: readonly Opening[]): Fields {
  const tree = new ModuleTree();
  const version = (source: ProviderSource, { resource }: AbsResourceInstance): number =>
    schemaOf(plan.schemas, source, resource)?.version ?? 0;
  for (const { address, provider, action, deposed, after } of plan.changes) {
    if (action === "delete" || deposed !== undefined) continue;
    tree.add(address, provider.config.source, {
      schema_version: version(provider.config.source, address),
      values: after.kind === "null" ? undefined : afterJson(after),
      sensitive_values: sensitiveJson(after),
    });
  }
  for (const { address, source } of opened)
    tree.add(address, source, { schema_version: version(source, address), sensitive_values: false });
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
export function planToJson(plan: Plan, config: Config, version: string): string {
  const opened = openings(plan, config);
  return stringifyJson({
    format_version: "1.2",
    terraform_version: version,
    variables: variablesJson(plan, config),
    planned_values: plannedValues(plan, opened),
    resource_drift: unlessEmpty(
      plan.drift.filter((change) => change.action !== "no-op" || plan.mode === "refresh-only").map(changeJson),
    ),
    resource_changes: unlessEmpty([...opened.map(openingJson), ...plan.changes.map(changeJson)]),
    output_changes: byName(
      plan.outputs.map((output) => [output.name, output]),
      outputChangeJson,
    ),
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
    errored: plan.errored,
  });
}
