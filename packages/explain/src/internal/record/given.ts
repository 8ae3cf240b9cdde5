/** The digests of all that one apply is given. */
import { createHash } from "node:crypto";
import { allConfigs, type Config, type Module } from "@terrane/configs";
import type { FileReader } from "@terrane/functions";
import { type Expression, traversalsOf } from "@terrane/hcl";
import * as Result from "effect/Result";
import type { ExplainOptions } from "../../options.ts";
import { holdsData, type Unit } from "./expressions.ts";
import { digest, type Given, type Table, WITHHELD } from "./field.ts";
import { callTable, moduleTable, Outline, PROVIDERS } from "./outline.ts";
import { secretUnits } from "./secrets.ts";

function fileText(path: string, files: FileReader): string {
  const sum = createHash("sha256");
  if (files.kind(path) === "file")
    for (const chunk of files.read.chunks?.(path) ?? [files.read(path)]) sum.update(chunk);
  return sum.digest("hex");
}

/** The digest of a unit. A file that cannot be read is an error only where it is used, and so is not one here. */
export function digestOf({ kind, text }: Unit, files: FileReader): string {
  if (kind !== "file") return digest(text);
  return digest(Result.getOrUndefined(Result.try(() => fileText(text, files))) ?? "");
}

/** The names of the variables that some units read, each with `var.` before it. */
function variablesRead(units: Iterable<Unit>, found = new Set<string>()): Set<string> {
  for (const { kind, node, parts } of units) {
    if (kind !== "expression") variablesRead(parts, found);
    else
      for (const { root, steps } of traversalsOf(node as Expression))
        if (root === "var" && steps[0]?.kind === "attribute") found.add(`var.${steps[0].name}`);
  }
  return found;
}

/** The outline of each module call, in which the calls of one module share its units. */
function outlinesOf(options: ExplainOptions): Map<Config, Outline> {
  const outlines = new Map<Config, Outline>();
  const twins = new Map<Module, Outline>();
  for (const config of allConfigs(options.config)) {
    outlines.set(config, new Outline(config, options, twins.get(config.module)));
    if (config.caller) twins.set(config.module, outlines.get(config)!);
  }
  return outlines;
}

const NO_UNITS: ReadonlySet<Unit> = new Set();

/** Works them out. Nothing in the result depends on what could be a secret. */
export function givenTo(options: ExplainOptions): Given {
  const outlines = outlinesOf(options);
  const secrets = secretUnits(outlines);
  // The calls of one module repeat its names, and most of its texts.
  const digests = new Map<string, string>();
  const short = (text: string): string => digests.get(text) ?? digests.set(text, digest(text)).get(text)!;
  const contentOf = (unit: Unit): string => (unit.kind === "file" ? digestOf(unit, options.files) : short(unit.text));
  const tableOf = (units: readonly Unit[], secret = NO_UNITS): Table => {
    const table = new Map<string, string>();
    const add = (unit: Unit): void => {
      const withheld = secret.has(unit) && (unit.kind !== "expression" || holdsData(unit.node as Expression));
      const name = unit.kind === "body" ? undefined : short(unit.name);
      // Where two names share a digest, neither can be compared.
      if (name) table.set(name, withheld || table.has(name) ? WITHHELD : contentOf(unit));
      if (!withheld) unit.parts.forEach(add);
    };
    units.forEach(add);
    return table;
  };
  const made = new Map<Outline["module"], { readonly secret: ReadonlySet<Unit>; readonly table: Table }>();
  const ownTable = (config: Config, { module }: Outline): Table => {
    const secret = secrets.get(config) ?? NO_UNITS;
    const last = made.get(module);
    if (last?.secret.size === secret.size && [...secret].every((unit) => last.secret.has(unit))) return last.table;
    const calls = Array.from(config.children.values(), (child) => outlines.get(child)!.call!);
    // Nothing tells what a variable that goes nowhere holds, and it explains nothing.
    const read = variablesRead([...module.values(), ...calls]);
    const units = [...module.values()].filter(({ name }) => !name.startsWith("var.") || read.has(name));
    const table = tableOf(units, secret);
    made.set(module, { secret, table });
    return table;
  };
  const given = new Map<string, Table>();
  for (const [config, outline] of outlines) {
    given.set(moduleTable(config.path), ownTable(config, outline));
    if (config.caller) given.set(callTable(config.path), tableOf([outline.call!], secrets.get(config.caller.config)));
  }
  const versions = Array.from(
    options.providerVersions ?? [],
    ([source, version]) => [digest(source), digest(version)] as const,
  );
  return given.set(PROVIDERS, new Map(versions));
}
