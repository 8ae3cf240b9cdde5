import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, readlinkSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { describeWith } from "@terrane/presets/testing";
import { expect, it, onTestFinished } from "vitest";
import { apply, hasChanges, init, plan } from "../src/promises.ts";
import { changesOf, estate, from, reads } from "./estates.ts";

const named = (count, make) =>
  Object.fromEntries(Array.from({ length: count }, (_, at) => [`r${at}/main.tf`, make(at)]));

/** The running providers that this process has started: their ids and their directories. */
function providers() {
  const children = readdirSync("/proc/self/task").flatMap(
    (task) => readFileSync(`/proc/self/task/${task}/children`, "utf8").match(/\d+/g) ?? [],
  );
  return children.flatMap((pid) => {
    try {
      return readlinkSync(`/proc/${pid}/exe`).includes("terraform-provider-")
        ? { pid, cwd: readlinkSync(`/proc/${pid}/cwd`) }
        : [];
    } catch {
      return [];
    }
  });
}

/** Applies, and gives every provider that ran and the most that did at once. */
async function watchedApply(made, more = {}, onEvent = (_event, _running) => {}) {
  const [seen, counts] = [new Map(), []];
  await init(made.options);
  await apply({
    ...made.options,
    ...more,
    onEvent(event) {
      const running = providers();
      counts.push(running.length);
      for (const { pid, cwd } of running) seen.set(pid, cwd);
      onEvent(event, running);
    },
  });
  expect(providers()).toEqual([]);
  return { directories: [...seen.values()], most: Math.max(...counts) };
}

describeWith(process.platform === "linux" ? ["provider:null"] : ["Linux"], "providers' processes", () => {
  const THING = 'resource "null_resource" "a" {}';

  it("serve all roots: one checks, one plans and one applies", async () => {
    expect((await watchedApply(estate(named(12, () => THING)))).directories).toHaveLength(3);
  });

  it("serve no two environments, and stay few", async () => {
    const blocks = Array.from({ length: 6 }, (_, at) => `root "r${at}" { env = { TOKEN = "secret-${at}" } }`);
    const { directories, most } = await watchedApply(
      estate({ ...named(6, () => THING), "estate.hcl": blocks.join("\n") }),
      { parallelRoots: 1 },
    );
    expect(new Set(directories).size).toBeGreaterThanOrEqual(6);
    expect(most).toBeLessThanOrEqual(5);
  });

  it("run in the directory of a root that names a file in it", async () => {
    const made = estate({
      ...named(2, () => `resource "null_resource" "a" { triggers = { file = "code.zip" } }`),
      "r1/code.zip": "",
    });
    const { directories } = await watchedApply(made);
    const own = directories.flatMap((path) => /\/(r\d)$/.exec(path)?.[1] ?? []);
    expect(new Set(own)).toEqual(new Set(["r1"]));
  });

  it("give way to new ones after a crash, which fails no other root", async () => {
    let killed = false;
    const made = estate(named(4, () => THING));
    await watchedApply(made, { parallelRoots: 1 }, ({ root, event }, running) => {
      if (killed || root !== "r1" || event?.kind !== "apply-started") return;
      killed = true;
      for (const { pid } of running) process.kill(Number(pid), "SIGKILL");
    });
    expect([killed, hasChanges(await plan(made.options))]).toEqual([true, false]);
  });
});

describeWith(["provider:local"], "a data source that is given a known output", () => {
  const maker = (content) => `
resource "local_file" "f" {
  filename = abspath("made.txt")
  content  = "${content}"
}
output "made" { value = local_file.f.filename }
output "fixed" { value = abspath("fixed.txt") }`;
  const user = (name, path) =>
    `data "local_file" "${name}" { filename = ${path} }\nresource "terraform_data" "${name}" { input = data.local_file.${name}.content }\n`;

  it("waits for the object behind it, and only for that", async () => {
    const made = estate({
      "net/main.tf": maker("one"),
      "net/fixed.txt": "fixed",
      "app/main.tf": `${reads("net")}locals { path = ${from("net", "made")} }\n${user("made", "local.path")}${user("fixed", from("net", "fixed"))}`,
      "told/main.tf": user("made", '"../net/made.txt"'),
      "between/main.tf": "",
      "estate.hcl": 'root "between" { after = ["net"] }\nroot "told" { after = ["between"] }',
    });
    await init(made.options);
    await apply({ ...made.options, saved: await plan(made.options) });
    made.write({ "net/main.tf": maker("two") });
    const saved = await plan(made.options);
    expect(changesOf(saved)).toEqual([
      "net: delete-create local_file.f",
      "app: update terraform_data.made",
      "told: update terraform_data.made",
    ]);
    await apply({ ...made.options, saved });
    expect(hasChanges(await plan(made.options))).toBe(false);
  });
});

describeWith(["provider:local"], "an object that goes with one of an earlier root", () => {
  const folder = (version) => `
resource "terraform_data" "folder" {
  triggers_replace = ${version}
  provisioner "local-exec" { command = "rm -rf held" }
}
output "path" { value = abspath("held") }`;

  it("is made again as it would be root by root, but not without consent", async () => {
    const made = estate({
      "net/main.tf": folder(1),
      "app/main.tf": `${reads("net")}resource "local_file" "f" {\nfilename = "\${${from("net", "path")}}/f"\ncontent = "kept"\n}`,
    });
    await init(made.options);
    await apply(made.options);
    made.write({ "net/main.tf": folder(2) });
    await apply(made.options);
    expect(made.read("net/held/f")).toBe("kept");

    made.write({ "net/main.tf": folder(3) });
    const saved = await plan(made.options);
    await expect(apply({ ...made.options, saved })).rejects.toThrow(/local_file\.f: create/);
  });
});

describeWith(["provider:null", "tar"], "init", () => {
  it("fetches each provider and module once", async () => {
    const made = estate({ ".module/main.tf": 'resource "null_resource" "a" {}' });
    const archive = execFileSync("tar", ["-czf", "-", "-C", join(made.directory, ".module"), "main.tf"]);
    let requests = 0;
    const server = createServer((_, response) => response.end((requests++, archive)));
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => server.close().closeAllConnections());
    made.write(named(10, () => `module "m" { source = "http://127.0.0.1:${server.address().port}/m.tar.gz" }`));
    await init(made.options);
    const fetches = made.events.filter(({ event }) => event?.event?.kind === "providerFetch");
    expect([requests, fetches.length]).toEqual([1, 1]);
    expect(changesOf(await plan(made.options))).toHaveLength(10);
  });
});

describeWith(["provider:null"], "a saved plan begins nowhere", () => {
  it.each([
    [".terraform.lock.hcl", "The saved plan is for other providers"],
    [".terraform", "not installed"],
  ])("while a later root lacks its %s", async (name, message) => {
    const made = estate({
      "net/main.tf": 'output "id" { value = 1 }',
      "app/main.tf": `${reads("net")}resource "null_resource" "a" {}`,
    });
    await init(made.options);
    const saved = await plan(made.options);
    rmSync(join(made.directory, "app", name), { recursive: true });
    await expect(apply({ ...made.options, saved })).rejects.toThrow(message);
    expect(existsSync(join(made.directory, "net/terraform.tfstate"))).toBe(false);
  });
});
