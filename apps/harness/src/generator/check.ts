/** Compares the two programs on generated scenarios, and shrinks those on which they differ. */
import type { DialectName } from "@terrane/configs";
import { ownPlayer } from "../players.ts";
import { fromWholeSteps, type Scenario, type WholeStep } from "../scenario/format.ts";
import type { Difference } from "../scenario/judge.ts";
import { sift } from "../scenario/listed.ts";
import { type Outcome, play } from "../scenario/play.ts";
import type { Recording } from "../scenario/recording.ts";
import type { Strictness } from "../scenario/view.ts";
import type { Recordings } from "./cache.ts";
import { shrink } from "./shrink.ts";

/** How the programs are compared. */
export interface Referee {
  readonly recordings: Recordings;
  readonly strictness: Strictness;
  /** The dialect of the peer; OpenTofu's unless set. */
  readonly dialect?: DialectName | undefined;
}

/** One scenario, played by both. */
export interface Trial {
  /** With the steps marked that fail in OpenTofu. */
  readonly scenario: Scenario;
  readonly recording: Recording;
  readonly differences: readonly Difference[];
  /** The listed differences that it shows. */
  readonly listed: readonly string[];
}

/** Plays steps through both programs. The peer plays `repeats` more times, so what varies in it does not count. */
export async function trial(referee: Referee, seed: number, steps: readonly WholeStep[], repeats = 0): Promise<Trial> {
  const played = { intro: "", steps: fromWholeSteps(steps) };
  const recording = await referee.recordings(played, repeats);
  const actual = await play(ownPlayer(seed, referee.dialect), played, { lean: true, following: recording.steps });
  const peer = async (scenario: Scenario): Promise<Recording["steps"]> =>
    (await referee.recordings(scenario, repeats)).steps;
  const own = (scenario: Scenario): Promise<Outcome[]> =>
    play(ownPlayer(seed, referee.dialect), scenario, { lean: true });
  const sifted = await sift({ peer, own, strictness: referee.strictness }, played, recording.steps, actual);
  const marked = played.steps.map((step, index) => ({ ...step, mustFail: recording.steps[index]!.failed }));
  return { scenario: { intro: "", steps: marked }, recording, ...sifted };
}

/** What stays the same about a difference while its scenario shrinks. */
function kindOf({ path, expected, actual }: Difference): string {
  if (path === "result") return `${expected.slice(0, 24)} ${actual.slice(0, 24)}`;
  const [part, , ...rest] = path.split("/");
  return [part, ...(part === "text" ? [] : rest.slice(0, 2))].join();
}

/** Whether differences still show the first one. Where only one program fails, all else differs too, and shows nothing. */
export function stillShows(first: Difference, differences: readonly Difference[]): boolean {
  const result = differences.find(({ path }) => path === "result");
  return (result ? [result] : differences).some((difference) => kindOf(difference) === kindOf(first));
}

/** The smallest scenario found that shows a difference of the same kind as the first. */
export async function shrunkTrial(
  referee: Referee,
  seed: number,
  steps: readonly WholeStep[],
  first: Difference,
): Promise<Trial> {
  const shows = async (candidate: readonly WholeStep[]): Promise<boolean> =>
    stillShows(first, (await trial(referee, seed, candidate)).differences);
  return trial(referee, seed, await shrink(steps.slice(0, first.step), shows));
}
