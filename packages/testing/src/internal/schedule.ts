/** Which earlier runs of a file each run waits for. */
import { isLocalSource, joinPath, type TestFile, type TestRun } from "@terrane/configs";
import { type Body, type Expression, justAttributes, traversalsOf } from "@terrane/hcl";
import type { SuiteFile } from "../suite.ts";

/** Which of a file's states a run works on. The module under test has the empty key, and any other its source. */
export function stateKeyOf({ stateKey, module }: TestRun): string {
  if (stateKey !== undefined || !module) return stateKey ?? "";
  if (!isLocalSource(module.source)) return module.source;
  const path = joinPath(".", module.source);
  return isLocalSource(path) ? path : /^\.\.?$/.test(path) ? `${path}/` : `./${path}`;
}

function expressionsIn(body: Body): Expression[] {
  const own = Array.from(justAttributes(body).value.values(), ({ expression }) => expression);
  return body.syntax === "native"
    ? [
        ...body.attributes.map(({ expression }) => expression),
        ...body.blocks.flatMap((block) => expressionsIn(block.body)),
      ]
    : own;
}

/** The names after `run.` in all that a run may evaluate. Undefined stands for `run` as a whole. */
function runsRead(file: TestFile, run: TestRun): Set<string | undefined> {
  const expressions = [
    ...[...file.variables.values(), ...run.variables.values()].map(({ expression }) => expression),
    ...run.assertions.flatMap(({ condition, errorMessage }) => [condition, errorMessage]),
    ...[...file.providers.values()].flatMap(({ body }) => expressionsIn(body)),
    ...[file, run, ...file.mockProviders.values()]
      .flatMap((holder) => [
        ...holder.resourceOverrides,
        ...("mocks" in holder ? holder.mocks : holder.moduleOverrides),
      ])
      .flatMap(({ computed }) => computed?.expression ?? []),
  ];
  const read = expressions.flatMap(traversalsOf).filter(({ root }) => root === "run");
  return new Set(read.map(({ steps: [step] }) => (step?.kind === "attribute" ? step.name : undefined)));
}

/** A run waits for all before it, unless both are parallel, share no state, and it reads nothing of the other. */
export function awaitedBy(file: SuiteFile, run: TestRun): TestRun[] {
  const earlier = file.runs.slice(0, file.runs.indexOf(run));
  if (!run.parallel) return earlier;
  const read = runsRead(file, run);
  return earlier.filter(
    (other) => !other.parallel || read.has(other.name) || read.has(undefined) || stateKeyOf(other) === stateKeyOf(run),
  );
}
