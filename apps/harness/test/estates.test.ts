import { describeWith, scratchDirectory } from "@terrane/presets/testing";
import { fromPlain } from "@terrane/values";
import { expect, it } from "vitest";
import { unapprovedCalls } from "../src/rounds/consent.ts";
import { report } from "./support.ts";

it("takes an update for a replacement that was shown, but only of that object and to those values", () => {
  const change = { actions: ["delete", "create"], before: { id: "obj-1" }, after: { note: "shown" } };
  const update = (id, note) => ({ prior: fromPlain({ id, name: "a" }), planned: fromPlain({ id, name: "a", note }) });
  const calls = [update("obj-1", "shown"), update("obj-1", "other"), update("obj-2", "shown")];
  expect(calls.map((call) => unapprovedCalls({ resource_changes: [{ change }] }, [call], true).length)).toEqual([
    0, 1, 1,
  ]);
});

describeWith(["tofu"], "estates", () => {
  it("end where the peer does root by root, also after a fault", { timeout: 120_000 }, async () => {
    const { broken, features } = await report("estates", "--seed", "1", "--count", "4", "--out", scratchDirectory());
    expect(broken).toEqual([]);
    expect(features["deferred: instance_count_unknown"]).toBeGreaterThan(0);
  });

  it("go on after an error in a trial plan for a note on moves", { timeout: 60_000 }, async () => {
    const { broken } = await report("estates", "--seed", "250", "--count", "1", "--out", scratchDirectory());
    expect(broken).toEqual([]);
  });
});
