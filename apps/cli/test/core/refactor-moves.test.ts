import type { ProviderCatalog } from "@terrane/providers";
import * as Effect from "effect/Effect";
import { expect, it } from "vitest";
import { APPLY, shell } from "./shell.ts";

type Files = Record<string, string>;

const data = (name: string, ...lines: string[]) => `resource "terraform_data" "${name}" {\n${lines.join("\n")}\n}\n`;
const call = (name: string, ...lines: string[]) => `module "${name}" {\nsource = "./m"\n${lines.join("\n")}\n}\n`;
const named = (name: string, id: string, ...lines: string[]) => data(name, `triggers_replace = "${id}"`, ...lines);
const listed = (items: string[]) =>
  data("a", `count = ${items.length}`, `triggers_replace = ${JSON.stringify(items)}[count.index]`);
const keyed = (name: string, keys: string[], ...lines: string[]) =>
  data(name, `for_each = toset(${JSON.stringify(keys)})`, ...lines);
const MODULE = { "m/main.tf": `variable "id" { default = "m" }\n${named("a", "${var.id}")}${data("b")}${data("c")}` };

async function reshaped(before: Files | string, after: Files | string) {
  const files = (given: Files | string): Files => (typeof given === "string" ? { "main.tf": given } : given);
  const directory = shell({ ...MODULE, ...files(before) });
  await directory.ok(APPLY);
  directory.write(files(after));
  return directory;
}

/** The blocks in a diff, each on a line. */
function blocksIn(output: string): string[] {
  const blocks = output.replaceAll("terraform_data.", "").matchAll(/^\+ {2}from = (.*)\n\+ {2}to {3}= (.*)$/gm);
  return Array.from(blocks, ([, from, to]) => `${from} > ${to}`);
}

it.each<[string, Files | string, Files | string, string[]]>([
  ["a renamed resource", data("a", "count = 3"), data("b", "count = 3"), ["a > b"]],
  ["one that is edited too", named("a", "x", "input = 1"), named("b", "x", "input = 2"), ["a > b"]],
  ["a renamed module, whole", call("x", "count = 2"), call("y", "count = 2"), ["module.x > module.y"]],
  [
    "a module whose instances get keys",
    call("x", "count = 2", 'id = ["p", "q"][count.index]'),
    call("x", 'for_each = toset(["q", "p"])', "id = each.key"),
    ['module.x[0] > module.x["p"]', 'module.x[1] > module.x["q"]'],
  ],
  [
    "two calls of which one gains count and one loses it",
    call("prod") + call("test", "count = 1"),
    { "main.tf": call("prod", "count = 1") + call("test"), "m/main.tf": MODULE["m/main.tf"].replace('"a"', '"z"') },
    ["module.prod > module.prod[0]", "module.test[0] > module.test", "a > z"],
  ],
  [
    "a move into a module",
    named("a", "m") + data("b") + data("c"),
    call("x"),
    ["a > module.x.a", "b > module.x.b", "c > module.x.c"],
  ],
  [
    "count turned to for_each, in another order",
    listed(["y", "x"]),
    keyed("a", ["x", "y"], "triggers_replace = each.key"),
    ['a[0] > a["y"]', 'a[1] > a["x"]'],
  ],
  [
    "a rename within a module that is renamed too",
    call("x", "count = 2"),
    { "main.tf": call("y", "count = 2"), "m/main.tf": MODULE["m/main.tf"].replace('"a"', '"z"') },
    ["module.x > module.y", "a > z"],
  ],
  [
    "a move that would silence the one that a new count implies",
    call("x"),
    { "main.tf": call("x", "count = 1"), "m/main.tf": MODULE["m/main.tf"].replace('"a"', '"z"') },
    ["module.x > module.x[0]", "a > z"],
  ],
  [
    "twins that only their readers tell apart",
    data("a") + data("b") + named("r", "${terraform_data.b.id}-x"),
    data("c") + data("d") + named("r", "${terraform_data.c.id}-x"),
    ["a > d", "b > c"],
  ],
  [
    "objects that prevent_destroy guards, and what depends on them",
    listed(["x"]) + data("b", "count = 1", "triggers_replace = terraform_data.a[0].id"),
    keyed("a", ["x"], "triggers_replace = each.key", "lifecycle { prevent_destroy = true }") +
      data("b", "for_each = terraform_data.a", "triggers_replace = each.value.id"),
    ['a[0] > a["x"]', 'b[0] > b["x"]'],
  ],
])("finds %s", async (_, before, after, blocks) => {
  const { ok, attempt, read } = await reshaped(before, after);
  const text = read("main.tf");
  expect((await attempt("plan")).stdout).toMatch(/^Note: .* Run "terrane refactor moves"/m);
  const shown = await ok("refactor moves");
  expect(blocksIn(shown).sort()).toEqual(blocks.sort());
  expect(shown).toMatch(/^Plan: 0 to add, \d to change, 0 to destroy\./m);
  expect(read("main.tf")).toBe(text);
  await ok("refactor moves -write");
  expect(read("main.tf").startsWith(text)).toBe(true);
  expect(await ok("plan")).toMatch(/^Plan: 0 to add, \d to change, 0 to destroy\.\n\n─/m);
});

const tenants = (keys: string[]) =>
  keyed("user", keys, "triggers_replace = each.key") + keyed("password", keys, "input = 16");
const labelled = (keys: string[]) => keyed("a", keys, 'input = { name = each.key, stage = "prod" }');

it.each([
  ["the provider would replace it", named("a", "x", "input = 1"), named("b", "y", "input = 1")],
  ["nothing agrees", data("a", 'input = "x"'), data("b", 'input = "y"')],
  ["only what the others have too agrees", labelled(["ann", "bob"]), labelled(["ann", "cy"])],
  ["the rest of its key does not pair", tenants(["ann"]), tenants(["bob"])],
  ["the rest of its module does not pair", call("x", 'id = "ann"'), call("y", 'id = "bob"')],
  [
    "a removed block asks for the deletion",
    data("a"),
    `${data("b")}removed {\nfrom = terraform_data.a\nlifecycle { destroy = true }\n}`,
  ],
])("makes no pair where %s", async (_, before, after) => {
  const { ok, read } = await reshaped(before, after);
  expect(await ok("plan")).not.toContain("refactor");
  expect(await ok("refactor moves -write")).toContain("No moves were found.");
  expect(read("main.tf")).toBe(after);
});

it("prefers a place that has the object's own value to one whose values are unknown", async () => {
  const unknown = data("new") + data("other", "triggers_replace = terraform_data.new.id");
  const { ok } = await reshaped(named("a", "x", "input = 1"), named("b", "x", "input = 2") + unknown);
  expect(blocksIn(await ok("refactor moves"))).toEqual(["a > b"]);
});

it("moves a renamed module whole, though one of its objects is always replaced", async () => {
  const always = { "m/main.tf": data("a") + named("b", "${timestamp()}"), "main.tf": call("x") };
  const { ok } = await reshaped(always, call("y"));
  expect(blocksIn(await ok("refactor moves"))).toEqual(["module.x > module.y"]);
});

it.each([
  ["a tenant changes call while another takes its place", ["acme"], [], ["zeta"], ["acme"]],
  ["two calls exchange their keys", ["p"], ["q"], ["q"], ["p"]],
])("picks none where %s", async (_, ...keys) => {
  const [trial, paid, laterTrial, laterPaid] = keys.map((each) => `for_each = toset(${JSON.stringify(each)})`);
  const { ok } = await reshaped(
    call("trial", trial) + call("paid", paid),
    call("trial", laterTrial) + call("paid", laterPaid),
  );
  const shown = await ok("refactor moves");
  expect([shown.includes("ambiguous"), blocksIn(shown)]).toEqual([true, []]);
});

it("moves a list that shifts by updates alone, and not the objects that read it", async () => {
  const pair = (items: string[]) =>
    data("a", `count = ${items.length}`, `input = ${JSON.stringify(items)}[count.index]`) +
    keyed("b", items, `triggers_replace = terraform_data.a[index(${JSON.stringify(items)}, each.key)].id`);
  const { ok } = await reshaped(pair(["x", "y"]), pair(["w", "x", "y"]));
  const shown = await ok("refactor moves -write -move-state");
  expect(shown).toContain("terraform_data.a[0] has shifted to terraform_data.a[1]");
  expect(shown).not.toContain("terraform_data.b[");
  expect(await ok("plan")).toContain("Plan: 2 to add, 0 to change, 0 to destroy.");
});

it("gives no object to a new item of a list while its siblings' arguments are unknown", async () => {
  const pair = (items: string[]) =>
    keyed("a", items, "triggers_replace = each.key") +
    data(
      "b",
      `count = ${items.length}`,
      'triggers_replace = "b"',
      `input = terraform_data.a[${JSON.stringify(items)}[count.index]].id`,
    );
  const { ok } = await reshaped(pair(["x", "y"]), { "main.tf": call("m"), "m/main.tf": pair(["w", "x", "y"]) });
  expect(blocksIn(await ok("refactor moves")).sort()).toEqual([
    "a > module.m.a",
    "b[0] > module.m.b[1]",
    "b[1] > module.m.b[2]",
  ]);
});

it("moves no module into itself where an object would have to come out again", async () => {
  const inner = (source: string) => `module "inner" { source = "../${source}" }\n`;
  const files = (key: string, source: string) => ({
    "main.tf": call("x", `for_each = toset(["${key}"])`),
    "m/main.tf": named("own", "own") + inner(source),
    "wrapper/main.tf": inner("leaf"),
    "leaf/main.tf": named("a", "a") + named("b", "b"),
  });
  const { ok } = await reshaped(files("p", "leaf"), files("q", "wrapper"));
  await ok("refactor moves -write");
  expect(await ok("plan")).toContain("Plan: 0 to add, 0 to change, 0 to destroy.");
});

it("says what is ambiguous and picks none, but moves the rest", async () => {
  const { ok } = await reshaped(data("a") + data("b") + named("x", "x"), data("c") + data("d") + named("y", "x"));
  const tie =
    "terraform_data.a, terraform_data.b may have become terraform_data.c, terraform_data.d, but which is which is ambiguous";
  expect(await ok("plan")).toContain(`Note: ${tie}`);
  const shown = await ok("refactor moves");
  expect(shown).toContain(tie);
  expect(blocksIn(shown)).toEqual(["x > y"]);
});

it.each([
  [["y", "z"], "0 to add, 0 to change, 1 to destroy"],
  [["w", "x", "y", "z"], "1 to add, 0 to change, 0 to destroy"],
])("follows a list that has shifted to %j in the state, and only when asked to", async (items, summary) => {
  const { ok, read } = await reshaped(listed(["x", "y", "z"]), listed(items));
  const state = read("terraform.tfstate");
  expect(await ok("plan")).toContain(
    `Note: The object at terraform_data.a[1] has shifted to terraform_data.a[${items.indexOf("y")}].`,
  );
  expect(await ok("refactor moves -write")).toContain("No moved block can make these moves");
  expect(await ok("refactor moves -move-state")).toContain(summary);
  expect(read("terraform.tfstate")).toBe(state);
  await ok("refactor moves -write -move-state");
  expect(await ok("plan")).toContain(summary);
});

it("asks the provider nothing more where nothing could pair", async () => {
  const { ok } = await reshaped(named("z", "x") + listed(["p", "q"]), named("b", "y") + listed(["r", "s"]));
  const planned: string[] = [];
  const catalog = (base: ProviderCatalog["Service"]): ProviderCatalog["Service"] => ({
    ...base,
    start: (source) =>
      Effect.map(base.start(source), (provider) => ({
        ...provider,
        planResourceChange: (request) => (planned.push(request.type), provider.planResourceChange(request)),
      })),
  });
  await ok("plan", { catalog });
  // One call for the creation, and two for each replacement.
  expect(planned).toHaveLength(5);
});

it("refuses blocks that cannot be planned, and writes none", async () => {
  const earlier = "moved {\nfrom = terraform_data.z\nto = terraform_data.b\n}\n";
  const { refused, read } = await reshaped(data("a"), data("b") + earlier);
  expect(await refused("refactor moves -write")).toMatch(/The result cannot be planned.*Ambiguous moves/);
  expect(read("main.tf")).toBe(data("b") + earlier);
});
