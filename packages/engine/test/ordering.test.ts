import { formatAddress, parseTarget } from "@terrane/addrs";
import * as Result from "effect/Result";
import { expect, test } from "vitest";
import { block, Cloud } from "./cloud.ts";

const FIRST = "lifecycle { create_before_destroy = true }";
const pair = (version, upper = "") =>
  block("disk", `name = "disk${version}"`) + block("vm", `name = "vm${version}"\nnote = sky_thing.disk.id\n${upper}`);

test("objects are created after what they read, and deleted before it even when the configuration is gone", async () => {
  const cloud = new Cloud();
  expect((await cloud.apply(pair(1))).operations).toEqual(["create disk1", "create vm1"]);
  expect((await cloud.apply("")).operations).toEqual(["delete vm1", "delete disk1"]);
  expect(cloud.state.instances.size).toBe(0);
});

test.each([
  ["", ["delete vm1", "delete disk1", "create disk2", "create vm2"]],
  [FIRST, ["create disk2", "create vm2", "delete vm1", "delete disk1"]],
])("a replaced pair with lifecycle %j", async (lifecycle, expected) => {
  const cloud = new Cloud();
  await cloud.apply(pair(1, lifecycle));
  expect((await cloud.apply(pair(2, lifecycle))).operations).toEqual(expected);
});

test("under create_before_destroy a dependent is updated before the old object goes", async () => {
  const cloud = new Cloud();
  const source = (version) =>
    block("disk", `name = "disk${version}"\n${FIRST}`) + block("vm", "note = sky_thing.disk.id");
  await cloud.apply(source(1));
  expect((await cloud.apply(source(2))).operations).toEqual(["create disk2", "update vm", "delete disk1"]);
});

test("order holds through a resource that does not change", async () => {
  const cloud = new Cloud();
  const source = (note) =>
    block("c", `note = "${note}"\ndepends_on = [sky_thing.b]`) +
    block("b", "depends_on = [sky_thing.a]") +
    block("a", `note = "${note}"`);
  await cloud.apply(source(1));
  cloud.during = (call) => new Promise((resolve) => setTimeout(resolve, call === "update a" ? 20 : 0));
  expect((await cloud.apply(source(2))).operations).toEqual(["update a", "update c"]);
});

test("the instances of one module do not wait for each other", async () => {
  const cloud = new Cloud();
  const released = {};
  released.promise = new Promise((resolve) => (released.resolve = resolve));
  cloud.during = (call) => (call === "create disk0" ? released.promise : call === "create vm1" && released.resolve());
  const { operations } = await cloud.apply({
    "main.tf": 'module "m" {\nsource = "./m"\ncount = 2\nn = count.index\n}',
    "m/main.tf": `variable "n" {}\n${pair("${var.n}")}`,
  });
  expect(operations.indexOf("create disk1")).toBeLessThan(operations.indexOf("create disk0"));
  expect(operations).toHaveLength(4);
});

test("a provider that is configured from an object outlasts the objects that it made", async () => {
  const cloud = new Cloud();
  const source = `${block("cluster")}provider "sky" {\nalias = "inner"\nregion = sky_thing.cluster.id\n}\n${block("pod", "provider = sky.inner")}`;
  expect((await cloud.apply(source)).operations).toEqual(["create cluster", "create pod in id1"]);
  expect((await cloud.apply(source, { mode: "destroy" })).operations).toEqual(["delete pod in id1", "delete cluster"]);
});

test("a targeted destroy takes the dependents, and an exclusion spares the dependencies", async () => {
  const cloud = new Cloud();
  const source = pair(1) + block("other");
  await cloud.apply(source);
  const named = (text) => [Result.getOrThrow(parseTarget(text))];
  const doomed = async (options) => Object.keys((await cloud.plan(source, { mode: "destroy", ...options })).actions);
  expect(await doomed({ targets: named("sky_thing.disk") })).toEqual(["sky_thing.disk", "sky_thing.vm"]);
  expect(await doomed({ excludes: named("sky_thing.vm") })).toEqual(["sky_thing.other"]);
});

test("no more calls run at once than the parallelism allows", async () => {
  const cloud = new Cloud();
  let [now, most] = [0, 0];
  cloud.during = async () => {
    most = Math.max(most, ++now);
    await new Promise((resolve) => setTimeout(resolve, 2));
    now--;
  };
  await cloud.apply(block("a", "count = 12") + block("b", "count = 12"), { parallelism: 3 });
  expect(most).toBe(3);
});

test("a new dependency is stored even where only another module instance changes what it names", async () => {
  const cloud = new Cloud();
  const files = (count, body) => ({
    "main.tf": `module "m" {\nsource = "./m"\ncount = ${count}\n}`,
    "m/main.tf": block("disk", "count = 1") + block("vm", body),
  });
  await cloud.apply(files(1, ""));
  await cloud.apply(files(2, "note = sky_thing.disk[0].id"));
  const { dependencies } = cloud.object("module.m[0].sky_thing.vm");
  expect(dependencies.map((address) => formatAddress(address))).toEqual(["module.m.sky_thing.disk"]);
});

test("a disabled resource is null in a targeted plan, even if it has a deposed object", async () => {
  const cloud = new Cloud();
  await cloud.apply(block("disk", `fault = "delete"\n${FIRST}`) + block("vm", 'note = "true"'));
  await cloud.apply(block("disk", `name = "new"\n${FIRST}`) + block("vm", 'note = "true"'));
  const source = block("disk", "lifecycle { enabled = false }") + block("vm", "note = sky_thing.disk == null");
  expect((await cloud.plan(source)).actions["sky_thing.disk deposed"]).toBe("delete");
  const targets = [Result.getOrThrow(parseTarget("sky_thing.vm"))];
  expect((await cloud.plan(source, { targets })).actions["sky_thing.vm"]).toBe("no-op");
});

test("a deposed object's dependency that now goes the other way makes no cycle", async () => {
  const cloud = new Cloud();
  await cloud.apply(block("disk", FIRST) + block("vm", `note = sky_thing.disk.id\nfault = "delete"\n${FIRST}`));
  const reversed = (disk: string, vm: string) =>
    block("disk", `${disk}\nnote = sky_thing.vm.id\n${FIRST}`) + block("vm", `name = "${vm}"\n${FIRST}`);
  await cloud.apply(reversed("", "second"));
  const { actions, diagnostics } = await cloud.plan(reversed('name = "new"', "third"));
  expect(diagnostics).toEqual([]);
  expect(actions).toMatchObject({ "sky_thing.disk": "create-delete", "sky_thing.vm deposed": "delete" });
});

test("what only a deposed object depends on is not replaced while that is left", async () => {
  const cloud = new Cloud();
  const first =
    block("disk", 'name = "disk1"') + block("vm", `name = "vm1"\nnote = sky_thing.disk.id\nfault = "delete"\n${FIRST}`);
  const apart = (disk: string) => block("disk", `name = "${disk}"`) + block("vm", `name = "vm2"\n${FIRST}`);
  await cloud.apply(first);
  await cloud.apply(apart("disk1"));
  const { operations, errors } = await cloud.apply(apart("disk2"));
  expect([operations, errors]).toEqual([["delete vm1"], ["Refused"]]);
});
