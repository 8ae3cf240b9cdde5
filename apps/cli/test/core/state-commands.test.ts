import { readdirSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { APPLY, PAIR, shell } from "./shell.ts";

async function applied(files = PAIR) {
  const place = shell(files);
  await place.ok(APPLY);
  return place;
}

describe("state", () => {
  it("lists all, by address or by id", async () => {
    const { ok, refused } = await applied();
    const id = /id += "(.*)"/.exec(await ok("state show terraform_data.disk"))[1];
    expect(await ok("state list")).toBe("terraform_data.disk\nterraform_data.server\n");
    expect(await ok("state list terraform_data.server")).toBe("terraform_data.server\n");
    expect(await ok(`state list -id=${id}`)).toBe("terraform_data.disk\n");
    expect(await refused("state list module.absent")).toContain("nothing at module.absent");
    expect(await shell(PAIR).refused("state list")).toContain("No state file");
  });

  it("changes nothing in a dry run, and keeps a backup of each real change", async () => {
    const { ok, refused, read, cwd } = await applied();
    const before = read("terraform.tfstate");
    expect(await ok("state rm -dry-run terraform_data.disk")).toBe("Would remove terraform_data.disk\n");
    await ok("state mv -dry-run terraform_data.disk terraform_data.b");
    await refused("state rm terraform_data.absent");
    await refused("state mv terraform_data.disk terraform_data.server");
    expect(read("terraform.tfstate")).toBe(before);
    await ok("state mv terraform_data.disk module.m.terraform_data.b");
    await ok("state rm terraform_data.server");
    expect(await ok("state list")).toBe("module.m.terraform_data.b\n");
    const backups = readdirSync(cwd).filter((name) => /\d\.backup$/.test(name));
    expect([backups.length, read(backups.toSorted()[0])]).toEqual([2, before]);
  });

  it("moves an object into another file, or within the same one", async () => {
    const { ok } = await applied();
    await ok("state mv -state-out=other.tfstate terraform_data.disk terraform_data.disk");
    await ok("state mv -state=terraform.tfstate -state-out=./terraform.tfstate terraform_data.server terraform_data.b");
    expect([await ok("state list"), await ok("state list -state=other.tfstate")]).toEqual([
      "terraform_data.b\n",
      "terraform_data.disk\n",
    ]);
  });

  it("pushes what was pulled, but an older state only by force, and a damaged one never", async () => {
    const { ok, refused } = await applied();
    const stdin = await ok("state pull");
    await ok("state push -", { stdin });
    await ok("state rm terraform_data.server");
    expect(await refused("state push -", { stdin })).toContain("newer");
    expect(await refused("state push -force -", { stdin: stdin.slice(0, 99) })).toContain("Cannot read standard input");
    await refused("state push -force -", { stdin: "" });
    await ok("state push -force -", { stdin });
    expect(await ok("state list")).toContain("server");
  });

  it("replaces a provider only with consent", async () => {
    const { ok, attempt, read } = await applied();
    const line = "state replace-provider terraform.io/builtin/terraform example.com/a/b";
    expect((await attempt(line, { stdin: "no" })).code).toBe(1);
    expect(read("terraform.tfstate")).not.toContain("example.com");
    expect(await ok(line, { stdin: "yes" })).toContain("for 2 resources");
    expect(read("terraform.tfstate")).toContain("example.com/a/b");
  });
});

it("taint has an object replaced, and untaint takes that back", async () => {
  const { ok, refused } = await applied();
  await ok("taint terraform_data.server");
  expect(await ok("plan")).toContain("terraform_data.server is tainted");
  await ok("untaint terraform_data.server");
  expect(await ok("plan")).toContain("No changes.");
  expect(await refused("untaint terraform_data.server")).toContain("not tainted");
  expect(await refused("taint terraform_data.absent")).toContain("No such resource instance");
  await ok("taint -allow-missing terraform_data.absent");
});

it("import records an object once, and only where there is a block for it", async () => {
  const { ok, refused } = shell(PAIR);
  await refused("import terraform_data.absent x");
  await ok("import terraform_data.disk x");
  await refused("import terraform_data.disk y");
  expect(await ok("state list -id=x")).toBe("terraform_data.disk\n");
});

it("refresh updates outputs, and no object", async () => {
  const { ok } = await applied();
  expect(await ok("refresh -var size=large")).toContain('size = "large"');
  expect(await ok("plan -var size=large")).toContain("terraform_data.disk must be replaced");
});

it("-state, -state-out and -backup name the local files", async () => {
  const { ok, read, has } = shell(PAIR);
  await ok(`${APPLY} -state=a`);
  const before = read("a");
  await ok(`${APPLY} -state=a -state-out=b -backup=c -var size=large`);
  expect([read("a"), read("c"), has("terraform.tfstate")]).toEqual([before, before, false]);
  expect(await ok("output -state=b -raw size")).toBe("large");
});

it("a state in an old format is read as it is, and backed up when it is first written", async () => {
  const modules = [{ path: ["root"], outputs: { old: { type: "string", value: "kept" } }, resources: {} }];
  const old = JSON.stringify({ version: 3, serial: 7, lineage: "old", modules });
  const { ok, read } = shell({ ...PAIR, "terraform.tfstate": old });
  expect([await ok("output -raw old"), read("terraform.tfstate")]).toEqual(["kept", old]);
  await ok(APPLY);
  expect(read("terraform.tfstate.backup")).toBe(old);
  expect(JSON.parse(read("terraform.tfstate"))).toMatchObject({ version: 4, lineage: "old" });
});

describe("workspace", () => {
  it("keeps a state for each, and deletes one with objects only by force", async () => {
    const { ok, refused } = await applied();
    await ok("workspace new other");
    expect(await ok("apply", { stdin: "yes" })).toMatch(/in workspace "other"\?.*2 added/s);
    expect([await ok("workspace list"), await ok("workspace show")]).toEqual(["  default\n* other\n\n", "other\n"]);
    expect(await refused("workspace delete other")).toContain("selected workspace");
    await ok("workspace select default");
    expect(await refused("workspace delete other")).toContain("terraform_data.disk");
    await ok("workspace delete -force other");
    expect(await ok("workspace list")).toBe("* default\n\n");
  });

  it("starts from a given state, or is created when selected", async () => {
    const { ok } = await applied();
    await ok("workspace new -state=terraform.tfstate copy");
    expect(await ok("plan")).toContain("No changes.");
    expect(await ok("workspace select -or-create third")).toContain("Created");
  });

  it.each([
    ["workspace new default", {}, "already exists"],
    ["workspace new ../out", {}, "Invalid workspace name"],
    ["workspace select defualt", {}, 'Did you mean "default"?'],
    ["workspace select default", { TF_WORKSPACE: "other" }, "TF_WORKSPACE"],
    ["plan", { TF_WORKSPACE: "a/b" }, "Invalid workspace name"],
  ])("refuses %j with %j", async (line, env, message) => {
    expect(await shell(PAIR, env).refused(line)).toContain(message);
  });
});

it("init asks before it copies a state to a new backend", async () => {
  const { ok, refused, write, has } = await applied();
  write({ "backend.tf": 'terraform {\n backend "local" {}\n}' });
  await refused("init -input=false -backend-config=path=a");
  expect(await ok("init -backend-config=path=a", { stdin: "yes" })).toContain("copy existing state");
  expect(await refused("init -backend-config=path=b")).toContain("-migrate-state");
  await ok("init -backend-config=path=b -force-copy");
  expect([has("b"), await ok("plan")]).toEqual([true, expect.stringContaining("No changes.")]);
});
