/** Evaluating expressions in the module instances of one walk. Nothing here outlives the walk, or changes a state. */
import type { Diagnostic } from "@terrane/diagnostics";
import type { EvalContext } from "@terrane/hcl";
import { moduleContext, type OwnValues, type Surroundings } from "@terrane/lang";
import * as Effect from "effect/Effect";
import type { ModuleScope } from "../expand/module-scope.ts";
import { ModuleTree } from "../expand/module-tree.ts";
import type { ConfigGraph } from "../graph/node.ts";
import { type Report, type Reported, stopHere } from "../report.ts";
import type { Session } from "../session.ts";
import type { StateReader } from "../state/writer.ts";
import { CheckResults } from "./check-results.ts";
import { Functions, type MissingCall } from "./functions.ts";
import type { EvaluationRules } from "./rules.ts";
import { ScopeValues, type ValueSources } from "./scope-values.ts";
import { StoredValues } from "./stored-values.ts";

/** One try at evaluation. It may be repeated, and gives undefined only after adding an error, unless it gives nothing at all. */
export type Pass<A> = (diagnostics: Diagnostic[]) => A | undefined;

/** How a pass came out. One that lacks calls to providers' functions counts for nothing. */
export type Attempt<A> =
  | { readonly kind: "done"; readonly value: A }
  | { readonly kind: "failed" }
  | { readonly kind: "lacking"; readonly calls: readonly MissingCall[] };

/** The values of one walk. */
export class Evaluator implements ValueSources {
  readonly graph: ConfigGraph;
  readonly rules: EvaluationRules;
  readonly surroundings: Surroundings;
  readonly modules: ModuleTree;
  readonly stored: StoredValues;
  readonly functions: Functions;
  readonly checks = new CheckResults();
  /** Whether the root module may have ephemeral outputs, as under a test in one dialect. */
  readonly takesEphemeralOutputs: boolean;
  readonly #report: Report;

  /** References find in `stored` the objects that the walk gives no value. */
  constructor({ options, graph, providers, report }: Session, rules: EvaluationRules, stored: StateReader) {
    const { config, files, workingDirectory: cwd, workspace } = options;
    this.graph = graph;
    this.rules = rules;
    this.surroundings = { root: config.directory, cwd, workspace, applying: rules.applying };
    this.modules = new ModuleTree(config, options.standIns);
    this.stored = new StoredValues(stored, rules.copies);
    this.functions = new Functions(graph, providers, {
      files,
      pure: rules.pure,
      planTimestamp: rules.timestamp,
      gzipForm: (text, own) => rules.gzips?.formOf(text, own) ?? own,
    });
    this.takesEphemeralOutputs = options.standIns !== undefined && config.dialect.testsEphemeralOutputs;
    this.#report = report;
  }

  /** The context for expressions in a module instance, and within it for one instance of a block. */
  contextOf(scope: ModuleScope, own: OwnValues = {}): EvalContext {
    return moduleContext(new ScopeValues(this, scope), own);
  }

  /** The context for the arguments of the call that made a module instance. */
  callerContextOf(scope: ModuleScope): EvalContext {
    return (scope.callerContext ??= this.contextOf(scope.parent!, scope));
  }

  /** Runs a pass now. Unless it lacks a call, its diagnostics are reported about `address`, and an error among them fails. */
  attempt<A>(pass: Pass<A>, address?: string): Attempt<A> {
    const diagnostics: Diagnostic[] = [];
    const value = pass(diagnostics) as A;
    const calls = this.functions.takeMissing();
    if (calls) return { kind: "lacking", calls };
    return this.#report.add(diagnostics, address) ? { kind: "failed" } : { kind: "done", value };
  }

  /** The work of running a pass, again after each round of calls that it lacks. */
  evaluate<A>(pass: Pass<A>, address?: string): Effect.Effect<A, Reported> {
    return Effect.suspend(() => this.finish(this.attempt(pass, address), pass, address));
  }

  /** The work that is left after an attempt at a pass. */
  finish<A>(attempt: Attempt<A>, pass: Pass<A>, address?: string): Effect.Effect<A, Reported> {
    if (attempt.kind === "done") return Effect.succeed(attempt.value);
    if (attempt.kind === "failed") return stopHere;
    return Effect.andThen(this.functions.answer(attempt.calls), this.evaluate(pass, address));
  }
}
