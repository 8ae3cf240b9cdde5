import { readFileSync } from "node:fs";
import { describeWith } from "@terrane/presets/testing";
import { describe, expect, it } from "vitest";
import { checkFile, readScenarios } from "../src/scenario/library.ts";

const PROVIDERS =
  /^(?:resource|data|ephemeral) "(?!terraform_|sim_)([a-z]+)|source *= *"hashicorp\/(\w+)"|^provider "(?!sim|terraform)(\w+)"/gm;

const byNeeds = new Map<string, ReturnType<typeof readScenarios>>();
for (const file of readScenarios(["scenarios"])) {
  const names = Array.from(
    readFileSync(file.path, "utf8").matchAll(PROVIDERS),
    (found) => found[1] ?? found[2] ?? found[3],
  );
  const needs = [...new Set(names)].sort().join(" ");
  byNeeds.set(needs, [...(byNeeds.get(needs) ?? []), file]);
}

for (const [needs, files] of byNeeds) {
  const body = () => {
    for (const file of files) it.concurrent(file.name, async () => expect(await checkFile(file, 0)).toEqual([]));
  };
  if (needs === "") describe("scenarios do what OpenTofu did", body);
  else
    describeWith(
      needs.split(" ").map((name) => `provider:${name}`),
      `scenarios with ${needs} do what OpenTofu did`,
      body,
    );
}
