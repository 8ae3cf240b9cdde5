/** Which expressions and variables could hold a secret: all that reaches a place that takes one. */
import { formatResource } from "@terrane/addrs";
import type { Config, ProvisionerBlock } from "@terrane/configs";
import { type Body, childrenOf, type Expression, traversalsOf } from "@terrane/hcl";
import { parseReference, type Reference } from "@terrane/lang";
import * as Result from "effect/Result";
import type { Unit } from "./expressions.ts";
import type { Outline } from "./outline.ts";

function expressionsIn(body: Body | undefined): Expression[] {
  if (!body) return [];
  if (body.syntax === "json") return [body.value];
  if (body.syntax === "merged") return [body.base, body.override].flatMap(expressionsIn);
  return [
    ...body.attributes.map(({ expression }) => expression),
    ...body.blocks.flatMap((block) => expressionsIn(block.body)),
  ];
}

/** The whole expressions in a unit: itself, or the arguments of a block at any depth. */
function argumentsIn(unit: Unit | undefined, found: Unit[] = []): Unit[] {
  if (unit?.kind === "expression") found.push(unit);
  else for (const part of unit?.parts ?? []) argumentsIn(part, found);
  return found;
}

/** The arguments of each call of `sensitive`. */
function madeSensitive(node: Expression, found: Expression[] = []): readonly Expression[] {
  if (node.kind === "call" && /^(?:core::)?sensitive$/.test(node.name)) found.push(...node.args);
  else for (const child of childrenOf(node)) madeSensitive(child, found);
  return found;
}

/** An expression that may give a secret, in the module that evaluates it. */
interface Lead {
  readonly config: Config;
  readonly expression: Expression;
  readonly bound?: Unit["bound"];
  /** The resource that `self` is. */
  readonly self?: string | undefined;
}

/** Adds a unit to those of the module that evaluates it, and tells whether it is new there. Calls of one module share its units. */
function note(units: Map<Config, Set<Unit>>, config: Config, unit: Unit): boolean {
  const own = units.get(config) ?? new Set();
  const isNew = !own.has(unit);
  units.set(config, own.add(unit));
  return isNew;
}

/** Follows references backwards. It evaluates nothing, so a branch that is not taken counts too. */
class Search {
  readonly found = new Map<Config, Set<Unit>>();
  readonly #outlines: ReadonlyMap<Config, Outline>;
  readonly #leads: Lead[] = [];
  readonly #followed = new Map<Config, Set<Unit>>();

  constructor(outlines: ReadonlyMap<Config, Outline>) {
    this.#outlines = outlines;
    for (const [config, outline] of outlines) this.#begin(config, outline);
    for (const lead of this.#leads) this.#follow(lead);
  }

  #begin(config: Config, { module: units, call }: Outline): void {
    const examine = (unit: Unit, owner: Config): void => {
      if (unit.secret) return this.#take(unit, owner);
      for (const expression of madeSensitive(unit.node as Expression)) {
        note(this.found, owner, unit);
        this.#leads.push({ config: owner, expression, bound: unit.bound });
      }
    };
    for (const unit of units.values()) {
      if (unit.secret) note(this.found, config, unit);
      for (const argument of argumentsIn(unit)) examine(argument, config);
    }
    for (const argument of argumentsIn(call)) examine(argument, config.caller!.config);

    const { resources, removed, backend, encryption, providerMeta, calls } = config.module;
    const provisioning = (blocks: readonly ProvisionerBlock[]) =>
      blocks.flatMap(({ body, connection }) => [...expressionsIn(body), ...connection]);
    for (const [self, { provisioners, repetition }] of resources) {
      const bound = new Map(repetition ? [["each", repetition.expression]] : []);
      for (const expression of provisioning(provisioners)) this.#leads.push({ config, expression, bound, self });
    }
    const bodies = [backend?.body, encryption, ...Array.from(providerMeta.values(), ({ body }) => body)];
    const sources = Array.from(calls.values(), ({ source }) => source);
    for (const expression of [
      ...bodies.flatMap(expressionsIn),
      ...sources,
      ...removed.flatMap(({ provisioners }) => provisioning(provisioners)),
    ])
      this.#leads.push({ config, expression });
  }

  #take(unit: Unit | undefined, config: Config): void {
    for (const argument of argumentsIn(unit)) {
      if (!note(this.#followed, config, argument)) continue;
      note(this.found, config, argument);
      this.#leads.push({ config, expression: argument.node as Expression, bound: argument.bound });
    }
  }

  #follow({ config, expression, bound, self }: Lead): void {
    for (const traversal of traversalsOf(expression)) {
      const collection = bound?.get(traversal.root);
      const reference = Result.getOrUndefined(parseReference(traversal));
      if (collection) this.#takeCollection(config, collection);
      else if (reference) this.#reach(config, reference, self);
    }
  }

  readonly #written = new Map<Config, ReadonlyMap<Unit["node"], Unit>>();

  /** What a block or a call repeats over. */
  #takeCollection(config: Config, collection: Expression): void {
    if (!this.#written.has(config)) {
      const calls = Array.from(config.children.values(), (child) => this.#outlines.get(child)!.call);
      const all = [...this.#outlines.get(config)!.module.values(), ...calls].flatMap((unit) => argumentsIn(unit));
      this.#written.set(config, new Map(all.map((unit) => [unit.node, unit])));
    }
    this.#take(this.#written.get(config)!.get(collection), config);
  }

  #reach(config: Config, { subject, traversal, consumed }: Reference, self: string | undefined): void {
    const { module: units, call } = this.#outlines.get(config)!;
    if (subject.kind === "local") this.#take(units.get(`local.${subject.name}`), config);
    else if (subject.kind === "variable") {
      const variable = units.get(`var.${subject.name}`);
      if (variable) note(this.found, config, variable);
      if (call)
        this.#take(
          call.parts.find(({ name }) => name === `call/${subject.name}`),
          config.caller!.config,
        );
    } else if (subject.kind === "module") {
      const child = config.children.get(subject.name);
      for (const name of child?.module.outputs.keys() ?? [])
        if (name === (subject.output ?? name))
          this.#take(this.#outlines.get(child!)!.module.get(`output.${name}`), child!);
    } else if (subject.kind === "resource" || subject.kind === "self") {
      const name = subject.kind === "resource" ? formatResource(subject.resource) : (self ?? "");
      const attribute = traversal.steps.slice(consumed).find((step) => step.kind === "attribute")?.name;
      // What a data source gives is often made of its arguments, and `terraform_data` repeats one.
      const all = attribute === undefined || name.startsWith("data.");
      const wanted = `${name}/${attribute === "output" ? "input" : attribute}`;
      for (const part of units.get(name)?.parts.find(({ kind }) => kind === "body")?.parts ?? [])
        if (all || part.name === wanted || part.name === `${name}/${attribute}`) this.#take(part, config);
    }
  }
}

/** By the module that evaluates them, the arguments, locals, outputs and variables of which no digest may be kept, if they hold any data. */
export function secretUnits(outlines: ReadonlyMap<Config, Outline>): ReadonlyMap<Config, ReadonlySet<Unit>> {
  return new Search(outlines).found;
}
