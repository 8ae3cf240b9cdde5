import * as Result from "effect/Result";
import { describe, expect, it } from "vitest";
import { commandTable } from "../../src/command-table.ts";
import { extraArguments } from "../../src/extra-arguments.ts";
import { choiceFlag, durationFlag, integerFlag, listFlag, parseFlags, switchFlag, textFlag } from "../../src/flags.ts";
import { identityOf } from "../../src/identity.ts";
import { APPLY, PAIR, shell } from "./shell.ts";

describe("flags", () => {
  const flags = {
    on: switchFlag("", true),
    off: switchFlag(""),
    text: textFlag("T", ""),
    list: listFlag("L", ""),
    n: integerFlag(""),
    wait: durationFlag(""),
    view: choiceFlag(["a", "b"], ""),
  };

  it.each([
    ["", { on: true, off: false, text: undefined, list: [], wait: 0 }, []],
    ["-off --on=false", { on: false, off: true }, []],
    ["-off false", { off: true }, ["false"]],
    ["-text a=b -text=c=d", { text: "c=d" }, []],
    ["-text -off", { text: "-off", off: false }, []],
    ["-list a -list= x -off", { list: ["a", ""], off: false }, ["x", "-off"]],
    ["-- -off", { off: false }, ["-off"]],
    ["-n=3 -wait=1m30.5s -view b -", { n: 3, wait: 90_500, view: "b" }, ["-"]],
  ])("%j is read as Go reads it", (line, values, args) => {
    expect(Result.getOrThrow(parseFlags(flags, line.split(" ").filter(Boolean)))).toMatchObject({
      flags: values,
      args,
    });
  });

  it.each([
    ["-txet=a", 'Did you mean "-text"?'],
    ["-constructor", "no flag -constructor"],
    ["-text", "as in -text=T"],
    ["-off=maybe", "true or false"],
    ["-n=0", "from 1 up"],
    ["-wait=30", "a duration"],
    ["-view=c", "a or b"],
  ])("%j is refused", (word, message) => {
    expect(parseFlags(flags, [word]).failure.message).toContain(message);
  });
});

describe("arguments from the environment", () => {
  it("are split as a shell would", () => {
    const env = { TF_CLI_ARGS: String.raw` -a='x y' "q\"r" c\ d '' `, TF_CLI_ARGS_state_rm: "-b" };
    expect(Result.getOrThrow(extraArguments("state rm", env))).toEqual(["-b", "-a=x y", 'q"r', "c d", ""]);
  });

  it("come before those on the command line, which win", async () => {
    const { ok } = shell(PAIR, { TF_CLI_ARGS_apply: "-auto-approve -var size=env" });
    expect(await ok("apply")).toContain('size = "env"');
    expect(await ok("apply -var size=own")).toContain('size = "own"');
  });

  it("may hold flags on printing that the command has no use for", async () => {
    expect(await shell(PAIR, { TF_CLI_ARGS: "-concise -compact-warnings" }).ok("output -json")).toBe("{}\n");
  });

  it("are refused with an open quotation", async () => {
    expect(await shell(PAIR, { TF_CLI_ARGS: "-var='a" }).refused("plan")).toContain("Invalid TF_CLI_ARGS");
  });
});

describe("a mistake", () => {
  it.each([
    ["aplly", 'Did you mean "apply"?'],
    ["state lst", 'Did you mean "list"?'],
    ["toString", "Unknown command"],
    ["plan -destory", 'Did you mean "-destroy"?'],
    ["plan dir", "-chdir=DIR"],
    ["apply saved -auto-approve", "Flags go before"],
    ["state mv a.b", "Too few arguments"],
    ["-chdir=absent plan", 'no directory "absent"'],
    ["-chdir dir plan", "-chdir=DIR"],
    ["plan -destroy -refresh-only", "do not go together"],
    ["plan -refresh-only -refresh=false", "do not go together"],
    ["plan -target=a.b -exclude=a.c", "do not go together"],
    ["plan -target=a.b[key]", "double quotes"],
    ["plan -replace=data.a.b", "managed resource"],
    ["apply main.tf", "Not a saved plan"],
    ["apply absent", "Cannot read absent"],
    ["plan -out=absent/plan", "Cannot save the plan"],
  ])("such as %j is named", async (line, message) => {
    expect(await shell(PAIR).refused(line)).toContain(message);
  });
});

describe("help", () => {
  it("fits 80 columns for every command", async () => {
    const { ok } = shell();
    for (const name of ["", ...Object.keys(commandTable)]) {
      const text = await ok(`${name} -help`);
      expect(text).toContain(`Usage: terrane ${name}`);
      expect(text.split("\n").filter((line) => line.length > 80)).toEqual([]);
    }
  });

  it("is no success where a command is missing", async () => {
    expect(await shell().attempt("")).toMatchObject({ code: 127, stdout: expect.stringContaining("Main commands") });
    expect(await shell().attempt("state")).toMatchObject({
      code: 1,
      stdout: expect.stringContaining("replace-provider"),
    });
  });
});

describe("the name", () => {
  it.each([
    ["/usr/bin/terrane", undefined, "Terrane"],
    ["/usr/bin/tofu", "", "OpenTofu"],
    ["terraform.exe", undefined, "Terraform"],
    ["/usr/bin/tofu", "terraform", "Terraform"],
    ["terrane", "other", undefined],
  ])("of %s with TERRANE_COMPAT=%s is %s", (executable, compat, product) => {
    expect(identityOf(executable, compat)?.product).toBe(product);
  });

  it("is in the lines that tools match", async () => {
    const { ok } = shell(PAIR, { TERRANE_COMPAT: "tofu" });
    expect(await ok("--version")).toMatch(/^OpenTofu v1\.11\.5\non \w+_\w+\n$/);
    expect(await ok("init")).toContain("OpenTofu has been successfully initialized!");
    expect(await ok("plan -out=p")).toMatch(/^OpenTofu will perform the following actions:$.*tofu apply "p"/ms);
  });
});

it("-chdir moves every path but path.cwd", async () => {
  const { ok, has, cwd } = shell({ "sub/main.tf": 'output "cwd" { value = path.cwd }' });
  await ok("-chdir=sub plan -out=saved");
  await ok("-chdir=sub apply saved");
  expect([await ok("-chdir=sub output -raw cwd"), has("sub/terraform.tfstate")]).toEqual([cwd, true]);
});

it("colour is on unless -no-color or NO_COLOR turns it off", async () => {
  const { ok } = shell(PAIR, { NO_COLOR: "" });
  const texts = [await ok("plan"), await ok("plan -no-color"), await ok("plan", { env: { NO_COLOR: "1" } })];
  expect(texts.map((text) => text.includes("\x1b["))).toEqual([true, false, false]);
});

it("TF_LOG writes each step to standard error, or to TF_LOG_PATH", async () => {
  const { attempt, read } = shell(PAIR, { TF_LOG: "debug" });
  expect((await attempt(APPLY)).stderr).toContain("[DEBUG] terrane: step-started create terraform_data.disk");
  expect((await attempt("plan", { env: { TF_LOG: "error" } })).stderr).toBe("");
  expect((await attempt("plan", { env: { TF_LOG_PATH: "log" } })).stderr).toBe("");
  expect(read("log")).toContain("step-finished refresh");
});
