import { spawnSync } from "node:child_process";
import { describeWith } from "@terrane/presets/testing";
import { expect, it } from "vitest";
import { shell } from "../core/shell.ts";
import { SUITES, verdictsOf } from "./suites.ts";

const MIRROR = { TF_CLI_CONFIG_FILE: process.env.TF_CLI_CONFIG_FILE };

for (const [title, { files, flags = "", needs = [], verdicts }] of Object.entries(SUITES)) {
  const code = Object.values(verdicts).every((statuses) => !/fail|error/.test(statuses)) ? 0 : 1;

  describeWith(needs, title, () => {
    it("gets its verdicts, and leaves nothing behind", async () => {
      const sh = shell(files, MIRROR);
      await sh.ok("init");
      const result = await sh.attempt(`test -json ${flags}`);
      expect({ code: result.code, verdicts: verdictsOf(result.stdout) }).toEqual({ code, verdicts });
      expect(["errored_test.tfstate", "terraform.tfstate", ".terraform/test-states"].filter(sh.has)).toEqual([]);
    });
  });

  describeWith(["tofu", ...needs], `${title}, in OpenTofu`, () => {
    it("gets the same verdicts after Terrane's init", async () => {
      const sh = shell(files, MIRROR);
      await sh.ok("init");
      const result = spawnSync("tofu", `test -json ${flags}`.trim().split(" "), { cwd: sh.cwd, encoding: "utf8" });
      expect({ code: result.status, verdicts: verdictsOf(result.stdout) }).toEqual({ code, verdicts });
    });
  });
}
