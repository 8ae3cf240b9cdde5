/**
 * The one check of every option, for programs and the command alike. It runs before anything is read or locked, since a
 * slip that passes for "nothing" or "everything" destroys objects.
 */
import { formatAddress, type Target } from "@terrane/addrs";
import { didYouMean } from "@terrane/diagnostics";
import type { SavedPlan } from "@terrane/plans";
import * as Effect from "effect/Effect";
import { hasProperty, isPromiseLike } from "effect/Predicate";
import { OptionError } from "../errors.ts";
import type {
  ApplyOptions,
  InitOptions,
  PlanSettings,
  ProjectOptions,
  TestOptions,
  ValidateOptions,
} from "../options.ts";
import { readAction, readTarget } from "./addresses.ts";
import { refusal } from "./failures.ts";
import { describe, findStray, isPlainObject } from "./plain-data.ts";

/** Says what is wrong with an option's value, if anything is. */
type Check = (value: unknown) => string | undefined;

const LONGEST_PATH = 80;

function must(wanted: string, fits: (value: unknown) => boolean): Check {
  return (value) => {
    if (fits(value)) return undefined;
    return `It must be ${wanted}, but is ${typeof value === "number" ? value : describe(value)}.`;
  };
}

function oneOf(...choices: readonly string[]): Check {
  const listed = choices.map((choice) => `"${choice}"`).join(", ");
  return (value) => (choices.some((choice) => choice === value) ? undefined : `It must be one of ${listed}.`);
}

function listOf(wanted: string, fits: (item: unknown) => boolean): Check {
  return (value) => {
    if (!Array.isArray(value)) return `It must be an array, but is ${describe(value)}.`;
    const at = value.findIndex((item) => !fits(item));
    return at < 0 ? undefined : `Element ${at} must be ${wanted}, but is ${describe(value[at])}.`;
  };
}

function recordOf(wanted: string, fits: (item: unknown) => boolean): Check {
  return (value) => {
    if (!isPlainObject(value)) return `It must be a plain object, but is ${describe(value)}.`;
    const wrong = Object.entries(value).find(([, item]) => !fits(item));
    return wrong && `"${wrong[0]}" must be ${wanted}, but is ${describe(wrong[1])}.`;
  };
}

const isText = (value: unknown): boolean => typeof value === "string";
const hasMethod = (value: unknown, key: string): boolean => hasProperty(value, key) && typeof value[key] === "function";

const text = must("a string", isText);
const name = must("a string that is not empty", (value) => isText(value) && value !== "");
const texts = listOf("a string", isText);
const truth = must("true or false", (value) => typeof value === "boolean");
const callback = must("a function", (value) => typeof value === "function");
const environment = recordOf("a string", (item) => item === undefined || isText(item));

function variables(value: unknown): string | undefined {
  if (!isPlainObject(value)) return `It must be a plain object, but is ${describe(value)}.`;
  const stray = findStray(value);
  if (!stray) return undefined;
  const path = stray.path.length > LONGEST_PATH ? `${stray.path.slice(0, LONGEST_PATH)}…` : stray.path;
  return `variables${path} is ${stray.found}. Give ordinary, JSON-like data.`;
}

function targets(value: unknown): string | undefined {
  const isEmpty = Array.isArray(value) && value.length === 0;
  return isEmpty ? "It is empty, which would take in everything. If you mean that, leave it out." : texts(value);
}

function isLimit(value: unknown): boolean {
  if (!isPlainObject(value)) return false;
  const given = Object.entries(value).filter(([, figure]) => figure !== undefined);
  const fits = ([key, figure]: [string, unknown]): boolean =>
    typeof figure === "number" && figure > 0 && (key === "atOnce" ? Number.isInteger(figure) : key === "perSecond");
  return given.length > 0 && given.every(fits);
}

/** Every option of any operation, since a program may hand one object to all of them. */
const CHECKS: Readonly<Record<keyof (InitOptions & ValidateOptions & ApplyOptions & TestOptions), Check>> = {
  directory: name,
  files: recordOf("a string", isText),
  // A process's environment is not a plain object.
  env: (value) => environment(value === process.env ? {} : value),
  dataDirectory: name,
  originalDirectory: name,
  program: oneOf("tofu", "terraform"),
  queries: truth,
  workspace: name,
  variables,
  variableArguments: listOf(
    'an object with a kind, "var" or "var-file", and a text',
    (item) => isPlainObject(item) && (item.kind === "var" || item.kind === "var-file") && isText(item.text),
  ),
  askVariable: callback,
  backend: must("a backend, such as memoryBackend() gives", (value) => hasMethod(value, "open")),
  lock: truth,
  lockTimeoutMilliseconds: must("a number from 0 up", (value) => typeof value === "number" && value >= 0),
  statePath: text,
  stateOutPath: text,
  backupPath: text,
  providers: recordOf(
    'a provider, or the "start" of a definition',
    (item) => Effect.isEffect(item) || hasMethod(item, "applyResourceChange"),
  ),
  catalog: callback,
  providerLog: callback,
  parallelism: must(
    "a whole number from 1 up",
    (value) => typeof value === "number" && value >= 1 && Math.floor(value) === value,
  ),
  providerLimits: recordOf("an object with atOnce, a whole number from 1 up, or perSecond, a number above 0", isLimit),
  onEvent: callback,
  aroundEngine: callback,
  signal: must("an AbortSignal", (value) => hasMethod(value, "addEventListener") && hasProperty(value, "aborted")),

  upgrade: truth,
  pluginDirectories: texts,
  readonlyLockFile: truth,
  skipModules: truth,
  skipBackend: truth,
  backendConfig: texts,
  onBackendChange: oneOf("migrate", "reconfigure"),
  confirmMigration: callback,

  mode: oneOf("normal", "destroy", "refresh-only"),
  refresh: truth,
  minimalRefresh: truth,
  targets,
  excludes: texts,
  replace: texts,
  invoke: name,
  allowDeferral: truth,
  generateConfigOut: text,
  saved: must(
    "what plan() gives",
    (value) => !isPromiseLike(value) && hasProperty(value, "plan") && hasProperty(value, "sources"),
  ),
  approve: callback,

  skipTests: truth,
  testDirectory: text,
  filter: texts,
  onTestEvent: callback,
};

function faultIn(options: unknown): OptionError | undefined {
  if (!isPlainObject(options))
    return refusal(OptionError, "Invalid options", `They must be a plain object, but are ${describe(options)}.`);
  for (const [key, value] of Object.entries(options)) {
    if (!Object.hasOwn(CHECKS, key))
      return refusal(
        OptionError,
        `Unknown option "${key}"`,
        `No operation takes it.${didYouMean(key, Object.keys(CHECKS))}`,
      );
    const problem = value === undefined ? undefined : CHECKS[key as keyof typeof CHECKS](value);
    if (problem) return refusal(OptionError, `Invalid option "${key}"`, problem);
  }
  return undefined;
}

/** Refuses an option that is unknown, or whose value is of the wrong kind. */
export function checkOptions(options: object): Effect.Effect<void, OptionError> {
  return Effect.suspend(() => faultIn(options) ?? Effect.void);
}

function conflict(detail: string): OptionError {
  return refusal(OptionError, "These options do not go together", detail);
}

/** As `checkOptions`, and refuses the settings that no plan can follow together. */
export const checkPlanSettings = Effect.fnUntraced(function* (
  settings: PlanSettings,
): Effect.fn.Return<void, OptionError> {
  yield* checkOptions(settings);
  const { mode = "normal", refresh, targets: wanted, excludes, replace } = settings;
  if (settings.invoke !== undefined && wanted?.length)
    return yield* conflict(
      "Terrane does not support a target as the caller of an invoked action, which Terraform 1.16 added. Leave the target out.",
    );
  if (settings.invoke !== undefined && (mode === "destroy" || excludes?.length || replace?.length))
    return yield* conflict("-invoke changes no resource, so it cannot go with destroying, exclusions or replacements.");
  if (mode === "refresh-only" && refresh === false && settings.invoke === undefined)
    return yield* conflict("-refresh-only has nothing to do with -refresh=false.");
  if (mode !== "normal" && replace?.length)
    return yield* conflict(`A ${mode} plan replaces nothing, so -replace cannot go with it.`);
  if (wanted?.length && excludes?.length) return yield* conflict("Use either -target or -exclude, but not both.");
  return undefined;
});

/** Refuses settings that a saved plan would override. Those that it was made with may be given again. */
export const checkAgainstSaved = Effect.fnUntraced(function* (
  { plan, workspace }: SavedPlan,
  settings: PlanSettings,
  givenWorkspace?: string,
): Effect.fn.Return<void, OptionError> {
  yield* checkOptions(settings);
  if (settings.mode !== undefined && settings.mode !== plan.mode) {
    const detail = `It is a ${plan.mode} plan. Leave the mode out, or plan again.`;
    return yield* refusal(OptionError, "The saved plan is of another kind", detail);
  }
  if (givenWorkspace !== undefined && givenWorkspace !== workspace)
    return yield* conflict(`"saved" is a plan for workspace "${workspace}", but "workspace" is "${givenWorkspace}".`);
  if (
    settings.invoke !== undefined &&
    formatAddress(yield* readAction(settings.invoke)) !== (plan.invoke && formatAddress(plan.invoke))
  )
    return yield* conflict('"saved" was not planned with this "invoke". Leave it out, or plan again with it.');
  const asText = (addresses: readonly Target[]): string =>
    [...new Set(addresses.map((address) => formatAddress(address)))].sort().join("\n");
  for (const key of ["targets", "excludes", "replace"] as const) {
    const given = settings[key];
    if (given && asText(yield* Effect.forEach(given, readTarget)) !== asText(plan[key]))
      return yield* conflict(`"saved" was not planned with these "${key}". Leave them out, or plan again with them.`);
  }
  return undefined;
});

/** Refuses to pair a configuration in memory with whatever state lies in the current directory. */
export function checkStateLocation(options: ProjectOptions): Effect.Effect<void, OptionError> {
  const { files, backend, directory, statePath } = options;
  if (!files || backend || directory || statePath) return Effect.void;
  const detail = 'With "files", say where the state is: pass "backend", such as memoryBackend(), or "directory".';
  return Effect.fail(refusal(OptionError, "No place for the state", detail));
}
