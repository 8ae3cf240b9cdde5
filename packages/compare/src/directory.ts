/** One directory, planned by a peer and by Terrane, with nothing written to it and no lock taken. */
import { cpSync, mkdirSync, mkdtempSync, rmSync, statSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { error, failureKind } from "@terrane/diagnostics";
import { type Environment, ifPresent, messageOf, namesIn } from "@terrane/io";
import * as Effect from "effect/Effect";
import type { Comparison } from "./comparison.ts";
import { changeCount, planDifferences } from "./plan-differences.ts";

/** There is nothing to compare: the directory or the flags are wrong, or the peer cannot run or plan. */
export class ComparisonError extends failureKind("ComparisonError") {}

/** How a command ended. */
export interface Finished {
  readonly status: number;
  readonly stdout: string;
  readonly stderr: string;
}

/** Runs one command of a program that has OpenTofu's command line. It should end soon after the signal aborts. */
export type Program = (
  args: readonly string[],
  place: { readonly cwd: string; readonly env: Environment; readonly signal: AbortSignal },
) => Promise<Finished>;

/** What to compare. */
export interface CompareOptions {
  /** An absolute path, where `init` has run. */
  readonly directory: string;
  readonly env: Environment;
  /** For both plans, as on the command line. */
  readonly planFlags?: readonly string[] | undefined;
  readonly peer: Program;
  readonly terrane: Program;
  readonly onProgress?: ((line: string) => void) | undefined;
}

interface Planned {
  /** The output of `show -json`, unless planning failed. */
  readonly plan: string | undefined;
  readonly errors: string;
  readonly seconds: number;
}

/** Flags with which a plan would write into the directory, or take a lock. */
const WRITING = /^--?(out|generate-config-out|lock|state-out|backup|json-into|profile)(=|$)/;

function refusal(detail: string): ComparisonError {
  return new ComparisonError({ diagnostics: [error("Cannot compare", detail)] });
}

function onDisk<A>(work: () => A): Effect.Effect<A, ComparisonError> {
  return Effect.try({ try: work, catch: (cause) => refusal(messageOf(cause)) });
}

/** Interruption waits for the program, so that no plan is written after its directory has been removed. */
function call(
  program: Program,
  args: string[],
  cwd: string,
  env: Environment,
): Effect.Effect<Finished, ComparisonError> {
  return Effect.callback((resume, signal) => {
    const ended = program(args, { cwd, env, signal }).then(
      (finished) => resume(Effect.succeed(finished)),
      (cause) => resume(Effect.fail(refusal(messageOf(cause)))),
    );
    return Effect.promise(() => ended);
  });
}

/** A data directory in which a program may write. The large parts, which a plan only reads, are links. */
function borrowDataDirectory(original: string, copy: string): void {
  mkdirSync(copy);
  for (const name of namesIn(original)) {
    if (name === "providers" || name === "modules") symlinkSync(join(original, name), join(copy, name), "junction");
    else cpSync(join(original, name), join(copy, name), { recursive: true });
  }
}

const planWith = Effect.fnUntraced(function* (program: Program, options: CompareOptions) {
  const { directory, planFlags = [] } = options;
  const scratch = yield* Effect.acquireRelease(
    onDisk(() => mkdtempSync(join(tmpdir(), "terrane-compare-"))),
    (made) => Effect.sync(() => rmSync(made, { recursive: true, force: true })),
  );
  const file = join(scratch, "saved.plan");
  const env = { ...options.env, TF_DATA_DIR: join(scratch, "data"), TF_CLI_ARGS: "", TF_CLI_ARGS_plan: "" };
  const original = resolve(directory, options.env["TF_DATA_DIR"] || ".terraform");
  yield* onDisk(() => borrowDataDirectory(original, env.TF_DATA_DIR));
  const start = performance.now();
  const words = [
    "plan",
    "-no-color",
    "-input=false",
    "-lock=false",
    `-out=${file}`,
    ...planFlags.filter((flag) => !/^--?detailed-exitcode/.test(flag)),
  ];
  const planned = yield* call(program, words, directory, env);
  const seconds = (performance.now() - start) / 1000;
  // OpenTofu may need variables to read an encrypted plan. Terraform's `show` takes none.
  const variables = planFlags.filter(
    (flag, index) => /^--?var/.test(flag) || /^--?var(-file)?$/.test(planFlags[index - 1] ?? ""),
  );
  let shown = planned.status === 0 ? yield* call(program, ["show", "-json", file], directory, env) : planned;
  if (planned.status === 0 && shown.status !== 0 && variables.length > 0)
    shown = yield* call(program, ["show", "-json", ...variables, file], directory, env);
  return {
    plan: shown.status === 0 ? shown.stdout : undefined,
    errors: shown.stderr.trim(),
    seconds,
  } satisfies Planned;
}, Effect.scoped);

/** The peer's name and version. A link to Terrane answers to a peer's name too, and would agree with anything. */
const identify = Effect.fnUntraced(function* ({ peer, directory, env }: CompareOptions) {
  if ((yield* call(peer, ["version", "-json"], directory, env)).stdout.includes('"terrane_version"'))
    return yield* refusal("The program to compare with is Terrane itself, under another name. Name the real one.");
  return (yield* call(peer, ["version"], directory, env)).stdout.split(/\r?\n/)[0] ?? "";
});

/** Plans with both programs. Where the plans differ the peer plans again, to find the values that are new each time. */
export const compareDirectory = Effect.fnUntraced(function* (
  options: CompareOptions,
): Effect.fn.Return<Comparison, ComparisonError> {
  const { directory, planFlags = [], onProgress = () => {} } = options;
  if (!(yield* onDisk(() => ifPresent(() => statSync(directory).isDirectory()))))
    return yield* refusal(`There is no directory ${directory}.`);
  const writing = planFlags.find((flag) => WRITING.test(flag));
  if (writing)
    return yield* refusal(`A comparison changes and locks nothing, so it does not pass on ${writing.split("=")[0]}.`);

  const peer = yield* identify(options);
  onProgress(`Planning with ${peer}`);
  const expected = yield* planWith(options.peer, options);
  if (expected.plan === undefined)
    return yield* refusal(`${peer} cannot plan, so there is nothing to compare with.\n\n${expected.errors}`);
  onProgress("Planning with Terrane");
  const actual = yield* planWith(options.terrane, options);
  const known = {
    peer,
    seconds: { peer: expected.seconds, terrane: actual.seconds },
    changes: changeCount(expected.plan),
  };
  if (actual.plan === undefined)
    return { ...known, passed: false, differences: [], varying: [], errors: actual.errors };

  const plans = [expected.plan];
  if (planDifferences(plans, actual.plan).differences.length > 0) {
    onProgress(`Planning with ${peer} again, to find the values that are new in every plan`);
    plans.push((yield* planWith(options.peer, options)).plan ?? expected.plan);
  }
  const found = planDifferences(plans, actual.plan);
  return { ...known, passed: found.differences.length === 0, ...found };
});
