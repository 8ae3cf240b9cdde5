/** The configuration as one run sees it: with the test file's providers, and without what is overridden. */
import {
  formatAddress,
  formatModulePath,
  formatProviderName,
  formatProviderSource,
  formatResource,
} from "@terrane/addrs";
import {
  type Config,
  configAt,
  type MockProvider,
  type MockSettings,
  type ResourceOverride,
  type Module,
  type ModuleOverride,
  type ProviderBlock,
  providerRequirements,
  type TestFile,
  type TestRun,
} from "@terrane/configs";
import { type Diagnostic, didYouMean, error, hasErrors, warning } from "@terrane/diagnostics";
import {
  type Body,
  type EvalContext,
  type Expression,
  evaluate,
  type NativeBody,
  parse,
  traversalsOf,
} from "@terrane/hcl";
import { nullValue, unmarkDeep } from "@terrane/values";
import type { GivenValues } from "./mock-object.ts";
import { RunStandIns } from "./stand-ins.ts";

/** Works out the arguments that use what only a test has: earlier runs, and variables that the module lacks. */
function resolved(body: NativeBody, module: Module, context: EvalContext, diagnostics: Diagnostic[]): NativeBody {
  const resolve = (expression: Expression): Expression => {
    const ofTest = traversalsOf(expression).some(
      ({ root, steps: [step] }) =>
        root === "run" || (root === "var" && step?.kind === "attribute" && !module.variables.has(step.name)),
    );
    return ofTest
      ? { kind: "literal", value: evaluate(expression, context, diagnostics), range: expression.range }
      : expression;
  };
  return {
    ...body,
    attributes: body.attributes.map((attribute) => ({ ...attribute, expression: resolve(attribute.expression) })),
    blocks: body.blocks.map((block) => ({ ...block, body: resolved(block.body, module, context, diagnostics) })),
  };
}

/** The file's providers that a run uses, under the names that they have in its module. */
function chosenProviders(file: TestFile, run: TestRun, diagnostics: Diagnostic[]): (ProviderBlock | MockProvider)[] {
  const all = new Map<string, ProviderBlock | MockProvider>([...file.providers, ...file.mockProviders]);
  if (!run.providers?.length) return [...all.values()];
  return run.providers.flatMap(({ child, parent }) => {
    const block = all.get(formatProviderName(parent));
    if (block) return [{ ...block, name: child.name, alias: child.alias }];
    const detail = `This file has no provider or mock_provider block named ${formatProviderName(parent)}.`;
    diagnostics.push(
      error(
        "Provider configuration missing",
        detail + didYouMean(formatProviderName(parent), all.keys()),
        parent.range,
      ),
    );
    return [];
  });
}

/** A module that makes nothing and gives the override's outputs. What can be checked without its resources still is. */
function hollowed(module: Module, { outputs: given, range }: ModuleOverride, diagnostics: Diagnostic[]): Module {
  const locals = new Map(module.locals);
  const standsAlone = (expression: Expression): boolean =>
    traversalsOf(expression).every(({ root, steps: [step] }) =>
      root === "local"
        ? step?.kind === "attribute" && locals.has(step.name)
        : ["var", "path", "terraform"].includes(root),
    );
  for (let size = Infinity; size > locals.size; ) {
    size = locals.size;
    for (const [name, { expression }] of locals) if (!standsAlone(expression)) locals.delete(name);
  }
  const checkable = <C extends { condition: Expression; errorMessage: Expression }>(conditions: readonly C[]): C[] =>
    conditions.filter(({ condition, errorMessage }) => standsAlone(condition) && standsAlone(errorMessage));
  for (const name of given.keys()) {
    const detail = `The module has no output "${name}".${didYouMean(name, module.outputs.keys())}`;
    if (!module.outputs.has(name)) diagnostics.push(warning("Override of an undeclared output", detail, range));
  }
  const outputs = Array.from(module.outputs, ([name, output]) => {
    const expression: Expression = { kind: "literal", value: given.get(name) ?? nullValue(), range };
    // The value is taken as it is written, whatever type the output has.
    const free = { expression, type: undefined, dependsOn: [] };
    return [name, { ...output, ...free, preconditions: checkable(output.preconditions) }] as const;
  });
  const variables = Array.from(
    module.variables,
    ([name, variable]) => [name, { ...variable, validations: checkable(variable.validations) }] as const,
  );
  const emptied = {
    resources: new Map(),
    calls: new Map(),
    providers: new Map(),
    checks: new Map(),
    moved: [],
    removed: [],
  };
  return { ...module, ...emptied, locals, outputs: new Map(outputs), variables: new Map(variables) };
}

function rebuilt(config: Config, caller: Config["caller"], moduleOf: (config: Config) => Module): Config {
  const children = new Map<string, Config>();
  const copy = { ...config, caller, children, module: moduleOf(config) };
  for (const [name, child] of config.children)
    if (copy.module.calls.has(name)) children.set(name, rebuilt(child, { ...child.caller!, config: copy }, moduleOf));
  return copy;
}

/** The configuration without `prevent_destroy`. */
export function unprotected(config: Config): Config {
  return rebuilt(config, undefined, ({ module }) => {
    const resources = Array.from(
      module.resources,
      ([name, block]) => [name, { ...block, preventDestroy: false, preventDestroyIf: undefined }] as const,
    );
    return { ...module, resources: new Map(resources) };
  });
}

/** The values of a mock or an override, which may have to be evaluated. */
function givenValues(
  { computed }: MockSettings,
  constant: GivenValues,
  context: EvalContext,
  diagnostics: Diagnostic[],
): GivenValues {
  if (!computed) return constant;
  const value = unmarkDeep(evaluate(computed.expression, context, diagnostics));
  if ("entries" in value && !value.hasUnknowns) return value.entries;
  const detail = 'This must be a known object, such as { id = "a" }.';
  if (!hasErrors(diagnostics)) diagnostics.push(error("Invalid mock value", detail, computed.expression.range));
  return constant;
}

/** What the engine is given for a run. `context` has the variables and the earlier runs. */
export function runConfig(
  original: Config,
  file: TestFile,
  run: TestRun,
  context: EvalContext,
  diagnostics: Diagnostic[],
): { readonly config: Config; readonly standIns: RunStandIns } {
  diagnostics.push(...run.faults);
  const evaluated = (each: ResourceOverride): ResourceOverride => ({
    ...each,
    values: givenValues(each, each.values, context, diagnostics),
  });
  const resources = [...run.resourceOverrides, ...file.resourceOverrides].map(evaluated);
  const calls = [...run.moduleOverrides, ...file.moduleOverrides].map((each) => ({
    ...each,
    outputs: givenValues(each, each.outputs, context, diagnostics),
  }));
  // An override with keys leaves the module whole, for the other instances.
  const modules = new Map(
    calls.toReversed().flatMap((each) => (each.instances ? [] : [[formatModulePath(each.target), each] as const])),
  );
  const missing = [
    ...resources
      .filter(({ target }) => !configAt(original, target.module)?.module.resources.has(formatResource(target.resource)))
      .map(({ target, range }) => [formatAddress(target), range] as const),
    ...calls
      .filter(({ target }) => !configAt(original, target))
      .map(({ target, range }) => [formatModulePath(target), range] as const),
  ];
  for (const [label, range] of missing) {
    const problem = error("Nothing to override", `The module that this run tests has no ${label}.`, range);
    diagnostics.push(original.dialect.lenientMocks ? { ...problem, severity: "warning" } : problem);
  }

  const needed = new Set(providerRequirements(original).map(({ source }) => formatProviderSource(source)));
  const providers = new Map(original.module.providers);
  const mocks = new Map<string, MockProvider>();
  for (const block of chosenProviders(file, run, diagnostics)) {
    const source = original.providerSource(block.name);
    if (!needed.has(formatProviderSource(source))) continue;
    if ("mocks" in block) {
      mocks.set(formatAddress({ kind: "provider", module: [], source, alias: block.alias }), {
        ...block,
        mocks: block.mocks.map((each) => ({
          ...each,
          defaults: givenValues(each, each.defaults, context, diagnostics),
        })),
        resourceOverrides: block.resourceOverrides.map(evaluated),
      });
      providers.set(formatProviderName(block), { ...block, version: undefined, body: parse("").value, empty: true });
    } else {
      const body: Body =
        block.body.syntax === "native" ? resolved(block.body, original.module, context, diagnostics) : block.body;
      providers.set(formatProviderName(block), { ...block, body });
    }
  }
  const config = rebuilt(original, undefined, ({ path, module }) => {
    const override = modules.get(formatModulePath(path));
    return path.length === 0 ? { ...module, providers } : override ? hollowed(module, override, diagnostics) : module;
  });
  return {
    config,
    standIns: new RunStandIns({
      config,
      run: run.name,
      mocks,
      resources,
      calls: calls.filter(({ instances }) => instances),
    }),
  };
}
