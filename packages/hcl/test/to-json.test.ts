import { expect, test } from "vitest";
import { sourceToJson } from "../src/index.ts";

test.each([
  ["- 2.50", -2.5],
  ["!true", false],
  ["null", null],
  ["1 +  2", "${1 +  2}"],
  ["[1, a.b, {}]", [1, "${a.b}", {}]],
  ['{ a = 1, "b${c}" = 2, (d) = 3, e.f = 4 }', { a: 1, "b${c}": 2, "${(d)}": 3, "e.f": 4 }],
  ['"$${a} ${~ b } ${1}"', "$${a}${b} 1"],
  ['"${[1]}"', [1]],
  ['"a${b ? "c" : ""}"', "a%{if b}c%{endif}"],
  ['"%{ for k,v in a }${v}%{ endfor }"', "%{for k, v in a}${v}%{endfor}"],
  ["<<-E\n  a\n   ${b}\n  E", "a\n ${b}\n"],
  ["9007199254740993", "${9007199254740993}"],
])("%j becomes %j", (code, a) => expect(sourceToJson(`a = ${code}\n`)).toEqual({ value: { a }, diagnostics: [] }));

test("labels nest, bodies are listed, and keys are sorted and ordinary", () => {
  const { value } = sourceToJson("b y {}\nb __proto__ {}\na { c = 1 }\nb y { d = 2 }\n");
  expect(JSON.stringify(value)).toBe('{"a":[{"c":1}],"b":{"__proto__":[{}],"y":[{},{"d":2}]}}');
});

test.each(["a {}\na b {}", "a b {}\na {}", "a = 1\na {}"])("%j has no JSON form", (text) => {
  expect(sourceToJson(text).diagnostics).toMatchObject([{ summary: "Conflicting blocks" }]);
});
