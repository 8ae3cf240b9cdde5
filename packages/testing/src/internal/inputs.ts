/** The variables of a run: from outside, then from its file, then from itself. */
import { type Config, finalVariableValue, type InputValue, type TestFile, type TestRun } from "@terrane/configs";
import { type Diagnostic, error, hasErrors } from "@terrane/diagnostics";
import {
  type Attribute,
  type EvalContext,
  evaluate,
  type HclFunction,
  simpleContext,
  traversalsOf,
} from "@terrane/hcl";
import { containsMark, EPHEMERAL, mark, objectValue, SECRET_COPY, type Value } from "@terrane/values";
import type { OutsideVariable } from "../options.ts";

/** What the expressions of a test file can use. */
export interface Surroundings {
  readonly variables: ReadonlyMap<string, OutsideVariable>;
  readonly functions: ReadonlyMap<string, HclFunction>;
  /** The outputs of each earlier run, as an object. */
  readonly runs: ReadonlyMap<string, Value>;
}

type Inputs = ReadonlyMap<string, InputValue>;

/** What comes from outside, in the types and with the defaults of the file's own `variable` blocks. */
function outsideInputs(
  { module }: Config,
  file: TestFile,
  given: Surroundings["variables"],
  diagnostics: Diagnostic[],
): Inputs {
  const inputs = new Map<string, InputValue>();
  for (const [name, valueFor] of given) {
    const variable = file.declaredVariables.get(name) ?? module.variables.get(name);
    const parsed = valueFor(variable);
    if (variable) diagnostics.push(...parsed.diagnostics);
    inputs.set(name, parsed.value);
  }
  for (const [name, variable] of file.declaredVariables) {
    const input = inputs.get(name);
    const value = finalVariableValue(variable, input?.value, input?.range, `var.${name}`, diagnostics);
    const origin = input?.origin ?? variable.range.file.name;
    // To the language, a test's sensitive variable is an ordinary one.
    const hidden = variable.sensitive ? mark(value, SECRET_COPY) : value;
    inputs.set(name, { value: variable.ephemeral ? mark(hidden, EPHEMERAL) : hidden, range: input?.range, origin });
  }
  return inputs;
}

function inputOf({ expression, range }: Attribute, context: EvalContext, diagnostics: Diagnostic[]): InputValue {
  return { value: evaluate(expression, context, diagnostics), range: expression.range, origin: range.file.name };
}

/** A file's variables, each after those of them that it reads. */
function inReadingOrder({ variables }: TestFile): Attribute[] {
  const seen = new Set<Attribute>();
  const visit = (attribute: Attribute | undefined): Attribute[] => {
    if (!attribute || seen.has(attribute)) return [];
    seen.add(attribute);
    const read = traversalsOf(attribute.expression).flatMap(({ root, steps: [step] }) =>
      root === "var" && step?.kind === "attribute" ? visit(variables.get(step.name)) : [],
    );
    return [...read, attribute];
  };
  return [...variables.values()].flatMap(visit);
}

/** Every variable that a run is given, declared or not, and the context in which they and the earlier runs have values. */
export function runInputs(
  config: Config,
  file: TestFile,
  run: TestRun,
  { variables: given, functions, runs }: Surroundings,
  diagnostics: Diagnostic[],
): { readonly inputs: Inputs; readonly context: EvalContext } {
  const { module, dialect } = config;
  // A test may give a secret variable's value to any other, and people still do not see it.
  const hidden = ([name, { value }]: readonly [string, Pick<InputValue, "value">]): [string, Value] => {
    const { sensitive, ephemeral } = module.variables.get(name) ?? {};
    return [name, sensitive || ephemeral ? mark(value, SECRET_COPY) : value];
  };
  const contextOf = (...layers: ReadonlyMap<string, Pick<InputValue, "value">>[]): EvalContext => {
    const values = new Map(layers.flatMap((layer) => Array.from(layer, hidden)));
    return simpleContext({ var: objectValue(values), run: objectValue(runs) }, functions);
  };
  const defaults = new Map(
    [...module.variables].flatMap(([name, { default: value }]) => (value ? [[name, { value }] as const] : [])),
  );
  const outside = outsideInputs(config, file, given, diagnostics);
  const ofFile = new Map<string, InputValue>();
  const soFar = (): EvalContext =>
    dialect.testsSeeDefaults ? contextOf(ofFile, defaults, outside) : contextOf(outside, ofFile);
  for (const attribute of inReadingOrder(file)) {
    // A file's variable may refer to a run that comes later, as long as the runs before that one do without it.
    const needed = module.variables.has(attribute.name) && !run.variables.has(attribute.name);
    ofFile.set(attribute.name, inputOf(attribute, soFar(), needed ? diagnostics : []));
  }
  const context = soFar();
  const ofRun = Array.from(
    run.variables,
    ([name, attribute]) => [name, inputOf(attribute, context, diagnostics)] as const,
  );
  const inputs = new Map([...outside, ...ofFile, ...ofRun]);
  for (const [name, { value, range }] of inputs) {
    const variable = module.variables.get(name);
    if (variable && !variable.ephemeral && containsMark(value, EPHEMERAL)) {
      const detail = `The value for var.${name} is ephemeral, and would be stored. Set ephemeral = true on the module's variable.`;
      diagnostics.push(error("An ephemeral value cannot go here", detail, range ?? variable.range));
    }
    if (!value.hasUnknowns || !variable || hasErrors(diagnostics)) continue;
    const detail = `The value for var.${name} reads what no earlier run has given, such as an output of a run that only planned.`;
    diagnostics.push(error("A test's variable is not known", detail, range));
  }
  return { inputs, context: contextOf(defaults, inputs) };
}
