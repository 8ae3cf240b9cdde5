import { runExample } from "@terrane/presets/testing";
import * as Result from "effect/Result";
import fc from "fast-check";
import { expect, test } from "vitest";
import * as addrs from "../src/index.ts";

const target = (text: string) => Result.getOrThrow(addrs.parseTarget(text));
const instance = (text: string) => Result.getOrThrow(addrs.parseResourceInstance(text));
const message = (result: Result.Result<unknown, addrs.AddressError>) => Result.getOrThrow(Result.flip(result)).message;

test.each([
  ["", '[""]'],
  ['a"b\\s', '["a\\"b\\\\s"]'],
  ["l\nb\r\t", '["l\\nb\\r\\t"]'],
  ["${v} %{i} $x%", '["$${v} %%{i} $x%"]'],
  ["nb\u00a0sp", '["nb\\u00a0sp"]'],
  ["\u0001\u007f\u00ad\u200b\u2028\u{e0001}😀\ue000", '["\\u0001\\u007f\\u00ad\\u200b\\u2028\\U000e0001😀\\ue000"]'],
  ["<a&b> 日本", '["<a&b> 日本"]'],
  [10, "[10]"],
])("the key %j prints as in OpenTofu, and parses back", (key, printed) => {
  expect(addrs.formatKey(key)).toBe(printed);
  expect(instance(`a.b${printed}`).key).toBe(key);
});

test.each([
  [" a . b [ 01 ] ", "a.b[1]", "instance"],
  ["a.b[1e1]", "a.b[10]", "instance"],
  ['a.b["\\u0031e\u0301"]', 'a.b["1é"]', "instance"],
  ["module.señal.data.a.𠮷田-x", "module.señal.data.a.𠮷田-x", "resource"],
  ["ephemeral.a.module", "ephemeral.a.module", "resource"],
  ['module.a["x\\"].module.b[\\"c"]', 'module.a["x\\"].module.b[\\"c"]', "module"],
])("the target %s is %s", (text, printed, kind) => {
  expect([addrs.formatAddress(target(text)), target(text).kind]).toEqual([printed, kind]);
});

test.each([
  ["", "type and its name"],
  ["data.a", "type and its name"],
  ["module", "module call"],
  ["a.b.1", "goes in brackets"],
  ["a.b.id", "past its end"],
  ["a.b[key]", "double quotes"],
  ["a.b[-1]", "whole number"],
  ["a.b[1.5]", "whole number"],
  ['a.b["x', "closing quote"],
  ["a.b[1", "closing bracket"],
  ['a.b["${x}"]', "template"],
  ['a.b["c:\\dir"]', "unknown escape \\d"],
  ['a.b["\\Uffffffff"]', "unknown escape"],
  ["a b", "character 3"],
])("the target %j is refused", (text, reason) => {
  expect(message(addrs.parseTarget(text))).toContain(reason);
});

test("instances sort as `tofu state list` lists them", () => {
  const listed = [
    "data.z.z",
    "a.c",
    "a.c[2]",
    "a.c[10]",
    'a.c["10"]',
    'a.c["9"]',
    'a.c["～"]',
    'a.c["🙂"]',
    'module.a["x"].a.r',
    'module.a["x y"].a.r',
    "module.m[2].a.r",
    "module.m[10].a.r",
    "module.m-a.a.r",
    'module.a["x"].module.n.a.r',
  ];
  expect(listed.toReversed().map(instance).sort(addrs.compareInstances).map(addrs.formatAddress)).toEqual(listed);
});

test.each([
  ["module.m", "module.m[1].module.n.a.b[0]", true, true],
  ["module.m[0]", "module.m[1].a.b", false, true],
  ["module.m.module.n", "module.m[1].module.n.a.b", false, true],
  ["module.m.a.b", "module.m[1].a.b", false, true],
  ["module.m.module.n", "module.m.a.b", false, false],
  ["a.b", 'a.b["k"]', true, true],
  ["a.b[0]", 'a.b["0"]', false, true],
  ["a.b", "data.a.b", false, false],
  ["a.b", "module.m.a.b", false, false],
])("the target %s and the instance %s", (text, address, contains, touches) => {
  expect(addrs.targetContains(target(text), instance(address))).toBe(contains);
  expect(addrs.targetTouches(target(text), addrs.configResourceOf(instance(address)))).toBe(touches);
});

test.each([
  ["aws", "hashicorp/aws"],
  ["DataDog/DataDog", "datadog/datadog"],
  ["Example.com:443/a/b", "example.com/a/b"],
  ["localhost:8443/a/b-c", "localhost:8443/a/b-c"],
])("the provider source %s is %s", (text, short) => {
  expect(addrs.shortProviderSource(Result.getOrThrow(addrs.parseProviderSource(text)))).toBe(short);
});

test.each([
  ["a/b/c/d", "NAMESPACE/TYPE"],
  ["a/b_c", "type may hold"],
  ["../b", "namespace may hold"],
  ["../a/b", "host"],
  ["a/terraform-provider-b", 'Write "a/b"'],
])("the provider source %s is refused", (text, reason) => {
  expect(message(addrs.parseProviderSource(text))).toContain(reason);
});

test.each(['provider["terraform.io/builtin/terraform"]', 'module.a.provider["example.com/a/b"].west["eu"]'])(
  "%s prints back the same",
  (text) => {
    expect(addrs.formatAddress(Result.getOrThrow(addrs.parseProviderInstance(text)))).toBe(text);
  },
);

test("the address of a block has no keys", () => {
  expect(addrs.formatAddress(Result.getOrThrow(addrs.parseConfigResource("module.m.data.a.b")))).toBe(
    "module.m.data.a.b",
  );
  expect(message(addrs.parseConfigResource("module.m[0].a.b"))).toContain("instance key");
});

const pieces = fc.constantFrom(...'$%{}"\\.[] \n0u', "module", "data", "a", "provider");
const text = fc.string({ unit: fc.oneof(pieces, pieces, fc.string({ unit: "binary", maxLength: 1 })) });

test("any instance parses back from its printed form", () => {
  const key = fc.oneof(
    fc.constant(undefined),
    fc.maxSafeNat(),
    text.map((each) => each.normalize("NFC")),
  );
  const name = fc.constantFrom("a", "_b-1", "dépôt", "module", "data");
  const address = fc.record({
    kind: fc.constant("instance"),
    module: fc.array(fc.record({ name, key }), { maxLength: 3 }),
    resource: fc.record({ mode: fc.constantFrom("managed", "data", "ephemeral"), type: fc.constant("t_x"), name }),
    key,
  });
  fc.assert(
    fc.property(address, (given) => void expect(instance(addrs.formatAddress(given))).toEqual(given)),
    { seed: 1, numRuns: 2000 },
  );
});

test("any text is refused, or is an address that prints and parses to itself", () => {
  fc.assert(
    fc.property(fc.constantFrom("", "a.b", 'a.b["', "module.a["), text, fc.constantFrom("", '"]'), (...parts) => {
      const parsed = addrs.parseTarget(parts.join(""));
      if (Result.isFailure(parsed)) expect(parsed.failure).toBeInstanceOf(addrs.AddressError);
      else expect(target(addrs.formatAddress(parsed.success))).toEqual(parsed.success);
    }),
    { seed: 2, numRuns: 3000 },
  );
});

test("the README example runs", async () => {
  expect(await runExample()).toEqual(["eu.west true", 'module.site["eu.west"].aws_instance.web["a \\"b\\""]']);
});
