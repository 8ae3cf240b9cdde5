import { describeWith } from "@terrane/presets/testing";
import { expect, test } from "vitest";
import { APPLY, workplace } from "./state/programs.ts";

const letters = [..."abcdefghijkl"];
const list = (name: string, items: string[]) => ({
  [`${name}.#`]: String(items.length),
  ...Object.fromEntries(items.map((item, index) => [`${name}.${index}`, item])),
});
const pet = (id: string, more = {}) => ({ id, attributes: { id, length: "2", separator: "-", ...more } });

const configuration = {
  "main.tf": `
    resource "random_shuffle" "zones" { input = ${JSON.stringify(letters)} }
    resource "null_resource" "edge" {
      count    = 1
      triggers = { "k8s.io/role" = "edge", first = random_shuffle.zones.result[0], empty = "" }
    }
    module "pool" { source = "./pool" }
    output "names" { value = module.pool.names }`,
  "pool/main.tf": `
    resource "random_pet" "node" { count = 2 }
    output "names" { value = random_pet.node[*].id }`,
};

/** The state of that configuration in an old format. Before format 3, maps were counted as lists are. */
function oldState(version: number, nodes = {}): string {
  const triggers = { "triggers.k8s.io/role": "edge", "triggers.first": "l", "triggers.empty": "" };
  const names = ["old-cat", "old-dog"];
  const root = {
    "random_shuffle.zones": {
      type: "random_shuffle",
      primary: { id: "-", attributes: { id: "-", ...list("input", letters), ...list("result", letters.toReversed()) } },
    },
    "null_resource.edge": {
      type: "null_resource",
      depends_on: ["random_shuffle.zones"],
      primary: { id: "7", attributes: { id: "7", [version < 3 ? "triggers.#" : "triggers.%"]: "3", ...triggers } },
    },
  };
  const pool = Object.fromEntries(
    names.map((id, index) => [`random_pet.node.${index}`, { type: "random_pet", primary: pet(id), ...nodes[index] }]),
  );
  const outputs = version > 1 ? { names: { type: "list", value: names } } : {};
  const modules = [
    { path: ["root"], outputs, resources: root },
    { path: ["root", "pool"], resources: pool },
  ];
  return JSON.stringify({ version, serial: 5, lineage: "old", modules }, null, 4);
}

async function opened(state: string, files = configuration) {
  const here = workplace({ ...files, "terraform.tfstate": state });
  await here.terrane("init", `-plugin-dir=${process.env.PEERS_MIRROR}`);
  return here;
}

describeWith(["tofu", "provider:null", "provider:random"], "an old state", () => {
  test.each([1, 2, 3])("of format %i changes nothing, is backed up, and OpenTofu goes on from it", async (version) => {
    const here = await opened(oldState(version));
    expect(await here.terrane("plan")).toMatch(
      /null_resource.edge has moved to null_resource.edge\[0\].*0 to add, 0 to change, 0 to destroy/s,
    );
    expect(here.read("terraform.tfstate")).toBe(oldState(version));
    expect(await here.terrane(...APPLY)).toMatch(/0 added, 0 changed, 0 destroyed.*"old-cat"/s);
    expect(here.read("terraform.tfstate.backup")).toBe(oldState(version));
    expect(await here.tofu("plan", "-detailed-exitcode")).toContain("No changes.");
  });

  test("keeps its tainted and deposed objects, until they are destroyed", async () => {
    const here = await opened(
      oldState(3, [{ primary: { ...pet("old-cat"), tainted: true } }, { deposed: [pet("older-dog")] }]),
    );
    expect(await here.terrane(...APPLY)).toMatch(
      /node\[0\] is tainted.*node\[1\] \(deposed.*"older-dog".*1 added, 0 changed, 2 destroyed/s,
    );
  });

  test("has each attribute that cannot be carried over named", async () => {
    const here = await opened(oldState(3, [{ primary: pet("old-cat", { colour: "red", "legs.#": "0" }) }]));
    expect(await here.terrane("plan")).toMatch(/module\.pool\.random_pet\.node\[0\].*colour,\s+legs\.#/s);
  });

  test.each([
    [{ "keepers.%": "4000000000" }, "keepers.%"],
    [{ length: "two" }, "length"],
  ])("with the damage %j is refused by the key, and left alone", async (damage, key) => {
    const state = oldState(3, [{ primary: pet("old-cat", damage) }]);
    const here = await opened(state);
    const { code, output } = await here.attempt(...APPLY);
    expect([code, output, here.read("terraform.tfstate")]).toEqual([1, expect.stringContaining(`${key}:`), state]);
  });

  test("may be flat inside format 4, and at an earlier version of its schema", async () => {
    const flat = {
      id: "none",
      length: "5",
      result: "abcde",
      lower: "true",
      upper: "true",
      number: "true",
      special: "true",
    };
    const minimums = { min_lower: "0", min_upper: "0", min_numeric: "0", min_special: "0" };
    const instances = [{ schema_version: 0, attributes_flat: { ...flat, ...minimums } }];
    const resources = [{ mode: "managed", type: "random_password", name: "a", provider: "provider.random", instances }];
    const here = await opened(JSON.stringify({ version: 4, serial: 1, lineage: "old", resources }), {
      "main.tf":
        'resource "random_password" "a" { length = 5 }\noutput "a" { value = nonsensitive(random_password.a.result) }',
    });
    expect(await here.terrane(...APPLY)).toMatch(/0 added, 0 changed, 0 destroyed.*"abcde"/s);
    expect(await here.tofu("plan", "-detailed-exitcode")).toContain("No changes.");
  });
});
