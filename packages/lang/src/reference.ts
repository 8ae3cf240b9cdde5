/** What a name in an expression refers to. */
import type { InstanceKey, Resource, ResourceMode } from "@terrane/addrs";
import { type DiagnosticsError, didYouMean, failure, type SourceRange } from "@terrane/diagnostics";
import { type Expression, functionCallsOf, type Traversal, traversalsOf } from "@terrane/hcl";
import { toInteger } from "@terrane/values";
import * as Result from "effect/Result";

/** The thing that a reference names. */
export type Subject =
  | { readonly kind: "variable" | "local"; readonly name: string }
  /** `key` is set where a constant index follows the name. */
  | { readonly kind: "resource"; readonly resource: Resource; readonly key: InstanceKey }
  /** `output` is set for `module.a.out` and `module.a[0].out`, which wait for that output alone. */
  | { readonly kind: "module"; readonly name: string; readonly key: InstanceKey; readonly output: string | undefined }
  | { readonly kind: "count" | "self" }
  | { readonly kind: "each"; readonly name: "key" | "value" }
  | { readonly kind: "path"; readonly name: "module" | "root" | "cwd" }
  | { readonly kind: "terraform"; readonly name: "workspace" | "applying" };

/** A subject, and where it is named. */
export interface Reference {
  readonly subject: Subject;
  readonly traversal: Traversal;
  /**
   * How many of the traversal's steps name the subject; the rest lead into its value. A resource's key is among the
   * rest, and so is a module's unless an output follows it.
   */
  readonly consumed: number;
}

/** A call of the form `provider::name::function()` or `provider::name::alias::function()`. */
export interface ProviderFunctionCall {
  /** The whole name, as written. */
  readonly name: string;
  readonly provider: string;
  readonly alias: string | undefined;
  readonly function: string;
  readonly range: SourceRange;
}

type Parsed = Result.Result<Reference, DiagnosticsError>;

const RESERVED_ROOTS = new Set(["template", "lazy", "arg"]);

function nameAt({ steps }: Traversal, index: number): string | undefined {
  const step = steps[index];
  return step?.kind === "attribute" ? step.name : undefined;
}

function invalid(traversal: Traversal, detail: string): Parsed {
  return Result.fail(failure("Invalid reference", detail, traversal.range));
}

/** Goes on with the key at a step, or with none where that step is not an index. */
function withKey(traversal: Traversal, index: number, next: (key: InstanceKey) => Parsed): Parsed {
  const step = traversal.steps[index];
  if (step?.kind !== "index") return next(undefined);
  const { key } = step;
  const parsed = key.kind === "string" ? key.value : key.kind === "number" ? toInteger(key.value) : undefined;
  return parsed === undefined ? invalid(traversal, "An instance key is a string or a whole number.") : next(parsed);
}

function parseResource(traversal: Traversal, mode: ResourceMode, prefixed: boolean): Parsed {
  const { root } = traversal;
  const consumed = prefixed ? 2 : 1;
  const type = prefixed ? nameAt(traversal, 0) : root;
  const name = nameAt(traversal, consumed - 1);
  if (type === undefined || name === undefined) {
    return invalid(
      traversal,
      prefixed
        ? `Follow "${root}" with a type and a name, as in ${root}.TYPE.NAME.`
        : `"${root}" alone names nothing here. Write ${root}.NAME for a resource, var.${root} for a variable, or put it in quotes for a string.`,
    );
  }
  const resource = { mode, type, name };
  return withKey(traversal, consumed, (key) =>
    Result.succeed({ subject: { kind: "resource", resource, key }, traversal, consumed }),
  );
}

function parseModule(traversal: Traversal): Parsed {
  const name = nameAt(traversal, 0);
  if (name === undefined) return invalid(traversal, 'Follow "module" with the name of a call, as in module.NAME.');
  return withKey(traversal, 1, (key) => {
    const outputIndex = key === undefined ? 1 : 2;
    const output = nameAt(traversal, outputIndex);
    const consumed = output === undefined ? 1 : outputIndex + 1;
    return Result.succeed({ subject: { kind: "module", name, key, output }, traversal, consumed });
  });
}

function parseNamed(traversal: Traversal, kind: "variable" | "local"): Parsed {
  const { root } = traversal;
  const name = nameAt(traversal, 0);
  if (name === undefined) return invalid(traversal, `Follow "${root}" with a dot and a name, as in ${root}.NAME.`);
  return Result.succeed({ subject: { kind, name }, traversal, consumed: 1 });
}

function parseFixed<const Name extends string>(
  traversal: Traversal,
  names: readonly Name[],
  subjectOf: (name: Name) => Subject,
): Parsed {
  const given = nameAt(traversal, 0);
  const name = names.find((candidate) => candidate === given);
  if (name !== undefined) return Result.succeed({ subject: subjectOf(name), traversal, consumed: 1 });
  const choices = names.map((candidate) => `${traversal.root}.${candidate}`).join(" or ");
  return invalid(traversal, `"${traversal.root}" can only be used as ${choices}.${didYouMean(given ?? "", names)}`);
}

function parse(traversal: Traversal): Parsed {
  switch (traversal.root) {
    case "var":
      return parseNamed(traversal, "variable");
    case "local":
      return parseNamed(traversal, "local");
    case "module":
      return parseModule(traversal);
    case "data":
    case "ephemeral":
      return parseResource(traversal, traversal.root, true);
    case "resource":
      return parseResource(traversal, "managed", true);
    case "self":
      return Result.succeed({ subject: { kind: "self" }, traversal, consumed: 0 });
    case "count":
      return parseFixed(traversal, ["index"], () => ({ kind: "count" }));
    case "each":
      return parseFixed(traversal, ["key", "value"], (name) => ({ kind: "each", name }));
    case "path":
      return parseFixed(traversal, ["module", "root", "cwd"], (name) => ({ kind: "path", name }));
    case "terraform":
    case "tofu":
      return parseFixed(traversal, ["workspace", "applying"], (name) => ({ kind: "terraform", name }));
    default:
      return RESERVED_ROOTS.has(traversal.root)
        ? invalid(
            traversal,
            `"${traversal.root}" is reserved. For a resource of that type, write resource.${traversal.root}.NAME.`,
          )
        : parseResource(traversal, "managed", false);
  }
}

const parsedTraversals = new WeakMap<Traversal, Parsed>();

/** What a traversal names. One traversal always gives the same Reference object. */
export function parseReference(traversal: Traversal): Result.Result<Reference, DiagnosticsError> {
  let parsed = parsedTraversals.get(traversal);
  if (!parsed) parsedTraversals.set(traversal, (parsed = parse(traversal)));
  return parsed;
}

/** The references among some traversals, without the invalid ones. */
export function validReferences(traversals: readonly Traversal[]): Reference[] {
  return traversals
    .map(parseReference)
    .filter(Result.isSuccess)
    .map(({ success }) => success);
}

/** The references in an expression. Invalid ones are left out, since evaluation reports them. */
export function expressionReferences(expression: Expression): Reference[] {
  return validReferences(traversalsOf(expression));
}

/** Every call of a provider's function in some expressions. */
export function providerFunctionsOf(expressions: Iterable<Expression>): ProviderFunctionCall[] {
  const calls: ProviderFunctionCall[] = [];
  for (const expression of expressions) {
    for (const { name, range } of functionCallsOf(expression)) {
      const match = /^provider::([^:]+)(?:::([^:]+))?::([^:]+)$/.exec(name);
      if (match) calls.push({ name, provider: match[1]!, alias: match[2], function: match[3]!, range });
    }
  }
  return calls;
}
