/** The variables of a run: from outside, then from its file, then from itself. */
import { existsSync, readdirSync } from "node:fs";
import { posix, resolve } from "node:path";
import { type InputValue, type Module, type TestFile, type TestRun } from "@terrane/configs";
import type { Diagnostic } from "@terrane/diagnostics";
import { type EvalContext, evaluate, type HclFunction, simpleContext } from "@terrane/hcl";
import { objectValue, type Value } from "@terrane/values";
import * as Effect from "effect/Effect";
import type { Project } from "../project.ts";
import { onDisk, type Task } from "../disk.ts";
import { automaticFiles, readSettings, type Setting, settingValue } from "../variables.ts";
import { suitePath } from "./suite.ts";

/** What the expressions of a test file can use. */
export interface Surroundings {
  readonly settings: ReadonlyMap<string, Setting>;
  readonly functions: ReadonlyMap<string, HclFunction>;
  /** The outputs of each earlier run, as an object. */
  readonly runs: ReadonlyMap<string, Value>;
}

/** What is given from outside. As in OpenTofu, the test directory's own `.tfvars` files come last, after `-var`. */
export function outsideSettings(project: Project, testDirectory: string): Task<ReadonlyMap<string, Setting>> {
  const { options } = project;
  const directory = suitePath(project, testDirectory);
  const names = onDisk(`Cannot list ${directory}`, () => {
    if (options.files)
      return Object.keys(options.files).flatMap((path) =>
        posix.dirname(path) === directory ? posix.basename(path) : [],
      );
    const path = resolve(project.directory, directory);
    return existsSync(path) ? readdirSync(path) : [];
  });
  return Effect.flatMap(names, (found) => {
    const own = automaticFiles(found).map((name) => ({ kind: "var-file", text: posix.join(directory, name) }) as const);
    const variableArguments = [...(options.variableArguments ?? []), ...own];
    return readSettings(project.directory, { ...options, variableArguments });
  });
}

function valuesOf(inputs: Iterable<readonly [string, InputValue]>): [string, Value][] {
  return Array.from(inputs, ([name, { value }]) => [name, value]);
}

/** Every variable that a run is given, declared or not, and the context in which they and the earlier runs have values. */
export function runInputs(
  module: Module,
  file: TestFile,
  run: TestRun,
  { settings, functions, runs }: Surroundings,
  diagnostics: Diagnostic[],
): { readonly inputs: ReadonlyMap<string, InputValue>; readonly context: EvalContext } {
  const contextOf = (...layers: (readonly [string, Value])[][]): EvalContext =>
    simpleContext({ var: objectValue(new Map(layers.flat())), run: objectValue(runs) }, functions);
  const defaults = [...module.variables].flatMap(([name, variable]) =>
    variable.default ? [[name, variable.default] as const] : [],
  );
  const outside = Array.from(settings, ([name, { given }]): [string, InputValue] => {
    const parsed = settingValue(module.variables.get(name), given);
    if (module.variables.has(name)) diagnostics.push(...parsed.diagnostics);
    return [name, parsed.value];
  });
  const evaluated = (
    variables: TestFile["variables"],
    context: EvalContext,
    problemsOf: (name: string) => Diagnostic[],
  ) =>
    Array.from(variables, ([name, { expression, range }]): [string, InputValue] => [
      name,
      { value: evaluate(expression, context, problemsOf(name)), range: expression.range, origin: range.file.name },
    ]);
  // A file's variable may refer to a run that comes later, as long as the runs before that one do without it.
  const ofFile = evaluated(file.variables, contextOf(defaults, valuesOf(outside)), (name) =>
    module.variables.has(name) && !run.variables.has(name) ? diagnostics : [],
  );
  // To a run's expressions, as in OpenTofu, var.NAME is what comes from outside or else the default, before the file's.
  const ofRun = evaluated(run.variables, contextOf(valuesOf(ofFile), defaults, valuesOf(outside)), () => diagnostics);
  const inputs = new Map([...outside, ...ofFile, ...ofRun]);
  return { inputs, context: contextOf(defaults, valuesOf(inputs)) };
}
