/** Handing out instances of one plugin, and learning its schema with as few processes and calls as it allows. */
import { DiagnosticsError, failure, hasErrors } from "@terrane/diagnostics";
import type { Provider } from "@terrane/providers";
import type { ProviderSchema } from "@terrane/schema";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import { frame } from "../wire/frames.ts";
import { methods, type WireSchemas } from "../wire/methods.ts";
import { decode, encode } from "../wire/protobuf.ts";
import { readSchemas } from "../wire/schemas.ts";
import { readDiagnostic } from "../wire/values.ts";
import { unreadable } from "./calls.ts";
import { type CallFailure, UNIMPLEMENTED } from "./channel.ts";
import type { Connection, Dial } from "./connection.ts";
import { remoteProvider } from "./remote-provider.ts";
import type { SchemaAnswer, SchemaStore } from "./schema-cache.ts";

/** One plugin, as a ProviderCatalog needs it. */
export interface PluginProvider {
  /** Its schema, from the cache where possible. A process started for it is handed to the next `start`. */
  readonly schema: Effect.Effect<ProviderSchema, DiagnosticsError>;
  /** A new, unconfigured instance, which ends with the scope. */
  readonly start: Effect.Effect<Provider, DiagnosticsError, Scope.Scope>;
}

/** A running instance of a plugin. */
export interface PluginInstance {
  readonly provider: Provider;
  /** Whether it has crashed or hung up, so that no call will get an answer. */
  isBroken(): boolean;
}

/** A plugin whose instances may each run in a directory of their own, and share one schema. */
export interface PluginProgram extends PluginProvider {
  /** As `start`, in another directory unless that is undefined. */
  startIn(cwd: string | undefined): Effect.Effect<PluginInstance, DiagnosticsError, Scope.Scope>;
}

interface Known {
  readonly schema: ProviderSchema;
  readonly abilities: WireSchemas["abilities"];
}

/** The instances of a plugin. Whatever still runs when the scope closes is ended. */
export function instancesOf(
  name: string,
  dial: Dial,
  store?: () => Promise<SchemaStore | undefined>,
): Effect.Effect<PluginProgram, never, Scope.Scope> {
  return Effect.suspend(() => {
    const closing = new AbortController();
    const dialled = new Set<Promise<Connection>>();
    let spare: Connection | undefined;
    let known: Promise<Known> | undefined;

    const open = async (cwd?: string): Promise<Connection> => {
      closing.signal.throwIfAborted();
      const dialling = dial(closing.signal, cwd);
      dialled.add(dialling);
      const connection = await dialling;
      return { ...connection, close: () => connection.close().then(() => void dialled.delete(dialling)) };
    };
    const learn = async (): Promise<Known> => {
      const cache = await store?.();
      const cached = cache?.read();
      if (cached) return interpret(name, cached);
      const connection = await open();
      const answer = await askWithIdentities(connection);
      const learnt = interpret(name, answer);
      // A plugin whose every process must be asked would save nothing by the cache.
      if (learnt.abilities?.schemaOptional) cache?.offer(answer);
      spare = connection;
      return learnt;
    };
    const schema = attempt(name, () => (known ??= learn()));
    const startIn: PluginProgram["startIn"] = Effect.fnUntraced(function* (cwd) {
      const { schema: found, abilities } = yield* schema;
      const asked = cwd === undefined ? spare : undefined;
      if (asked) spare = undefined;
      const connection = asked ?? (yield* attempt(name, () => open(cwd)));
      yield* Effect.addFinalizer(() => Effect.promise(connection.close));
      // Some plugins set themselves up while they answer this call.
      if (!asked && !abilities?.schemaOptional) yield* attempt(name, () => askSchema(connection));
      const provider = remoteProvider(name, connection, found, abilities?.moves ?? false);
      return { provider, isBroken: connection.isBroken };
    });
    const start = Effect.map(startIn(undefined), ({ provider }) => provider);
    const closeAll = Effect.promise(() => {
      closing.abort();
      return Promise.allSettled(Array.from(dialled, async (connection) => (await connection).close()));
    });
    return Effect.as(
      Effect.addFinalizer(() => closeAll),
      { schema: Effect.map(schema, (found) => found.schema), start, startIn },
    );
  });
}

function attempt<A>(name: string, work: () => Promise<A>): Effect.Effect<A, DiagnosticsError> {
  return Effect.tryPromise({
    try: work,
    catch: (problem) =>
      problem instanceof DiagnosticsError
        ? problem
        : failure(`Provider ${name} did not start`, problem instanceof Error ? problem.message : String(problem)),
  });
}

async function askSchema({ channel, protocol, explain }: Connection): Promise<SchemaAnswer> {
  const path = methods.schema.paths[protocol];
  const body = await new Promise<Buffer | CallFailure>((resolve) => channel.call(path, frame({}, {}), resolve));
  if (Buffer.isBuffer(body)) return { protocol, body };
  throw new DiagnosticsError({ diagnostics: [await explain(path, body)] });
}

/** The schema, with those of identities appended. A provider from before they existed has none. */
async function askWithIdentities(connection: Connection): Promise<SchemaAnswer> {
  const { channel, explain, protocol } = connection;
  const path = methods.identitySchemas.paths[protocol];
  const [{ body }, reply] = await Promise.all([
    askSchema(connection),
    new Promise<Buffer | CallFailure>((resolve) => channel.call(path, frame({}, {}), resolve)),
  ]);
  if (!Buffer.isBuffer(reply)) {
    if (reply.status === UNIMPLEMENTED) return { protocol, body };
    throw new DiagnosticsError({ diagnostics: [await explain(path, reply)] });
  }
  const identities = decode(methods.identitySchemas.response, reply);
  const more = encode(methods.schema.response, { identities, diagnostics: identities.diagnostics });
  return { protocol, body: Buffer.concat([body, more]) };
}

function interpret(name: string, { protocol, body }: SchemaAnswer): Known {
  let diagnostics;
  try {
    const wire = decode(methods.schema.response, body);
    diagnostics = (wire.diagnostics ?? []).map(readDiagnostic);
    if (!hasErrors(diagnostics)) return { schema: readSchemas(wire, protocol), abilities: wire.abilities };
    diagnostics = diagnostics.map((problem) => ({
      ...problem,
      summary: `Provider ${name} has no schema to give: ${problem.summary}`,
    }));
  } catch (problem) {
    diagnostics = [unreadable(name, problem)];
  }
  throw new DiagnosticsError({ diagnostics });
}
