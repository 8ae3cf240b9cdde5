/** Reading state files of every JSON format, 1 to 4. */
import { decodeJson, typeFromJson } from "@terrane/values";
import * as Result from "effect/Result";
import { StateError } from "./error.ts";
import { Cursor } from "./internal/cursor.ts";
import { readLegacyModules } from "./internal/legacy.ts";
import type { ParseStateOptions } from "./internal/providers.ts";
import { ResourceReader } from "./internal/resources.ts";
import {
  type CheckResult,
  type CheckStatus,
  emptyState,
  type State,
  type StateInstance,
  type StateOutput,
} from "./state.ts";

export type { ParseStateOptions };

const STATUSES = ["pass", "fail", "error", "unknown"] as const;
const OBJECT_KINDS = ["resource", "output", "check", "var"] as const;

function refuse(reason: StateError["reason"], message: string): never {
  throw new StateError({ reason, message });
}

function attempt<A>(read: () => A): Result.Result<A, StateError> {
  try {
    return Result.succeed(read());
  } catch (problem) {
    if (problem instanceof StateError) return Result.fail(problem);
    throw problem;
  }
}

function readOutput(cursor: Cursor, name: string): StateOutput {
  const texts = { value: "null", type: "" };
  let sensitive = false;
  let deprecated: string | undefined;
  const extra = cursor.object((field) => {
    if (field === "value" || field === "type") texts[field] = cursor.raw();
    else if (field === "sensitive") sensitive = cursor.boolean();
    else if (field === "deprecated") deprecated = cursor.string() || undefined;
  });
  const value = Result.getOrElse(
    Result.flatMap(typeFromJson(texts.type), (type) => decodeJson(texts.value, type)),
    () => cursor.fail(`the output ${JSON.stringify(name)} has no type, or a value of another type.`),
  );
  return { value, sensitive, deprecated, extra };
}

function readCheckedObject(cursor: Cursor): CheckResult["objects"][number] {
  const object = { address: "", status: "unknown" as CheckStatus, failureMessages: [] as string[] };
  cursor.object((field) => {
    if (field === "object_addr") object.address = cursor.string();
    else if (field === "status") object.status = cursor.oneOf(STATUSES);
    else if (field === "failure_messages") object.failureMessages = cursor.array(() => cursor.string());
  });
  return object;
}

/** A result for a kind of object that a later program added is left out: the next run works results out afresh. */
function readCheckResult(cursor: Cursor): CheckResult[] {
  let kind = "";
  const result = { configAddress: "", status: "unknown" as CheckStatus, objects: [] as CheckResult["objects"] };
  cursor.object((field) => {
    if (field === "object_kind") kind = cursor.string();
    else if (field === "config_addr") result.configAddress = cursor.string();
    else if (field === "status") result.status = cursor.oneOf(STATUSES);
    else if (field === "objects") result.objects = cursor.array(() => readCheckedObject(cursor));
  });
  return OBJECT_KINDS.filter((known) => known === kind).map((objectKind) => ({ objectKind, ...result }));
}

/** The format of a file. Writers put it first; otherwise the whole text is searched. */
function formatOf(text: string): number {
  if (text.startsWith("tfstate")) {
    refuse("foreign", "It has the binary format of Terraform before 0.3. Terraform 0.6.16 can convert it.");
  }
  if (/^\W{0,2}\0?\{\0/.test(text))
    refuse("foreign", "It is in UTF-16, as Windows PowerShell writes files. Save it as UTF-8.");
  if (text.trim() === "") refuse("truncated", "It is empty.");
  if (!/^\s*\{/.test(text)) refuse("foreign", "It is not a state: it does not hold a JSON object.");
  let version = /^\s*\{\s*"version"\s*:\s*(\d+)\s*,/.exec(text)?.[1];
  if (version === undefined) {
    const fields = new Cursor(text).object(() => undefined);
    if (fields?.has("encryption_version")) refuse("encrypted", "It is encrypted, and no key for it is configured.");
    version = fields?.get("version") ?? "";
  }
  if (!/^[1-9]\d*$/.test(version)) refuse("foreign", 'It is not a state: it has no format number in "version".');
  if (Number(version) > 4)
    refuse("newer", `It has format ${version}, and Terrane reads formats 1 to 4. Use a newer program.`);
  return Number(version);
}

function readState(text: string, options: ParseStateOptions): State {
  const version = formatOf(text);
  const cursor = new Cursor(text);
  const resources = new ResourceReader(cursor, options);
  const outputs = new Map<string, StateOutput>();
  const state = { ...emptyState(), writerVersion: "", instances: resources.instances, outputs };
  let legacy: Pick<State, "instances" | "outputs"> | undefined;
  let recognised = false;
  const extra = cursor.object((field) => {
    recognised ||= field === "lineage" || field === "serial" || field === (version < 4 ? "modules" : "resources");
    if (field === "version") cursor.raw();
    else if (field === "terraform_version") state.writerVersion = cursor.string();
    else if (field === "serial") state.serial = cursor.wholeNumber();
    else if (field === "lineage") state.lineage = cursor.string();
    else if (version < 4) legacy = field === "modules" ? readLegacyModules(cursor, version, options) : legacy;
    else if (field === "resources") cursor.array(() => resources.read());
    else if (field === "outputs") cursor.object((name) => outputs.set(name, readOutput(cursor, name)));
    else if (field === "check_results") state.checkResults = cursor.array(() => readCheckResult(cursor)).flat();
  });
  cursor.end();
  if (extra && !recognised) refuse("foreign", "It is not a state: it has no lineage, serial or resources.");
  // Taking either for an empty state would plan to make everything again.
  if (extra?.has(version < 4 ? "resources" : "modules"))
    refuse("corrupt", `Its content is not that of format ${version}.`);
  return version < 4 ? { ...state, ...legacy, upgradedFrom: version } : { ...state, extra };
}

/** Reads a state file. Formats 1 to 3 are upgraded, except that their attributes stay flat. */
export function parseState(text: string, options: ParseStateOptions = {}): Result.Result<State, StateError> {
  return attempt(() => readState(text.startsWith("\uFEFF") ? text.slice(1) : text, options));
}

/** Reads what `serializeInstance` wrote. */
export function parseInstance(text: string): Result.Result<StateInstance, StateError> {
  return attempt(() => {
    const cursor = new Cursor(text);
    const reader = new ResourceReader(cursor, {});
    reader.read();
    cursor.end();
    const [instance, other] = reader.instances.values();
    return instance && !other ? instance : cursor.fail("this must hold exactly one instance.");
  });
}
