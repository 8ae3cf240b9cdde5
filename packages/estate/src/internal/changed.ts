/** Which roots have files that differ from a git commit. */
import { execFile } from "node:child_process";
import { basename, dirname, join, resolve } from "node:path";
import { promisify } from "node:util";
import { allConfigs, isModuleFile } from "@terrane/configs";
import { error } from "@terrane/diagnostics";
import { messageOf, namesIn, withLinksFollowed } from "@terrane/io";
import * as Effect from "effect/Effect";
import { LayoutError } from "../errors.ts";
import { ESTATE_FILE, upwards } from "./estate-file.ts";
import { type Estate, settingsOf } from "./estate.ts";
import type { Survey, SurveyedRoot } from "./survey.ts";

/** What a run writes beside a configuration. */
const GENERATED =
  /(^|\/)(\.terraform\/|terraform\.tfstate\.d\/|[^/]*\.tfstate(\.[^/]*)?(?<!\.(tf|tofu|tfvars)(\.json)?)$)/;
const VARIABLE_FILE = /\.tfvars(\.json)?$/;
/** A call that reads a file, with as much of the path as is written out. */
const FILE_CALL = /\b(?:file\w*|templatefile)\(\s*"(?:\$\{path\.(module|root|cwd)\}\/?)?([^"$]*)(["$])/g;

function git({ directory, env }: Estate, commit: string, ...args: string[]): Effect.Effect<string, LayoutError> {
  return Effect.tryPromise({
    try: async (signal) =>
      (await promisify(execFile)("git", args, { cwd: directory, env, signal, maxBuffer: Infinity })).stdout,
    catch(cause) {
      const said = ((cause as { stderr?: string }).stderr || messageOf(cause)).trim();
      const detail = `git cannot compare ${directory} with "${commit}": ${said}\n\nName a commit that this clone has. A shallow clone may have to fetch it first.`;
      return new LayoutError({ diagnostics: [error("Cannot tell what has changed", detail)], cause });
    },
  });
}

/** The absolute paths of the tracked files that differ from the commit, and of the untracked ones. */
const differences = Effect.fnUntraced(function* (estate: Estate, commit: string) {
  const ask = (...args: string[]): Effect.Effect<string, LayoutError> => git(estate, commit, ...args);
  const id = (yield* ask("rev-parse", "--verify", "--end-of-options", `${commit}^{commit}`)).trim();
  const top = (yield* ask("rev-parse", "--show-toplevel")).trim();
  const paths = (text: string): string[] =>
    text
      .split("\0")
      .filter((path) => path !== "" && !GENERATED.test(path))
      .map((path) => resolve(top, path));
  return {
    tracked: paths(yield* ask("-C", top, "diff", "--name-only", "--no-renames", "-z", id, "--")),
    untracked: paths(yield* ask("-C", top, "ls-files", "--others", "--exclude-standard", "-z")),
  };
});

/** The directories of a root and its modules, and the files and folders that it is known to read. */
function sourcesOf(estate: Estate, root: SurveyedRoot): { readonly directories: string[]; readonly read: string[] } {
  const home = join(estate.directory, root.path);
  const { varFiles, backendConfig } = settingsOf(estate, root);
  const shared = (estate.options.variableArguments ?? []).filter(({ kind }) => kind === "var-file");
  const read = [
    ...[...varFiles, ...backendConfig.filter((text) => !text.includes("="))].map((name) => resolve(home, name)),
    ...[ESTATE_FILE, ...shared.map(({ text }) => text)].map((name) => resolve(estate.directory, name)),
    ...namesIn(home)
      .filter((name) => /^terraform\.tfvars|\.auto\.tfvars/.test(name))
      .map((name) => join(home, name)),
  ];
  const modules = new Map(
    (root.config ? allConfigs(root.config) : []).map(({ directory, module }) => [resolve(home, directory), module]),
  );
  for (const [directory, { files }] of modules) {
    for (const { name, text } of files) {
      read.push(resolve(home, name));
      for (const [, base, written = "", end] of text.matchAll(FILE_CALL)) {
        const path = end === "$" ? written.replace(/[^/]*$/, "") : written;
        if (path !== "") read.push(resolve(base === "module" ? directory : home, path));
      }
    }
  }
  return { directories: [home, ...modules.keys()], read: [...read, ...read.map(withLinksFollowed)] };
}

/**
 * The names of the roots that a difference may bear on. A file belongs to the nearest directory with a configuration
 * above it. An untracked one counts only where it is configuration or is read, since runs leave plans and logs about.
 */
export const changedRoots = Effect.fnUntraced(function* (
  estate: Estate,
  { roots, passedOver }: Survey,
  commit: string,
): Effect.fn.Return<Set<string>, LayoutError> {
  const { tracked, untracked } = yield* differences(estate, commit);
  const sources = roots.map((root) => ({ root, ...sourcesOf(estate, root) }));
  const loaded = new Set(sources.flatMap(({ directories }) => directories));
  const homes = new Set([...loaded, ...passedOver.map(({ path }) => join(estate.directory, path))]);
  const named = new Set(sources.flatMap(({ read }) => read));
  const added = untracked.filter((path) => isModuleFile(basename(path)) || VARIABLE_FILE.test(path));
  // One environment's variables file is nothing to another's, although they share the directory.
  const unclaimed = [...tracked, ...added].filter((path) => !(named.has(path) && VARIABLE_FILE.test(path)));
  const touchedHomes = new Set(unclaimed.map((path) => upwards(path).find((each) => homes.has(each))));
  const touched = new Set([...tracked, ...untracked].flatMap(upwards));
  // A module that is broken or gone is in no root's configuration, so any root that lacks one may be its caller.
  const hasStray = [...tracked, ...added].some((path) => isModuleFile(basename(path)) && !loaded.has(dirname(path)));
  // Of a submodule, git names only the directory.
  const differing = new Set(tracked);
  const isInSubmodule = (path: string): boolean => upwards(path).some((each) => differing.has(each));
  const changed = sources.filter(
    ({ root, directories, read }) =>
      !root.config ||
      (hasStray && root.incomplete) ||
      directories.some((each) => touchedHomes.has(each)) ||
      read.some((each) => touched.has(each)) ||
      [...directories, ...read].some(isInSubmodule),
  );
  return new Set(changed.map(({ root }) => root.name));
});
