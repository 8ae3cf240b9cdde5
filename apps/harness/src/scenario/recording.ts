/** What OpenTofu did in a scenario, kept so that Terrane can be checked without it. */
import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { CHANGES, jsonOf, membersOf } from "@terrane/compare";
import { stringifyJson } from "@terrane/values";
import { UsageError } from "../command.ts";
import { formatScenario, type Scenario } from "./format.ts";
import { type Expected, judge } from "./judge.ts";
import { play, type Player } from "./play.ts";
import { diffLines } from "./view.ts";

const FORMAT = 1;

/** The outcomes of one scenario's steps. */
export interface Recording {
  readonly format: typeof FORMAT;
  /** The digest of the steps that were played. */
  readonly scenario: string;
  /** How often it was played again to find what varies. */
  readonly repeats: number;
  readonly steps: readonly Expected[];
}

/** Identifies a scenario's steps, whatever its introduction says and whichever are marked as failing. */
export function digestOf({ steps }: Scenario): string {
  const text = formatScenario({ intro: "", steps: steps.map((step) => ({ ...step, mustFail: false })) });
  return createHash("sha256").update(text).digest("hex").slice(0, 32);
}

/** Plays a scenario once. */
export async function record(peer: Player, scenario: Scenario, lean: boolean): Promise<Recording> {
  return { format: FORMAT, scenario: digestOf(scenario), repeats: 0, steps: await play(peer, scenario, { lean }) };
}

/** Plays a scenario again, and notes where the peer disagrees with itself, as over a random name. */
export async function repeat(
  peer: Player,
  scenario: Scenario,
  recording: Recording,
  lean: boolean,
): Promise<Recording> {
  const again = await play(peer, scenario, { lean, following: recording.steps });
  const varying = judge(scenario, recording.steps, again, { text: true, document: true });
  const steps = recording.steps.map((outcome, index) => {
    const paths = varying.filter(({ step }) => step === index + 1).map(({ path }) => path);
    return paths.length === 0
      ? outcome
      : { ...outcome, unstable: [...new Set([...(outcome.unstable ?? []), ...paths])] };
  });
  return { ...recording, repeats: recording.repeats + 1, steps };
}

/** The text of a recording that is kept beside its scenario: of each plan, only the changes and the printed diff. */
export function recordingText(recording: Recording): string {
  const steps = recording.steps.map((outcome): Expected => {
    // The peer's messages are its own, so only their places are kept.
    const errors = outcome.errors?.map(({ place }) => ({ place, text: "" }));
    const lasting = {
      ...outcome,
      errors,
      complaint: outcome.failed ? "as recorded" : undefined,
      refusedPlan: undefined,
      refusedText: undefined,
    };
    if (outcome.plan === undefined) return { ...lasting, stdout: outcome.failed ? undefined : outcome.stdout };
    const plan = new Map([...membersOf(jsonOf(outcome.plan))].filter(([key]) => CHANGES.includes(key)));
    return { ...lasting, plan: stringifyJson(plan), stdout: diffLines(outcome.stdout ?? "").join("\n") };
  });
  const head = JSON.stringify({ ...recording, steps: undefined }).slice(0, -1);
  return `${head},"steps":[\n${steps.map((step) => JSON.stringify(step)).join(",\n")}\n]}\n`;
}

/** Reads the recording of a scenario. Gives nothing where there is none, or where it is damaged or of other steps. */
export function readRecording(path: string, scenario: Scenario): Recording | undefined {
  if (!existsSync(path)) return undefined;
  let recording: Recording | null;
  try {
    recording = JSON.parse(readFileSync(path, "utf8"));
  } catch {
    return undefined;
  }
  if (Number(recording?.format) > FORMAT) throw new UsageError(`${path} was written by a newer harness.`);
  // Without the errors of a failing step there is nothing to compare Terrane's with.
  if (recording?.steps?.some((step) => step.failed && !step.errors)) return undefined;
  return recording?.scenario === digestOf(scenario) && recording.steps?.length === scenario.steps.length
    ? recording
    : undefined;
}
