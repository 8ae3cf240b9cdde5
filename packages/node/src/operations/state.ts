/** Looking at a state, and changing it by hand. */
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { formatProviderSource } from "@terrane/addrs";
import { type DiagnosticsError, failure } from "@terrane/diagnostics";
import type { Schemas } from "@terrane/plans";
import { parseState, type State } from "@terrane/states";
import * as Effect from "effect/Effect";
import { onDisk, type Task } from "../internal/disk.ts";
import { stateProviders } from "../internal/requirements.ts";
import type { Project } from "../project.ts";

/** The bytes of a file that a user named. */
export function readBytes(project: Project, path: string): Task<Buffer> {
  return onDisk(`Cannot read ${path}`, () => readFileSync(resolve(project.directory, path)));
}

/** Reads a state that is in no backend. It may be plain, or encrypted as the configuration's own state is. */
export const decodeState = Effect.fnUntraced(function* (
  project: Project,
  name: string,
  bytes: Uint8Array,
): Effect.fn.Return<State, DiagnosticsError> {
  const parse = (data: Uint8Array): ReturnType<typeof parseState> => parseState(new TextDecoder().decode(data));
  let parsed = parse(bytes);
  if (parsed._tag === "Failure" && parsed.failure.reason === "encrypted")
    parsed = parse((yield* Effect.fromResult((yield* project.encryption).state.decrypt(bytes))).data);
  return yield* Effect.mapError(Effect.fromResult(parsed), ({ message }) => failure(`Cannot read ${name}`, message));
});

/** A state with the schemas of its providers, which showing its objects needs. */
export const withSchemas = Effect.fnUntraced(function* (
  project: Project,
  stored: State,
): Effect.fn.Return<{ readonly state: State; readonly schemas: Schemas }, DiagnosticsError> {
  const state = yield* project.rehost(stored, undefined);
  const catalog = yield* project.catalog(undefined, state);
  const entries = yield* Effect.forEach(
    stateProviders(state),
    (source) => Effect.map(catalog.schema(source), (schema) => [formatProviderSource(source), schema] as const),
    { concurrency: "unbounded" },
  );
  return { state, schemas: new Map(entries) };
});
