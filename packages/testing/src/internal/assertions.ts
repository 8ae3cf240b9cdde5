/** Judging a run's `assert` blocks. */
import { type Condition, type Config, finalVariableValue, type InputValue } from "@terrane/configs";
import { type Diagnostic, error, hasErrors, rangeText } from "@terrane/diagnostics";
import type { Evaluator } from "@terrane/engine";
import { applyDefaults, type Expression, traversalsOf } from "@terrane/hcl";
import { boolType, convert, mark, objectValue, SENSITIVE, stringType, type Type, type Value } from "@terrane/values";
import * as Effect from "effect/Effect";
import * as Result from "effect/Result";
import type { TestDiagnostic } from "../results.ts";

/** What an assertion can use besides the module's own names. */
export interface AssertionScope {
  readonly config: Config;
  readonly inputs: ReadonlyMap<string, InputValue>;
  readonly outputs: Value;
  readonly runs: Value;
}

/** The assertions that do not hold, and the problems that kept others from being judged. */
export interface Judgement {
  readonly failures: readonly TestDiagnostic[];
  readonly problems: readonly Diagnostic[];
}

const UNKNOWN = "It depends on something that a plan does not know. Use command = apply, or override the resource.";

/** In OpenTofu, a given value gets its optional attributes but keeps its own type, so `var.list == ["a"]` holds. */
function variablesOf({ module, dialect }: Config, inputs: AssertionScope["inputs"]): Value {
  const values = new Map(Array.from(inputs, ([name, { value }]) => [name, value]));
  for (const [name, variable] of module.variables) {
    const { default: fallback, typeDefaults, sensitive, ephemeral } = variable;
    const given = values.get(name);
    const fit = (value: Value): Value =>
      dialect.testsSeeDefaults
        ? applyDefaults(value, typeDefaults)
        : finalVariableValue(variable, value, undefined, name, []);
    const value = given ? fit(given) : fallback;
    if (value) values.set(name, sensitive || ephemeral ? mark(value, SENSITIVE) : value);
  }
  return objectValue(values);
}

/** Judges every assertion, also after one has failed. */
export const judgeAssertions = Effect.fnUntraced(function* (
  assertions: readonly Condition[],
  { config, inputs, outputs, runs }: AssertionScope,
  evaluate: Evaluator,
): Effect.fn.Return<Judgement> {
  const extra = new Map(Object.entries({ var: variablesOf(config, inputs), output: outputs, run: runs }));
  const failures: TestDiagnostic[] = [];
  const problems: Diagnostic[] = [];

  const valueAs = Effect.fnUntraced(function* (type: Type, what: string, expression: Expression) {
    const { value, diagnostics } = yield* evaluate(expression, extra);
    problems.push(...diagnostics);
    if (hasErrors(diagnostics)) return undefined;
    const converted = Result.getOrUndefined(convert(value, type));
    if (converted && converted.kind !== "null") return converted;
    const wanted = type === boolType ? "true or false" : "a string";
    problems.push(error(`Invalid ${what}`, `The ${what} must be ${wanted}, and not null.`, expression.range));
    return undefined;
  });

  for (const { condition, errorMessage } of assertions) {
    const result = yield* valueAs(boolType, "condition", condition);
    const message = yield* valueAs(stringType, "error message", errorMessage);
    if (result?.kind === "unknown") problems.push(error("The condition is not known yet", UNKNOWN, condition.range));
    if (result?.kind !== "bool" || result.value || !message) continue;
    const hidden = message.marks ? "holds a sensitive value" : "is not known yet";
    const detail = message.kind === "string" && !message.marks ? message.value.trim() : `Its error_message ${hidden}.`;
    const values = new Map<string, Value>();
    for (const traversal of traversalsOf(condition)) {
      const { value, diagnostics } = yield* evaluate({ kind: "reference", traversal, range: traversal.range }, extra);
      if (!hasErrors(diagnostics)) values.set(rangeText(traversal.range), value);
    }
    failures.push({ ...error("Test assertion failed", detail, condition.range), values });
  }
  return { failures, problems };
});
