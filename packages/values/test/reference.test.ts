/** Asks OpenTofu many generated questions at once, and compares each answer's value and type. */
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describeWith, scratchDirectory } from "@terrane/presets/testing";
import * as Result from "effect/Result";
import fc from "fast-check";
import { expect, test } from "vitest";
import * as V from "../src/index.ts";
import { literal, number, primitives, types, valuesOf } from "./arbitraries.ts";

interface Question {
  readonly expression: string;
  readonly answer: V.Value | undefined;
}

const seed = Number(process.env["SEED"] ?? 1);
const sample = <T>(arbitrary: fc.Arbitrary<T>, numRuns: number): T[] => fc.sample(arbitrary, { seed, numRuns });
const converted = (value: V.Value, type: V.Type): V.Value | undefined => Result.getOrUndefined(V.convert(value, type));
const variable = (i: number, type: V.Type, value: V.Value): string =>
  `variable "v${i}" {\n type = ${V.formatType(type)}\n default = ${literal(value)}\n}\n`;
const untyped = (value: V.Value): V.Value => V.valueFromJson(V.valueToJson(value));

function tofu(source: string, ...args: string[]): { directory: string; stdout: string; stderr: string } {
  const directory = scratchDirectory();
  writeFileSync(join(directory, "main.tf"), source);
  return { directory, ...spawnSync("tofu", args, { cwd: directory, encoding: "utf8", maxBuffer: 1 << 28 }) };
}

function compare(questions: readonly Question[], declarations = ""): void {
  const outputs = questions.map(({ expression }, i) => `output "o${i}" { value = try([${expression}], "refused") }\n`);
  const { directory, stderr } = tofu(declarations + outputs.join(""), "apply", "-auto-approve", "-no-color");
  expect(stderr).toBe("");
  const state = Result.getOrThrow(V.parseJson(readFileSync(join(directory, "terraform.tfstate"), "utf8")));
  const saved = (state as Map<string, Map<string, V.Json>>).get("outputs")!;
  const differences = questions.flatMap(({ expression, answer }, i) => {
    const ours = Result.getOrThrow(
      V.encodeJson(answer ? V.tupleValue([answer]) : V.stringValue("refused"), V.dynamicType),
    );
    const theirs = V.stringifyJson(saved.get(`o${i}`));
    return ours === theirs ? [] : [`${expression}\n ours ${ours}\n tofu ${theirs}`];
  });
  expect(differences.slice(0, 6)).toEqual([]);
}

const typedValues = (depth: number): fc.Arbitrary<V.Value> =>
  types(primitives, false, depth).chain((type) => valuesOf(type));

describeWith(["tofu"], "beside OpenTofu", () => {
  test("arithmetic gives the same digits at every precision", () => {
    const operand = fc.oneof(
      fc
        .tuple(fc.integer(), fc.integer({ min: -30, max: 30 }))
        .map(([m, e]) => [`${m}e${e}`, number(`${m}e${e}`)] as const),
      fc.integer({ min: -9, max: 9 }).map((n) => [String(n), number(String(n))] as const),
      fc.nat(12).map((n) => [`length("${"x".repeat(n)}")`, V.fromInt(n)] as const),
      fc.double({ min: 1e-30, max: 1e30, noNaN: true }).map((x) => [`pow(${x}, 1)`, V.fromFloat(x)] as const),
      fc.integer({ min: -90, max: 90 }).map((n) => [`pow(2, ${n})`, V.fromFloat(2 ** n)] as const),
    );
    const operations = {
      "+": V.addNumbers,
      "-": V.subtractNumbers,
      "*": V.multiplyNumbers,
      "/": V.divideNumbers,
      "%": V.moduloNumbers,
    };
    const operator = fc.constantFrom(...Object.entries(operations));
    const questions = sample(fc.tuple(operand, operator, operand, operator, operand), 800).map(([a, f, b, g, c]) => {
      const first = f[1](a[1], b[1]);
      const result = first && g[1](first, c[1]);
      return {
        expression: `tostring((${a[0]} ${f[0]} ${b[0]}) ${g[0]} ${c[0]})`,
        answer: result && V.stringValue(V.formatNumber(result)),
      };
    });
    compare(questions);
  }, 60_000);

  test("sets of every element type have the same order", () => {
    const lists = sample(
      types(primitives, false, 2).chain((type) => fc.array(valuesOf(type), { minLength: 8, maxLength: 12 })),
      200,
    );
    const declarations = lists.map((items, i) => variable(i, V.setType(items[0]!.type), V.listValue(items)));
    compare(
      lists.map((items, i) => ({ expression: `var.v${i}`, answer: V.setValue(items) })),
      declarations.join(""),
    );
  }, 60_000);

  test("pairs of values unify and compare alike", () => {
    const pairs = sample(fc.tuple(typedValues(2), typedValues(2)), 300);
    const declarations = pairs.flat().map((value, i) => variable(i, value.type, value));
    const questions = pairs.flatMap(([a, b], i) => {
      const [x, y] = [`var.v${2 * i}`, `var.v${2 * i + 1}`];
      const note = `/* ${V.formatType(a.type)} ${V.formatType(b.type)} */`;
      const unified = V.unify([a.type, b.type]);
      return [
        { expression: `true ? ${x} : ${y} ${note}`, answer: unified && converted(a, unified) },
        { expression: `${x} == ${y}`, answer: V.equals(a, b) },
        {
          expression: `tolist([${x}, ${literal(b)}]) ${note}`,
          answer: converted(V.tupleValue([a, untyped(b)]), V.listType(V.dynamicType)),
        },
        {
          expression: `toset([${literal(a)}, ${literal(b)}])`,
          answer: converted(untyped(V.tupleValue([a, b])), V.setType(V.dynamicType)),
        },
        {
          expression: `tomap({ a = ${literal(a)}, b = ${y} }) ${note}`,
          answer: converted(
            V.objectValue([
              ["a", untyped(a)],
              ["b", b],
            ]),
            V.mapType(V.dynamicType),
          ),
        },
      ];
    });
    compare(questions, declarations.join(""));
  }, 60_000);

  test("type constraints accept, convert and refuse the same values", () => {
    const constraints = types([V.stringType, V.numberType, V.dynamicType], true);
    const filled = (type: V.Type, leaf: V.Type): V.Type =>
      Result.getOrThrow(
        V.typeFromJson(V.typeToJson(V.withoutOptional(type)).replaceAll('"dynamic"', V.typeToJson(leaf))),
      );
    const cases = sample(
      fc
        .tuple(constraints, types(primitives, false, 1))
        .chain(([type, leaf]) => fc.tuple(fc.constant(type), fc.oneof(valuesOf(filled(type, leaf)), typedValues(2)))),
      600,
    ).map(([type, value], i) => ({
      source: variable(i, type, value),
      name: `var.v${i}`,
      answer: converted(untyped(value), type),
    }));
    const accepted = cases.filter(({ answer }) => answer !== undefined);
    const refused = cases.filter(({ answer }) => answer === undefined);
    const report = JSON.parse(tofu(refused.map(({ source }) => source).join(""), "validate", "-json").stdout);
    const lines = new Set(
      report.diagnostics.map((found: { range: { start: { line: number } } }) => found.range.start.line),
    );
    expect(refused.filter((_, i) => !lines.has(4 * i + 3))).toEqual([]);
    compare(
      accepted.map(({ name, source, answer }) => ({ expression: `${name} /* ${source} */`, answer })),
      accepted.map(({ source }) => source).join(""),
    );
  }, 60_000);
});
