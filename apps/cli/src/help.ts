/** The help: of the program, of a group, and of one command. */
import type { Command } from "./command.ts";
import { commandTable, namesBelow } from "./command-table.ts";
import type { Flag } from "./flags.ts";

const WIDTH = 80;

type Row = readonly [string, string];

function wrapped(text: string, width: number): string[] {
  return (text.match(new RegExp(`\\S.{0,${width - 1}}(?=\\s|$)|\\S+`, "g")) ?? []).map((line) => line.trimEnd());
}

function section(title: string, rows: readonly Row[]): string {
  if (rows.length === 0) return "";
  const column = Math.min(28, Math.max(...rows.map(([name]) => name.length)) + 4);
  const margin = `\n${" ".repeat(column)}`;
  const lines = rows.map(([name, text]) => {
    const head = name.length + 4 > column ? `  ${name}${margin}` : `  ${name}`.padEnd(column);
    return `${head}${wrapped(text, WIDTH - column).join(margin)}\n`;
  });
  return `\n${title}:\n${lines.join("")}`;
}

function commandRows(group: string, rank?: "main"): Row[] {
  const names = namesBelow(group).filter((name) => commandTable[name]!.rank === rank);
  return (rank ? names : names.toSorted()).map((name) => [name.split(" ").at(-1)!, commandTable[name]!.summary]);
}

function flagRow([name, { help, placeholder, initiallyOn }]: [string, Flag<unknown>]): Row {
  return [`-${name}${placeholder === undefined ? (initiallyOn ? "=false" : "") : `=${placeholder}`}`, help];
}

/** The help of the whole program. */
export function programHelp(program: string): string {
  return [
    `Usage: ${program} [-chdir=DIR] COMMAND [flags] [arguments]\n`,
    section("Main commands", commandRows("", "main")),
    section("Other commands", commandRows("")),
    section("Before the command", [
      ["-chdir=DIR", "Work in this directory."],
      ["-help", "Show this, or the help of a command."],
      ["-version", 'The same as "version".'],
    ]),
  ].join("");
}

/** The help of a command, a group of commands, or a name that is both. */
export function commandHelp(program: string, name: string, command: Command | undefined): string {
  const usage = command ? ["[flags]", command.usage].filter(Boolean).join(" ") : "SUBCOMMAND [flags] [arguments]";
  const paragraphs = (command?.description ?? `${commandTable[name]!.summary}.`).split("\n\n");
  const flags = Object.entries(command?.flags ?? {}).filter(([, { help }]) => help !== "");
  return [
    `Usage: ${program} ${name} ${usage}\n`,
    ...paragraphs.map((paragraph) => `\n  ${wrapped(paragraph, WIDTH - 2).join("\n  ")}\n`),
    section("Subcommands", commandRows(name)),
    section("Flags", command ? [...flags.map(flagRow), ["-no-color", "Print without colour."]] : []),
  ].join("");
}
