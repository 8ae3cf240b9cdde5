import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { mirrorProvider } from "@terrane/presets/plugins";
import { describeWith, findProvider, scratchDirectory } from "@terrane/presets/testing";
import { expect, onTestFinished, test } from "vitest";
import { launcher } from "../src/internal/client/connection.ts";
import { isRunning, plugin, processes } from "./running.ts";

function script(body: string, mode = 0o755): string {
  const executable = join(scratchDirectory({ provider: `#!/bin/sh\n${body}\n` }), "provider");
  chmodSync(executable, mode);
  return executable;
}

test.each([
  ["echo 'missing libfoo' >&2; exit 3", /exited with status 3 before its handshake.*\n {2}missing libfoo$/s],
  ["printf 'no newline'", /exited with status 0 before its handshake.*no newline$/s],
  ["kill -s KILL $$", /was ended by SIGKILL before its handshake\. It printed nothing/],
  ["seq 100000 >&2; exit 1", /output:\n\n {2}99961\n.* {2}100000$/s],
  ["echo 'Usage: hello'; sleep 60", /something other than a handshake.*Usage: hello$/s],
  ["echo '1|4|unix|/nowhere|netrpc|'; sleep 60", /speaks plugin protocol 4/],
  ["echo '1|5|tcp|provider.invalid:1|grpc|'; sleep 60", /does not listen on a loopback address/],
  ['echo "1|5|unix|$0.socket|grpc|"; sleep 60', /does not offer TLS/],
  ['echo "1|5|unix|$PLUGIN_UNIX_SOCKET_DIR/none|grpc|"; sleep 60', /does not answer: The GetSchema call failed/],
])("a program that runs `%s` gives an error that names the provider", async (body, said) => {
  const problem = await (await plugin("broken", { executable: script(body) })).start().catch((error) => error);
  expect(problem.message).toMatch(/^Provider example.com\/test\/broken /);
  expect(problem.message).toMatch(said);
});

test("a file that is missing, or not executable, is said to be", async () => {
  const executable = script("", 0o644);
  await expect((await plugin("a", { executable })).start()).rejects.toThrow("it is not executable");
  await expect((await plugin("a", { executable: `${executable}2` })).start()).rejects.toThrow("does not exist");
});

test("a program that never shakes hands is ended with its children", async () => {
  const executable = script('sleep 60 & echo $! > "$0.child"; echo "waiting for a licence" >&2; wait');
  await expect((await plugin("slow", { executable, startTimeout: 2000 })).start()).rejects.toThrow(
    /sent no handshake within 2 seconds.*waiting for a licence/s,
  );
  await expect.poll(() => isRunning(Number(readFileSync(`${executable}.child`))), { timeout: 20_000 }).toBe(false);
});

test("providers are told to write no logs, unless the user says otherwise", async () => {
  const executable = script('echo "$TF_LOG_SDK $TF_LOG_SDK_PROTO $TF_LOG_PROVIDER_MY_CLOUD." >&2');
  const printed = async (options) => (await plugin("my-cloud", { executable, ...options })).start();
  await expect(printed({ env: { TF_LOG_SDK: "warn" } })).rejects.toThrow("warn off off.");
  await expect(printed({ env: { TF_LOG_SDK: "warn" }, log: () => {} })).rejects.toThrow("warn  .");
});

test("the garbage collector of the first process alone is tuned, unless the user has done that", async () => {
  const executable = script('echo "GOGC=$GOGC." >&2');
  const printed = async (env) => (await plugin("a", { executable, env })).start();
  await expect(printed({})).rejects.toThrow("GOGC=200.");
  await expect(printed({ GOGC: "50" })).rejects.toThrow("GOGC=50.");
  await expect(printed({ GOMEMLIMIT: "1GiB" })).rejects.toThrow("GOGC=.");
  const dial = launcher({ name: "a", executable, env: {}, cwd: undefined, log: undefined, startTimeout: 60_000 });
  await expect(dial(new AbortController().signal)).rejects.toThrow("GOGC=200.");
  await expect(dial(new AbortController().signal)).rejects.toThrow("GOGC=.");
});

describeWith(["provider:null"], "the watchdog", () => {
  test("ends a provider, and removes its socket, when the program that started it is killed", async () => {
    const { executable } = await mirrorProvider("test/fixtures/host-main.ts", "a/b/host", scratchDirectory());
    const TMPDIR = scratchDirectory();
    const host = spawn(executable, [findProvider("null")], { env: { TMPDIR } });
    onTestFinished(() => void host.kill("SIGKILL"));
    await once(host.stdout, "data");
    const children = processes().filter(({ parent }) => parent === host.pid);
    expect(children.map(({ command }) => command)).toContain(findProvider("null"));
    host.kill("SIGKILL");
    await expect.poll(() => children.filter(({ pid }) => isRunning(pid)), { timeout: 20_000 }).toEqual([]);
    expect(readdirSync(TMPDIR)).toEqual([]);
  });
});
