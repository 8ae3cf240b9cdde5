/** Functions that render templates. */
import { type Diagnostic, error, formatLocation, type SourceFile } from "@terrane/diagnostics";
import {
  childContext,
  type EvalContext,
  evaluate,
  type Expression,
  FunctionError,
  type HclFunction,
  isIdentifier,
  parseTemplate,
  type Traversal,
  traversalsOf,
} from "@terrane/hcl";
import {
  deepMarks,
  dynamicType,
  stringType,
  unknownValue,
  unmark,
  unmarkDeep,
  type Value,
  withMarks,
} from "@terrane/values";
import type { FunctionHost } from "../host.ts";
import {
  define,
  type EagerBuiltin,
  type Family,
  refuse,
  refuseQuoting,
  textOf,
  value,
} from "../internal/definition.ts";
import { readText } from "../internal/file-access.ts";

interface Template {
  readonly file: SourceFile;
  readonly expression: Expression;
  readonly references: readonly Traversal[];
  readonly problems: readonly Diagnostic[];
}

const DEFAULT_DEPTH = 256;
const MAX_REFUSALS = 2000;
const MAX_CACHED_TEMPLATES = 256;
// The marks are dealt with here, so that an error can still give its place in a template when they are sensitive.
const AS_GIVEN = { allowMarked: true, allowUnknown: true };

const templates = new Map<string, Template>();

/** A file is read afresh for each call, since an apply may change it; only the parse is kept. */
function parsed(file: SourceFile): Template {
  const known = templates.get(file.text);
  if (known?.file.name === file.name) return known;
  const { value: expression, diagnostics: problems } = parseTemplate(file);
  const template = { file, expression, problems, references: traversalsOf(expression) };
  if (templates.size >= MAX_CACHED_TEMPLATES) templates.clear();
  templates.set(file.text, template);
  return template;
}

function render(
  template: Template,
  variables: ReadonlyMap<string, Value>,
  outer: EvalContext,
  problems: Diagnostic[],
): Value {
  for (const problem of template.problems) problems.push(problem);
  // Even a branch that is not taken may name only variables that are given.
  for (const { root, range } of template.references) {
    if (!variables.has(root))
      problems.push(error("Missing template variable", `The second argument has no "${root}".`, range));
  }
  return problems.some(isError)
    ? unknownValue()
    : evaluate(template.expression, childContext(outer, variables), problems);
}

const isError = ({ severity }: Diagnostic): boolean => severity === "error";

function variablesOf(vars: Value): ReadonlyMap<string, Value> {
  if (!("entries" in vars)) refuse("it must be a map or an object of the template's variables", 1);
  for (const name of vars.entries.keys()) {
    if (!isIdentifier(name)) refuseQuoting(`${JSON.stringify(name)} cannot name a variable`, 1);
  }
  return vars.entries;
}

/** Fails at the problem's place in the template, saying no more than the arguments' marks allow. */
function refuseTemplate(problem: Diagnostic, source: Value, vars: Value): never {
  if (source.marks) refuse("the template has an error, which is not shown because the argument is sensitive", 0);
  const place = `${problem.range ? formatLocation(problem.range) : "the template"}: ${problem.summary}`;
  if (vars.hasMarks) refuse(`${place}; the detail is not shown, because some variables are sensitive`);
  throw new FunctionError(`${place}: ${problem.detail}`, undefined, { diagnostics: [problem] });
}

/** The functions that render templates, which may call any function that `builtins` or the host has. */
export function templateFunctions(host: FunctionHost, builtins: ReadonlyMap<string, HclFunction>): Family {
  const limit = host.templateDepth ?? DEFAULT_DEPTH;
  const context: EvalContext = {
    resolve: () => undefined,
    function: (name) => builtins.get(name.replace(/^core::/, "")) ?? host.extraFunction?.(name),
    functionNames: () => builtins.keys(),
  };
  let depth = 0;
  let refusals = 0;

  /**
   * The branch of a conditional that is not taken is evaluated too, so even a recursion that ends runs into the limit,
   * and drops that error. After many such refusals every level gives up: two calls a level would never finish.
   */
  function renderNested(file: SourceFile, variables: ReadonlyMap<string, Value>, problems: Diagnostic[]): Value {
    if (depth === 0) refusals = 0;
    let result: Value | undefined;
    depth++;
    try {
      if (depth <= limit && refusals < MAX_REFUSALS) result = render(parsed(file), variables, context, problems);
    } catch (cause) {
      if (!(cause instanceof RangeError)) throw cause;
    } finally {
      depth--;
    }
    if (result && refusals < MAX_REFUSALS) return result;
    refusals++;
    return refuse(`templates render one another too deeply (the limit is ${limit}); does one call itself for ever?`);
  }

  function renderer(
    description: string,
    name: string,
    load: (argument: string) => SourceFile,
    sees: "values" | "values and marks",
  ): EagerBuiltin {
    return define({
      description,
      parameters: [value(name, stringType, AS_GIVEN), value("vars", dynamicType, { ...AS_GIVEN, allowDynamic: true })],
      nullable: true,
      returns: dynamicType,
      call([source, vars]) {
        const [variables, marks] = sees === "values" ? [unmarkDeep(vars), deepMarks(vars)] : [unmark(vars), vars.marks];
        if (source.kind === "unknown" || vars.kind === "unknown")
          return withMarks(unknownValue(), sees === "values" ? marks : undefined);
        const problems: Diagnostic[] = [];
        const result = renderNested(load(textOf(source)), variablesOf(variables), problems);
        const problem = problems.find(isError);
        return problem ? refuseTemplate(problem, source, vars) : withMarks(result, source.marks, marks);
      },
    });
  }

  return {
    templatefile: renderer(
      "Renders the template in a file with the given variables.",
      "path",
      (path) => ({ name: path, text: readText(host.files, path) }),
      "values",
    ),
    // Unlike a file's, this template sees the marks on its variables, so only those that it uses reach the result.
    templatestring: renderer(
      "Renders the template in a string with the given variables.",
      "data",
      (text) => ({ name: "<template string>", text }),
      "values and marks",
    ),
  };
}
