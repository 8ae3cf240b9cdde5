/** Reading the arguments of a backend, each from its block or else from the environment. */
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { toFloat, unmarkDeep, type Value } from "@terrane/values";
import type { Environment } from "../backend.ts";
import { StorageError } from "./driver.ts";

/** The arguments of one block. An empty string counts as not set. Wrong ones are thrown. */
export class Settings {
  readonly #values: ReadonlyMap<string, Value>;
  readonly #env: Environment;

  constructor(config: Value | undefined, env: Environment) {
    const plain = config && unmarkDeep(config);
    if (plain?.hasUnknowns) throw new StorageError("Its arguments must be known before planning starts.");
    this.#values = plain?.kind === "object" || plain?.kind === "map" ? plain.entries : new Map();
    this.#env = env;
  }

  /** Whether the block sets an argument. */
  has(name: string): boolean {
    return (this.#values.get(name)?.kind ?? "null") !== "null";
  }

  /** An argument as text, or else the first of the variables that is set. */
  string(name: string, ...variables: string[]): string | undefined {
    return textOf(this.#values.get(name)) || variables.map((each) => this.#env[each]).find(Boolean);
  }

  /** As `string`, for an argument that must be there. */
  required(name: string, ...variables: string[]): string {
    const text = this.string(name, ...variables);
    if (text !== undefined) return text;
    throw new StorageError(`Set "${name}"${variables.length > 0 ? `, or the variable ${variables[0]}` : ""}.`);
  }

  boolean(name: string, ...variables: string[]): boolean | undefined {
    const text = this.string(name, ...variables);
    if (text === undefined) return undefined;
    if (/^(?:[01tf]|true|false)$/i.test(text)) return /^[1t]/i.test(text);
    throw new StorageError(`${[`"${name}"`, ...variables].join(" or ")} must be true or false.`);
  }

  number(name: string, ...variables: string[]): number | undefined {
    const text = this.string(name, ...variables);
    if (text === undefined) return undefined;
    if (Number(text) >= 0) return Number(text);
    throw new StorageError(`${[`"${name}"`, ...variables].join(" or ")} must be a number, zero or more.`);
  }

  /** The content of the file that an argument names. */
  file(directory: string, name: string, ...variables: string[]): Buffer | undefined {
    const path = this.string(name, ...variables);
    return path === undefined ? undefined : readFileSync(resolve(directory, path));
  }

  /** Refuses a block that sets more than one of the arguments. */
  atMostOne(...names: string[]): void {
    const given = names.filter((name) => this.has(name));
    if (given.length > 1) throw new StorageError(`Set only one of ${given.map((name) => `"${name}"`).join(" and ")}.`);
  }

  /** A list or a set of strings. */
  strings(name: string): string[] {
    const value = this.#values.get(name);
    return value && "items" in value ? value.items.map(textOf) : [];
  }

  /** A map of strings. */
  pairs(name: string): [string, string][] {
    const value = this.#values.get(name);
    return value && "entries" in value ? Array.from(value.entries, ([key, each]) => [key, textOf(each)]) : [];
  }

  /** The arguments inside an object. */
  nested(name: string): Settings {
    return new Settings(this.#values.get(name), this.#env);
  }
}

function textOf(value: Value | undefined): string {
  if (value?.kind === "number") return String(toFloat(value.value));
  return value?.kind === "string" || value?.kind === "bool" ? String(value.value) : "";
}
