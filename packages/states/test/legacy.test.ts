import { formatAddress } from "@terrane/addrs";
import { formatType, toPlain } from "@terrane/values";
import { expect, test } from "vitest";
import { parseState, sameContent, serializeState } from "../src/index.ts";
import { addressesOf, ok, refusal } from "./samples.ts";

const object = (id, fields = {}) => ({ id, attributes: { id }, ...fields });
const file = (version, ...modules) => JSON.stringify({ version, serial: 4, lineage: "old", modules }, null, 4);
const root = (resources, outputs = {}) => ({ path: ["root"], outputs, resources });

const third = file(
  3,
  root(
    {
      "aws_vpc.main": {
        provider: "provider.aws.west",
        primary: object("vpc", { meta: { schema_version: "2", timeouts: { create: 600 } } }),
      },
      "aws_instance.web.0": {
        depends_on: ["module.net"],
        primary: object("i-0", { tainted: true }),
        deposed: [object("i-old")],
      },
      "aws_instance.web.10": { depends_on: ["data.aws_ami.base"], primary: object("i-10") },
      "aws_eip.ip": { depends_on: ["aws_instance.web.*", "aws_gone.x"], primary: { id: "eip", attributes: {} } },
      "aws_eip.never_made": { primary: null },
      "data.aws_ami.base": { depends_on: ["aws_vpc.main"], primary: object("ami") },
      "data.terraform_remote_state.base": { provider: "provider.terraform", primary: object("remote") },
    },
    {
      list: { type: "list", value: ["a", "b"] },
      map: { type: "map", sensitive: true, value: { k: "v" } },
      mixed: { type: "list", value: [{ a: "1" }, "b"] },
    },
  ),
  {
    path: ["root", "net"],
    outputs: { inner: { type: "string", value: "x" } },
    resources: { "heroku_app.a": { provider: "module.net.provider.heroku", primary: object("app") } },
  },
);
const state = ok(parseState(third));
const at = (address) => state.instances.get(address);

test("format 3 keeps its instances, lineage and serial", () => {
  expect(state).toMatchObject({ upgradedFrom: 3, serial: 4, lineage: "old" });
  expect(addressesOf(state)).toEqual([
    "data.aws_ami.base",
    "data.terraform_remote_state.base",
    "aws_eip.ip",
    "aws_instance.web[0]",
    "aws_instance.web[10]",
    "aws_vpc.main",
    "module.net.heroku_app.a",
  ]);
});

test("tainted and deposed objects, ids, schema versions and private data are kept", () => {
  expect(at("aws_instance.web[0]").current.tainted).toBe(true);
  expect(at("aws_instance.web[0]").deposed.get("00000001").flatAttributes.get("id")).toBe("i-old");
  expect(at("aws_eip.ip").current.flatAttributes.get("id")).toBe("eip");
  expect(at("aws_vpc.main").current.schemaVersion).toBe(2);
  expect(new TextDecoder().decode(at("aws_vpc.main").current.private)).toBe('{"timeouts":{"create":600}}');
});

test("dependencies become absolute and transitive, and one on a module means its resources", () => {
  expect(at("aws_eip.ip").current.dependencies.map(formatAddress)).toEqual([
    "aws_instance.web",
    "aws_vpc.main",
    "data.aws_ami.base",
    "module.net.heroku_app.a",
  ]);
});

test("provider names become addresses", () => {
  const heroku = { host: "example.test", namespace: "heroku", type: "heroku" };
  const options = {
    defaultHost: "registry.terraform.io",
    providerNamed: (name) => (name === "heroku" ? heroku : undefined),
  };
  const { instances } = ok(parseState(third, options));
  const addresses = ["aws_vpc.main", "aws_eip.ip", "module.net.heroku_app.a", "data.terraform_remote_state.base"];
  expect(addresses.map((address) => formatAddress(instances.get(address).provider))).toEqual([
    'provider["registry.terraform.io/hashicorp/aws"].west',
    'provider["registry.terraform.io/hashicorp/aws"]',
    'module.net.provider["example.test/heroku/heroku"]',
    'provider["terraform.io/builtin/terraform"]',
  ]);
});

test.each(["provider.aws", 'provider["registry.opentofu.org/-/aws"]'])(
  "format 4 may name its provider as %s",
  (provider) => {
    const resources = [{ mode: "managed", type: "aws_vpc", name: "a", each: "list", provider, instances: [{}] }];
    const { instances } = ok(parseState(JSON.stringify({ version: 4, resources })));
    expect(formatAddress(instances.get("aws_vpc.a").provider)).toBe('provider["registry.opentofu.org/hashicorp/aws"]');
  },
);

test("the root module's outputs get types", () => {
  expect([...state.outputs.keys()]).toEqual(["list", "map", "mixed"]);
  expect(formatType(state.outputs.get("list").value.type)).toBe("list(string)");
  expect(state.outputs.get("map").sensitive).toBe(true);
  expect(toPlain(state.outputs.get("mixed").value)).toEqual([{ a: "1" }, "b"]);
});

test("an upgraded state is written as format 4, with flat attributes", () => {
  const again = ok(parseState(serializeState(state)));
  expect(again.upgradedFrom).toBeUndefined();
  expect(again.instances.get("aws_vpc.main").current.flatAttributes).toEqual(new Map([["id", "vpc"]]));
  expect(sameContent(again, state)).toBe(true);
});

test("format 2 counts a map as it does a list, and the keys tell them apart", () => {
  const attributes = { "tags.#": "1", "tags.Name": "a", "rule.#": "1", "rule.0.env.#": "1", "rule.0.env.k": "v" };
  const { instances } = ok(parseState(file(2, root({ "aws_vpc.a": { primary: { attributes } } }))));
  const counts = [...instances.get("aws_vpc.a").current.flatAttributes.keys()].filter((key) => /[#%]$/.test(key));
  expect(counts.toSorted()).toEqual(["rule.#", "rule.0.env.%", "tags.%"]);
});

test("format 1 has bare outputs, and lists tainted objects apart", () => {
  const resources = { "aws_vpc.a": { provider: "aws.east", primary: null, tainted: [object("one"), object("two")] } };
  const { instances, outputs } = ok(parseState(file(1, root(resources, { name: "x" }))));
  const { current, deposed, provider } = instances.get("aws_vpc.a");
  expect([current.tainted, current.flatAttributes.get("id"), deposed.size]).toEqual([true, "one", 1]);
  expect(provider.config.alias).toBe("east");
  expect(toPlain(outputs.get("name").value)).toBe("x");
});

test.each([
  ["a key that names no resource", root({ aws_vpc: { primary: object("a") } })],
  ["a resource whose name starts with a digit", root({ "a.1st": { primary: object("a") } })],
  ["a module whose name starts with a digit", { path: ["root", "2m"], resources: { "a.b": { primary: object("a") } } }],
  ["a path that does not start at the root", { path: ["net"], resources: {} }],
  ["a schema version that is no number", root({ "a.b": { primary: object("a", { meta: { schema_version: "x" } }) } })],
  ["one instance under two keys", root({ "a.b.1": { primary: object("a") }, "a.b.01": { primary: object("b") } })],
])("%s is refused", (_, module) => {
  expect(refusal(parseState(file(3, module))).reason).toBe("corrupt");
});
