/** Finding the node that a reference names, and refusing what cannot be right whatever the values are. */
import { formatModulePath, formatResource } from "@terrane/addrs";
import type { Config } from "@terrane/configs";
import { type Diagnostic, didYouMean, error, type SourceRange, warning } from "@terrane/diagnostics";
import { checkAttributeSteps, type Reference, type Subject } from "@terrane/lang";
import { deprecatedOutput, deprecatedWithin } from "./deprecated-outputs.ts";
import {
  type ActionNode,
  type ConfigNode,
  findResource,
  hasKeys,
  type ModuleNodes,
  type ResourceNode,
} from "./node.ts";
import type { Use } from "./uses.ts";

/** What a reference is resolved against. */
export interface Resolving {
  readonly modules: ReadonlyMap<Config, ModuleNodes>;
  readonly diagnostics: Diagnostic[];
}

const RESOURCE_WORDS = { managed: "resource", data: "data source", ephemeral: "ephemeral resource" } as const;

function undeclared(
  what: string,
  name: string,
  config: Config,
  names: Iterable<string>,
  range: SourceRange,
): Diagnostic {
  const where = config.path.length > 0 ? formatModulePath(config.path) : "The root module";
  const wayOut = didYouMean(name, names) || " Declare it there, or correct the name.";
  return error(`Undeclared ${what}`, `${where} has no ${what} "${name}".${wayOut}`, range);
}

/** The node of a resource that the module declares; otherwise an error. */
export function resolveResource(
  { modules, diagnostics }: Resolving,
  config: Config,
  resource: ResourceNode["block"]["address"],
  range: SourceRange,
): ResourceNode | undefined {
  const node = findResource(modules.get(config)!, resource);
  if (node) return node;
  const name = formatResource(resource);
  // A declared resource has no node when its type is not known, which is reported already.
  if (config.module.resources.has(name)) return undefined;
  const { variables, locals, calls, resources } = config.module;
  // A misspelt prefix, as in `vars.a`, reads as the type of a resource.
  const others = Object.entries({ var: variables, local: locals, module: calls })
    .filter(([, names]) => names.has(resource.name))
    .map(([prefix]) => `${prefix}.${resource.name}`);
  diagnostics.push(undeclared(RESOURCE_WORDS[resource.mode], name, config, [...resources.keys(), ...others], range));
  return undefined;
}

/** The node of an action that the module declares; otherwise an error. */
export function resolveAction(
  { modules, diagnostics }: Resolving,
  config: Config,
  name: string,
  range: SourceRange,
): ActionNode | undefined {
  const { actions } = config.module;
  if (!actions.has(name)) diagnostics.push(undeclared("action", name, config, actions.keys(), range));
  return modules.get(config)!.actions.get(name);
}

/** `list.TYPE.NAME` reads as a resource of type "list" and an attribute, and a resource may really have that type. */
function resolveList(
  { modules, diagnostics }: Resolving,
  config: Config,
  { traversal }: Reference,
): ConfigNode | undefined {
  const [type, name] = traversal.steps.map((step) => (step.kind === "attribute" ? step.name : undefined));
  const address = ["list", type, name].filter(Boolean).join(".");
  const { lists } = config.module;
  if (!lists.has(address)) diagnostics.push(undeclared("list", address, config, lists.keys(), traversal.range));
  return modules.get(config)!.lists.get(address);
}

function checkResourceSteps(
  target: ResourceNode,
  from: ConfigNode,
  reference: Reference,
  diagnostics: Diagnostic[],
): void {
  const { range } = reference.traversal;
  const steps = reference.traversal.steps.slice(reference.consumed);
  const repeated = target.block.repetition?.kind;
  const { check } = target.block;
  if (check !== undefined && !(from.kind === "check" && from.block.name === check)) {
    const detail = `${target.name} belongs to the check block "${check}", and only that block may read it.`;
    diagnostics.push(error("Data source out of reach", detail, range));
  }
  const { deprecated, deprecationMessage } = target.schema.block;
  if (deprecated) {
    const detail = `The provider has deprecated ${target.block.address.type}. ${deprecationMessage || "Its documentation says what to use instead."}`;
    diagnostics.push(warning("Deprecated resource type", detail, range));
  }
  if (hasKeys(target) && steps[0]?.kind === "attribute") {
    const example = `${target.name}[${repeated === "count" ? "0" : '"KEY"'}]`;
    const detail = `${target.name} has ${repeated}, so name one instance in brackets first, as in ${example}.`;
    diagnostics.push(error("Instance key missing", detail, range));
  } else if (hasKeys(target)) {
    checkAttributeSteps(target.schema.block, steps.slice(1), diagnostics);
  } else checkAttributeSteps(target.schema.block, steps, diagnostics);
}

function resolveModule(
  { modules, diagnostics }: Resolving,
  from: ConfigNode,
  use: Use,
  subject: Extract<Subject, { kind: "module" }>,
  range: SourceRange,
): ConfigNode | undefined {
  const { config } = use;
  const child = config.children.get(subject.name);
  if (!child) {
    diagnostics.push(undeclared("module call", subject.name, config, config.module.calls.keys(), range));
    return undefined;
  }
  const { outputs, completion } = modules.get(child)!;
  // Under for_each, `module.a.b` names the instance "b".
  const namesInstance = subject.key === undefined && completion?.block.repetition?.kind === "for_each";
  if (subject.output === undefined || namesInstance) {
    diagnostics.push(...deprecatedWithin(child, from, use, range));
    return completion;
  }
  const output = outputs.get(subject.output);
  if (output) diagnostics.push(...deprecatedOutput(child, output.block, range));
  return output ?? completion;
}

function ignoresDeprecations({ caller }: Config): boolean {
  return caller !== undefined && (caller.call.ignoresNestedDeprecations || ignoresDeprecations(caller.config));
}

/** The node that a reference waits for; undefined where there is none, or after an error. */
export function resolveReference(
  resolving: Resolving,
  from: ConfigNode,
  use: Use,
  reference: Reference,
): ConfigNode | undefined {
  if (!ignoresDeprecations(use.config)) return resolveSubject(resolving, from, use, reference);
  // All that a reference is warned of is a deprecation.
  const diagnostics: Diagnostic[] = [];
  const node = resolveSubject({ ...resolving, diagnostics }, from, use, reference);
  resolving.diagnostics.push(...diagnostics.filter(({ severity }) => severity === "error"));
  return node;
}

function resolveSubject(
  resolving: Resolving,
  from: ConfigNode,
  use: Use,
  reference: Reference,
): ConfigNode | undefined {
  const { subject, traversal } = reference;
  const { config } = use;
  const { diagnostics } = resolving;
  const { range } = traversal;
  switch (subject.kind) {
    case "variable":
    case "local": {
      const { locals, variables } = resolving.modules.get(config)!;
      const nodes = subject.kind === "local" ? locals : variables;
      const node = nodes.get(subject.name);
      const what = subject.kind === "local" ? "local value" : "input variable";
      if (!node) diagnostics.push(undeclared(what, subject.name, config, nodes.keys(), range));
      return node;
    }
    case "resource": {
      if (subject.resource.type === "list" && config.module.lists.size > 0)
        return resolveList(resolving, config, reference);
      if (subject.resource.type === "action" && !config.module.resources.has(formatResource(subject.resource))) {
        const detail = "An action has no value. It can be named only in the actions of an action_trigger.";
        return void diagnostics.push(error("Action used as a value", detail, range));
      }
      const node = resolveResource(resolving, config, subject.resource, range);
      if (node && !use.ordering) checkResourceSteps(node, from, reference, diagnostics);
      else if (node && subject.key !== undefined && !hasKeys(node)) {
        const detail = `${node.name} has neither count nor for_each, so its instance has no key. Remove the key.`;
        diagnostics.push(error("Instance key not allowed", detail, range));
      }
      return node;
    }
    case "module":
      return resolveModule(resolving, from, use, subject, range);
    case "count":
    case "each": {
      const needs = subject.kind === "count" ? "count" : "for_each";
      if (use.repeated === needs) return undefined;
      const detail = `"${subject.kind}" has a meaning only in the arguments of a block that sets ${needs}. Set ${needs}, or remove the reference.`;
      diagnostics.push(error(`No ${needs} here`, detail, range));
      return undefined;
    }
    case "self":
      if (from.kind === "resource" && use.self) checkAttributeSteps(from.schema.block, traversal.steps, diagnostics);
      else {
        const detail = `"self" has a meaning only in a resource's provisioners and postconditions. Name the object instead.`;
        diagnostics.push(error('No "self" here', detail, range));
      }
      return undefined;
    default:
      return undefined;
  }
}
