/** The typed contents of one module, after override files are merged. Each `range` is a block's header. */
import type { ProviderSource, Resource, Target } from "@terrane/addrs";
import type { Diagnostic, SourceFile, SourceRange } from "@terrane/diagnostics";
import type { Attribute, Body, Expression, TypeConstraint, TypeDefaults } from "@terrane/hcl";
import type { Reference } from "@terrane/lang";
import type { Path, Type, Value } from "@terrane/values";

/** A validation, precondition, postcondition or assertion. */
export interface Condition {
  readonly condition: Expression;
  readonly errorMessage: Expression;
  readonly range: SourceRange;
}

/** What decides a block's instances. */
export interface Repetition {
  readonly kind: "count" | "for_each" | "enabled";
  readonly expression: Expression;
}

/** A `variable` block. */
export interface Variable {
  readonly name: string;
  readonly description: string | undefined;
  readonly type: Type;
  readonly typeDefaults: TypeDefaults | undefined;
  /** Whether `-var` and `TF_VAR_` text is an expression; otherwise it is the string itself. */
  readonly parsesAsExpression: boolean;
  /** Converted to the type already. Undefined where the variable is required. */
  readonly default: Value | undefined;
  readonly nullable: boolean;
  readonly sensitive: boolean;
  readonly ephemeral: boolean;
  readonly deprecated: string | undefined;
  /** Where that message is written. */
  readonly deprecatedAt?: SourceRange | undefined;
  /** Whether it may be read before planning starts. Where this is not said, the dialect decides. */
  readonly const?: boolean | undefined;
  readonly validations: readonly Condition[];
  readonly range: SourceRange;
}

/** One entry of a `locals` block. */
export interface Local {
  readonly name: string;
  readonly expression: Expression;
  readonly range: SourceRange;
}

/** An `output` block. */
export interface Output {
  readonly name: string;
  readonly description: string | undefined;
  readonly expression: Expression;
  /** What the value is converted to. */
  readonly type?: TypeConstraint | undefined;
  readonly sensitive: boolean;
  readonly ephemeral: boolean;
  readonly deprecated: string | undefined;
  /** Where that message is written. */
  readonly deprecatedAt?: SourceRange | undefined;
  readonly dependsOn: readonly Reference[];
  readonly preconditions: readonly Condition[];
  readonly range: SourceRange;
}

/** A provider configuration as its module names it, such as `aws`, `aws.west` or `aws.by_region[each.key]`. */
export interface ProviderReference {
  readonly name: string;
  readonly alias: string | undefined;
  readonly key: Expression | undefined;
  readonly range: SourceRange;
}

/** A `provisioner` block. */
export interface ProvisionerBlock {
  readonly type: string;
  readonly when: "create" | "destroy";
  readonly onFailure: "fail" | "continue";
  readonly body: Body;
  /** The expressions of its `connection` block and of its resource's, which are dependencies even if nothing connects. */
  readonly connection: readonly Expression[];
  /** Its `connection` block over its resource's, argument by argument. */
  readonly connectionBody?: Body | undefined;
  readonly range: SourceRange;
}

/** One entry of `replace_triggered_by`. */
export interface ReplaceTrigger {
  readonly resource: Resource;
  /** The instance key, which may use `count.index` or `each.key`. */
  readonly key: Expression | undefined;
  /** The steps into the instance, as far as they are written out. */
  readonly path: Path;
  /** The steps from the first computed key on, as in `.tags[each.key]`. `triggerPath` gives the whole path. */
  readonly computedSteps: readonly (string | Expression)[];
  readonly range: SourceRange;
}

/** What `action` and `list` blocks share: a call to a provider, whose arguments are in a `config` block. */
export interface ProviderCallBlock {
  readonly type: string;
  readonly name: string;
  /** The contents of its `config` block. */
  readonly body: Body;
  readonly repetition: Repetition | undefined;
  /** As written, or implied by the type's prefix. */
  readonly provider: ProviderReference;
  readonly range: SourceRange;
}

/** An `action` block. */
export type ActionBlock = ProviderCallBlock;

/** A `list` block, which only a query file may hold. */
export interface ListBlock extends ProviderCallBlock {
  readonly includeResource: Expression | undefined;
  readonly limit: Expression | undefined;
}

/** When an action is invoked. A replacement counts as a creation. */
export type ActionEvent = "before_create" | "after_create" | "before_update" | "after_update";

/** An `action_trigger` block. */
export interface ActionTrigger {
  readonly events: readonly ActionEvent[];
  /** What a failure of one of the actions does; `halt` unless set. */
  readonly onFailure?: "halt" | "continue" | "taint" | undefined;
  readonly condition: Expression | undefined;
  /** Each `action` is an address such as `action.TYPE.NAME`. */
  readonly actions: readonly {
    readonly action: string;
    readonly key: Expression | undefined;
    readonly range: SourceRange;
  }[];
  readonly range: SourceRange;
}

/** A `resource`, `data` or `ephemeral` block. */
export interface ResourceBlock {
  readonly address: Resource;
  /** The arguments for the provider, without the meta-arguments. */
  readonly body: Body;
  readonly repetition: Repetition | undefined;
  readonly dependsOn: readonly Reference[];
  /** As written, or implied by the type's prefix. */
  readonly provider: ProviderReference;
  /** Whether the block has a `provider` argument. */
  readonly namesProvider: boolean;
  readonly preconditions: readonly Condition[];
  readonly postconditions: readonly Condition[];
  readonly provisioners: readonly ProvisionerBlock[];
  readonly createBeforeDestroy: boolean;
  readonly preventDestroy: boolean;
  /** A `prevent_destroy` that has to be evaluated. `preventDestroy` is then true, since it may be. */
  readonly preventDestroyIf?: Expression | undefined;
  /** `destroy = false`: an object that would be deleted is forgotten. */
  readonly skipDestroy?: boolean | undefined;
  readonly ignoreChanges: "all" | readonly { readonly path: Path; readonly range: SourceRange }[];
  readonly replaceTriggeredBy: readonly ReplaceTrigger[];
  readonly actionTriggers?: readonly ActionTrigger[] | undefined;
  /** The name of the `check` block that holds this data source. */
  readonly check: string | undefined;
  readonly range: SourceRange;
}

/** A `module` block. */
export interface ModuleCall {
  readonly name: string;
  readonly source: Expression;
  readonly version: Expression | undefined;
  readonly arguments: ReadonlyMap<string, Attribute>;
  readonly repetition: Repetition | undefined;
  readonly dependsOn: readonly Reference[];
  /** Whether the use of deprecated outputs and attributes inside the module goes without a warning. */
  readonly ignoresNestedDeprecations?: boolean | undefined;
  /** Undefined where the block has no `providers` argument. */
  readonly providers: readonly { readonly child: ProviderReference; readonly parent: ProviderReference }[] | undefined;
  readonly range: SourceRange;
}

/** A `provider` block. */
export interface ProviderBlock {
  readonly name: string;
  readonly alias: string | undefined;
  readonly version: string | undefined;
  readonly forEach: Expression | undefined;
  readonly body: Body;
  /** It sets nothing, so in a child module it only stands for what the caller passes. */
  readonly empty: boolean;
  readonly range: SourceRange;
}

/** One entry of `required_providers`. */
export interface RequiredProvider {
  readonly name: string;
  readonly source: ProviderSource;
  /** The source names no host, so `loadConfig` chooses one. */
  readonly hostImplied: boolean;
  readonly version: string | undefined;
  readonly aliases: readonly string[];
  /** Its `source` and `version`, where they read variables or locals. `loadConfig` works them out. */
  readonly computed?: readonly Attribute[] | undefined;
  readonly range: SourceRange;
}

/** A `moved` block. Its addresses are relative to its module. */
export interface Moved {
  readonly from: Target;
  readonly to: Target;
  readonly range: SourceRange;
}

/** A `removed` block. Its address is relative to its module, and has no keys. */
export interface Removed {
  readonly from: Target;
  readonly destroy: boolean;
  /** Whether `destroy` is written. Where it is not, the dialect decides. */
  readonly saysWhether: boolean;
  readonly provisioners: readonly ProvisionerBlock[];
  readonly range: SourceRange;
}

/** An `import` block. The keys of its address are expressions. */
export interface Import {
  readonly module: readonly { readonly name: string; readonly key: Expression | undefined }[];
  readonly resource: Resource;
  readonly key: Expression | undefined;
  /** Where that address is written. */
  readonly toRange?: SourceRange | undefined;
  /** The expression of `id`, or that of `identity` where the block names its object so. */
  readonly id: Expression;
  readonly byIdentity?: boolean | undefined;
  readonly forEach: Expression | undefined;
  readonly provider: ProviderReference | undefined;
  readonly range: SourceRange;
}

/** A `check` block. Its data source is among the module's resources too. */
export interface Check {
  readonly name: string;
  readonly data: ResourceBlock | undefined;
  readonly assertions: readonly Condition[];
  readonly range: SourceRange;
}

/** A labelled block whose schema another package knows. */
export interface OpaqueBlock {
  readonly label: string;
  readonly body: Body;
  readonly range: SourceRange;
}

/** The contents of one directory. Calls with the same directory share one Module. */
export interface Module {
  readonly files: readonly SourceFile[];
  readonly variables: ReadonlyMap<string, Variable>;
  readonly locals: ReadonlyMap<string, Local>;
  readonly outputs: ReadonlyMap<string, Output>;
  /** By printed address. */
  readonly resources: ReadonlyMap<string, ResourceBlock>;
  /** By address, as `action.TYPE.NAME`. */
  readonly actions: ReadonlyMap<string, ActionBlock>;
  /** By address, as `list.TYPE.NAME`. Only a root module that was read with its query files has any. */
  readonly lists: ReadonlyMap<string, ListBlock>;
  readonly calls: ReadonlyMap<string, ModuleCall>;
  /** By `name` or `name.alias`. */
  readonly providers: ReadonlyMap<string, ProviderBlock>;
  readonly requiredProviders: ReadonlyMap<string, RequiredProvider>;
  /** By the provider's local name. */
  readonly providerMeta: ReadonlyMap<string, OpaqueBlock>;
  readonly moved: readonly Moved[];
  readonly removed: readonly Removed[];
  readonly imports: readonly Import[];
  readonly checks: ReadonlyMap<string, Check>;
  readonly backend: OpaqueBlock | undefined;
  readonly encryption: Body | undefined;
  /** Where the module has a `cloud` block. That is then its `backend`, with the label `cloud`. */
  readonly cloud: SourceRange | undefined;
  /** The resources and calls, by printed address, in the `.tofu` files that the dialect does not read. */
  readonly unread?: ReadonlyMap<string, SourceRange> | undefined;
  /** Errors that do not stop an install. `loadConfig` reports them in any other load. */
  readonly deferred: readonly Diagnostic[];
}
