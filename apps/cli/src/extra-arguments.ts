/** Arguments from the environment: TF_CLI_ARGS for every command, and TF_CLI_ARGS_name for one. */
import { type DiagnosticsError, failure } from "@terrane/diagnostics";
import * as Result from "effect/Result";

const WORD = /\s*((?:[^\s'"\\]|\\.|'[^']*'|"(?:[^"\\]|\\.)*")+)/gsy;
const QUOTED = /\\(.)|'([^']*)'|"((?:[^"\\]|\\.)*)"/gs;

function unquoted(word: string): string {
  return word.replace(
    QUOTED,
    (_, escaped?: string, single?: string, double?: string) => escaped ?? single ?? double!.replace(/\\(.)/gs, "$1"),
  );
}

/** The words that go between a command's name and its own arguments, split and unquoted as a shell would. */
export function extraArguments(
  name: string,
  env: Readonly<Record<string, string | undefined>>,
): Result.Result<string[], DiagnosticsError> {
  const words: string[] = [];
  for (const variable of [`TF_CLI_ARGS_${name.replace(/[ -]/g, "_")}`, "TF_CLI_ARGS"]) {
    const text = env[variable] ?? "";
    const found = [...text.matchAll(WORD)];
    if (text.slice(found.reduce((length, [match]) => length + match.length, 0)).trim() !== "")
      return Result.fail(failure(`Invalid ${variable}`, "A quotation in it is not closed, or it ends in a backslash."));
    words.push(...found.map(([, word]) => unquoted(word!)));
  }
  return Result.succeed(words);
}
