/** Plugins that last as long as a test. */
import { execFileSync } from "node:child_process";
import { findProvider } from "@terrane/presets/testing";
import { hasErrors } from "@terrane/diagnostics";
import { type Block, coerceValue } from "@terrane/schema";
import { fromPlain } from "@terrane/values";
import * as Effect from "effect/Effect";
import * as Exit from "effect/Exit";
import * as Result from "effect/Result";
import * as Scope from "effect/Scope";
import { onTestFinished } from "vitest";
import { type PluginOptions, pluginProvider } from "../src/index.ts";

export const run = Effect.runPromise;

/** A plugin that has not started. `close` ends its scope early. */
export async function plugin(type: string, options: Partial<PluginOptions> = {}) {
  const scope = Effect.runSync(Scope.make());
  const close = () => run(Scope.close(scope, Exit.void));
  onTestFinished(close);
  const source = { host: "example.com", namespace: "test", type };
  const executable = options.executable ?? findProvider(type);
  const found = await run(Scope.provide(pluginProvider({ source, ...options, executable }), scope));
  return { close, schema: () => run(found.schema), start: () => run(Scope.provide(found.start, scope)) };
}

export const fit = (block: Block, data: unknown) => Result.getOrThrow(coerceValue(block, fromPlain(data)));

/** The answer of a call that must succeed. */
export async function ok(call) {
  const answer = await run(call);
  if (hasErrors(answer.diagnostics)) throw new Error(JSON.stringify(answer.diagnostics));
  return answer;
}

export async function configured(type: string, settings = {}, options: Partial<PluginOptions> = {}) {
  const provider = await (await plugin(type, options)).start();
  await ok(provider.validateProviderConfig(fit(provider.schema.provider, settings)));
  await ok(provider.configure(fit(provider.schema.provider, settings)));
  return provider;
}

/** The processes that run, zombies aside. */
export function processes() {
  return execFileSync("ps", ["-A", "-o", "pid=,ppid=,stat=,args="], { encoding: "utf8" })
    .trim()
    .split("\n")
    .map((line) => line.trim().split(/\s+/))
    .filter(([, , status]) => !status.startsWith("Z"))
    .map(([pid, parent, , ...command]) => ({ pid: Number(pid), parent: Number(parent), command: command.join(" ") }));
}

export const isRunning = (pid: number) => processes().some((one) => one.pid === pid);
