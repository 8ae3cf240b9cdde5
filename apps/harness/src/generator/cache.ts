/** The peer's outcomes on disk, by the content of the scenario, so that a second run costs only Terrane's side. */
import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Scenario } from "../scenario/format.ts";
import type { Player } from "../scenario/play.ts";
import { digestOf, type Recording, readRecording, record, repeat } from "../scenario/recording.ts";

/** Gives a scenario's recording, played again at least `repeats` times. */
export type Recordings = (scenario: Scenario, repeats?: number) => Promise<Recording>;

/** Recordings kept in a directory, which must be for this version of the peer alone. */
export function cachedRecordings(peer: Player, directory: string): Recordings {
  return async (scenario, repeats = 0) => {
    const path = join(directory, `${digestOf(scenario)}.json`);
    const cached = readRecording(path, scenario);
    let recording = cached ?? (await record(peer, scenario, true));
    while (recording.repeats < repeats) recording = await repeat(peer, scenario, recording, true);
    if (recording === cached) return recording;
    try {
      mkdirSync(directory, { recursive: true });
      writeFileSync(`${path}.${process.pid}`, JSON.stringify(recording));
      renameSync(`${path}.${process.pid}`, path);
    } catch {
      // A cache that cannot be written costs only time.
    }
    return recording;
  };
}
