/** `compare`. */
import { execFile } from "node:child_process";
import { resolve } from "node:path";
import { compareDirectory, describeComparison, type Program } from "@terrane/compare";
import { readSource } from "@terrane/node/project";
import * as Effect from "effect/Effect";
import { type Cli, defineCommand } from "../command.ts";
import { extraArguments } from "../extra-arguments.ts";
import { orderedFlag, switchFlag, textFlag } from "../flags.ts";

/** The first of some programs that is there. */
function peerProgram(names: readonly string[]): Program {
  const attempt = (at: number): Program => {
    return (args, place) =>
      new Promise((done, fail) => {
        const { cwd, env, signal } = place;
        const options = { cwd, env: { ...env, CHECKPOINT_DISABLE: "1" }, maxBuffer: Infinity };
        const stop = (): void => void child.kill("SIGINT");
        const child = execFile(names[at]!, args, options, (problem, stdout, stderr) => {
          signal.removeEventListener("abort", stop);
          if (typeof problem?.code !== "string") done({ status: problem ? 1 : 0, stdout, stderr });
          else if (at + 1 < names.length) done(attempt(at + 1)(args, place));
          else fail(new Error(`Cannot start ${names.join(" or ")} (${problem.code}). Name the program with -peer.`));
        });
        signal.addEventListener("abort", stop);
        child.stdin?.end();
      });
  };
  return attempt(0);
}

/** The peer that wrote the lock file comes first, since the other cannot plan with it. */
function usualPeers(directory: string): Effect.Effect<string[]> {
  const locks = Effect.orElseSucceed(readSource(directory, ".terraform.lock.hcl"), () => ({ text: "" }));
  return Effect.map(locks, ({ text }) =>
    text.includes('"registry.terraform.io/') && !text.includes('"registry.opentofu.org/')
      ? ["terraform", "tofu"]
      : ["tofu", "terraform"],
  );
}

function ownProgram({ runNested, catalog }: Cli): Program {
  return async (args, { cwd, env, signal }) => {
    const text = { stdout: "", stderr: "" };
    const stdout = (chunk: string): void => void (text.stdout += chunk);
    const stderr = (chunk: string): void => void (text.stderr += chunk);
    const status = await runNested(args, { cwd, env, stdout, stderr, stop: signal, catalog });
    return { status, ...text };
  };
}

/** The command. */
export const command = defineCommand({
  usage: "[DIRECTORY] [-- FLAGS FOR PLAN]",
  arity: [0, Infinity],
  flagsAnywhere: true,
  description:
    "Plans with OpenTofu or Terraform and with Terrane, and reports each difference between the plans. It takes no lock, and writes nothing to the directory or the state. The exit status is 0 only if there is no difference.",
  flags: {
    peer: textFlag(
      "PROGRAM",
      "The program to compare with. Unless set, the one that wrote the lock file, or else tofu or terraform.",
    ),
    var: orderedFlag("NAME=VALUE", "Set a variable for both plans. May be repeated."),
    "var-file": orderedFlag("FILE", "Read variables from a file for both plans. May be repeated."),
    json: switchFlag("Print the result as JSON."),
  },
  run: (cli, flags, args) =>
    Effect.gen(function* () {
      const named = args[0]?.startsWith("-") ? undefined : args[0];
      const variables = (["var", "var-file"] as const)
        .flatMap((name) => flags[name].map(({ text, position }) => ({ word: `-${name}=${text}`, position })))
        .sort((a, b) => a.position - b.position);
      const peer = flags.peer && /[/\\]/.test(flags.peer) ? resolve(cli.originalDirectory, flags.peer) : flags.peer;
      const directory = resolve(cli.directory, named ?? ".");
      // The comparison has its own place for the plan, and takes no lock.
      const usual = (yield* Effect.fromResult(extraArguments("plan", { ...cli.env, TF_CLI_ARGS: "" }))).filter(
        (word) => !/^--?(lock|out)=/.test(word),
      );
      const found = yield* compareDirectory({
        directory,
        env: cli.env,
        planFlags: [...usual, ...variables.map(({ word }) => word), ...args.slice(named === undefined ? 0 : 1)],
        peer: peerProgram(peer ? [peer] : yield* usualPeers(directory)),
        terrane: ownProgram(cli),
        onProgress: (line) => cli.terminal.err(`${line}\n`),
      });
      cli.output.line(flags.json ? JSON.stringify(found, null, 2) : describeComparison(found).join("\n"));
      return found.passed ? 0 : 1;
    }),
});
