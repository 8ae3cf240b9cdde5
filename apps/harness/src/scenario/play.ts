/** Plays a scenario through one program. */
import { existsSync, readdirSync, readFileSync, rmSync, mkdirSync } from "node:fs";
import { join, posix } from "node:path";
import type { DialectName } from "@terrane/configs";
import { withScratch, writeFiles } from "../files.ts";
import type { Environment, Finished, Program } from "../program.ts";
import { complaintOf, errorsOf, hasCrashed, type ReportedError } from "./errors.ts";
import { headerOf, type Scenario, type Snapshot, type Step, withEdits } from "./format.ts";
import {
  eventsOf,
  type OperationEvent,
  type Order,
  orderOf,
  plannedOperations,
  withActionSequence,
} from "./operations.ts";

/** Stands for the scenario's directory, which is another in each run. */
const HERE = "/HARNESS-DIRECTORY";

/** Stands for a time during the step. */
const NOW = "2001-01-01T00:00:00Z";

/** A program, and how to drive it. */
export interface Player {
  readonly program: Program;
  readonly env?: Environment | undefined;
  readonly dialect?: DialectName | undefined;
  /** It is a peer, whose trace log holds the order of an apply. */
  readonly traced?: boolean | undefined;
}

/** What one step did. */
export interface Outcome {
  readonly failed: boolean;
  /** The exit status of `plan` or of the command. There is none where `init` failed. */
  readonly status?: number | undefined;
  /** What a failing command said. It is shown, never compared. */
  readonly complaint?: string | undefined;
  readonly errors?: readonly ReportedError[] | undefined;
  /** What no step may do, whatever the peer does: crash, or print the scenario's secret. */
  readonly faults?: readonly string[] | undefined;
  readonly stdout?: string | undefined;
  /** The output of `show -json`. */
  readonly plan?: string | undefined;
  /** The same of a plan that the peer saved although it refused it. */
  readonly refusedPlan?: string | undefined;
  /** That plan, as it was printed. */
  readonly refusedText?: string | undefined;
  readonly events?: readonly OperationEvent[] | undefined;
  readonly order?: Order | undefined;
  /** The files that the step changed; null for one that it removed. */
  readonly changed: Readonly<Record<string, string | null>>;
}

/** How to play. */
export interface PlayOptions {
  /** The outcomes whose files each later step starts from. Without them, a step starts from what the last one left. */
  readonly following?: readonly Outcome[] | undefined;
  /** The scenario is a generated one, which has nothing to install, so `init` is left out. */
  readonly lean?: boolean | undefined;
}

/** A directory after a step. */
export function withChanges(before: Snapshot, { changed }: Outcome): Snapshot {
  return Object.fromEntries(
    Object.entries({ ...before, ...changed }).flatMap(([name, content]) => (content === null ? [] : [[name, content]])),
  );
}

function snapshotOf(directory: string, below = ""): Snapshot {
  const entries = readdirSync(join(directory, below), { withFileTypes: true }).flatMap((entry) => {
    const name = below + entry.name;
    if (entry.isDirectory()) return Object.entries(snapshotOf(directory, `${name}/`));
    if (!entry.isFile() || name.endsWith(".backup") || entry.name.startsWith(".terra")) return [];
    return [[name, readFileSync(join(directory, name), "latin1").replaceAll(directory, HERE)] as const];
  });
  return Object.fromEntries(entries);
}

function changesBetween(before: Snapshot, after: Snapshot): Outcome["changed"] {
  const names = Object.keys({ ...before, ...after }).filter((name) => before[name] !== after[name]);
  return Object.fromEntries(names.map((name) => [name, after[name] ?? null]));
}

function restore(directory: string, present: Snapshot, wanted: Snapshot): void {
  for (const [name, content] of Object.entries(changesBetween(present, wanted))) {
    if (content === null) rmSync(join(directory, name));
    else writeFiles(directory, { [name]: Buffer.from(content.replaceAll(HERE, directory), "latin1") });
  }
}

type Call = (args: readonly string[], env?: Environment) => Promise<Finished>;

async function act(call: Call, step: Step, planFile: string, traced: boolean): Promise<Omit<Outcome, "changed">> {
  const failure = (done: Finished): Omit<Outcome, "changed"> => ({
    failed: true,
    status: done.status,
    complaint: complaintOf(done),
    errors: errorsOf(done),
  });
  const apply = async (args: readonly string[], plan: string): Promise<Omit<Outcome, "changed">> => {
    const done = await call(args, traced ? { TF_LOG_CORE: "trace" } : {});
    const events = eventsOf(done.stdout, plan);
    const order = traced
      ? withActionSequence(
          orderOf(done.stderr, [...plannedOperations(plan), ...events.map(([, name]) => name)]),
          events,
        )
      : undefined;
    return { ...(done.status === 0 ? { failed: false, status: 0 } : failure(done)), events, order };
  };
  if (step.kind === "run") {
    if (step.args[0] === "apply" && step.args.includes("-json")) return apply(step.args, "{}");
    const done = await call(step.args);
    return done.status === 0 ? { failed: false, status: 0, stdout: done.stdout } : failure(done);
  }
  rmSync(planFile, { force: true });
  const planned = await call(["plan", "-no-color", "-detailed-exitcode", `-out=${planFile}`, ...step.args]);
  if (planned.status !== 0 && planned.status !== 2) {
    const isSaved = traced && /Cycle: /.test(planned.stderr) && existsSync(planFile);
    if (!isSaved) return failure(planned);
    const refusedPlan = (await call(["show", "-json", planFile])).stdout;
    return { ...failure(planned), refusedPlan, refusedText: planned.stdout };
  }
  const shown = await call(["show", "-json", planFile]);
  if (shown.status !== 0) return failure(shown);
  const seen = { failed: false, status: planned.status, stdout: planned.stdout, plan: shown.stdout };
  if (step.kind === "plan") return seen;
  return { ...seen, ...(await apply(["apply", "-json", planFile], shown.stdout)), status: planned.status };
}

/** What `init` would record about local modules whose `source` is the first line of each call. */
export function localModules(files: Snapshot): { Key: string; Source: string; Dir: string }[] {
  const modules = [{ Key: "", Source: "", Dir: "." }];
  for (const { Key, Dir } of modules)
    for (const [, name, Source = ""] of files[posix.join(Dir, "main.tf")]?.matchAll(
      /^module "(.*)".*\n *source = "(.*)"/gm,
    ) ?? [])
      modules.push({ Key: Key ? `${Key}.${name}` : name!, Source, Dir: posix.join(Dir, Source) });
  return modules;
}

/** Whether a time in RFC 3339 form lies between the start of a step, to the second, and now. */
function isSince(time: string, start: number): boolean {
  return Date.parse(time) > start - 1000 && Date.parse(time) <= Date.now();
}

/** Plays every step in a new directory. */
export function play(player: Player, scenario: Scenario, { following, lean }: PlayOptions = {}): Promise<Outcome[]> {
  const secret = headerOf(scenario, "secret");
  return withScratch(async (root) => {
    const cwd = join(root, "work");
    mkdirSync(cwd);
    const outcomes: Outcome[] = [];
    let [present, basis]: [Snapshot, Snapshot] = [{}, {}];
    for (const [index, step] of scenario.steps.entries()) {
      const before = withEdits(basis, step);
      restore(cwd, present, before);
      const start = Date.now();
      const timeless = (text: string): string =>
        text.replace(/\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ/g, (time) => (isSince(time, start) ? NOW : time));
      const faults: string[] = [];
      const call: Call = async (args, env) => {
        const place = { cwd, env: { TF_DATA_DIR: join(root, "data"), TF_INPUT: "0", ...player.env, ...env } };
        const done = await player.program(args, place);
        if (hasCrashed(done)) faults.push(`${args[0]} crashed: ${complaintOf(done)}`);
        // The JSON plan holds sensitive values by design.
        const mayShowSecret = args[0] === "show" && args[1] === "-json";
        if (secret && !mayShowSecret && (done.stdout + done.stderr).includes(secret))
          faults.push(`${args[0]} printed the secret`);
        return { ...done, stdout: timeless(done.stdout.replaceAll(cwd, HERE)) };
      };
      if (lean) writeFiles(root, { "data/modules/modules.json": JSON.stringify({ Modules: localModules(before) }) });
      const init = lean ? undefined : await call(["init", "-no-color"]);
      const seen = init?.status
        ? { failed: true, complaint: complaintOf(init), errors: errorsOf(init) }
        : await act(call, step, join(root, "saved.plan"), player.traced ?? false);
      present = snapshotOf(cwd);
      const changed = Object.entries(changesBetween(before, present)).map(([name, text]) => [
        name,
        text && timeless(text),
      ]);
      const outcome = { ...seen, ...(faults.length > 0 && { faults }), changed: Object.fromEntries(changed) };
      outcomes.push(outcome);
      basis = withChanges(before, following?.[index] ?? outcome);
    }
    return outcomes;
  });
}
