/** Packages from git repositories. Nothing from a source address may reach git, or the ssh that it runs, as an option. */
import { writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { runProgram } from "@terrane/io";
import * as Effect from "effect/Effect";
import * as Result from "effect/Result";
import type { InstallContext } from "../../context.ts";
import { FetchError } from "../../errors.ts";
import { withSlashes } from "../files.ts";
import { displayUrl, hideCredentials } from "../net/url.ts";
import { failure, onDisk, type Task } from "../task.ts";
import { invalidSource, type Parsed, splitQuery } from "./address.ts";
import { gitRemote } from "./git-remote.ts";

// Set when Terrane runs from a git hook, where they would turn these commands on the user's own repository.
const repositoryVariables = /^GIT_(DIR|WORK_TREE|INDEX_FILE|OBJECT_DIRECTORY|COMMON_DIR|PREFIX)$/;

interface Checkout {
  readonly remote: string;
  readonly ref: string | undefined;
  readonly depth: string[];
  readonly sshKey: string | undefined;
}

function parseCheckout(url: string): Parsed<Checkout> {
  const [base, query] = splitQuery(url);
  const { protocol, hostname, username } = new URL(base);
  if (protocol === "ext:" || protocol === "fd:")
    return invalidSource(url, "names a command or a descriptor, and no repository.");
  if ([hostname, username].some((part) => /^(-|%2d)/i.test(part)))
    return invalidSource(url, 'has a host or user that starts with "-".');
  // In a ref, as in base64, "+" stands for itself.
  const parameters = new URLSearchParams(
    query.replace(/[?&](ref|sshkey)=[^&]*/g, (pair) => pair.replaceAll("+", "%2B")),
  );
  const [ref, depth, sshKey] = ["ref", "depth", "sshkey"].map((name) => {
    const value = parameters.get(name) || undefined;
    parameters.delete(name);
    return value;
  });
  if (ref && /^-|[\0- ]/.test(ref))
    return invalidSource(url, 'has a ref that starts with "-" or holds a space. Name a branch, tag or commit.');
  if (depth && !/^\d+$/.test(depth)) return invalidSource(url, "has a depth that is not a whole number.");
  const remote = gitRemote(base, parameters);
  return Result.succeed({ remote, ref, depth: Number(depth) > 0 ? [`--depth=${depth}`] : [], sshKey });
}

/** Clones a repository, with its submodules, to `directory`, which lies in a staging directory. */
export function cloneRepository(context: InstallContext, url: string, directory: string): Task<void> {
  return Effect.gen(function* () {
    const summary = `Cannot clone ${displayUrl(url)}`;
    const { remote, ref, depth, sshKey } = yield* Effect.fromResult(parseCheckout(url));
    const env = Object.fromEntries(Object.entries(context.env).filter(([name]) => !repositoryVariables.test(name)));
    if (sshKey) {
      const keyFile = `${directory}.key`;
      yield* onDisk(summary, () => writeFileSync(keyFile, Buffer.from(sshKey, "base64"), { mode: 0o600 }));
      env.GIT_SSH_COMMAND = `${env.GIT_SSH_COMMAND || "ssh"} -i '${withSlashes(keyFile).replaceAll("'", "'\\''")}'`;
    }
    const git = (cwd: string, ...args: string[]): Task<Buffer> =>
      Effect.mapError(runProgram("git", args, { cwd, env }), ({ message }) =>
        failure(FetchError, summary, hideCredentials(message)),
      );

    if (ref && depth.length > 0 && !/^(refs\/|HEAD$|[0-9a-f]{40,}$)/.test(ref)) {
      // Of a branch and a tag with one name, this takes the branch, as OpenTofu does.
      yield* git(dirname(directory), "clone", "--quiet", ...depth, `--branch=${ref}`, "--", remote, directory);
    } else if (ref && depth.length > 0) {
      // Unlike a shallow clone, a shallow fetch can name a commit.
      yield* git(dirname(directory), "init", "--quiet", "--", directory);
      yield* git(directory, "remote", "add", "--", "origin", remote);
      yield* git(directory, "fetch", "--quiet", ...depth, "--", "origin", ref);
      yield* git(directory, "checkout", "--quiet", "FETCH_HEAD", "--");
    } else {
      yield* git(dirname(directory), "clone", "--quiet", ...depth, "--", remote, directory);
      if (ref) yield* git(directory, "checkout", "--quiet", ref, "--");
    }
    yield* git(directory, "submodule", "update", "--quiet", "--init", "--recursive", ...depth);
  });
}
