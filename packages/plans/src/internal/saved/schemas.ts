/** The schemas of a saved plan: which are kept, and their layout. Descriptions are left out. */
import { formatProviderSource, type ProviderSource, type Resource } from "@terrane/addrs";
import { allConfigs, type Config } from "@terrane/configs";
import type {
  Attribute,
  Block,
  Documented,
  FunctionParameter,
  FunctionSchema,
  NestedAttributes,
  NestedBlock,
  ProviderSchema,
  ResourceSchema,
  ResourceSchemas,
} from "@terrane/schema";
import type { Schemas } from "../../objects.ts";
import type { Plan } from "../../plan.ts";
import {
  type Codec,
  constant,
  flag,
  list,
  map,
  natural,
  oneOf,
  optional,
  optionalFlag,
  recursive,
  struct,
  text,
  via,
} from "./codec.ts";
import { type } from "./values.ts";

const documented: { readonly [K in keyof Required<Documented>]: Codec<Documented[K]> } = {
  description: constant<string | undefined>(undefined),
  descriptionKind: constant<Documented["descriptionKind"]>(undefined),
  deprecated: optionalFlag,
  deprecationMessage: optional(text),
};
const attribute = recursive<Attribute>((self) =>
  struct<Attribute>({
    ...documented,
    type,
    nested: optional(
      struct<NestedAttributes>({ nesting: oneOf("single", "list", "set", "map"), attributes: map(self) }),
    ),
    required: optionalFlag,
    optional: optionalFlag,
    computed: optionalFlag,
    sensitive: optionalFlag,
    writeOnly: optionalFlag,
  }),
);
const block = recursive<Block>((self) =>
  struct<Block>({
    ...documented,
    attributes: map(attribute),
    blocks: map(
      struct<NestedBlock>({
        nesting: oneOf("single", "group", "list", "set", "map"),
        block: self,
        minItems: optional(natural),
        maxItems: optional(natural),
      }),
    ),
  }),
);
const resources = via<ResourceSchemas, ReadonlyMap<string, ResourceSchema>>(
  map(struct<ResourceSchema>({ version: natural, block })),
  (schemas) => new Map(Array.from(schemas.keys(), (name) => [name, schemas.get(name)!])),
  (schemas) => schemas,
);
const parameter = struct<FunctionParameter>({ ...documented, name: text, type, allowNull: flag, allowUnknown: flag });

/** One provider's schema. */
export const providerSchema: Codec<ProviderSchema> = struct<ProviderSchema>({
  provider: block,
  providerMeta: optional(block),
  managed: resources,
  data: resources,
  ephemeral: resources,
  functions: map(
    struct<FunctionSchema>({
      ...documented,
      summary: constant<string | undefined>(undefined),
      parameters: list(parameter),
      variadic: optional(parameter),
      returnType: type,
    }),
  ),
  plansDestroy: flag,
});

/** The plan's schemas, less the types that neither the configuration nor a state names. */
export function schemasInUse(plan: Plan, config: Config): Schemas {
  const empty = (): Map<string, ResourceSchema> => new Map();
  const kept = new Map(
    Array.from(plan.schemas, ([source, schema]) => [
      source,
      { ...schema, managed: empty(), data: empty(), ephemeral: empty() },
    ]),
  );
  const keep = (provider: ProviderSource, { mode, type: name }: Resource): void => {
    const source = formatProviderSource(provider);
    const schema = plan.schemas.get(source)?.[mode].get(name);
    if (schema) kept.get(source)?.[mode].set(name, schema);
  };
  for (const each of allConfigs(config)) {
    for (const { address, provider } of each.module.resources.values())
      keep(each.providerSource(provider.name), address);
  }
  for (const objects of [
    plan.changes,
    plan.drift,
    plan.previousState.instances.values(),
    plan.priorState.instances.values(),
  ]) {
    let last: Resource | undefined;
    let lastProvider: ProviderSource | undefined;
    for (const { address, provider } of objects) {
      if (address.resource !== last || provider.config.source !== lastProvider)
        keep(provider.config.source, address.resource);
      last = address.resource;
      lastProvider = provider.config.source;
    }
  }
  return kept;
}
