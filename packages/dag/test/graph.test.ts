import { runExample } from "@terrane/presets/testing";
import * as Result from "effect/Result";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Graph } from "../src/index.ts";

function graphOf(edges: string): Graph<string> {
  return edges.split(" ").reduce((graph, [from, to]) => graph.dependOn(from!, to!), new Graph<string>());
}

test("a graph tells direct and indirect neighbours, each once", () => {
  const graph = graphOf("ab ab ac bd cd");
  expect([graph.dependenciesOf("a"), graph.dependentsOf("d"), graph.dependentsOf("?")]).toEqual([
    ["b", "c"],
    ["b", "c"],
    [],
  ]);
  expect(graph.ancestors(["a"])).toEqual(new Set("bcd"));
  expect(graph.descendants(["b", "c"])).toEqual(new Set("a"));
  expect(Result.getOrThrow(graph.topologicalOrder())).toEqual([..."dbca"]);
});

test.each([
  ["ab bc", undefined],
  ["ab bb", "b"],
  ["xa ab bc ca", "abc"],
  ["ab bc cd da de ef fe", "ef"],
])("the shortest cycle of %s is %s", (edges, cycle) => {
  expect(graphOf(edges).findCycle()?.join("")).toBe(cycle);
});

test("a ring of 200,000 nodes is found", () => {
  const ring = new Graph<number>();
  for (let node = 0; node < 200_000; node++) ring.dependOn(node, (node + 1) % 200_000);
  expect(Result.getOrThrow(Result.flip(ring.topologicalOrder())).cycle.length).toBe(200_000);
});

test("a reduction keeps every ancestor, and no edge that a longer path implies", () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(9), fc.nat(5)), { maxLength: 30, size: "max" }), (pairs) => {
      const graph = pairs.reduce((all, [from, gap]) => all.dependOn(from, from + gap + 1), new Graph<number>());
      const reduced = Result.getOrThrow(graph.transitiveReduction());
      for (const node of graph.nodes) {
        const direct = reduced.dependenciesOf(node);
        expect(reduced.ancestors([node])).toEqual(graph.ancestors([node]));
        expect(direct.filter((each) => graph.ancestors(direct).has(each))).toEqual([]);
      }
    }),
    { seed: 1 },
  );
});

test("DOT quotes names and attributes", () => {
  const dot = graphOf('a"').toDot({
    graph: { rankdir: "RL" },
    attributes: (node) => (node === "a" ? { shape: "box" } : {}),
  });
  expect(dot).toBe('digraph {\n  rankdir = "RL";\n  "a" [shape = "box"];\n  "\\"";\n  "a" -> "\\"";\n}\n');
});

test("the README example runs", async () => {
  expect(await runExample()).toEqual(["ran build", "ran docs", "skipped deploy"]);
});

test("the order and the cycle follow each change to the graph", () => {
  const graph = graphOf("ab");
  const order = () => Result.getOrThrow(graph.topologicalOrder()).join("");
  expect([order(), graph.add("c") && order(), graph.dependOn("b", "c") && order()]).toEqual(["ba", "bca", "cba"]);
  expect([graph.findCycle(), graph.dependOn("c", "a").findCycle()]).toEqual([undefined, [..."abc"]]);
});
