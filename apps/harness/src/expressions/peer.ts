/** Asks OpenTofu for the values of many expressions at once. */
import { readFileSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import * as Result from "effect/Result";
import { UsageError } from "../command.ts";
import { writeFiles } from "../files.ts";
import type { Program } from "../program.ts";
import type { Scenario } from "../scenario/format.ts";
import { answerOf, CRASHED, INFINITE, REFUSED } from "./answer.ts";
import { plannedObjects } from "./plan-file.ts";
import { sampleFiles, unknownTypes } from "./samples.ts";

const PER_FILE = 20;

interface Message {
  readonly diagnostic?: {
    readonly severity: string;
    readonly summary: string;
    readonly detail: string;
    readonly range?: { readonly filename: string; readonly start: { readonly line: number } };
  };
}

const variables = Object.entries(unknownTypes);
const unknownArguments = variables.map(([name]) => `  ${name} = jsondecode(uuid())\n`).join("");

const surroundings = {
  ...sampleFiles,
  "main.tf": `module "batch" {\n  source = "./batch"\n${unknownArguments}}\n`,
  "batch/variables.tf": variables.map(([name, type]) => `variable "${name}" { type = ${type} }\n`).join(""),
};

function fileSize(texts: readonly string[]): number {
  return texts.length > 5 * PER_FILE ? PER_FILE : 1;
}

/** Files are small, since OpenTofu reads a whole one to report each error. An expression has a line to itself. */
function batchFiles(texts: readonly string[]): Record<string, string> {
  const files: Record<string, string> = { ...surroundings };
  for (let first = 0; first < texts.length; first += fileSize(texts)) {
    const items = texts.slice(first, first + fileSize(texts)).map((text, index) => `e${first + index} = ${text}`);
    files[`batch/${first}.tf`] =
      `resource "terraform_data" "r${first}" { triggers_replace = { ${items.join("\n")} } }\n`;
  }
  return files;
}

/** A scenario that plans one expression. */
export function expressionScenario(text: string, mustFail: boolean): Scenario {
  const files = Object.entries(batchFiles([text]))
    .filter(([name]) => !(name in sampleFiles) || text.includes("texts"))
    .map(([name, content]) =>
      content.endsWith("\n")
        ? { name, notes: [], text: content }
        : { name, notes: ["no-final-newline"], text: `${content}\n` },
    );
  return { intro: "From a generated expression.\n\n", steps: [{ kind: "plan", mustFail, args: [], files }] };
}

/**
 * One plan: it answers for all the expressions, or for those that have errors, or after a crash for none. Groups that
 * fail as a whole are added to `suspects`.
 */
async function attempt(
  peer: Program,
  cwd: string,
  texts: readonly string[],
  suspects: string[][],
): Promise<Map<string, string>> {
  rmSync(join(cwd, "batch"), { recursive: true });
  writeFiles(cwd, batchFiles(texts));
  const { status, stdout } = await peer(["plan", "-json", "-lock=false", "-out=saved"], { cwd });
  const answers = new Map<string, string>();
  if (status === 0) {
    for (const object of Result.getOrElse(plannedObjects(readFileSync(join(cwd, "saved"))), () => [])) {
      const group = "entries" in object ? object.entries.get("triggers_replace") : undefined;
      for (const [key, value] of group && "entries" in group ? group.entries : [])
        answers.set(texts[Number(key.slice(1))]!, answerOf(value));
    }
    return answers;
  }
  for (const line of stdout.split("\n").filter((text) => text.startsWith("{"))) {
    const { diagnostic }: Message = JSON.parse(line);
    if (diagnostic?.severity !== "error") continue;
    const unstorable = /terraform_data\.r(\d+) .*infinity/.exec(diagnostic.summary);
    if (unstorable) {
      const group = texts.slice(Number(unstorable[1]), Number(unstorable[1]) + fileSize(texts));
      if (group.length === 1) answers.set(group[0]!, INFINITE);
      else suspects.push(group);
    }
    if (!diagnostic.range) continue;
    const text = texts[Number.parseInt(basename(diagnostic.range.filename)) + diagnostic.range.start.line - 1];
    if (text !== undefined && answers.get(text) !== REFUSED)
      answers.set(text, diagnostic.detail.includes("panic in function") ? CRASHED : REFUSED);
  }
  return answers;
}

/** Prepares a directory, and gives the function that answers for expressions there, by their text. */
export async function peerEvaluator(
  peer: Program,
  cwd: string,
): Promise<(texts: readonly string[]) => Promise<ReadonlyMap<string, string>>> {
  writeFiles(cwd, surroundings);
  const { status, stderr } = await peer(["init", "-no-color"], { cwd });
  if (status !== 0) throw new UsageError(`The peer cannot initialise a directory:\n${stderr}`);
  const known = new Map<string, string>();
  const settle = async (wanted: readonly string[]): Promise<void> => {
    const texts = wanted.filter((text) => !known.has(text));
    if (texts.length === 0) return;
    const suspects: string[][] = [];
    const answers = await attempt(peer, cwd, texts, suspects);
    for (const [text, answer] of answers) known.set(text, answer);
    for (let at = 0; at < suspects.length; at += 5) await settle(suspects.slice(at, at + 5).flat());
    if (answers.size + suspects.length > 0) return settle(texts);
    if (texts.length === 1) return void known.set(texts[0]!, CRASHED);
    await settle(texts.slice(0, texts.length >> 1));
    await settle(texts);
  };
  return async (texts) => {
    await settle([...new Set(texts)]);
    return known;
  };
}
