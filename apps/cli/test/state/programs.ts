import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { scratchDirectory, writeFiles } from "@terrane/presets/testing";
import { onTestFinished, vi } from "vitest";

const PROGRAMS = { terrane: [process.execPath, join(import.meta.dirname, "../../bin/terrane.js")], tofu: ["tofu"] };

export const APPLY = ["apply", "-auto-approve"];

/** Waits for a condition, however busy the machine is. */
export const until = (condition) => vi.waitUntil(condition, { timeout: 50_000, interval: 20 });

/** A resource whose creation runs until the file `go` exists. */
export const gate = (name, rest = "") => `
  resource "terraform_data" "${name}" {
    ${rest}
    provisioner "local-exec" { command = "echo; for i in $(seq 1000); do [ -e go ] && exit; sleep 0.05; done" }
  }
`;

/** A directory in which Terrane and OpenTofu run as processes of their own. */
export function workplace(files, variables = {}) {
  const directory = scratchDirectory(files);
  const env = { ...process.env, TF_CLI_ARGS: "-no-color", AWS_EC2_METADATA_DISABLED: "true", ...variables };

  function start(program, args, launcher = []) {
    const [command, ...rest] = [...launcher, ...PROGRAMS[program], ...args];
    const child = spawn(command, rest, { cwd: directory, env });
    onTestFinished(() => void child.kill("SIGKILL"));
    const seen = { stdout: "", output: "" };
    child.stdout.on("data", (data) => (seen.stdout += data));
    for (const stream of [child.stdout, child.stderr]) stream.on("data", (data) => (seen.output += data));
    const ended = once(child, "close").then(([code]) => ({ code, ...seen }));
    const prints = async (text) => {
      await until(() => seen.output.includes(text) || child.exitCode !== null);
      if (!seen.output.includes(text)) throw new Error(`${program} did not print ${text}:\n${seen.output}`);
    };
    return { child, ended, prints };
  }

  async function succeed(program, args) {
    const { code, stdout, output } = await start(program, args).ended;
    if (code !== 0) throw new Error(`${program} ${args.join(" ")} failed:\n${output}`);
    return stdout;
  }

  return {
    directory,
    env,
    start,
    write: (more) => writeFiles(directory, more),
    read: (name) => readFileSync(join(directory, name), "utf8"),
    /** Runs Terrane, whatever comes of it. */
    attempt: (...args) => start("terrane", args).ended,
    terrane: (...args) => succeed("terrane", args),
    tofu: (...args) => succeed("tofu", args),
  };
}
