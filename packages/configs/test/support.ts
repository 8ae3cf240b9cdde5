import type { Diagnostic } from "@terrane/diagnostics";
import * as Effect from "effect/Effect";
import { type Config, type LoadOptions, loadConfig, memorySource, type Sources } from "../src/index.ts";

/** Files by name, or just main.tf. In native text `;` ends a line, and an object is a JSON file. */
export type Files = string | Record<string, string | object>;

export function textsOf(files: Files): Record<string, string> {
  const entries = Object.entries(typeof files === "string" ? { "main.tf": files } : files);
  return Object.fromEntries(
    entries.map(([name, text]) => [name, typeof text === "string" ? text.replaceAll(";", "\n") : JSON.stringify(text)]),
  );
}

export const options: LoadOptions = {
  variables: new Map(),
  functions: new Map(),
  workspace: "default",
  workingDirectory: "/work",
};

export const told = (diagnostics: readonly Diagnostic[], wanted = "error"): string =>
  diagnostics
    .flatMap(({ severity, summary, detail }) => (severity === wanted ? `${summary}: ${detail}` : []))
    .join("\n");

export function load(
  files: Files,
  more?: Partial<LoadOptions>,
): { config: Config; sources: Sources; diagnostics: readonly Diagnostic[] } {
  const { value, diagnostics } = Effect.runSync(loadConfig(memorySource(textsOf(files)), { ...options, ...more }));
  return { ...value, diagnostics };
}

/** Loads files that must have no errors. */
export function valid(files: Files, more?: Partial<LoadOptions>): Config {
  const { config, diagnostics } = load(files, more);
  if (told(diagnostics)) throw new Error(told(diagnostics));
  return config;
}

export const resource = (body = "", name = "a"): string => `resource "terraform_data" "${name}" {;${body};};`;
export const lifecycle = (body: string): string => `lifecycle {;${body};};`;
export const call = (body = "", source = "./m"): string => `module "m" {;source = "${source}";${body};};`;
export const settings = (body: string): string => `terraform {;${body};};`;
export const requires = (body: string): string => settings(`required_providers {;${body};}`);
export const parent = (main: string, child = ""): Files => ({ "main.tf": main, "m/main.tf": child });
export const overridden = (main: string, override: string): Files => ({ "main.tf": main, "override.tf": override });
