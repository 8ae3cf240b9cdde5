/** The credentials of a host: a token for registries and mirrors, or a `.netrc` entry for module archives. */
import { join } from "node:path";
import { failure } from "@terrane/diagnostics";
import * as Effect from "effect/Effect";
import type { InstallContext } from "../../context.ts";
import { currentPlatform } from "../../platform.ts";
import { userPluginDirectories } from "../config/locations.ts";
import { namesIn, readText } from "../files.ts";
import { parseDocument, stringAt } from "../json.ts";
import { runProgram } from "../program.ts";
import { attemptSync, type Task } from "../task.ts";

const HELPER_FAILED = "Cannot get credentials from the credentials helper";

function findHelper({ env }: InstallContext, name: string): string {
  const program = `terraform-credentials-${name}`;
  const directories = userPluginDirectories(env).flatMap((directory) => [
    directory,
    join(directory, currentPlatform()),
  ]);
  for (const directory of directories) {
    const found = namesIn(directory).findLast((file) => file.replace(/(_v.*|\.exe)$/, "") === program);
    if (found) return join(directory, found);
  }
  throw failure(
    HELPER_FAILED,
    `There is no ${program} in the user's plugin directory, such as ~/.terraform.d/plugins.`,
  );
}

/** A host's token: from `TF_TOKEN_*`, a `credentials` block or the credentials helper, in that order. */
export function findToken(context: InstallContext, host: string): Task<string | undefined> {
  return Effect.gen(function* () {
    const { config, env, workingDirectory: cwd } = context;
    const helper = config.credentialsHelper;
    const token = config.tokenFor(host);
    if (token || !helper) return token;
    const program = yield* attemptSync(HELPER_FAILED, () => findHelper(context, helper.name));
    const answer = yield* runProgram(HELPER_FAILED, program, [...helper.args, "get", host], { cwd, env });
    return stringAt(parseDocument(answer), "token");
  });
}

/** The value of an `Authorization` header for a user and a password. */
export function basicAuthorization(user: string, password: string): string {
  return `Basic ${Buffer.from(`${user}:${password}`).toString("base64")}`;
}

/** The `Authorization` header that the user's `.netrc` gives for a URL's host. */
export function netrcAuthorization({ env }: InstallContext, url: URL): string | undefined {
  const home = env.HOME || env.USERPROFILE;
  const path = env.NETRC || (home && join(home, process.platform === "win32" ? "_netrc" : ".netrc"));
  const words = (path && readText(path))?.replace(/^\s*#.*$/gm, "").match(/\S+/g) ?? [];
  const machines: Map<string, string>[] = [];
  for (let index = 0; index < words.length; index++) {
    const word = words[index]!;
    if (word === "machine" || word === "default") machines.push(new Map());
    if (word !== "default") machines.at(-1)?.set(word, words[++index] ?? "");
  }
  const entry = machines.find((machine) => [url.host, url.hostname].includes(machine.get("machine") ?? ""));
  return entry && basicAuthorization(entry.get("login") ?? "", entry.get("password") ?? "");
}
