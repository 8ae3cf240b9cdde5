/** Times one program on one configuration, phase by phase. */
import { cpSync, readFileSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { withScratch, writeFiles } from "../files.ts";
import type { Program } from "../program.ts";
import { type Measure, measure } from "./measure.ts";

/** What is timed: files, or a copy of a tree with the root module somewhere inside. */
export type Subject =
  | { readonly files: Readonly<Record<string, string>>; readonly planOnly: boolean }
  | { readonly tree: string; readonly root: string; readonly planOnly: true };

/** The measures by phase, and how many instances were made. */
export interface Timing {
  readonly phases: Readonly<Record<string, Measure>>;
  readonly instances: number;
}

/** Noise matters in a command that takes less than this, so it runs three times and its best time counts. */
const SHORT_SECONDS = 3;

function best(measures: readonly Measure[]): Measure {
  return measures.reduce((a, b) => (b.seconds < a.seconds ? b : a));
}

/** Starts with no state and empty caches. Each phase's exit status is checked. */
export function timePhases(program: Program, subject: Subject): Promise<Timing> {
  return withScratch(async (scratch) => {
    const work = join(scratch, "work");
    if ("files" in subject) writeFiles(work, subject.files);
    else cpSync(subject.tree, work, { recursive: true, filter: (path) => !/^\.(git|terraform)$/.test(basename(path)) });
    const cwd = join(work, "root" in subject ? subject.root : "");
    const place = {
      cwd,
      env: { XDG_CACHE_HOME: join(scratch, "cache"), TF_DATA_DIR: ".terraform", AWS_EC2_METADATA_DISABLED: "true" },
    };
    // A user's configuration must not reach its real backend.
    await measure(program, ["init", "-backend=false"], place, 0);
    const plan = (status: number): Promise<Measure> =>
      measure(program, ["plan", "-detailed-exitcode", "-out=saved"], place, status);
    if (subject.planOnly)
      return { phases: { plan: await plan(2), again: best([await plan(2), await plan(2)]) }, instances: 0 };

    const state = join(cwd, "terraform.tfstate");
    const rounds: Measure[][] = [];
    while (rounds.length < 3 && !rounds[0]?.some(({ seconds }) => seconds > SHORT_SECONDS)) {
      rmSync(state, { force: true });
      rounds.push([await plan(2), await measure(program, ["apply", "saved"], place, 0), await plan(0)]);
    }
    const phases = ["plan", "apply", "replan"].map((name, index) => [name, best(rounds.map((round) => round[index]!))]);
    return {
      phases: Object.fromEntries(phases),
      instances: readFileSync(state, "latin1").split('"schema_version"').length - 1,
    };
  });
}
