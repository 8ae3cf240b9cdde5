/** A plugin's process, which ends when asked to and also when this one dies. */
import { type ChildProcess, spawn } from "node:child_process";
import { rmSync } from "node:fs";
import { hasUnixSockets, socketDirectory } from "../sockets.ts";
import type { Output } from "./output.ts";

/** What to run. */
export interface Command {
  readonly executable: string;
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly cwd: string | undefined;
}

const HANDSHAKE_LIMIT = 1 << 16;

/** It reads the plugin's id. Its input closes when this process dies, however it dies; a second line sends it away instead. */
const watchdogScript = 'read -r pid; read -r _ || { [ -z "$pid" ] || kill -s KILL -- "-$pid"; rm -rf -- "$1"; }';

/** One run of a plugin. */
export class PluginProcess {
  /** A directory that only this user can enter, for the plugin's socket. */
  readonly directory: string | undefined;
  /** The first line of standard output. It stays pending if there is none. */
  readonly firstLine: Promise<string>;
  /** How the process ended, as the end of a sentence. */
  readonly ended: Promise<string>;
  readonly #child: ChildProcess;
  readonly #drained: Promise<unknown>;
  #running = true;

  constructor({ executable, env, cwd }: Command, output: Output) {
    const directory = hasUnixSockets ? socketDirectory() : undefined;
    // It comes first, so that the plugin is not unwatched for as long as starting a process takes.
    const watchdog = directory ? watch(directory) : undefined;
    // A process group of its own keeps a terminal's Ctrl-C from the plugin's running calls. On Windows, Node's job
    // object ends the children that are not detached, and plugins ignore Ctrl-C themselves.
    const child = spawn(executable, [], {
      env: { ...env, PLUGIN_UNIX_SOCKET_DIR: directory },
      cwd,
      detached: hasUnixSockets,
      stdio: ["ignore", "pipe", "pipe"],
      windowsHide: true,
    });
    watchdog?.stdin?.write(`${child.pid ?? ""}\n`);
    this.directory = directory;
    this.#child = child;
    this.#drained = new Promise((resolve) => child.once("close", resolve));
    this.ended = new Promise<string>((resolve) => {
      child.on("error", (problem) => resolve(`could not be run (${explain(problem)})`));
      child.once("exit", (code, signal) => resolve(signal ? `was ended by ${signal}` : `exited with status ${code}`));
    }).finally(() => {
      this.#running = false;
      watchdog?.stdin?.end("\n");
      if (directory) rmSync(directory, { recursive: true, force: true });
    });
    child.stderr?.on("data", output.add);
    this.firstLine = new Promise((resolve) => {
      let head: Buffer | undefined = Buffer.alloc(0);
      child.stdout?.on("data", (chunk: Buffer) => {
        if (!head) return output.add(chunk);
        head = Buffer.concat([head, chunk]);
        const end = head.indexOf("\n");
        if (end < 0 && head.length < HANDSHAKE_LIMIT) return;
        resolve(head.toString("utf8", 0, end < 0 ? undefined : end).trim());
        output.add(head.subarray(end + 1));
        head = undefined;
      });
      child.stdout?.once("end", () => head && output.add(head));
    });
  }

  /** How the process ended, once its last words are in; undefined if it still runs after a moment. */
  async fate(): Promise<string | undefined> {
    await within(1000, this.#drained);
    return this.#running ? undefined : this.ended;
  }

  /** Gives the process `grace` milliseconds to exit by itself, then kills it with its children. */
  async end(grace: number): Promise<void> {
    if (grace > 0) await within(grace, this.ended);
    const { pid, exitCode, signalCode } = this.#child;
    if (pid !== undefined && exitCode === null && signalCode === null) {
      try {
        process.kill(hasUnixSockets ? -pid : pid, "SIGKILL");
      } catch {
        // It has just exited.
      }
    }
    await this.ended;
    // A daemon that the plugin left behind may hold the pipes open.
    this.#child.stdout?.destroy();
    this.#child.stderr?.destroy();
  }
}

/** The result of a promise, or undefined if it takes longer than this. */
export function within<A>(milliseconds: number, promise: Promise<A>): Promise<A | undefined> {
  let timer: NodeJS.Timeout;
  const late = new Promise<undefined>((resolve) => {
    timer = setTimeout(resolve, milliseconds, undefined);
  });
  return Promise.race([promise, late]).finally(() => clearTimeout(timer));
}

function watch(directory: string): ChildProcess {
  const watchdog = spawn("/bin/sh", ["-c", watchdogScript, "terrane-watchdog", directory], {
    env: { PATH: "/usr/bin:/bin" },
    cwd: "/",
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  // An image without a shell runs providers all the same, only unwatched.
  watchdog.on("error", () => {}).unref();
  watchdog.stdin?.on("error", () => {});
  return watchdog;
}

function explain(problem: NodeJS.ErrnoException): string {
  if (problem.code === "ENOENT") return "the file, or the interpreter that it names, does not exist";
  return problem.code === "EACCES" ? "it is not executable, or its file system forbids running it" : problem.message;
}
