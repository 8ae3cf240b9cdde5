/** The values in a configuration, worked out again from a plan when they are asked for. */
import {
  type AbsResourceInstance,
  formatAddress,
  formatModule,
  formatResource,
  type InstanceKey,
  type ModuleInstance,
  type Resource,
} from "@terrane/addrs";
import { type Config, finalVariableValue, type ResourceBlock, type Variable } from "@terrane/configs";
import { builtinFunctions } from "@terrane/functions";
import type { HclFunction } from "@terrane/hcl";
import { type Subject, scopeContext } from "@terrane/lang";
import { type Expansion, type Plan, type ResourceChange, schemaOf, storedValue } from "@terrane/plans";
import type { ResourceSchema } from "@terrane/schema";
import type { State } from "@terrane/states";
import { mark, objectValue, SENSITIVE, stringValue, type Value } from "@terrane/values";
import type { ExplainOptions } from "../../explain.ts";
import { assemble } from "../expand/instances.ts";
import { type Era, Frame, opaque } from "./frame.ts";
import { nothing } from "./route.ts";
import { instanceFrame } from "./slice.ts";

/** One instance of a resource, as far as the plan and the configuration know it. */
export interface PlannedObject extends Readonly<Record<Era, Value>> {
  readonly address: AbsResourceInstance;
  readonly label: string;
  readonly place: Place | undefined;
  readonly block: ResourceBlock | undefined;
  readonly schema: ResourceSchema | undefined;
  readonly change: ResourceChange | undefined;
  readonly drift: ResourceChange | undefined;
}

const providerFunction: HclFunction = { lazy: true, call: () => opaque };

function byAddress(changes: readonly ResourceChange[]): Map<string, ResourceChange> {
  const current = changes.filter(({ deposed }) => deposed === undefined);
  return new Map(current.map((change) => [formatAddress(change.address), change]));
}

/** A plan with its configuration. */
export class World {
  readonly options: ExplainOptions;
  readonly plan: Plan;
  readonly root: Place;
  readonly functions: ReadonlyMap<string, HclFunction>;
  readonly #changes: ReadonlyMap<string, ResourceChange>;
  readonly #drift: ReadonlyMap<string, ResourceChange>;
  readonly #objects = new Map<string, PlannedObject>();

  constructor(options: ExplainOptions) {
    const { plan, files, config } = options;
    this.options = options;
    this.plan = plan;
    const extraFunction = (name: string) => (name.startsWith("provider::") ? providerFunction : undefined);
    this.functions = builtinFunctions({ files, pure: true, planTimestamp: plan.timestamp, extraFunction });
    this.#changes = byAddress(plan.changes);
    this.#drift = byAddress(plan.drift);
    this.root = new Place(this, config, undefined, undefined);
  }

  /** The module instance at an address, if the configuration has its calls. */
  place(module: ModuleInstance): Place | undefined {
    return module.reduce<Place | undefined>((place, { name, key }) => place?.child(name, key), this.root);
  }

  object(address: AbsResourceInstance): PlannedObject {
    const label = formatAddress(address);
    const known = this.#objects.get(label);
    if (known) return known;
    const place = this.place(address.module);
    const block = place?.config.module.resources.get(formatResource(address.resource));
    const [change, drift] = [this.#changes.get(label), this.#drift.get(label)];
    const source = change?.provider.config.source ?? (block && place?.config.providerSource(block.provider.name));
    const schema = source && schemaOf(this.plan.schemas, source, address.resource);
    const stored = (state: State): Value | undefined => {
      const object = state.instances.get(label)?.current;
      return object && storedValue(object, schema);
    };
    const planned = change?.after ?? stored(this.plan.priorState) ?? opaque;
    const former =
      address.resource.mode === "data"
        ? (stored(this.plan.previousState) ?? nothing)
        : ((drift ?? change)?.before ?? planned);
    const object = { address, label, place, block, schema, change, drift, planned, former };
    this.#objects.set(label, object);
    return object;
  }
}

/** One instance of a module. */
export class Place {
  readonly world: World;
  readonly config: Config;
  readonly parent: Place | undefined;
  readonly address: ModuleInstance;
  /** What the printed address of anything in this instance starts with. */
  readonly prefix: string;
  readonly frame: Frame;
  #callerFrame: Frame | undefined;
  readonly #children = new Map<string, Place>();
  readonly #values = new Map<string, Value>();

  constructor(world: World, config: Config, parent: Place | undefined, key: InstanceKey) {
    this.world = world;
    this.config = config;
    this.parent = parent;
    this.address = parent ? [...parent.address, { name: config.path.at(-1)!, key }] : [];
    this.prefix = parent ? `${formatModule(this.address)}.` : "";
    const context = (era: Era) =>
      scopeContext({
        lookup: ({ subject }) => this.value(subject, era),
        function: (name) => world.functions.get(name) ?? providerFunction,
      });
    this.frame = new Frame(this, { planned: context("planned"), former: context("former") });
  }

  child(name: string, key: InstanceKey): Place | undefined {
    const config = this.config.children.get(name);
    const id = formatModule([{ name, key }]);
    if (config && !this.#children.has(id)) this.#children.set(id, new Place(this.world, config, this, key));
    return this.#children.get(id);
  }

  object(resource: Resource, key: InstanceKey): PlannedObject {
    return this.world.object({ kind: "instance", module: this.address, resource, key });
  }

  /** The instances that a resource or `module.NAME` here declared, unless the plan passed it over. */
  declared(name: string): Expansion | undefined {
    return this.world.plan.declared.get(this.prefix + name);
  }

  /** The frame of the arguments that make this instance. */
  callerFrame(): Frame {
    const { repetition } = this.config.caller!.call;
    return (this.#callerFrame ??= instanceFrame(this.parent!.frame, repetition, this.address.at(-1)!.key));
  }

  /** The value of a subject. That of a resource holds all its instances, whatever key it names. */
  value(subject: Subject, era: Era): Value {
    const id = `${era} ${subject.kind} ${idOf(subject)}`;
    if (!this.#values.has(id)) this.#values.set(id, this.#work(subject, era) ?? opaque);
    return this.#values.get(id)!;
  }

  #work(subject: Subject, era: Era): Value | undefined {
    const { module, directory } = this.config;
    const { options } = this.world;
    switch (subject.kind) {
      case "local": {
        const local = module.locals.get(subject.name);
        return local && this.frame.value(local.expression, era);
      }
      case "variable": {
        const variable = module.variables.get(subject.name);
        return variable && this.#variable(variable, era);
      }
      case "resource": {
        const name = formatResource(subject.resource);
        const expansion = this.#expansion(name, module.resources.get(name));
        return expansion && assemble(expansion, (key) => this.object(subject.resource, key)[era]);
      }
      case "module": {
        const { name, key, output } = subject;
        const expansion = this.#expansion(`module.${name}`, module.calls.get(name));
        if (!expansion) return undefined;
        // Under for_each, `module.a.b` names the instance "b".
        if (output !== undefined && key === undefined && expansion.kind === "for_each") {
          return this.child(name, output)?.outputs(era);
        }
        if (output !== undefined) return this.child(name, key)?.output(output, era);
        return assemble(expansion, (each) => this.child(name, each)?.outputs(era) ?? opaque);
      }
      case "path":
        return stringValue(
          { module: directory, root: options.config.directory, cwd: options.workingDirectory }[subject.name],
        );
      case "terraform":
        return subject.name === "workspace" ? stringValue(options.workspace) : undefined;
      default:
        return undefined;
    }
  }

  #expansion(name: string, block: Pick<ResourceBlock, "repetition"> | undefined): Expansion | undefined {
    return this.declared(name) ?? (block && !block.repetition ? { kind: "single" } : undefined);
  }

  #variable(variable: Variable, era: Era): Value {
    const { caller } = this.config;
    const argument = caller?.call.arguments.get(variable.name)?.expression;
    const given = caller
      ? argument && this.callerFrame().value(argument, era)
      : variable.ephemeral
        ? opaque
        : this.world.plan.variables.get(variable.name);
    const value = finalVariableValue(variable, given, undefined, variable.name, []);
    return variable.sensitive ? mark(value, SENSITIVE) : value;
  }

  output(name: string, era: Era): Value {
    const output = this.config.module.outputs.get(name);
    const value = output ? this.frame.value(output.expression, era) : opaque;
    return output?.sensitive ? mark(value, SENSITIVE) : value;
  }

  outputs(era: Era): Value {
    return objectValue(Array.from(this.config.module.outputs.keys(), (name) => [name, this.output(name, era)]));
  }
}

function idOf(subject: Subject): string {
  if (subject.kind === "resource") return formatResource(subject.resource);
  if (subject.kind === "module") return JSON.stringify([subject.name, subject.key, subject.output]);
  return "name" in subject ? subject.name : "";
}
