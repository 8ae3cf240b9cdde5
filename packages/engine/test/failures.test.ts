import { expect, test } from "vitest";
import { block, World } from "./world.ts";

const FIRST = "lifecycle { create_before_destroy = true }";

test("a failure skips its dependents, and the rest is made and kept", async () => {
  const world = new World();
  const source = block("bad", 'fault = "refuse"') + block("after", "note = sky_thing.bad.id") + block("other");
  expect((await world.apply(source)).errors).toEqual(["Refused"]);
  expect([...world.state.instances.keys()]).toEqual(["sky_thing.other"]);
});

test.each([
  ["partial", "Refused", "id1"],
  ["other", "Invalid result from the provider", "id1"],
  ["unknown", "Invalid result from the provider", null],
])("a create whose answer is %s leaves a tainted object", async (fault, summary, id) => {
  const world = new World();
  expect((await world.apply(block("a", `fault = "${fault}"`))).errors).toEqual([summary]);
  expect(world.object("sky_thing.a")).toMatchObject({ tainted: true, id });
  expect((await world.plan(block("a"))).actions).toEqual({ "sky_thing.a": "delete-create" });
});

test("a failed update with no object keeps the old one", async () => {
  const world = new World();
  await world.apply(block("a", 'note = "old"'));
  await world.apply(block("a", 'note = "new"\nfault = "refuse"'));
  expect(world.object("sky_thing.a")).toMatchObject({ tainted: false, note: "old" });
});

test("a failed create leaves the old object current, and a failed delete leaves it deposed", async () => {
  const world = new World();
  await world.apply(block("a", `fault = "delete"\n${FIRST}`));
  await world.apply(block("a", `name = "b"\nfault = "refuse"\n${FIRST}`));
  expect(world.object("sky_thing.a").id).toBe("id1");
  await world.apply(block("a", `name = "b"\n${FIRST}`));
  expect((await world.plan(block("a", `name = "b"\n${FIRST}`))).actions).toEqual({
    "sky_thing.a": "no-op",
    "sky_thing.a deposed": "delete",
  });
});

test("a plan that departs from the configuration is refused", async () => {
  expect((await new World().plan(block("a", 'fault = "plan"'))).errors).toEqual(["Invalid plan from the provider"]);
});

test("an operation is announced before and settled after, unless no answer came", async () => {
  const world = new World();
  await world.apply(block("a") + block("b", 'note = sky_thing.a.id\nfault = "crash"'));
  expect(world.journal).toEqual([
    "intend create sky_thing.a",
    "settle sky_thing.a",
    "intend create sky_thing.b",
    "record sky_thing.b",
  ]);
});

test("nothing starts once the journal has failed, and what was made is in the final state", async () => {
  const world = new World();
  world.fullAfter = 1;
  const { operations, errors } = await world.apply(block("a", "count = 5"), { parallelism: 1 });
  expect([operations, errors, world.state.instances.size]).toEqual([["create a"], ["Disk full"], 1]);
});

test("a stop waits for the running call and keeps its answer", async () => {
  const world = new World();
  const stop = new AbortController();
  world.during = () => (stop.abort(), new Promise((resolve) => setTimeout(resolve, 20)));
  const { errors } = await world.apply(block("a", "count = 5"), { parallelism: 1, stop: stop.signal });
  expect([errors, world.state.instances.size, world.running]).toEqual([["Interrupted"], 1, 0]);
});
