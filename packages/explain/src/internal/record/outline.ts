/** All that is written in a configuration and bears on its objects, as units in tables. */
import { formatModulePath, formatProviderSource } from "@terrane/addrs";
import type { Config, ProviderBlock, Repetition, ResourceBlock, Variable } from "@terrane/configs";
import type { SourceRange } from "@terrane/diagnostics";
import { asKeyword, type Body, type BodyContent, type Expression, partialContent } from "@terrane/hcl";
import { schemaOf } from "@terrane/plans";
import type { Attribute, Block } from "@terrane/schema";
import { formatPath, formatType } from "@terrane/values";
import type { ExplainOptions } from "../../options.ts";
import { ELEMENTS, expressionUnit, type Unit, valueText } from "./expressions.ts";

/** What a `dynamic` block holds. */
export const DYNAMIC = {
  attributes: [{ name: "for_each" }, { name: "iterator" }, { name: "labels" }],
  blocks: [{ type: "content" }],
};

/** The arguments of providers that are no credentials. Schemas seldom mark those that are, so all others count as such. */
const HARMLESS = new Set(["default_tags", "ignore_tags", "default_labels", "region", "zone", "project", "location"]);

/** The table of the providers' versions. */
export const PROVIDERS = "providers";

/** The name of a module's table. */
export function moduleTable(path: Config["path"]): string {
  return formatModulePath(path) || "root";
}

/** The name of the table of the call that leads to a module. */
export function callTable(path: Config["path"]): string {
  return `${formatModulePath(path)} call`;
}

/** Whether a module is called by a relative path, and so is the user's own. */
export function isLocal({ caller }: Config): boolean {
  return !caller || /^\.\.?[\\/]/.test(caller.source);
}

/** Where a unit stands. */
interface Place {
  readonly name: string;
  readonly owner: string;
  /** The names of the nested blocks around it, each with a dot. */
  readonly within: string;
  readonly secret: boolean;
  readonly bound: ReadonlyMap<string, Expression>;
}

function takesSecret({ sensitive, writeOnly, nested }: Attribute): boolean {
  return Boolean(sensitive || writeOnly) || [...(nested?.attributes.values() ?? [])].some(takesSecret);
}

function contentOf(
  body: Body,
  schema: Block | undefined,
): { attributes: BodyContent["attributes"]; blocks: BodyContent["blocks"] } {
  if (body.syntax === "native")
    return { attributes: new Map(body.attributes.map((each) => [each.name, each])), blocks: body.blocks };
  const types = Array.from(schema?.blocks ?? [], ([type, { nesting }]) => ({
    type,
    labels: nesting === "map" ? ["key"] : [],
  }));
  return partialContent(body, {
    attributes: Array.from(schema?.attributes.keys() ?? [], (name) => ({ name })),
    blocks: [...types, { type: "dynamic", labels: ["type"] }],
  }).value;
}

function fact(name: string, subject: string, text: string, range: SourceRange, parts: readonly Unit[] = []): Unit {
  return { kind: "fact", name, subject, text, range, parts };
}

function defaultsText(defaults: Variable["typeDefaults"]): string {
  const plain = (_: string, part: unknown): unknown =>
    part instanceof Map ? [...part] : typeof part === "bigint" ? String(part) : part;
  return defaults ? JSON.stringify(defaults, plain) : "null";
}

/** The units of one module, and of the call that leads to it. */
export class Outline {
  /** By the name of the variable, local, output, resource or provider, which is that of the unit. */
  readonly module: ReadonlyMap<string, Unit>;
  /** The call itself, whose parts are its repetition and its arguments. The root module has none. */
  readonly call: Unit | undefined;
  readonly #config: Config;
  readonly #options: ExplainOptions;
  #paths: Readonly<Record<string, string>>;

  /** `twin` is the outline of another call of the same module, whose units are the same. */
  constructor(config: Config, options: ExplainOptions, twin?: Outline) {
    this.#config = config;
    this.#options = options;
    const pathsOf = ({ directory }: Config) => ({ "path.module": directory, "path.root": options.config.directory });
    this.#paths = pathsOf(config.caller?.config ?? config);
    this.call = this.#call();
    this.#paths = pathsOf(config);
    this.module = twin?.module ?? this.#units();
  }

  #units(): ReadonlyMap<string, Unit> {
    const { variables, locals, outputs, resources, providers } = this.#config.module;
    const units = new Map<string, Unit>();
    const add = (unit: Unit): unknown => units.set(unit.name, unit);
    const named = (name: string, expression: Expression, secret = false): Unit =>
      expressionUnit(expression, name, name, this.#paths, secret);
    for (const variable of variables.values()) add(this.#variable(variable));
    for (const { name, expression } of locals.values()) add(named(`local.${name}`, expression));
    for (const { name, expression, sensitive, ephemeral } of outputs.values())
      add(named(`output.${name}`, expression, sensitive || ephemeral));
    for (const [name, block] of resources) add(this.#resource(name, block));
    for (const [name, block] of providers) add(this.#provider(name, block));
    return units;
  }

  /** The root module's variables stand for their values, and others for their defaults. */
  #variable({ name, type, typeDefaults, nullable, sensitive, ephemeral, range, default: fallback }: Variable): Unit {
    const own = `var.${name}`;
    const given = this.#config.caller ? undefined : this.#options.plan.variables.get(name);
    const value = given && (given.kind !== "null" || nullable) ? given : fallback;
    const around = `${formatType(type)} ${defaultsText(typeDefaults)}`;
    const entries = given && "entries" in given && given.entries.size <= ELEMENTS ? [...given.entries] : [];
    const parts = entries.map(([key, part]) =>
      fact(`${own}/${JSON.stringify(key)}`, own, around + valueText(part), range),
    );
    const text = around + (value ? valueText(value) : "");
    return { kind: "fact", name: own, subject: own, text, range, parts, secret: sensitive || ephemeral };
  }

  #argument(expression: Expression, name: string, place: Place, secret = false): Unit {
    const subject = `${place.within}${name} of ${place.owner}`;
    return expressionUnit(
      expression,
      `${place.name}/${name}`,
      subject,
      this.#paths,
      secret || place.secret,
      place.bound,
    );
  }

  #repeated(
    name: string,
    owner: string,
    repetition: Repetition | undefined,
    range: SourceRange,
    parts: (place: Place) => Unit[],
  ): Unit {
    const place = { name, owner, within: "", secret: false, bound: new Map() };
    const bound = new Map(repetition?.kind === "for_each" ? [["each", repetition.expression]] : []);
    const own = repetition
      ? [this.#argument(repetition.expression, repetition.kind, { ...place, name: `${name}#` })]
      : [];
    return fact(name, owner, repetition?.kind ?? "", range, [...own, ...parts({ ...place, bound })]);
  }

  #call(): Unit | undefined {
    const { caller, module } = this.#config;
    if (!caller) return undefined;
    const { name, repetition, range, arguments: given } = caller.call;
    // The address of a remote source may hold a token. A change to one shows in the module's own table.
    const source = `${isLocal(this.#config) ? caller.source : ""} ${caller.version ?? ""}`;
    return this.#repeated("call", `module.${name}`, repetition, range, (place) => [
      fact("source", place.owner, source, (caller.call.version ?? caller.call.source).range),
      ...Array.from(given, ([variable, { expression }]) => {
        const { sensitive, ephemeral } = module.variables.get(variable) ?? {};
        return this.#argument(expression, variable, place, sensitive || ephemeral);
      }),
    ]);
  }

  #resource(name: string, { address, provider, repetition, range, body, ignoreChanges }: ResourceBlock): Unit {
    const schema = schemaOf(this.#options.plan.schemas, this.#config.providerSource(provider.name), address)?.block;
    const ignored = ignoreChanges === "all" ? "all" : ignoreChanges.map(({ path }) => formatPath(path)).join();
    return this.#repeated(name, name, repetition, range, (place) => [
      this.#body(body, schema, { ...place, secret: !schema || address.mode === "ephemeral" }, range),
      ...(ignored ? [fact(`${name}#ignore`, name, ignored, range)] : []),
    ]);
  }

  #provider(name: string, { name: local, forEach, body, range }: ProviderBlock): Unit {
    const schema = this.#options.plan.schemas.get(formatProviderSource(this.#config.providerSource(local)))?.provider;
    return this.#repeated(
      `provider ${name}`,
      `provider ${name}`,
      forEach && { kind: "for_each", expression: forEach },
      range,
      (place) => [this.#body(body, schema, place, range, (argument) => !HARMLESS.has(argument))],
    );
  }

  #body(
    body: Body,
    schema: Block | undefined,
    place: Place,
    range: SourceRange,
    secretive?: (name: string) => boolean,
  ): Unit {
    const { attributes, blocks } = contentOf(body, schema);
    const secret = (name: string): boolean => {
      const attribute = schema?.attributes.get(name);
      return place.secret || secretive?.(name) === true || (attribute !== undefined && takesSecret(attribute));
    };
    const parts = Array.from(attributes, ([name, { expression }]) =>
      this.#argument(expression, name, place, secret(name)),
    );
    const typeOf = ({ type, labels }: BodyContent["blocks"][number]): string =>
      type === "dynamic" ? labels[0]! : type;
    for (const type of new Set(blocks.map(typeOf))) {
      const own = blocks.filter((block) => typeOf(block) === type);
      const name = `${place.name}/${type}`;
      const inner = { ...place, within: `${place.within}${type}.`, secret: secret(type) };
      const each = own.map((block, at) =>
        this.#nested(block, schema?.blocks.get(type)?.block, { ...inner, name: `${name}/${at}` }),
      );
      const text = JSON.stringify(own.map((block) => [block.type, inner.secret ? [] : block.labels]));
      parts.push({
        kind: "list",
        name,
        subject: `${place.within}${type} of ${place.owner}`,
        text,
        range: own[0]!.range,
        parts: each,
      });
    }
    return { kind: "body", name: place.name, subject: place.owner, text: place.within, range, node: body, parts };
  }

  #nested({ type, labels, body, range }: BodyContent["blocks"][number], schema: Block | undefined, place: Place): Unit {
    if (type !== "dynamic") return this.#body(body, schema, place, range);
    const { attributes, blocks } = partialContent(body, DYNAMIC).value;
    const [forEach, iterator] = [attributes.get("for_each")?.expression, attributes.get("iterator")?.expression];
    const bound = new Map(place.bound);
    if (forEach) bound.set((iterator && asKeyword(iterator)) ?? labels[0]!, forEach);
    const content = this.#body(blocks[0]?.body ?? body, schema, { ...place, bound }, range);
    const controls = Array.from(attributes, ([name, { expression }]) =>
      this.#argument(expression, name, { ...place, name: `${place.name}#` }),
    );
    return { ...content, parts: [...controls, ...content.parts] };
  }
}
