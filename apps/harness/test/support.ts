/** Runs the harness in this process. */
import { main } from "../src/main.ts";

/** The exit status and the output of one command. */
export async function harness(...args: string[]) {
  const text = { stdout: "", stderr: "" };
  const status = await main(args, {
    stdout: (chunk) => (text.stdout += chunk),
    stderr: (chunk) => (text.stderr += chunk),
  });
  return { status, ...text };
}

/** The report of a command that is run with `--json`. */
export async function report(command: string, ...args: string[]) {
  const { stdout, stderr } = await harness(command, "--json", ...args);
  if (stdout === "") throw new Error(stderr);
  return JSON.parse(stdout);
}
