/** Finishing a transfer that was cut short, before a command in either root reads anything. */
import { existsSync, realpathSync } from "node:fs";
import { resolve } from "node:path";
import { BackendError } from "@terrane/backends";
import { error, warning } from "@terrane/diagnostics";
import { parseTransferred } from "@terrane/refactor";
import * as Effect from "effect/Effect";
import { RefactorError } from "../../errors.ts";
import type { ProjectOptions } from "../../options.ts";
import { type Environment, readEnvironment } from "../environment.ts";
import { refusal } from "../failures.ts";
import { openRootModule } from "../root-module.ts";
import { openStorage } from "../storage.ts";
import { carryOut, lockBoth } from "./carry-out.ts";
import { hasRecord, marks, type RecordedRoot, readRecord } from "./record.ts";

/** Another command may be finishing it just now, which takes a moment. */
const LEAST_WAIT_MILLISECONDS = 3000;

/** The options for a root beside this one: how to run, and nothing about where its state is or what its variables are. */
export function optionsBeside(options: ProjectOptions, directory: string): ProjectOptions {
  const { env, program, originalDirectory, lock, lockTimeoutMilliseconds, onEvent } = options;
  const { providers, catalog, providerLog, parallelism, aroundEngine } = options;
  const running = { providers, catalog, providerLog, parallelism, aroundEngine };
  return { ...running, directory, env, program, originalDirectory, lock, lockTimeoutMilliseconds, onEvent };
}

/**
 * Both roots get this command's variables, since a backend or its encryption may need them. Among several projects,
 * the other root gets only what is meant for all.
 */
const openRecorded = Effect.fnUntraced(function* (here: Environment, { directory, workspace }: RecordedRoot) {
  const { variables, variableArguments = [], dataDirectory, lockTimeoutMilliseconds = 0 } = here.options;
  const commons = directory === "." ? undefined : here.commons;
  const path = resolve(realpathSync(here.directory), directory);
  if (!existsSync(path)) return yield* refusal(RefactorError, "No such root module", `There is no directory ${path}.`);
  const environment = yield* readEnvironment({
    ...optionsBeside(here.options, path),
    env: commons?.env ?? here.options.env,
    workspace,
    dataDirectory: directory === "." ? dataDirectory : undefined,
    lockTimeoutMilliseconds: Math.max(lockTimeoutMilliseconds, LEAST_WAIT_MILLISECONDS),
    variables,
    variableArguments: variableArguments
      .filter(({ shared }) => shared || !commons)
      .map(({ kind, text }) => ({
        kind,
        text: kind === "var" ? text : resolve(here.directory, text),
      })),
  });
  return { ...environment, storage: yield* openStorage(environment, yield* openRootModule(environment)) };
});

const finish = Effect.fnUntraced(function* (here: Environment) {
  const record = yield* readRecord(here.directory);
  if (!record) return;
  // Without the locks, nothing tells a transfer that was killed from one that is running.
  if (record.locked && here.options.lock === false)
    return yield* refusal(RefactorError, "This command takes no lock", 'Run one that does, such as "terrane plan".');
  const roots = {
    source: yield* openRecorded(here, record.source),
    destination: yield* openRecorded(here, record.destination),
  };
  const states = yield* lockBoth(roots);
  if ((yield* readRecord(roots.source.directory))?.id !== record.id) {
    // It was never decided, or it is complete.
    if ((yield* readRecord(here.directory))?.id === record.id) yield* marks.forget(here.directory);
    return;
  }
  for (const side of ["source", "destination"] as const) {
    const { lineage, location } = record[side];
    const store = yield* roots[side].storage.store;
    if (lineage === "" ? location === store.location : lineage === states[side].lineage) continue;
    const was = lineage === "" ? `was ${location}` : `had the lineage ${lineage}`;
    const detail = `The state of ${roots[side].directory} ${was} when the transfer began. Set that backend up again.`;
    return yield* refusal(RefactorError, "The transfer is for another state", detail);
  }
  yield* carryOut(roots, yield* Effect.forEach(record.addresses, (text) => Effect.fromResult(parseTransferred(text))));
  const detail = `The code and the objects of ${record.addresses.join(", ")} are now in ${roots.destination.directory}.`;
  here.warn([warning("An interrupted transfer was finished", detail)]);
}, Effect.scoped);

/**
 * Finishes the transfer that a directory has a record of. If that fails, it gives the failure for whatever would plan
 * or change the state. Other commands go on with a warning, since `init` or `force-unlock` may be the way out.
 */
export function resumeTransfer(here: Environment): Effect.Effect<BackendError | undefined> {
  if (here.options.files || !hasRecord(here.directory)) return Effect.undefined;
  return Effect.match(finish(here), {
    onSuccess: () => undefined,
    onFailure({ diagnostics }) {
      here.warn([warning("A transfer is unfinished", "It could not be finished now. A plan says why.")]);
      const detail =
        "Until it is finished, neither root can be planned. Mend what follows, in the root that it concerns, and run any command in either.";
      return new BackendError({ diagnostics: [error("A transfer is unfinished", detail), ...diagnostics] });
    },
  });
}
