import { spawnSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describeWith } from "@terrane/presets/testing";
import { expect, onTestFinished, test } from "vitest";
import { APPLY, gate, until, workplace } from "./programs.ts";

const FIRST = 'resource "terraform_data" "first" {}\n';
const LAST = 'resource "terraform_data" "last" { depends_on = [terraform_data.gate] }\n';
const GATED = FIRST + gate("gate", "depends_on = [terraform_data.first]") + LAST;
const SLEEPING = `${FIRST}resource "time_sleep" "long" {\n  create_duration = "10m"\n  depends_on = [terraform_data.first]\n}\n`;

const leftovers = ({ directory }) => readdirSync(directory).filter((name) => /journal|recovery|lock\.info/.test(name));
const statuses = (state) =>
  JSON.parse(state).resources.map(({ name, instances }) => `${name} ${instances[0].status ?? "ready"}`);

function descendantsOf(pid) {
  const children = spawnSync("pgrep", ["-P", String(pid)], { encoding: "utf8" })
    .stdout.split("\n")
    .filter(Boolean);
  return children.flatMap((child) => [child, ...descendantsOf(child)]);
}

const fieldOf = (name, pid) => spawnSync("ps", ["-o", `${name}=`, "-p", pid], { encoding: "utf8" }).stdout;
const isRunning = (pid) => /^[^Z]/.test(fieldOf("stat", pid));

test.each(["SIGINT", "SIGTERM"])("the first %s starts nothing more, saves and unlocks", async (signal) => {
  const place = workplace({ "main.tf": GATED });
  const apply = place.start("terrane", APPLY);
  await apply.prints("Executing");
  apply.child.kill(signal);
  expect((await apply.ended).code).toBe(1);
  expect(statuses(place.read("terraform.tfstate"))).toEqual(["first ready", "gate tainted"]);
  expect(leftovers(place)).toEqual([]);
});

test("an object whose provisioner was cut off by a kill is tainted", async () => {
  const place = workplace({ "main.tf": GATED });
  const apply = place.start("terrane", APPLY);
  await apply.prints("Executing");
  apply.child.kill("SIGKILL");
  await apply.ended;
  place.write({ go: "" });
  expect(await place.attempt("state", "list")).toMatchObject({
    stdout: "terraform_data.first\nterraform_data.gate\n",
    output: expect.stringContaining("Recovered the results"),
  });
  expect(statuses(await place.terrane("state", "pull"))).toEqual(["first ready", "gate tainted"]);
  expect(await place.terrane(...APPLY)).toContain("2 added, 0 changed, 1 destroyed");
});

test("a plan from before a killed apply is stale, and so is one from its journal once another run has written", async () => {
  const place = workplace({ "main.tf": GATED });
  await place.terrane("plan", "-out=before");
  const apply = place.start("terrane", APPLY);
  await apply.prints("Executing");
  apply.child.kill("SIGKILL");
  await apply.ended;
  place.write({ go: "" });
  expect((await place.attempt("apply", "before")).output).toContain("Saved plan is stale");
  await place.terrane("plan", "-out=after");
  place.write({ "terraform.tfstate": (await place.terrane("state", "pull")).replaceAll('"id":"', '"id":"other-') });
  expect((await place.attempt("apply", "after")).output).toContain("Saved plan is stale");
});

test("when no file may grow, the apply stops, and every result that it reported is kept", async () => {
  const place = workplace({ "main.tf": 'resource "terraform_data" "many" { count = 200 }' });
  await place.terrane("init");
  const { code, output } = await place.start("terrane", APPLY, ["sh", "-c", 'ulimit -f 16; exec "$@"', "sh"]).ended;
  expect([code, output]).toEqual([1, expect.stringContaining("Cannot write the journal")]);
  const made = output.match(/^\S+(?=: Creation complete)/gm);
  expect(made.length).toBeLessThan(100);
  expect((await place.terrane("state", "list")).split("\n")).toEqual(expect.arrayContaining(made));
});

describeWith(["provider:time", "pgrep", "ps"], "with a provider's call under way", () => {
  async function sleeping() {
    const place = workplace({ "main.tf": SLEEPING });
    await place.terrane("init");
    const apply = place.start("terrane", APPLY);
    const journal = ".terraform.tfstate.journal";
    await until(() => existsSync(join(place.directory, journal)) && place.read(journal).includes("time_sleep.long"));
    return { place, apply, processes: descendantsOf(apply.child.pid) };
  }

  test("no provider outlives kill -9, and the next command names the call", async () => {
    const { place, apply, processes } = await sleeping();
    expect(processes.filter(isRunning)).not.toEqual([]);
    apply.child.kill("SIGKILL");
    await until(() => !processes.some(isRunning));
    expect(await place.attempt("state", "list")).toMatchObject({
      stdout: "terraform_data.first\n",
      output: expect.stringContaining("terrane import 'time_sleep.long' ID"),
    });
  });

  test("a second signal aborts a call that does not end, and the journal still holds", async () => {
    const { place, apply, processes } = await sleeping();
    const provider = processes.find((pid) => fieldOf("comm", pid).includes("terraform-prov"));
    process.kill(Number(provider), "SIGSTOP");
    onTestFinished(() => void (isRunning(provider) && process.kill(Number(provider), "SIGKILL")));
    // Until one of its threads takes the signal, the others go on, and could answer the call.
    await until(() => fieldOf("stat", provider).startsWith("T"));
    apply.child.kill("SIGINT");
    await apply.prints("Interrupted");
    apply.child.kill("SIGTERM");
    expect(await apply.ended).toMatchObject({ code: 1, output: expect.stringContaining("Aborted") });
    await until(() => !processes.some(isRunning));
    expect(await place.attempt("state", "list")).toMatchObject({
      stdout: "terraform_data.first\n",
      output: expect.stringContaining("create time_sleep.long"),
    });
  });

  test("an interrupt asks the provider to stop, and waits for its answer", async () => {
    const { place, apply, processes } = await sleeping();
    apply.child.kill("SIGINT");
    expect((await apply.ended).code).toBe(1);
    expect(leftovers(place)).toEqual([]);
    expect(statuses(place.read("terraform.tfstate"))).toContain("first ready");
    await until(() => !processes.some(isRunning));
  });
});
