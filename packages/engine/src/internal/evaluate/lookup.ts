/** The value that each kind of reference gives. */
import type { InstanceKey } from "@terrane/addrs";
import { type Diagnostic, error } from "@terrane/diagnostics";
import type { EvalContext, HclFunction } from "@terrane/hcl";
import { type Reference, type Scope, scopeContext } from "@terrane/lang";
import { impliedType } from "@terrane/schema";
import {
  boolValue,
  EPHEMERAL,
  mark,
  numberType,
  numberValue,
  stringType,
  stringValue,
  unknownValue,
  type Value,
  withOrigins,
} from "@terrane/values";
import { assemble, expansionOver } from "../expand/instances.ts";
import type { ModuleScope } from "../expand/module-scope.ts";
import { findResource, type ResourceNode } from "../graph/node.ts";
import type { Run } from "../run.ts";
import { moduleOutline, moduleValue } from "./module-value.ts";

/** What `count`, `each` and `self` mean for one instance. Whatever is left out is unknown. */
export interface Own {
  readonly key?: InstanceKey;
  readonly eachValue?: Value | undefined;
  readonly self?: Value | undefined;
}

/** What stands for an instance of which nothing is known. */
export function unknownInstance(node: ResourceNode): Value {
  const value = unknownValue(impliedType(node.schema.block));
  return node.block.address.mode === "ephemeral" ? mark(value, EPHEMERAL) : value;
}

function resourceValue(run: Run, scope: ModuleScope, node: ResourceNode): Value {
  const values = scope.resources.get(node.name) ?? run.stored.resource(scope, node);
  if (!values) {
    const instance = unknownInstance(node);
    const { repetition } = node.block;
    if (!repetition) return instance;
    // By the apply, a repeated resource that was left out and that the state lacks has no instances.
    if (run.phase === "apply" && !instance.marks) return assemble(expansionOver(repetition, []), () => instance);
    return instance.marks ? mark(unknownValue(), EPHEMERAL) : unknownValue();
  }
  return (values.whole ??= assemble(values.visible, (key) => {
    const value = values.get(key) ?? run.stored.instance(scope.instanceAddress(node, key), node);
    if (value && !value.hasUnknowns) return value;
    // A resource that has no object at all gives no hint of its type, as in OpenTofu.
    const untyped = key === undefined && node.block.address.mode !== "ephemeral";
    return withOrigins(value ?? (untyped ? unknownValue() : unknownInstance(node)), scope.instanceLabel(node, key));
  }));
}

function undeclared({ traversal }: Reference, diagnostics: Diagnostic[]): Value {
  diagnostics.push(error("Undeclared name", "The module declares nothing by this name.", traversal.range));
  return unknownValue();
}

function lookup(run: Run, scope: ModuleScope, own: Own, reference: Reference, diagnostics: Diagnostic[]): Value {
  const { subject } = reference;
  const { module, directory } = scope.config;
  switch (subject.kind) {
    case "variable":
      return (
        scope.variables.get(subject.name) ??
        (module.variables.has(subject.name) ? unknownValue() : undeclared(reference, diagnostics))
      );
    case "local":
      return (
        scope.locals.get(subject.name) ??
        (module.locals.has(subject.name) ? unknownValue() : undeclared(reference, diagnostics))
      );
    case "resource": {
      const node = findResource(run.graph.modules.get(scope.config)!, subject.resource);
      return node ? resourceValue(run, scope, node) : undeclared(reference, diagnostics);
    }
    case "module":
      if (!module.calls.has(subject.name)) return undeclared(reference, diagnostics);
      return (run.phase === "validate" ? moduleOutline : moduleValue)(scope, subject, reference, diagnostics);
    case "count":
      return typeof own.key === "number" ? numberValue(own.key) : unknownValue(numberType);
    case "each":
      if (subject.name === "value") return own.eachValue ?? unknownValue();
      if (own.key === undefined) return unknownValue(stringType);
      return typeof own.key === "number" ? numberValue(own.key) : stringValue(own.key);
    case "self":
      return own.self ?? unknownValue();
    case "path":
      return stringValue(
        { module: directory, root: run.root.config.directory, cwd: run.options.workingDirectory }[subject.name],
      );
    case "terraform":
      if (subject.name === "workspace") return stringValue(run.options.workspace);
      return mark(boolValue(run.phase === "apply"), EPHEMERAL);
  }
}

class InstanceScope implements Scope {
  private readonly run: Run;
  private readonly scope: ModuleScope;
  private readonly own: Own;

  constructor(run: Run, scope: ModuleScope, own: Own) {
    this.run = run;
    this.scope = scope;
    this.own = own;
  }

  lookup(reference: Reference, diagnostics: Diagnostic[]): Value {
    return lookup(this.run, this.scope, this.own, reference, diagnostics);
  }

  function(name: string): HclFunction | undefined {
    return this.run.functions.find(this.scope.config, name);
  }

  functionNames(): Iterable<string> {
    return this.run.functions.names(this.scope.config);
  }
}

/** The context for expressions in a module instance, and within it for one instance of a block. */
export function contextOf(run: Run, scope: ModuleScope, own: Own = {}): EvalContext {
  return scopeContext(new InstanceScope(run, scope, own));
}

/** The context for the arguments of the call that made a module instance. */
export function callerContextOf(run: Run, scope: ModuleScope): EvalContext {
  return (scope.callerContext ??= contextOf(run, scope.parent!, scope));
}
