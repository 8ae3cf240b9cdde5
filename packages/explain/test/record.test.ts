import { parseTarget } from "@terrane/addrs";
import { type ExplainOptions, explain } from "@terrane/explain";
import type { State } from "@terrane/states";
import { objectValue, setValue, stringValue, type Value } from "@terrane/values";
import * as Result from "effect/Result";
import { describe, expect, it } from "vitest";
import { lines, type Scene, set, story, variables } from "./story.ts";

const box = (name: string, ...body: string[]) => lines(`resource "box" "${name}" {`, ...body, "}");
const call = (...body: string[]) => lines('module "m" {', 'source = "./m"', ...body, "}");
const withField = (text: string) => (state: State) => ({ ...state, extra: new Map([["terrane_applied", text]]) });
const NO_RECORD = "what changed cannot be told: the state has no record of what was last applied";

/** Two scenes from one, in whose files `«a|b»` is first a and then b. */
function edit({ main = "", child = "", ...rest }: Scene): [Scene, Scene] {
  const side = (pick: string) => ({
    main: main.replace(/«(.*?)\|(.*?)»/gs, pick),
    child: child.replace(/«(.*?)\|(.*?)»/gs, pick),
  });
  return [{ ...rest, ...side("$1") }, side("$2")];
}

describe("with a record, a chain ends at", () => {
  const env = 'variable "env" { default = "prod" }';
  const child = lines('variable "n" { default = «1|1» }', box("a", "input = var.n + 1"));

  it.each<[string, Scene, ...string[]]>([
    [
      "a template, and not its variable",
      { main: lines(env, box("a", 'input = "«shop|store»-${var.env}"')) },
      "input of box.a was edited (main.tf:3)",
    ],
    [
      "one line of a long value",
      { main: box("a", "input = jsonencode(merge({", "a = 1", "b = [", "2,", "«3|4»,", "]", "}))") },
      "input of box.a was edited (main.tf:6)",
    ],
    [
      "an element put in the middle",
      { main: box("a", "input = [", "1,", "«|5,»", "2,", "3]") },
      "input of box.a was edited (main.tf:4)",
    ],
    [
      "a renamed key",
      { main: box("a", "input = {", "a = 1", "«b|c» = 2", "}") },
      "input of box.a was edited (main.tf:4)",
    ],
    [
      "a list in which the element shifts",
      { main: lines('locals { l = [«|"x", »"y"] }', box("a", 'input = element(concat(local.l, ["z"]), 1)')) },
      "local.l was edited (main.tf:1)",
    ],
    [
      "a nested block",
      { main: box("a", "rule { port = 1 }", "rule { port = «2|3» }") },
      "rule.port of box.a was edited (main.tf:3)",
    ],
    ["a module's argument", { main: call("n = «2|3» * 2"), child }, "n of module.m was edited (main.tf:3)"],
    [
      "a module's argument that is taken out",
      { main: call("«n = 2|»"), child },
      "n of module.m was removed (main.tf:1)",
    ],
    [
      "a module's default",
      { main: call(), child: child.replace("|1", "|2") },
      "the default or type of var.n was edited (m/main.tf:1)",
    ],
    [
      "the key that was added",
      { main: lines('locals { keys = ["a", «|"b"»] }', box("a", "for_each = toset(local.keys)")) },
      "local.keys was edited (main.tf:1)",
    ],
    [
      "a new block, once for its instances",
      { main: lines(box("a"), `«|${box("b", "count = 3")}»`) },
      "box.b was added (main.tf:3)",
    ],
    [
      "the count of a module that is read whole",
      { main: lines(call("count = «2|1»"), box("z", "input = length(module.m)")) },
      "count of module.m was edited (main.tf:3)",
    ],
    ["a new module", { main: lines(box("a"), `«|${call()}»`), child }, "module.m was added (main.tf:3)"],
    ["a removed module", { main: lines(box("a"), `«${call()}|»`), child }, "module.m was removed"],
    [
      "default_tags",
      {
        main: lines('provider "box" {', "default_tags {", 'tags = { Team = «"a"|"b"» }', "}", "}", box("a"), box("b")),
      },
      "default_tags.tags of provider box was edited (main.tf:3)",
    ],
    [
      "an edit to a block that also moves",
      { main: lines(box("«a|b»", "input = «1|2»"), "«|moved {\nfrom = box.a\nto = box.b\n}»") },
      "input of box.b was edited (main.tf:2)",
    ],
    [
      "each of two edits, and not at a new layout",
      {
        main: lines(
          "locals {",
          "x = «1|2»",
          "y = «(1+1)|1 + 1 # two»",
          "}",
          box("a", "input = [local.x, local.y]", 'tier = «"a"|"b"»'),
        ),
      },
      "local.x was edited (main.tf:2)",
      "tier of box.a was edited (main.tf:7)",
    ],
  ])("%s", async (_, scene, ...causes) => {
    expect((await story(...edit(scene))).causes()).toEqual(causes);
  });

  it("the edit, though a refresh reads a zero value into the same element", async () => {
    const rule = objectValue(Object.entries({ name: stringValue(""), port: stringValue("1") }));
    const remote = (object: Value) => set(object, { rule: setValue([rule], rule.type) });
    const [first, second] = edit({ main: box("a", "«rule { port = 1 }|»") });
    expect((await story(first, { ...second, remote })).causes()).toEqual(["rule of box.a was removed (main.tf:1)"]);
    const kept = { main: box("a"), remote };
    expect((await story({ main: box("a") }, kept)).causes()).toEqual([
      "box.a was changed outside the configuration (main.tf:1)",
    ]);
  });

  it("the provider's upgrade", async () => {
    expect((await story({ main: box("a") }, { tier: "premium", version: "2.0.0" })).causes()).toEqual([
      "the provider registry.opentofu.org/hashicorp/box was upgraded or downgraded, to 2.0.0",
    ]);
  });

  it("the module, for an edit in one that is read from elsewhere now", async () => {
    const [first, second] = edit({
      main: lines('module "m" {', 'source = "./«m|m/../m»"', "}"),
      child: box("a", "input = «1|2»"),
    });
    expect((await story(first, second)).causes()).toEqual([
      expect.stringMatching(/^module\.m has another source.*main\.tf:2/),
    ]);
  });

  it("the cause of an output, and tells a replacement from what only changes with it", async () => {
    const main = lines(
      box("a", "image = «1|2»", "input = «1|2»"),
      box("b", "image = box.a.id"),
      'output "o" { value = box.b.id }',
    );
    const { options, all } = await story(...edit({ main }));
    expect(all()[0]!.chains.map(({ incidental }) => incidental)).toEqual([undefined, true]);
    const [chain] = explain({ ...options, root: "net" }).output(options.plan.outputs[0]!).chains;
    expect(chain!.through).toEqual({ object: "box.b", count: 2 });
    expect(chain!.steps.at(-1)!.cause).toMatchObject({ sentence: "image of box.a was edited", root: "net" });
  });
});

it("goes on in the plan of the root module whose output is read", async () => {
  const net = (await story(...edit({ main: lines(box("n", "input = «1|2»"), 'output "o" { value = box.n.input }') })))
    .options;
  const main = lines(
    'data "terraform_remote_state" "net" { backend = "local" }',
    box("a", "input = data.terraform_remote_state.net.outputs.o"),
  );
  const app = (await story({ main }, { tier: "premium" })).options;
  const { output } = explain({ ...net, root: "net" });
  const upstream: ExplainOptions["upstream"] = (_, name, path) =>
    output(net.plan.outputs.find((each) => each.name === name)!, path).chains[0];
  const [chain] = explain({ ...app, root: "app", upstream })(
    app.plan.changes.find(({ action }) => action === "update")!,
  ).chains;
  expect(chain!.steps[1]!.sentence).toMatch(/outputs\.o changes: it is an output of the local state$/);
  expect(chain!.steps.at(-1)!.cause).toMatchObject({ sentence: "input of box.n was edited", root: "net" });
});

describe("nothing is blamed", () => {
  const [first, second] = edit({
    main: lines(variables("env"), box("a", 'input = "«shop|store»-${var.env}"', "count = «1|2»")),
    vars: { env: "prod" },
  });

  it("without a record", async () => {
    expect((await story({ ...first, unrecorded: true }, second)).causes()).toEqual([NO_RECORD]);
  });

  it.each(["7", '{"version":1}', '{"version":1,"tables":[],"generations":[{"given":{"root":3}}]}', '{"version":2}'])(
    "with the record %s",
    async (text) => {
      expect((await story(first, { ...second, stored: withField(text) })).causes()).toEqual([NO_RECORD]);
    },
  );

  it("for what a killed apply may have reached", async () => {
    expect((await story(first, { ...second, killed: true }, {})).causes()).toEqual([NO_RECORD]);
  });

  it("where only a secret can have changed", async () => {
    const main = lines(variables("p"), box("a", "password = upper(var.p)"));
    expect((await story({ main, vars: { p: "a" } }, { vars: { p: "b" } })).causes()).toEqual([
      "what changed cannot be told: no digest is kept of var.p",
    ]);
  });
});

describe("an object that an apply did not reach keeps its own record", () => {
  const main = lines(
    variables("x", "y"),
    box("a", "input = upper(join(var.x, [0, var.y]))"),
    box("b", "input = lower(join(var.x, [1, var.y]))"),
  );
  const [x, y] = [
    "var.x has another value than at the last apply (main.tf:1)",
    "var.y has another value than at the last apply (main.tf:2)",
  ];

  it.each<[string, Scene]>([
    ["narrowed", { targets: [Result.getOrThrow(parseTarget("box.a"))] }],
    ["failed", { refused: "1x2y1" }],
  ])("after one that %s", async (_, how) => {
    const scenes: [Scene, Scene] = [
      { main, vars: { x: "x1", y: "y1" } },
      { ...how, vars: { x: "x2" } },
    ];
    const partly = await story(...scenes, { vars: { y: "y2" } });
    expect([partly.causes("box.a"), partly.causes("box.b")]).toEqual([[y], [x, y]]);
    expect((await story(...scenes, {}, { vars: { y: "y2" } })).causes()).toEqual([y]);
  });
});

describe("the record", () => {
  const sinks = {
    "a sensitive argument": box("a", "password = X"),
    "a write-only argument": box("a", "token_wo = X"),
    "a provider's credentials": lines('provider "box" { key = X }', box("a")),
    "sensitive()": box("a", "input = sensitive(X)"),
    "a sensitive output": lines(box("a"), 'output "o" {', "value = X", "sensitive = true", "}"),
    "a sensitive variable": call("secret = X"),
    "an argument in a module": call("plain = X"),
    "the second call of a module": lines(call(), 'module "n" {', 'source = "./m"', "plain = X", "}"),
    "the first call of a module": lines(call("plain = X"), 'module "n" {', 'source = "./m"', "}"),
    "a provisioner": lines(box("z"), box("a", "count = 0", 'provisioner "local-exec" { command = X }')),
    "a connection": lines(
      box("z"),
      box("a", "count = 0", "connection { host = X }", 'provisioner "local-exec" { command = "true" }'),
    ),
    for_each: box("a", "for_each = { k = X }", "password = each.value"),
    "another resource": lines(box("z", "input = X"), box("a", "password = box.z.input")),
  };
  const child = lines(
    'variable "secret" {',
    "sensitive = true",
    "default = 1",
    "}",
    'variable "plain" { default = 1 }',
    box("c", "input = var.secret", "password = var.plain"),
  );
  const recordOf = async (sink: string, source: string, secret: string) => {
    const main = lines(
      variables("v"),
      `locals { l = { k = "${secret}" } }`,
      sink.replace("X", source.replace("S", secret)),
    );
    return (await story({ main, child, vars: { v: secret }, disk: secret }, {})).record;
  };
  const sources = ['"S"', "upper(var.v)", "local.l.k", 'file("key")', "keys({ S = 1 })[0]"];

  it.each(Object.entries(sinks))("does not depend on what reaches %s", async (_, sink) => {
    for (const source of sources) {
      // The local that is not read is an ordinary one.
      const rest =
        source === "local.l.k" ? sink : lines(sink, 'provider "box" {', 'alias = "other"', "key = local.l.k", "}");
      const record = await recordOf(rest, source, "one");
      expect(record).toBeDefined();
      expect(await recordOf(rest, source, "two")).toBe(record);
    }
  });

  it.each(sources)("does depend on %s elsewhere, and holds no value", async (source) => {
    const main = lines(box("a", "input = X"), source === "local.l.k" ? "" : box("b", "password = local.l.k"));
    const [one, two] = [await recordOf(main, source, "harmless1"), await recordOf(main, source, "harmless2")];
    expect(one).not.toBe(two);
    expect(one).not.toContain("harmless");
  });

  it("withholds an output of a module only for the call that makes a secret of it", async () => {
    const calls = ["a", "b", "c"].map((name) => lines(`module "${name}" {`, 'source = "./m"', "}"));
    const main = lines(...calls, box("a", "password = module.b.o"));
    const { record } = await story({ main, child: 'output "o" { value = "word" }' }, {});
    const { tables, generations } = JSON.parse(record!);
    const isWithheld = (name: string) => tables[generations[0].given[`module.${name}`]].includes("*");
    expect(["a", "b", "c"].map(isWithheld)).toEqual([false, true, false]);
  });

  it("of format 1 is read", async () => {
    const [first, second] = edit({ main: lines(variables("v"), box("a", "input = [var.v, «1|2»]")), vars: { v: 1 } });
    const stored = withField(
      '{"version":1,"tables":["FEK9stg9O4w5dPOmzqzvNVCchQfGK447DEQpkp_75a1HNeOillWvNrrqvJ8ssuEvGQT1PNoY","O2_b5SklIfw8"],"generations":[{"given":{"root":0,"providers":1},"objects":""}]}',
    );
    expect((await story({ ...first, unrecorded: true }, { ...second, stored })).causes()).toEqual([
      "input of box.a was edited (main.tf:3)",
    ]);
  });
});
