import { scratchDirectory } from "@terrane/presets/testing";
import { fromPlain } from "@terrane/values";
import { describe, expect, it } from "vitest";
import { Cloud } from "../src/faults/cloud.ts";
import { FAULTS } from "../src/faults/injector.ts";
import { noObject } from "../src/simulated/provider.ts";
import { report } from "./support.ts";

describe("the cloud", () => {
  it("notices an object that is given one that does not exist", () => {
    const cloud = new Cloud();
    cloud.receive(noObject, fromPlain({ note: "obj-1" }));
    expect(cloud.violations).toEqual(["a new object was given obj-1, which does not exist"]);
  });

  it.each([
    [[1, 0], 0],
    [[0, 1], 1],
  ])("judges the order of deletions %j", (order, violations) => {
    const cloud = new Cloud();
    const objects = [cloud.perform(noObject, fromPlain({})), cloud.perform(noObject, fromPlain({ note: "obj-1" }))];
    for (const index of order) {
      cloud.receive(objects[index]!, noObject);
      cloud.perform(objects[index]!, noObject);
    }
    expect(cloud.violations).toHaveLength(violations);
  });
});

it("loses nothing and converges under every kind of fault", { timeout: 240_000 }, async () => {
  const { broken, injected, announced } = await report(
    "faults",
    "--seed",
    "1",
    "--count",
    "30",
    "--out",
    scratchDirectory(),
  );
  expect(broken).toEqual([]);
  expect(Object.keys(injected).sort()).toEqual([...FAULTS].sort());
  expect(announced).toBeGreaterThan(0);
});
