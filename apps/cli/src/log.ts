/** The log that TF_LOG asks for: what providers print, and each step of Terrane's own. */
import { appendFileSync, closeSync, openSync } from "node:fs";
import { resolve } from "node:path";
import { formatAddress } from "@terrane/addrs";
import type { DiagnosticsError } from "@terrane/diagnostics";
import type { ProjectEvent } from "@terrane/node";
import { onDisk } from "@terrane/node/project";
import * as Effect from "effect/Effect";
import * as Result from "effect/Result";
import type * as Scope from "effect/Scope";
import type { Cli } from "./command.ts";

/** Each part is undefined where nothing of it is logged. */
export interface Log {
  readonly provider?: ((provider: string, line: string) => void) | undefined;
  readonly event?: ((event: ProjectEvent) => void) | undefined;
}

const LEVELS = ["TRACE", "DEBUG", "INFO", "WARN", "ERROR", "OFF"];
const OFF = LEVELS.indexOf("OFF");
const DEBUG = LEVELS.indexOf("DEBUG");

/** A setting that names no level, such as `1` or `JSON`, asks for everything. */
function threshold(setting: string | undefined): number {
  return setting ? Math.max(0, LEVELS.indexOf(setting.toUpperCase())) : OFF;
}

function levelOf(line: string): number {
  const named = /"@level":"(\w+)"|\[(TRACE|DEBUG|INFO|WARN|ERROR)\]/.exec(line);
  return named ? threshold(named[1] ?? named[2]) : DEBUG;
}

/** Opens the log, which goes to TF_LOG_PATH or to standard error. It holds no value from the configuration but what providers print. */
export const openLog = Effect.fnUntraced(function* ({
  env,
  terminal,
  originalDirectory,
}: Cli): Effect.fn.Return<Log, DiagnosticsError, Scope.Scope> {
  const [core, providers] = [threshold(env.TF_LOG_CORE || env.TF_LOG), threshold(env.TF_LOG_PROVIDER || env.TF_LOG)];
  if (core === OFF && providers === OFF) return {};
  const path = env.TF_LOG_PATH && resolve(originalDirectory, env.TF_LOG_PATH);
  const file = path
    ? yield* Effect.acquireRelease(
        onDisk("Cannot open TF_LOG_PATH", () => openSync(path, "a", 0o600)),
        (descriptor) => Effect.sync(() => closeSync(descriptor)),
      )
    : undefined;
  const write = (level: number, module: string, message: string): void => {
    const time = new Date().toISOString();
    const fields = {
      "@level": LEVELS[level]?.toLowerCase(),
      "@message": message,
      "@module": module,
      "@timestamp": time,
    };
    const line =
      env.TF_LOG?.toUpperCase() === "JSON"
        ? JSON.stringify(fields)
        : `${time} [${LEVELS[level]}] ${module}: ${message}`;
    if (file === undefined) terminal.err(`${line}\n`);
    // A log that cannot be written must not stop an apply.
    else Result.try(() => appendFileSync(file, `${line}\n`));
  };
  const provider = (name: string, line: string): void => {
    if (levelOf(line) >= providers) write(levelOf(line), name, line);
  };
  const event = (happened: ProjectEvent): void => {
    const words = [
      happened.kind,
      "step" in happened && happened.step,
      "address" in happened && formatAddress(happened.address),
    ];
    write(DEBUG, "terrane", words.filter(Boolean).join(" "));
  };
  return { provider: providers === OFF ? undefined : provider, event: core > DEBUG ? undefined : event };
});
