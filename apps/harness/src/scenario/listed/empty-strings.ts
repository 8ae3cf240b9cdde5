/** Empty strings that Terraform prints as if they were null. */
import { isFromTerraform } from "@terrane/compare";
import { diffLines } from "../view.ts";
import { outputChangesOf, type Rule } from "./rule.ts";

const HEADING = "Changes to Outputs:";

const SYMBOLS: Readonly<Record<string, string>> = { create: "+", update: "~", delete: "-" };

/** A sensitive output that is or was empty has the line for its action. Generated outputs have names of one letter. */
export const emptySecretOutput: Rule = ({ expected }) => {
  if (!isFromTerraform(expected.plan)) return undefined;
  const changes = outputChangesOf(expected.plan!);
  const lines = diffLines(expected.stdout ?? "");
  const start = lines.includes(HEADING) ? lines.indexOf(HEADING) : lines.length;
  let entries = lines
    .slice(start + 1)
    .join("\n")
    .split(/\n(?=  [-+~] \w)/)
    .filter(Boolean);
  const empty = Object.entries(changes).filter(
    ([, { actions, before, after, after_sensitive }]) =>
      after_sensitive === true && [before, after].includes("") && actions[0] !== "no-op",
  );
  if (empty.length === 0) return undefined;
  for (const [name, { actions }] of empty) {
    const line = `  ${SYMBOLS[actions[0]!]} ${name} = (sensitive value)${actions[0] === "delete" ? " -> null" : ""}`;
    entries = [...entries.filter((entry) => !entry.startsWith(`${name} `, 4)), line];
  }
  entries.sort((a, b) => a.charCodeAt(4) - b.charCodeAt(4));
  return { ...expected, stdout: [...lines.slice(0, start), HEADING, ...entries].join("\n") };
};

/** An entry of a map, and an output that becomes unknown, is `""` where Terraform prints null. No generated map holds a null. */
export const emptyEntry: Rule = ({ expected }) => {
  if (!isFromTerraform(expected.plan)) return undefined;
  const outputs = outputChangesOf(expected.plan!);
  const stdout = expected.stdout
    // In a map that goes as a whole no entry has an arrow, as the first one shows.
    ?.replace(/(?<=- "k0" = [^>\n]*\n(?: +- "k\d" = .*\n)* +- "k\d" = )null$/gm, '""')
    .replace(/^( +- "k\d" = )null$/gm, '$1"" -> null')
    .replace(/^([ +~]+"k\d" = )null/gm, '$1""')
    .replace(/^( +~ "k\d" = .* -> )null$/gm, '$1""')
    .replace(/^(( +)~ "k\d" = jsonencode\(\n(?:\2 {3}.*\n)*\2 {2}\) -> )null$/gm, '$1""')
    .replace(/^ {2}~ (\w) = null(?= -> \(known)/gm, (line, name) =>
      outputs[name]?.before === "" ? `  ~ ${name} = ""` : line,
    );
  return { ...expected, stdout };
};
