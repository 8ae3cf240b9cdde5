import { execFileSync } from "node:child_process";
import { formatAddress } from "@terrane/addrs";
import { describeWith, scratchDirectory } from "@terrane/presets/testing";
import { expect, test } from "vitest";
import { applyMoves, serializeState } from "../src/index.ts";
import { ok, refusal, stateOf, target } from "./samples.ts";

// Addresses are shortened: `@a` is a resource and `m:` a module. In `blocks`, `#` marks count and `*` for_each.
// A move that starts with "m:|" is declared in that module.
const CASES = {
  "a rename": { state: "@a", blocks: "@b", moves: ["@a>@b"], moved: ["@a>@b"] },
  "a rename keeps the keys": {
    state: "@a[0] @a[1]",
    blocks: "@b#",
    moves: ["@a>@b"],
    moved: ["@a[0]>@b[0]", "@a[1]>@b[1]"],
  },
  "one instance": { state: "@a[0] @a[1]", blocks: "@a*", moves: ['@a[1]>@a["x"]'], moved: ['@a[1]>@a["x"]'] },
  "a chain": { state: "@a", blocks: "@d", moves: ["@c>@d", "@a>@b", "@b>@c"], moved: ["@a>@d"] },
  "a chain entered midway": { state: "@b", blocks: "@c", moves: ["@a>@b", "@b>@c"], moved: ["@b>@c"] },
  "an occupied destination": { state: "@a @b", blocks: "@b", moves: ["@a>@b"], moved: [], blocked: ["@a>@b"] },
  "count added": {
    state: "@a m[0]:@a m[1]:@a",
    blocks: "@a# m:# m:@a#",
    moved: ["@a>@a[0]", "m[0]:@a>m[0]:@a[0]", "m[1]:@a>m[1]:@a[0]"],
  },
  "count removed": { state: "@a[0] @a[1]", blocks: "@a", moved: ["@a[0]>@a"] },
  "for_each added": { state: "@a @b[0]", blocks: "@a* @b*", moved: [] },
  "no configuration": { state: "@a[0]", blocks: "@b", moved: [] },
  "both keys present": { state: "@a @a[0]", blocks: "@a#", moved: [], blocked: ["@a>@a[0]"] },
  "a written move overrides the implied one": { state: "@a", blocks: "@a#", moves: ["@a>@a[1]"], moved: ["@a>@a[1]"] },
  "count added to a module": {
    state: "m:@a m:n:@a",
    blocks: "m:# m:@a m:n: m:n:@a",
    moved: ["m:@a>m[0]:@a", "m:n:@a>m[0]:n:@a"],
  },
  "count removed from a module": { state: "m[0]:@a m[1]:@a", blocks: "m: m:@a", moved: ["m[0]:@a>m:@a"] },
  "count added to a module and its resource": { state: "m:@a", blocks: "m:# m:@a#", moved: ["m:@a>m[0]:@a[0]"] },
  "count added to two modules": { state: "m:n:@a", blocks: "m:# m:n:# m:n:@a", moved: ["m:n:@a>m[0]:n[0]:@a"] },
  "a module's rename": {
    state: "m[0]:@a m[1]:n:@a",
    blocks: "n:# n:@a",
    moves: ["m:>n:"],
    moved: ["m[0]:@a>n[0]:@a", "m[1]:n:@a>n[1]:n:@a"],
  },
  "into a module": { state: "@a", blocks: "m:# m:@a", moves: ["@a>m[1]:@a"], moved: ["@a>m[1]:@a"] },
  "out of a module": { state: "m:@a", blocks: "@a", moves: ["m:@a>@a"], moved: ["m:@a>@a"] },
  "in each instance of a module": {
    state: "m[0]:@a m[1]:@a",
    blocks: "m:# m:@b",
    moves: ["m:|@a>@b"],
    moved: ["m[0]:@a>m[0]:@b", "m[1]:@a>m[1]:@b"],
  },
  "within a renamed module": { state: "m:@a", blocks: "n: n:@b", moves: ["n:|@a>@b", "m:>n:"], moved: ["m:@a>n:@b"] },
  "within a module that gets a key": {
    state: "m:@a",
    blocks: "m:* m:@b",
    moves: ["m:|@a>@b", 'm:>m["x"]:'],
    moved: ['m:@a>m["x"]:@b'],
  },
  "an occupied module": { state: "m:@a n:@b", blocks: "n: n:@b", moves: ["m:>n:"], moved: [], blocked: ["m:>n:"] },
};

const long = (text) =>
  text
    .replaceAll(/(\w(?:\[.*?\])?):/g, "module.$1.")
    .replaceAll("@", "terraform_data.")
    .replace(/\.$/, "");
const pair = (text) => text.split(">").map(long).join(" > ");

function statementOf(text) {
  const [ends, module = ""] = text.split("|").toReversed();
  const [from, to] = ends.split(">").map((end) => target(long(end)));
  return { module: module.split(":").filter(Boolean), from, to };
}

function run({ state, blocks, moves = [] }) {
  const repeat = (name) => {
    const block = blocks.split(" ").find((each) => each.replace(/[#*]$/, "") === name);
    return block && ({ "#": "count", "*": "for_each" }[block.at(-1)] ?? "single");
  };
  const prefix = (path) => path.map((name) => `${name}:`).join("");
  return applyMoves(stateOf(state.split(" ").map(long)), moves.map(statementOf), {
    resource: ({ module, resource }) => repeat(`${prefix(module)}@${resource.name}`),
    call: (path) => repeat(prefix(path)),
  });
}

function configurationOf({ blocks, moves = [] }) {
  const files = {};
  const add = (path, text) =>
    (files[[...path, "main.tf"].join("/")] = `${files[[...path, "main.tf"].join("/")] ?? ""}${text}\n`);
  for (const block of blocks.split(" ")) {
    const names = block.replace(/:?[#*]?$/, "").split(":");
    const name = names.pop();
    const repeat = { "#": "count = 2", "*": 'for_each = toset(["x"])' }[block.at(-1)] ?? "";
    const head =
      name[0] === "@" ? `resource "terraform_data" "${name.slice(1)}" {` : `module "${name}" {\nsource = "./${name}"`;
    add(names, `${head}\n${repeat}\n}`);
  }
  for (const { module, from, to } of moves.map(statementOf))
    add(module, `moved {\nfrom = ${formatAddress(from)}\nto = ${formatAddress(to)}\n}`);
  return files;
}

test.each(Object.entries(CASES))("%s", (_, given) => {
  for (const moves of [given.moves, given.moves?.toReversed()]) {
    const { state, moved, blocked } = ok(run({ ...given, moves }));
    expect(Array.from(moved, ([to, from]) => `${formatAddress(from)} > ${to}`).toSorted()).toEqual(
      given.moved.map(pair).toSorted(),
    );
    expect(blocked.map(({ from, to }) => `${formatAddress(from)} > ${formatAddress(to)}`)).toEqual(
      (given.blocked ?? []).map(pair),
    );
    expect(state.instances.size).toBe(given.state.split(" ").length);
    for (const [printed, { address, current }] of state.instances) {
      expect(formatAddress(address)).toBe(printed);
      expect(JSON.parse(current.attributes).id).toBe(formatAddress(moved.get(printed) ?? address));
    }
  }
});

test("a cycle is refused, a move a line", () => {
  const { diagnostics } = refusal(run({ state: "@a", blocks: "@c", moves: ["@a>@b", "@b>@a"] }));
  expect(diagnostics[0].detail).toContain("  terraform_data.a moves to terraform_data.b");
  expect(diagnostics[0].detail).toContain("  terraform_data.b moves to terraform_data.a");
});

test("a move that lies within both ends of a module's move is a cycle, as in OpenTofu", () => {
  const moves = ["module.a.module.c>module.a", 'module.a.module.c["q"].@y>@x'];
  expect(refusal(run({ state: "@a", blocks: "@a", moves })).diagnostics[0].summary).toBe("Moves form a cycle");
});

describeWith(["tofu"], "OpenTofu makes the same moves", () => {
  // Where two nested calls gain count at once, OpenTofu moves only the inner one, and so replaces the object.
  const agreed = Object.entries(CASES).filter(([name]) => name !== "count added to two modules");
  test.each(agreed)("%s", (_, given) => {
    const state = serializeState(stateOf(given.state.split(" ").map(long)));
    const cwd = scratchDirectory({ ...configurationOf(given), "terraform.tfstate": state });
    if (given.blocks.includes(":")) execFileSync("tofu", ["get"], { cwd });
    const changes = execFileSync("tofu", ["plan", "-json"], { cwd, encoding: "utf8" })
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line))
      .filter(({ type, change }) => type === "planned_change" && change.previous_resource)
      .map(({ change }) => `${change.previous_resource.addr} > ${change.resource.addr}`);
    expect(changes.toSorted()).toEqual(given.moved.map(pair).toSorted());
  });
});
