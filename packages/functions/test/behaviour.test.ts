import { spawnSync } from "node:child_process";
import { constants, createPublicKey, generateKeyPairSync, publicEncrypt } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { describeWith, scratchDirectory } from "@terrane/presets/testing";
import { originOf, toPlain } from "@terrane/values";
import { compareSync } from "bcryptjs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { gzip } from "../src/internal/gzip/gzip.ts";
import { answer, run } from "./evaluation.ts";

describe("functions that answer differently each time", () => {
  test.each(["timestamp()", "uuid()", 'bcrypt("a")', "plantimestamp()"])(
    "%s is unknown where it must not decide",
    (call) => {
      expect(answer(call)).toMatch(/^unknown<string/);
    },
  );

  test("they answer during apply", () => {
    const host = { pure: false, planTimestamp: "2020-01-01T00:00:00Z" };
    expect(answer("timestamp()", host)).toMatch(/^"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ"$/);
    expect(answer("[uuid() == uuid(), length(uuid()), plantimestamp()]", host)).toBe(
      '[false, 36, "2020-01-01T00:00:00Z"]',
    );
    const hash = String(toPlain(run('bcrypt("pé", 4)', host).value));
    expect([hash.slice(0, 7), compareSync("pé", hash)]).toEqual(["$2a$04$", true]);
    for (const call of ['bcrypt("a", 32)', 'bcrypt("a", 4, 4)', 'bcrypt(format("%73s", ""))']) {
      expect(answer(call, host)).toBe("error");
    }
  });
});

test.each([
  ["upper(fleeting)", 'ephemeral("TOKEN")'],
  ["nonsensitive(sensitive(fleeting))", 'ephemeral("token")'],
  ["issensitive(fleeting)", "false"],
  [
    "ephemeralasnull({ a = fleeting, b = [fleeting, sensitive(1)] })",
    '{"a": null<string>, "b": [null<string>, sensitive(1)]}',
  ],
  ['templatestring("$${a}!", { a = fleeting })', 'ephemeral("token!")'],
])("an ephemeral argument: %s", (call, wanted) => expect(answer(call)).toBe(wanted));

test.each([
  "upper(u.s)",
  'join(",", ["a", u.s])',
  "length(u.l)",
  "try([u.s], 1)",
  "can(u.s)",
  'formatlist("%s", ["a", u.s])',
  "sort([u.s, u.s])",
  "jsonencode({ a = u.n })",
  'templatestring("a$${a}", { a = u.s })',
])("the unknown in %s keeps its origin", (call) => expect(originOf(run(call).value)?.address).toBe("u"));

test.each([
  'tonumber(sensitive("hush"))',
  'tomap({ hush = sensitive("a"), b = [] })',
  'lookup({}, sensitive("hush"))',
  'lookup(tomap({}), sensitive("hush"))',
  'regex(sensitive("(hush"), "")',
  'cidrhost(sensitive("hush"), 1)',
  'yamldecode(sensitive("!hush a"))',
  'jsondecode(sensitive("hush"))',
  'try(tonumber(sensitive("hush")))',
  'templatestring(sensitive("$${hush}"), {})',
])("the error of %s shows no secret", (call) => expect(run(call).errors).toMatch(/^(?![^]*hush)./));

const doubling = Array.from({ length: 40 }, (_, at) => `k${at + 1}: &k${at + 1} [*k${at}, *k${at}]`).join("\\n");

test.each([
  'format("%9999999999d", 1)',
  'format("%.9999999999f", 1)',
  'indent(1000000, format("%1000s", "") == "" ? "" : replace(format("%1000s", ""), " ", "\\n"))',
  'replace(format("%100000s", ""), " ", format("%100000s", ""))',
  'replace(format("%100000s", ""), "/ /", format("%100000s", ""))',
  'join(format("%1000000s", ""), range(1000))',
  "setproduct(range(1000), range(1000), range(1000))",
  `yamldecode("k0: &k0 a\\n${doubling}")`,
])("a vast result is refused: %.60s", (call) => expect(run(call).errors).toContain("the limit of"));

test.each(["jsondecode", "yamldecode"])("%s refuses endless nesting", (name) => {
  expect(answer(`${name}(replace(format("%20000s", ""), " ", "["))`)).toBe("error");
});

test("a pattern that backtracks for ever elsewhere is matched in linear time", () => {
  expect(answer('regexall("^( +)+x", format("%5000s", ""))')).toMatch(/\[\]$/);
});

test("zlib reads back whatever is compressed", () => {
  const part = fc.tuple(fc.uint8Array({ maxLength: 3000, size: "max" }), fc.integer({ min: 1, max: 20 }));
  const bytes = fc.array(part).map((parts) => Buffer.concat(parts.flatMap(([one, times]) => Array(times).fill(one))));
  fc.assert(
    fc.property(bytes, (input) => gunzipSync(gzip(input)).equals(input)),
    { seed: 1, numRuns: 30 },
  );
});

function decrypted(pem: string, publicPem: string): string {
  const key = { key: createPublicKey(publicPem), padding: constants.RSA_PKCS1_PADDING };
  return answer(`rsadecrypt("${publicEncrypt(key, Buffer.from("pé")).toString("base64")}", ${JSON.stringify(pem)})`);
}

const newKey = (type: "pkcs1" | "pkcs8"): string =>
  String(generateKeyPairSync("rsa", { modulusLength: 1024 }).privateKey.export({ type, format: "pem" }));

test.each(["pkcs1", "pkcs8"] as const)("rsadecrypt takes the right key in %s form, and no other", (type) => {
  const pem = newKey(type);
  expect([decrypted(pem, pem), decrypted(newKey(type), pem)]).toEqual(['"pé"', "error"]);
});

describeWith(["ssh-keygen"], "rsadecrypt", () => {
  test("takes a key in OpenSSH's form", () => {
    const path = join(scratchDirectory({ key: newKey("pkcs1") }), "key");
    const pem = readFileSync(path, "utf8");
    spawnSync("chmod", ["600", path]);
    spawnSync("ssh-keygen", ["-p", "-N", "", "-f", path]);
    expect(readFileSync(path, "utf8")).toContain("OPENSSH");
    expect(decrypted(readFileSync(path, "utf8"), pem)).toBe('"pé"');
  });
});

describe("work on a large collection", () => {
  const each = (body: string) =>
    `[for big in [{ for n in range(40) : "k\${n + 10}" => { id = n } }] : [for i in range(40) : ${body}]][0]`;

  test.each(["keys(big)", "values(big)[*].id", "i < 0 ? {} : big", "merge(big, { a = [] })"])(
    "%s is not done again for each element",
    (body) => {
      const { value } = run(each(body));
      expect("items" in value && new Set(value.items).size).toBeLessThan(5);
    },
  );

  test.each([
    ["merge(big, { a = i }).a", "i"],
    ['merge(big, { a = "${i}!" }).a', '"${i}!"'],
    ['merge(big, { a = [sensitive("x"), "x"][i % 2] }).a', '[sensitive("x"), "x"][i % 2]'],
    ["length(i % 2 == 0 ? big : {})", "i % 2 == 0 ? 40 : 0"],
    ['try((values(big)[*][["id", "no"][i % 2]])[1], 0)', "1 - i % 2"],
    ['contains(keys(big), "k${i}")', "i >= 10"],
    ['index(concat(keys(big), keys(big)), "k${i + 10}")', "i"],
  ])("%s still follows what changes", (body, plain) => expect(answer(each(body))).toBe(answer(each(plain))));
});
