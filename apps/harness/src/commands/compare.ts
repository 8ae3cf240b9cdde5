/** `compare`: a user's own directory, planned by both programs. */
import { cpSync, existsSync, readdirSync, statSync, symlinkSync, mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { type Command, UsageError } from "../command.ts";
import { withScratch } from "../files.ts";
import { peerFlag, peerName, terraneFlag, terranePath } from "../players.ts";
import { type Program, spawned, versionOf } from "../program.ts";
import { changeCount, planDifferences } from "../scenario/plan-differences.ts";

/** Flags with which a plan would write into the directory, or take a lock. */
const WRITING = /^--?(out|generate-config-out|lock|state-out|backup)(=|$)/;

interface Planned {
  /** The output of `show -json`, unless planning failed. */
  readonly plan: string | undefined;
  readonly errors: string;
  readonly seconds: number;
}

/** A data directory in which a program may write. The large parts, which a plan only reads, are links. */
function borrowDataDirectory(directory: string, copy: string): void {
  const original = resolve(directory, process.env["TF_DATA_DIR"] || ".terraform");
  mkdirSync(copy);
  for (const name of existsSync(original) ? readdirSync(original) : []) {
    if (name === "providers" || name === "modules") symlinkSync(join(original, name), join(copy, name), "junction");
    else cpSync(join(original, name), join(copy, name), { recursive: true });
  }
}

function planWith(program: Program, cwd: string, flags: readonly string[]): Promise<Planned> {
  return withScratch(async (scratch) => {
    const [file, place] = [
      join(scratch, "saved.plan"),
      { cwd, env: { TF_DATA_DIR: join(scratch, "data"), TF_CLI_ARGS: "", TF_CLI_ARGS_plan: "" } },
    ];
    borrowDataDirectory(cwd, place.env.TF_DATA_DIR);
    const start = performance.now();
    const planned = await program(
      ["plan", "-no-color", "-input=false", "-lock=false", `-out=${file}`, ...flags],
      place,
    );
    const seconds = (performance.now() - start) / 1000;
    const variables = flags.filter(
      (flag, index) => /^--?var/.test(flag) || /^--?var(-file)?$/.test(flags[index - 1] ?? ""),
    );
    const shown = planned.status === 0 ? await program(["show", "-json", ...variables, file], place) : planned;
    return { plan: shown.status === 0 ? shown.stdout : undefined, errors: shown.stderr.trim(), seconds };
  });
}

/** Plans with both programs, and reports where the changes differ. */
export const command: Command = {
  usage: "compare [flags] DIRECTORY [-- flags for plan]",
  flags: { ...peerFlag, ...terraneFlag },
  async run(invocation) {
    const { operands, rest, progress } = invocation;
    const directory = resolve(operands[0] ?? "");
    if (operands.length !== 1 || !statSync(directory).isDirectory())
      throw new UsageError('Name one directory, in which "init" has run. Flags for the plan go after "--".');
    const writing = rest.find((flag) => WRITING.test(flag));
    if (writing)
      throw new UsageError(`compare changes and locks nothing, so it does not pass on ${writing.split("=")[0]}.`);

    const peer = spawned(peerName(invocation));
    const name = await versionOf(peer);
    progress(`Planning with ${name}`);
    const expected = await planWith(peer, directory, rest);
    if (expected.plan === undefined)
      throw new UsageError(`${name} cannot plan, so there is nothing to compare with.\n\n${expected.errors}`);
    progress("Planning with Terrane");
    const actual = await planWith(spawned(terranePath(invocation)), directory, rest);
    const seconds = { peer: expected.seconds, terrane: actual.seconds };
    const times = `${name} took ${seconds.peer.toFixed(2)} s, and Terrane ${seconds.terrane.toFixed(2)} s.`;
    if (actual.plan === undefined)
      return {
        passed: false,
        lines: ["Terrane cannot plan:", actual.errors, times],
        data: { peer: name, seconds, errors: actual.errors },
      };

    const plans = [expected.plan];
    if (planDifferences(plans, actual.plan).differences.length > 0) {
      progress(`Planning with ${name} again, to find the values that are new in every plan`);
      plans.push((await planWith(peer, directory, rest)).plan ?? expected.plan);
    }
    const { differences, varying } = planDifferences(plans, actual.plan);
    const changes = changeCount(expected.plan);
    return {
      passed: differences.length === 0,
      lines: [
        ...differences.map(({ path, peer: theirs, terrane }) => `${path}\n  ${name}: ${theirs}\n  Terrane: ${terrane}`),
        ...varying.map((path) => `Not compared, since it is another in each plan: ${path}`),
        differences.length === 0
          ? `No difference. Changes to resources in each plan: ${changes}.`
          : `Differences: ${differences.length}.`,
        times,
      ],
      data: { peer: name, seconds, changes, differences, varying },
    };
  },
};
