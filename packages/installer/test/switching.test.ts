import { join } from "node:path";
import { loadConfig } from "@terrane/configs";
import { describeWith, findProvider } from "@terrane/presets/testing";
import * as Effect from "effect/Effect";
import { expect, it } from "vitest";
import {
  installProviders,
  loadInstallContext,
  locateProviders,
  providerHostRule,
  readLocks,
  withModuleInstaller,
} from "../src/index.ts";
import { need, type Project, project } from "./support/project.ts";

const LOCK = ".terraform.lock.hcl";
const run = Effect.runPromise;

function directory(): Project {
  const mirror = join(findProvider("null"), "../../../../../..");
  return project({
    ".terraformrc": `provider_installation {\n filesystem_mirror { path = "${mirror}" }\n}`,
    "main.tf": 'module "m" { source = "./m" }',
    "m/main.tf": 'resource "null_resource" "a" {}',
  });
}

for (const program of ["tofu", "terraform"] as const) {
  describeWith([program, "provider:null"], `switching with ${program}`, () => {
    it("needs no new init in either direction, and leaves the lock file alone", async () => {
      const [ours, theirs] = [directory(), directory()];
      await theirs.run(program, "init");
      const written = theirs.read(LOCK);
      const locks = await run(readLocks(theirs.context()));
      const hostOf = providerHostRule(
        "tofu",
        [...locks.values()].map(({ source }) => source),
      );
      const requirements = [need(`${hostOf("hashicorp", "null")}/hashicorp/null`)];
      expect((await run(locateProviders(theirs.context(), requirements, locks))).value.size).toBe(1);
      await run(installProviders(theirs.context(), requirements));
      expect(theirs.read(LOCK)).toBe(written);

      const { value: context } = await run(
        loadInstallContext({ workingDirectory: ours.directory, env: ours.env, program }),
      );
      await run(withModuleInstaller(context, {}, (source) => loadConfig(source, {})));
      await run(installProviders(context, requirements));
      expect(ours.read(LOCK)).toBe(written);
      expect(await ours.run(program, "plan")).toContain("Plan: 1 to add");
    });
  });
}
