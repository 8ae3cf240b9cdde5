import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { getPriority } from "node:os";
import { join } from "node:path";
import { describeWith } from "@terrane/presets/testing";
import { describe, expect, it } from "vitest";
import { APPLY, PAIR, shell } from "./shell.ts";

const LAUNCHER = join(import.meta.dirname, "../../bin/terrane.js");

const REAL = {
  "main.tf": `
    terraform {
      backend "local" {}
    }
    module "m" { source = "./m" }
    resource "null_resource" "a" {}`,
  "m/main.tf": 'resource "random_id" "a" { byte_length = 2 }',
};

function callerIn(cwd, program, env = {}) {
  return (line) => execFileSync(program, line.split(" "), { cwd, encoding: "utf8", env: { ...process.env, ...env } });
}

for (const program of ["tofu", "terraform"]) {
  describeWith([program, "provider:null", "provider:random"], `a directory shared with ${program}`, () => {
    it("needs no new init in either direction, and keeps its lock file", async () => {
      const { ok, cwd, read, write } = shell(REAL, process.env);
      const other = callerIn(cwd, program);
      other("init -backend-config=path=elsewhere.tfstate");
      other(APPLY);
      const lockFile = read(".terraform.lock.hcl");
      expect(await ok("plan")).toContain("No changes.");
      write({ "more.tf": 'resource "null_resource" "b" {}' });
      await ok("init");
      expect(await ok(APPLY)).toContain("1 added");
      expect(other("plan -detailed-exitcode")).toContain("No changes.");
      expect(read(".terraform.lock.hcl")).toBe(lockFile);
    });
  });
}

describeWith(["tofu", "provider:null", "provider:random"], "OpenTofu", () => {
  it("works in a directory that Terrane initialised", async () => {
    const { ok, cwd } = shell(REAL, process.env);
    await ok("init -backend-config=path=elsewhere.tfstate");
    await ok(APPLY);
    expect(callerIn(cwd, "tofu")("plan -detailed-exitcode")).toContain("No changes.");
  });

  it("locks providers from its own registry, and a state from Terraform's follows", async () => {
    const { ok, read, write } = shell(REAL, process.env);
    await ok("init");
    await ok(APPLY);
    write({
      "terraform.tfstate": read("terraform.tfstate").replaceAll("registry.opentofu.org", "registry.terraform.io"),
    });
    expect(await ok("show")).toContain("null_resource.a");
    expect(await ok("destroy -auto-approve")).toContain("2 destroyed");
  });

  it("streams the same messages", async () => {
    const shape = (text) => {
      const varying = ["@timestamp", "elapsed_seconds"];
      const lines = text
        .replace(/[\da-f-]{36}|after \d+s/g, "")
        .trim()
        .split("\n");
      return lines.map((line) => JSON.parse(line, (key, value) => (varying.includes(key) ? typeof value : value)));
    };
    const swapped = `resource "terraform_data" "swapped" {
      triggers_replace = var.size
      lifecycle { create_before_destroy = true }
    }`;
    const files = { ...PAIR, "more.tf": swapped };
    const [ours, theirs] = [shell(files, { TERRANE_COMPAT: "tofu" }), callerIn(shell(files).cwd, "tofu")];
    for (const line of [APPLY, "plan -out=p -var size=large", "apply p", "refresh", "destroy -auto-approve"]) {
      const withJson = line.replace(/^\w+/, "$& -json");
      const [actual, expected] = [shape(await ours.ok(withJson)), shape(theirs(withJson))];
      expect(new Set(actual), line).toEqual(new Set(expected));
    }
  });
});

describe("the launcher", () => {
  it("takes its name from the link that was run", () => {
    const { cwd } = shell();
    symlinkSync(LAUNCHER, join(cwd, "tofu"));
    expect(callerIn(cwd, join(cwd, "tofu"))("version")).toMatch(/^OpenTofu v1\.11\.5\n/);
  });

  it("writes its code cache on a command's first two runs, and then leaves it alone", () => {
    const { cwd } = shell({});
    const terrane = callerIn(cwd, LAUNCHER, { XDG_CACHE_HOME: cwd });
    const codes = join(cwd, "terrane/code");
    const inode = () => terrane("version") && statSync(join(codes, readdirSync(codes)[0])).ino;
    const [first, second, third] = [inode(), inode(), inode()];
    expect([second === first, third === second]).toEqual([false, true]);
  });

  it.runIf(process.platform === "linux")("leaves the priority of what it starts as it was", () => {
    const provisioner = 'provisioner "local-exec" { command = "nice > niceness" }';
    const { cwd, read } = shell({ "main.tf": `resource "terraform_data" "a" {\n${provisioner}\n}` });
    callerIn(cwd, LAUNCHER)(APPLY);
    expect(Number(read("niceness"))).toBe(getPriority());
  });

  it("has stack traces on again once it has loaded", () => {
    const { cwd } = shell({ "spy.cjs": 'process.on("exit", () => console.log(`frames: ${Error.stackTraceLimit}`));' });
    const terrane = callerIn(cwd, LAUNCHER, { NODE_OPTIONS: "--stack-trace-limit=7 --require ./spy.cjs" });
    expect(terrane("version")).toContain("frames: 7\n");
  });

  it("replaces a damaged code cache, and does without one that it cannot write", () => {
    const { cwd } = shell({ file: "" });
    const terrane = callerIn(cwd, LAUNCHER, { XDG_CACHE_HOME: cwd });
    const version = terrane("version");
    const cache = join(cwd, "terrane/code", readdirSync(join(cwd, "terrane/code"))[0]);
    const damaged = readFileSync(cache).fill(7, 1000, 100_000);
    writeFileSync(cache, damaged);
    expect([terrane("version"), readFileSync(cache).equals(damaged)]).toEqual([version, false]);
    expect(callerIn(cwd, LAUNCHER, { XDG_CACHE_HOME: join(cwd, "file") })("version")).toBe(version);
  });
});
