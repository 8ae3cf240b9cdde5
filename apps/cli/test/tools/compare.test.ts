import { chmodSync, readdirSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { describeWith, findProgram, scratchDirectory } from "@terrane/presets/testing";
import { expect, it } from "vitest";
import { APPLY, PAIR, shell } from "../core/shell.ts";

it("says how to name a peer where there is none", async () => {
  expect(await shell(PAIR, { PATH: "" }).refused("compare")).toMatch(/Cannot start tofu or terraform .* -peer/);
});

it("does not take a link to Terrane for a peer", async () => {
  const link = join(scratchDirectory(), "tofu");
  symlinkSync(resolve("bin/terrane.js"), link);
  expect(await shell(PAIR).refused(`compare -peer=${link}`)).toContain("Terrane itself");
});

it("passes on no flag that writes", async () => {
  expect(await shell(PAIR).refused("compare -- -out=x")).toContain("does not pass on -out");
});

describeWith(["tofu", "terraform"], "compare", () => {
  it.each([
    ["compare -json -var size=large", /^OpenTofu/],
    ["compare . -json -peer=terraform -- -var=size=large", /^Terraform/],
  ])("%s finds no difference, and leaves no file", async (line, peer) => {
    const { ok, cwd } = shell(PAIR);
    await ok(APPLY);
    const before = readdirSync(cwd, { recursive: true });
    const found = JSON.parse(await ok(line));
    expect(found).toMatchObject({ passed: true, changes: 2, differences: [], peer: expect.stringMatching(peer) });
    expect(readdirSync(cwd, { recursive: true })).toEqual(before);
  });

  it("plans with the flags of TF_CLI_ARGS_plan, and with the peer that wrote the lock file", async () => {
    const lock = 'provider "registry.terraform.io/hashicorp/null" { version = "3.3.0" }';
    const { ok, write, attempt } = shell(PAIR);
    await ok(APPLY);
    const env = { TF_CLI_ARGS_plan: "-var size=large -lock=true -detailed-exitcode" };
    expect(JSON.parse(await ok("compare -json", { env }))).toMatchObject({ passed: true, changes: 2 });
    write({ ".terraform.lock.hcl": lock });
    expect((await attempt("compare")).stderr).toContain("Planning with Terraform");
  });

  it("shows a difference, with the status 1", async () => {
    const script = `#!/bin/sh\nTF_VAR_size=other exec ${findProgram("tofu")} "$@"\n`;
    const { attempt, cwd } = shell({ ...PAIR, other: script });
    chmodSync(join(cwd, "other"), 0o755);
    const { code, stdout } = await attempt("compare -peer=./other");
    expect(stdout).toMatch(/^output_changes\/size\/after\n {2}OpenTofu \S+: "other"\n {2}Terrane: "small"$/m);
    expect(code).toBe(1);
  });
});
