/** Variables, locals, outputs and checks: what is worked out from expressions alone, alike in every phase. */
import { finalOutputValue, finalVariableValue, type Output, type Variable } from "@terrane/configs";
import { type Diagnostic, error, formatLocation, hasErrors, warning } from "@terrane/diagnostics";
import { evaluate } from "@terrane/hcl";
import { containsMark, EPHEMERAL, mark, SENSITIVE, unknownValue, type Value, withoutOptional } from "@terrane/values";
import type { ModuleScope } from "../expand/module-scope.ts";
import type { CheckNode, LocalNode, OutputNode, VariableNode } from "../graph/node.ts";
import { softened } from "../report.ts";
import { judge } from "./conditions.ts";
import type { Evaluator } from "./evaluator.ts";

/** A node whose work is only evaluation. */
export type NamedNode = VariableNode | LocalNode | OutputNode | CheckNode;

function givenValue(
  evaluator: Evaluator,
  { block, config }: VariableNode,
  scope: ModuleScope,
  diagnostics: Diagnostic[],
): Value {
  const argument = config.caller?.call.arguments.get(block.name);
  const input = config.caller ? undefined : evaluator.rules.variables.get(block.name);
  const given = argument ? evaluate(argument.expression, evaluator.callerContextOf(scope), diagnostics) : input?.value;
  const range = argument?.expression.range ?? input?.range ?? block.range;
  const address = scope.nameLabel("variable", block.name);
  if (hasErrors(diagnostics) || (!given && !config.caller && evaluator.rules.isUnknownUnlessGiven(block)))
    return unknownValue();
  if (given && block.deprecated !== undefined && given.kind !== "null" && evaluator.rules.warnsOfDeprecation) {
    diagnostics.push(warning(`The variable "${block.name}" is deprecated`, block.deprecated, range));
  }
  if (given && !block.ephemeral && containsMark(given, EPHEMERAL)) {
    const detail = `The value for ${address} is ephemeral, and the variable is not. Set ephemeral = true on the variable.`;
    diagnostics.push(error("An ephemeral value cannot go here", detail, range));
  }
  return finalVariableValue(block, given, range, address, diagnostics);
}

function withDeclaredMarks({ sensitive, ephemeral }: Variable | Output, value: Value): Value {
  const marked = sensitive ? mark(value, SENSITIVE) : value;
  return ephemeral ? mark(marked, EPHEMERAL) : marked;
}

function evaluateVariable(
  evaluator: Evaluator,
  node: VariableNode,
  scope: ModuleScope,
  diagnostics: Diagnostic[],
): void {
  const { block } = node;
  const value = givenValue(evaluator, node, scope, diagnostics);
  if (hasErrors(diagnostics)) return;
  scope.variables.set(block.name, withDeclaredMarks(block, value));
  if (block.validations.length > 0) validateVariable(evaluator, node, scope, diagnostics);
  // Its own rules see what it is given, but the rest of a module is valid or not whatever that is.
  if (evaluator.rules.isolatesModules)
    scope.variables.set(block.name, withDeclaredMarks(block, unknownValue(withoutOptional(block.type))));
}

function validateVariable(
  evaluator: Evaluator,
  node: VariableNode,
  scope: ModuleScope,
  diagnostics: Diagnostic[],
): void {
  const { block } = node;
  const label = scope.nameLabel("variable", block.name);
  const strictness = { summary: `Invalid value for ${label}`, severity: "error" } as const;
  const found: Diagnostic[] = [];
  evaluator.checks.record(node, label, judge(block.validations, evaluator.contextOf(scope), strictness, found));
  for (const diagnostic of found) {
    const failed = diagnostic.summary === strictness.summary;
    diagnostics.push({ ...(failed ? withOrigin(diagnostic, evaluator, node, scope) : diagnostic), address: label });
  }
}

/** What must change is the value, so a broken rule is reported at the module's argument, or else at the variable. */
function withOrigin(
  failed: Diagnostic,
  evaluator: Evaluator,
  { block, config }: VariableNode,
  scope: ModuleScope,
): Diagnostic {
  const input = config.caller ? undefined : evaluator.rules.variables.get(block.name);
  const argument = config.caller?.call.arguments.get(block.name)?.expression.range;
  const setAt = argument ?? input?.range;
  const origin = setAt ? `set at ${formatLocation(setAt)}` : input ? `set by ${input.origin}` : "its default";
  const related = [{ message: "the rule is", range: failed.range! }];
  if (input?.range) related.push({ message: "the value is set", range: input.range });
  // The line of a range is quoted, and a secret may be written out in the module's call.
  const quotable = argument && !scope.variables.get(block.name)!.hasMarks;
  const detail = `${failed.detail}\n\nThe value of var.${block.name} is ${origin}.`;
  return { ...failed, detail, range: quotable ? argument : block.range, related };
}

function evaluateOutput(evaluator: Evaluator, node: OutputNode, scope: ModuleScope, diagnostics: Diagnostic[]): void {
  const { block } = node;
  const context = evaluator.contextOf(scope);
  if (block.preconditions.length > 0) {
    const label = scope.nameLabel("output", block.name);
    const strictness = { summary: "A precondition of the output failed", severity: evaluator.rules.conditionSeverity };
    const found: Diagnostic[] = [];
    evaluator.checks.record(node, label, judge(block.preconditions, context, strictness, found));
    diagnostics.push(...found.map((diagnostic) => ({ ...diagnostic, address: label })));
    if (hasErrors(diagnostics)) return;
  }
  const value = finalOutputValue(block, evaluate(block.expression, context, diagnostics), diagnostics);
  if (!scope.parent && block.ephemeral && !evaluator.takesEphemeralOutputs) {
    const detail = "The outputs of the root module are stored in the state. Only a called module's may be ephemeral.";
    diagnostics.push(error("Ephemeral output in the root module", detail, block.range));
  } else if (!block.ephemeral && containsMark(value, EPHEMERAL)) {
    const detail = `The value of the output "${block.name}" is ephemeral. In a called module, set ephemeral = true on the output; otherwise pass the value through ephemeralasnull.`;
    diagnostics.push(error("An ephemeral value cannot go here", detail, block.expression.range));
  } else if (!scope.parent && !block.ephemeral && !block.sensitive && containsMark(value, SENSITIVE)) {
    const detail = `The value of the output "${block.name}" holds something sensitive. Set sensitive = true on the output to export it all the same.`;
    diagnostics.push(error("Output exposes a sensitive value", detail, block.range));
  }
  if (hasErrors(diagnostics)) return;
  scope.outputs.set(block.name, withDeclaredMarks(block, value));
}

function evaluateCheck(evaluator: Evaluator, node: CheckNode, scope: ModuleScope, diagnostics: Diagnostic[]): void {
  const label = scope.nameLabel("check", node.block.name);
  const found: Diagnostic[] = [];
  const strictness = { summary: `An assertion of ${label} failed`, severity: "warning" } as const;
  const verdicts = judge(node.block.assertions, evaluator.contextOf(scope), strictness, found);
  const unread = evaluator.checks.unread.get(label);
  evaluator.checks.record(
    node,
    label,
    unread === undefined ? verdicts : verdicts.with(0, { status: "fail", message: unread }),
  );
  // An assertion that cannot be evaluated is an error, unless its data source could not be read.
  const reported = unread === undefined ? found : found.map(softened);
  diagnostics.push(...evaluator.rules.assertionDiagnostics(reported).map((each) => ({ ...each, address: label })));
}

/** Works out a node in one module instance, and keeps the result there. It may be run again with the same effect. */
export function evaluateNamed(
  evaluator: Evaluator,
  node: NamedNode,
  scope: ModuleScope,
  diagnostics: Diagnostic[],
): void {
  evaluateByKind(evaluator, node, scope, diagnostics);
  if (diagnostics.length === 0 || !scope.parent) return;
  // A line of a module does not tell which of its instances failed.
  const address = scope.nameLabel(node.kind, node.block.name);
  for (const [at, diagnostic] of diagnostics.entries())
    diagnostics[at] = { ...diagnostic, address: diagnostic.address ?? address };
}

function evaluateByKind(evaluator: Evaluator, node: NamedNode, scope: ModuleScope, diagnostics: Diagnostic[]): void {
  switch (node.kind) {
    case "variable":
      return evaluateVariable(evaluator, node, scope, diagnostics);
    case "local":
      return void scope.locals.set(
        node.block.name,
        evaluate(node.block.expression, evaluator.contextOf(scope), diagnostics),
      );
    case "output":
      return evaluateOutput(evaluator, node, scope, diagnostics);
    case "check":
      return evaluateCheck(evaluator, node, scope, diagnostics);
  }
}
