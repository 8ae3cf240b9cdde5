import { describeWith, scratchDirectory } from "@terrane/presets/testing";
import { describe, expect, it } from "vitest";
import { cachedRecordings } from "../src/generator/cache.ts";
import { ownPlayer, withPeer } from "../src/players.ts";
import { headerOf, type Scenario, type Snapshot, withEdits } from "../src/scenario/format.ts";
import { judgeStep } from "../src/scenario/judge.ts";
import { readScenarios } from "../src/scenario/library.ts";
import { leaving, objectsAfter, type StoredObject } from "../src/scenario/listed/state.ts";
import { LISTED, siftStep } from "../src/scenario/listed.ts";
import { type Outcome, play, withChanges } from "../src/scenario/play.ts";

const files = readScenarios(["scenarios/listed"]);
const ruleOf = ({ intro }: Scenario) => /^Listed: (.*)/.exec(intro)![1]!;

/** Outcomes that are each wrong in one way, in every object, operation and change of the right one. */
function planted(before: Snapshot, right: Outcome): [string, Outcome][] {
  const objects = objectsAfter(before, right);
  const inState = objects.flatMap((object) => {
    const edits: Record<string, Partial<StoredObject>[]> = {
      "is lost": [],
      "has another name": [{ attributes: { ...object.attributes, name: "planted" } }],
      "has the other status": [{ status: object.status ? undefined : "tainted" }],
      "has the other flag": [{ create_before_destroy: object.create_before_destroy ? undefined : true }],
      "has one more dependency": [{ dependencies: [...(object.dependencies ?? []), "sim_object.planted"] }],
      "has other marks": [{ sensitive_attributes: [[{ type: "get_attr", value: "id" }]] }],
    };
    return Object.entries(edits).map(([what, edit]): [string, Outcome] => {
      const wrong = objects.flatMap((other) =>
        other === object ? edit.map((part) => ({ ...object, ...part })) : other,
      );
      return [`${object.address} ${what}`, leaving(before, right, wrong)];
    });
  });
  const { events = [] } = right;
  const skipped = events.map(([, name]): [string, Outcome] => [
    `${name} is skipped`,
    { ...right, events: events.filter(([, other]) => other !== name) },
  ]);
  const inPlan = Array.from(right.plan!.matchAll(/"actions":\[[^\]]*\]/g), ({ 0: text, index }): [string, Outcome] => [
    `the change at ${index} has another action`,
    {
      ...right,
      plan: `${right.plan!.slice(0, index)}"actions":["forget","create"]${right.plan!.slice(index + text.length)}`,
    },
  ]);
  const hidden = Array.from(right.stdout!.matchAll(/note += "[xy]"/g), ([text]): [string, Outcome] => [
    `${text} is hidden`,
    { ...right, stdout: right.stdout!.replace(text, text.replace(/".*/, "(sensitive value)")) },
  ]);
  return [
    ...inState,
    ...skipped,
    ...inPlan,
    ...hidden,
    ["something more is deleted", { ...right, events: [...events, ["start", "delete sim_object.planted"]] }],
    ["the result is the other", { ...right, failed: !right.failed }],
    ["the summary is wrong", { ...right, stdout: `${right.stdout}\nPlan: 9 to add.` }],
    ["the prior state is another", { ...right, plan: JSON.stringify({ ...JSON.parse(right.plan!), prior_state: {} }) }],
    ["it crashes", { ...right, faults: ["apply crashed"] }],
  ];
}

describe("the rules for listed differences", () => {
  it("each have a scenario", () => {
    expect(files.map(({ scenario }) => ruleOf(scenario)).sort()).toEqual(Object.keys(LISTED).sort());
  });
});

for (const { scenario } of files) {
  const program = headerOf(scenario, "peer") ?? "tofu";
  describeWith([program], "a rule accepts the right outcome, and no planted fault", () => {
    it(ruleOf(scenario), { timeout: 120_000 }, () =>
      withPeer(program, async (player) => {
        const recordings = cachedRecordings(player, scratchDirectory());
        const peer = async (played: Scenario) => (await recordings(played)).steps;
        const theirs = await peer(scenario);
        const ours = await play(ownPlayer(0, player.dialect), scenario, { lean: true, following: theirs });
        let before: Snapshot = {};
        for (const [index, step] of scenario.steps.entries())
          before = withEdits(index === 0 ? {} : withChanges(before, theirs[index - 1]!), step);
        const last = { step: scenario.steps.at(-1)!, before, expected: theirs.at(-1)! };
        const own = (played: Scenario) => play(ownPlayer(0, player.dialect), played, { lean: true });
        const comparison = { peer, own, strictness: { text: true, document: true } };
        const sifted = (actual: Outcome) => siftStep(comparison, { ...last, actual }, 1);

        const { differences, listed } = await sifted(ours.at(-1)!);
        expect(differences).toEqual([]);
        expect(listed).toContain(ruleOf(scenario));
        // To do just as OpenTofu does is no fault.
        const isPeers = (outcome: Outcome) =>
          judgeStep(last.step, before, last.expected, outcome, comparison.strictness).length === 0;
        for (const [fault, wrong] of planted(before, ours.at(-1)!).filter(([, outcome]) => !isPeers(outcome)))
          expect((await sifted(wrong)).differences, fault).not.toEqual([]);
      }),
    );
  });
}
