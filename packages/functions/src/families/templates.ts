/** Functions that render templates. */
import { type Diagnostic, error, formatLocation, type SourceFile } from "@terrane/diagnostics";
import {
  childContext,
  type EvalContext,
  evaluate,
  type Expression,
  FunctionError,
  type HclFunction,
  parseTemplate,
  type Traversal,
  traversalsOf,
} from "@terrane/hcl";
import { deepMarks, dynamicType, stringType, unknownValue, unmarkDeep, type Value, withMarks } from "@terrane/values";
import type { FunctionHost } from "../host.ts";
import { define, type EagerBuiltin, type Family, refuse, textOf, value } from "../internal/definition.ts";
import { readText } from "../internal/file-access.ts";

interface Template {
  readonly file: SourceFile;
  readonly expression: Expression;
  readonly references: readonly Traversal[];
  readonly problems: readonly Diagnostic[];
}

const DEFAULT_DEPTH = 1024;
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

/** The functions that render templates, which may call any function that `builtins` or the host has. */
export function templateFunctions(host: FunctionHost, builtins: ReadonlyMap<string, HclFunction>): Family {
  const limit = host.templateDepth ?? DEFAULT_DEPTH;
  const context: EvalContext = {
    resolve: () => undefined,
    function: (name) => builtins.get(name.replace(/^core::/, "")) ?? host.extraFunction?.(name),
    functionNames: () => builtins.keys(),
  };
  let depth = 0;
  // Once the limit is met, every level gives up: a template that calls itself twice would otherwise never finish.
  let tooDeep = false;

  function renderNested(file: SourceFile, variables: ReadonlyMap<string, Value>, problems: Diagnostic[]): Value {
    tooDeep = depth > 0 && (tooDeep || depth >= limit);
    let result: Value = unknownValue();
    depth++;
    try {
      if (!tooDeep) result = render(parsed(file), variables, context, problems);
    } catch (cause) {
      if (!(cause instanceof RangeError)) throw cause;
      tooDeep = true;
    } finally {
      depth--;
    }
    return tooDeep
      ? refuse(`templates render one another too deeply (the limit is ${limit}); does one call itself for ever?`)
      : result;
  }

  function renderer(description: string, name: string, load: (argument: string) => SourceFile): EagerBuiltin {
    return define({
      description,
      parameters: [value(name, stringType, AS_GIVEN), value("vars", dynamicType, { ...AS_GIVEN, allowDynamic: true })],
      nullable: true,
      returns: dynamicType,
      call([source, vars]) {
        const finish = (result: Value): Value => withMarks(result, source.marks, deepMarks(vars));
        if (source.kind === "unknown" || vars.kind === "unknown") return finish(unknownValue());
        const variables = unmarkDeep(vars);
        if (!("entries" in variables)) refuse("it must be a map or an object of the template's variables", 1);
        const problems: Diagnostic[] = [];
        const result = renderNested(load(textOf(source)), variables.entries, problems);
        const problem = problems.find(isError);
        if (!problem) return finish(result);
        if (source.marks) refuse("the template has an error, which is not shown because the argument is sensitive", 0);
        const place = problem.range ? formatLocation(problem.range) : "the template";
        const detail = vars.hasMarks
          ? "The detail is not shown, because some variables are sensitive."
          : problem.detail;
        throw new FunctionError(`${place}: ${problem.summary}: ${detail}`, undefined, { safe: true });
      },
    });
  }

  return {
    templatefile: renderer("Renders the template in a file with the given variables.", "path", (path) => ({
      name: path,
      text: readText(host.files, path),
    })),
    templatestring: renderer("Renders the template in a string with the given variables.", "data", (text) => ({
      name: "<template string>",
      text,
    })),
  };
}
