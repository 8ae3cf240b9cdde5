/** The rules for declaring provider configurations in modules, and for passing them down. */
import { formatProviderName, formatProviderSource } from "@terrane/addrs";
import { type Diagnostic, didYouMean, formatLocation, rangeText } from "@terrane/diagnostics";
import { type EvalContext, evaluate, type Expression, traversalsOf } from "@terrane/hcl";
import type { Config } from "../../config.ts";
import type { Module, ModuleCall, ProviderReference, Repetition } from "../../module.ts";
import type { Reader } from "../reader.ts";
import { NOT_STATIC, UNDECLARED } from "../static-scope.ts";

function checkInstanceKey(
  reader: Reader,
  module: Module,
  reference: ProviderReference,
  repetition: Repetition | undefined,
): void {
  const name = formatProviderName(reference);
  const forEach = module.providers.get(name)?.forEach;
  if (forEach && !reference.key) {
    reader.error(
      "Missing provider instance key",
      `${name} has for_each. Choose one of its instances, as in ${name}[each.key].`,
      reference.range,
    );
  } else if (!forEach && reference.key) {
    reader.error(
      "Unexpected provider instance key",
      `This module has no block for ${name} with for_each. Remove the key.`,
      reference.range,
    );
  } else if (
    forEach &&
    repetition?.kind === "for_each" &&
    traversalsOf(forEach).length > 0 &&
    rangeText(forEach.range) === rangeText(repetition.expression.range)
  ) {
    const detail = `A provider instance has to outlast the objects that it manages, but taking a key out of this collection removes both at once. Give ${name} a collection that can keep the key for one more apply.`;
    reader.warn("Provider and its user share one for_each", detail, repetition.expression.range);
  }
}

/** The nearest call above a module that makes it repeat or wait, neither of which a provider configuration can do. */
function restrictingCall({ caller }: Config): ModuleCall | undefined {
  if (!caller) return undefined;
  return caller.call.repetition || caller.call.dependsOn.length > 0 ? caller.call : restrictingCall(caller.config);
}

function checkOwnBlocks(reader: Reader, config: Config): void {
  const restricting = restrictingCall(config);
  for (const block of config.module.providers.values()) {
    if (block.empty && !block.forEach) {
      const detail =
        "A called module need not declare an empty configuration. List the provider in required_providers, with any alias in configuration_aliases.";
      reader.warn("Empty provider block is deprecated", detail, block.range);
    } else if (!block.empty && restricting) {
      const detail = `The module configures a provider at ${formatLocation(block.range)}, so no call above it can use count, for_each, enabled or depends_on. Configure the provider in the root module, and pass it down.`;
      reader.error(
        `Module cannot be called with ${restricting.repetition?.kind ?? "depends_on"}`,
        detail,
        restricting.range,
      );
    }
  }
}

function checkPassed(reader: Reader, config: Config, parentConfig: Config, call: ModuleCall): void {
  const { providers, requiredProviders } = config.module;
  const aliases = [...requiredProviders.values()].flatMap(({ name, aliases }) =>
    aliases.map((alias) => formatProviderName({ name, alias })),
  );
  const passed = new Set(call.providers?.map(({ child }) => formatProviderName(child)));
  for (const name of aliases) {
    if (passed.has(name) || providers.has(name)) continue;
    reader.error(
      "Missing provider configuration",
      `The module expects ${name} from its caller. Add providers = { ${name} = ... } to this block.`,
      call.range,
    );
  }
  for (const { child, parent } of call.providers ?? []) {
    const name = formatProviderName(child);
    const own = providers.get(name);
    const [wanted, given] = [config.providerSource(child.name), parentConfig.providerSource(parent.name)].map(
      formatProviderSource,
    );
    if (own && !own.empty) {
      reader.error(
        "Cannot replace a provider configuration",
        `The module configures ${name} itself, at ${formatLocation(own.range)}. Remove that block, or this entry.`,
        child.range,
      );
    } else if (wanted !== given) {
      const detail = `In the module, "${child.name}" means ${wanted}; here, "${parent.name}" means ${given}. Give both the same source in required_providers.`;
      reader.error("Provider type mismatch", detail, parent.range);
    } else if (!own && !(child.alias === undefined ? requiredProviders.has(name) : aliases.includes(name))) {
      const place = child.alias === undefined ? "required_providers" : "configuration_aliases";
      const suggestion = didYouMean(name, [...requiredProviders.keys(), ...aliases]);
      reader.warn(
        "Passed provider is not declared",
        `The module does not list ${name} in ${place}.${suggestion}`,
        child.range,
      );
    }
  }
}

/** Checks a provider's `for_each` as far as it can be without every variable. The engine evaluates it again. */
export function checkProviderInstances(reader: Reader, forEach: Expression, context: EvalContext): void {
  const diagnostics: Diagnostic[] = [];
  const { kind } = evaluate(forEach, context, diagnostics);
  reader.diagnostics.push(
    ...diagnostics.filter(({ summary }) => summary === NOT_STATIC || summary.startsWith(UNDECLARED)),
  );
  if (diagnostics.length > 0 || ["map", "object", "set", "unknown"].includes(kind)) return;
  const detail = `It must be a map, an object or a set of strings, but it is ${kind === "null" ? kind : `a ${kind}`}.`;
  reader.error("Invalid for_each argument", detail, forEach.range);
}

/** Checks one module's use of providers, and what its caller passes to it. */
export function checkProviders(reader: Reader, config: Config): void {
  const { module, caller } = config;
  for (const { provider, repetition } of module.resources.values())
    checkInstanceKey(reader, module, provider, repetition);
  for (const { providers = [], repetition } of module.calls.values()) {
    for (const { parent } of providers) checkInstanceKey(reader, module, parent, repetition);
  }
  if (!caller) return;
  checkOwnBlocks(reader, config);
  checkPassed(reader, config, caller.config, caller.call);
}
