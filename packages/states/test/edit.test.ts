import { builtinProvider, formatAddress, parseConfigResource } from "@terrane/addrs";
import { stringValue } from "@terrane/values";
import { expect, test } from "vitest";
import { moveInState, removeFromState, replaceProvider, selectInstances, WorkingState } from "../src/index.ts";
import { addressesOf, instanceAt, objectOf, ok, refusal, stateOf, target } from "./samples.ts";

const ALL = ["data.t.a", "t.a", "t.b[2]", "t.b[10]", "module.m.t.a", "module.n[0].t.a", "module.m.module.k.t.a"];
const state = stateOf(ALL);

test.each([
  ["t.a", ["t.a"]],
  ["t.b", ["t.b[2]", "t.b[10]"]],
  ["module.m", ["module.m.t.a", "module.m.module.k.t.a"]],
  ["module.n", ["module.n[0].t.a"]],
  ["t.c", []],
])("%s selects and removes %j", (text, expected) => {
  expect(selectInstances(state, target(text)).map(({ address }) => formatAddress(address))).toEqual(expected);
  expect(addressesOf(removeFromState(state, target(text)).state)).toEqual(
    ALL.filter((each) => !expected.includes(each)),
  );
  expect(addressesOf(state)).toEqual(ALL);
});

test.each([
  ["t.a", 't.c["k"]', ['t.c["k"]']],
  ["t.b", "module.x.t.b", ["module.x.t.b[2]", "module.x.t.b[10]"]],
  ["t.b[2]", "t.c", ["t.c"]],
  ["module.m", "module.n[1]", ["module.n[1].t.a", "module.n[1].module.k.t.a"]],
])("%s moves to %s", (from, to, added) => {
  const after = addressesOf(ok(moveInState(state, target(from), target(to))).state);
  expect(after.filter((each) => !ALL.includes(each))).toEqual(added);
  expect(after).toHaveLength(ALL.length);
});

test.each([
  ["t.a", "t.b[2]", "already has an instance"],
  ["t.b", "t.a", "already has a resource"],
  ["t.b", "t.c[0]", "whole resource"],
  ["t.a", "u.a", "types differ"],
  ["t.a", "data.t.c", "data source"],
  ["t.a", "module.x", "only to a module"],
  ["module.m", "module.n[0]", "already has resources"],
  ["t.c", "t.d", "nothing there"],
])("%s does not move to %s", (from, to, reason) => {
  expect(refusal(moveInState(state, target(from), target(to))).diagnostics[0].detail).toContain(reason);
});

test("an instance moves to another state with its deposed objects", () => {
  const source = stateOf([instanceAt("t.a", { deposed: new Map([["00000001", objectOf("old")]]) })]);
  const moved = ok(moveInState(source, target("t.a"), target("t.a"), stateOf(["t.z"])));
  expect([addressesOf(moved.state), addressesOf(moved.destination)]).toEqual([[], ["t.a", "t.z"]]);
  expect(moved.destination.instances.get("t.a").deposed.size).toBe(1);
});

test("a move drops the lists of dependencies that name what moved, and no others", () => {
  const on = (address, text) =>
    instanceAt(address, { current: objectOf("", { dependencies: [ok(parseConfigResource(text))] }) });
  const { instances } = ok(
    moveInState(stateOf(["t.a", on("t.b", "t.a"), on("t.c", "t.b")]), target("t.a"), target("t.z")),
  ).state;
  expect(["t.b", "t.c"].map((address) => instances.get(address).current.dependencies.length)).toEqual([0, 1]);
});

test("a provider is replaced only where it is used", () => {
  const fork = { host: "example.test", namespace: "acme", type: "fork" };
  expect(replaceProvider(state, fork, builtinProvider).instances).toEqual([]);
  const edit = replaceProvider(state, builtinProvider, fork);
  expect(edit.instances).toHaveLength(ALL.length);
  expect(formatAddress(edit.state.instances.get("t.a").provider)).toBe('provider["example.test/acme/fork"]');
});

test("a working state changes neither its start nor its snapshots, and keeps its index", () => {
  const working = new WorkingState(state);
  const block = ok(parseConfigResource("t.b"));
  expect(working.instancesOf(block)).toHaveLength(2);
  working.set(instanceAt("t.b[3]"));
  const snapshot = working.snapshot();
  expect(working.snapshot()).toBe(snapshot);
  working.set(instanceAt("t.b[2]", { current: undefined }));
  working.setOutput("name", { value: stringValue("x"), sensitive: false });
  expect(working.instancesOf(block).map(({ address }) => address.key)).toEqual([10, 3]);
  expect([state, snapshot, working.snapshot()].map(({ instances, outputs }) => [instances.size, outputs.size])).toEqual(
    [
      [7, 0],
      [8, 0],
      [7, 1],
    ],
  );
});
