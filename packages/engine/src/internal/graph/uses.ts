/** Which expressions each node evaluates, and what may be named in them. */
import type { Condition, Config, ProvisionerBlock, Repetition } from "@terrane/configs";
import { type Expression, type Traversal, traversalsOf } from "@terrane/hcl";
import { bodyExpressions, bodyTraversals, type Reference } from "@terrane/lang";
import type { Provisioner } from "@terrane/providers";
import type { Block } from "@terrane/schema";
import type { ConfigNode, ResourceNode } from "./node.ts";

/** Some expressions that are evaluated alike. */
export interface Use {
  /** The module in which their names are looked up. */
  readonly config: Config;
  readonly traversals: readonly Traversal[];
  readonly expressions: () => readonly Expression[];
  /** What gives `count` or `each` a meaning in them. */
  readonly repeated?: Repetition["kind"] | undefined;
  /** Whether they may name their own node, by `self` or by its name. */
  readonly self?: boolean | undefined;
  /** They only order the work, as in `depends_on`. */
  readonly ordering?: boolean | undefined;
}

type Traits = Pick<Use, "repeated" | "self">;

function ofExpressions(config: Config, given: readonly (Expression | undefined)[], traits?: Traits): Use {
  const expressions = given.filter((expression) => expression !== undefined);
  return { config, traversals: expressions.flatMap(traversalsOf), expressions: () => expressions, ...traits };
}

function ofBody(config: Config, { body }: Pick<ProvisionerBlock, "body">, block: Block, traits?: Traits): Use {
  return {
    config,
    traversals: bodyTraversals(body, block),
    expressions: () => bodyExpressions(body, block),
    ...traits,
  };
}

function ofOrdering(config: Config, references: readonly Reference[]): Use {
  return { config, traversals: references.map(({ traversal }) => traversal), expressions: () => [], ordering: true };
}

function parts(conditions: readonly Condition[]): Expression[] {
  return conditions.flatMap(({ condition, errorMessage }) => [condition, errorMessage]);
}

function resourceUses(node: ResourceNode, provisioners: ReadonlyMap<string, Provisioner>): Use[] {
  const { config, block } = node;
  const repeated = block.repetition?.kind;
  const keys = [block.provider.key, ...block.replaceTriggeredBy.map(({ key }) => key)];
  const uses = [
    ofBody(config, block, node.schema.block, { repeated }),
    ofExpressions(config, [block.repetition?.expression]),
    ofExpressions(config, [...keys, ...parts(block.preconditions)], { repeated }),
    ofExpressions(config, parts(block.postconditions), { repeated, self: true }),
    ofOrdering(config, block.dependsOn),
  ];
  for (const provisioner of block.provisioners) {
    const schema = provisioners.get(provisioner.type)?.schema;
    if (schema) uses.push(ofBody(config, provisioner, schema, { repeated, self: true }));
    uses.push(ofExpressions(config, provisioner.connection, { repeated, self: true }));
  }
  return uses;
}

/** All that a node evaluates. */
export function usesOf(node: ConfigNode, provisioners: ReadonlyMap<string, Provisioner>): Use[] {
  const { config } = node;
  switch (node.kind) {
    case "variable": {
      const { caller } = config;
      const argument = caller?.call.arguments.get(node.block.name)?.expression;
      const uses = caller ? [ofExpressions(caller.config, [argument], { repeated: caller.call.repetition?.kind })] : [];
      const { validations } = node.block;
      return validations.length > 0 ? [...uses, ofExpressions(config, parts(validations), { self: true })] : uses;
    }
    case "local":
      return [ofExpressions(config, [node.block.expression])];
    case "output": {
      const { expression, preconditions, dependsOn } = node.block;
      return [ofExpressions(config, [expression, ...parts(preconditions)]), ofOrdering(config, dependsOn)];
    }
    case "resource":
      return resourceUses(node, provisioners);
    case "provider": {
      if (!node.block) return [];
      const { forEach } = node.block;
      const body = ofBody(config, node.block, node.schema.provider, { repeated: forEach && "for_each" });
      return [body, ofExpressions(config, [forEach])];
    }
    case "call": {
      const { repetition, providers = [], dependsOn } = node.block;
      const keys = providers.map(({ parent }) => parent.key);
      return [
        ofExpressions(config, [repetition?.expression]),
        ofExpressions(config, keys, { repeated: repetition?.kind }),
        ofOrdering(config, dependsOn),
      ];
    }
    case "check":
      return [ofExpressions(config, parts(node.block.assertions))];
    case "import": {
      const { forEach, id, key, module } = node.block;
      const perImport = [id, key, ...module.map((step) => step.key)];
      return [ofExpressions(config, [forEach]), ofExpressions(config, perImport, { repeated: forEach && "for_each" })];
    }
    case "orphan":
    case "completion":
      return [];
  }
}
