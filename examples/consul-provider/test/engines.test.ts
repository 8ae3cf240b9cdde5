import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { mirrorProvider } from "@terrane/presets/plugins";
import { startConsul } from "@terrane/presets/servers";
import { describeWith, scratchDirectory, writeFiles } from "@terrane/presets/testing";
import { run } from "terrane";
import { afterAll, beforeAll, expect, test } from "vitest";
import { Store } from "../src/store.ts";

const source = "example.com/test/consul";
let directory, agent, store, env;

function workbench(engine: string) {
  const cwd = scratchDirectory({
    "providers.tf": `terraform {\n required_providers {\n consul = { source = "${source}" }\n}\n}`,
  });
  const command = async (...args: string[]): Promise<{ code: number; text: string }> => {
    args.splice(1, 0, "-no-color");
    if (engine !== "terrane") {
      return new Promise((resolve) =>
        execFile(engine, args, { cwd, env }, (error, out, err) => resolve({ code: error?.code ?? 0, text: out + err })),
      );
    }
    let text = "";
    const print = (part: string) => void (text += part);
    return { code: await run(args, { cwd, env, stdout: print, stderr: print }), text };
  };
  return {
    command,
    apply: async () => (await command("apply", "-auto-approve")).text,
    write: (text: string) => writeFiles(cwd, { "main.tf": text }),
    stored: () => JSON.parse(readFileSync(join(cwd, "terraform.tfstate"), "utf8")).resources.at(-1).instances[0],
  };
}

const keys = (prefix: string, values: Record<string, string | null>) =>
  `resource "consul_keys" "app" {\n prefix = "${prefix}"\n${Object.entries(values)
    .map(([name, value]) => `key {\n name = "${name}"\n value = ${JSON.stringify(value)}\n}\n`)
    .join("")}}\n`;
const inConsul = async (prefix: string) => Object.fromEntries(await store.list(`${prefix}/`));

for (const engine of ["terrane", "tofu", "terraform"]) {
  describeWith(engine === "terrane" ? ["consul"] : ["consul", engine], engine, () => {
    beforeAll(async () => {
      directory = mkdtempSync(join(tmpdir(), "terrane-test-"));
      agent = await startConsul();
      store = new Store(agent.url, undefined);
      const mirror = await mirrorProvider("src/main.ts", source, directory);
      env = { PATH: process.env.PATH, HOME: directory, ...agent.env, ...mirror.env };
    });
    afterAll(async () => {
      await agent.stop();
      rmSync(directory, { recursive: true });
    });

    test("creates, updates, replaces, imports and destroys", async () => {
      const { command, apply, write, stored } = workbench(engine);
      await store.put("app/theirs", "kept");
      write(keys("app", { a: "1", "b/ü?": "", theirs: null }));
      expect(await command("init")).toMatchObject({ code: 0 });
      expect(await apply()).toMatch(/"theirs" = \(known after apply\).*1 added, 0 changed, 0 destroyed/s);
      expect(stored().attributes.var).toEqual({ a: "1", "b/ü?": "", theirs: "kept" });

      await store.put("app/a", "drifted");
      write(keys("app", { a: "1", c: "3" }));
      expect(await apply()).toContain("0 added, 1 changed, 0 destroyed");
      expect(await inConsul("app")).toEqual({ a: "1", c: "3", theirs: "kept" });

      write(keys("moved", { a: "1", c: "3" }));
      expect(await apply()).toMatch(/"app" -> "moved" # forces replacement.*1 added, 0 changed, 1 destroyed/s);
      expect([await inConsul("app"), await inConsul("moved")]).toEqual([{ theirs: "kept" }, { a: "1", c: "3" }]);

      await store.put("found/x", "9");
      write(`${keys("found", { x: "9" }).replace('"app"', '"found"')}
        ${keys("moved", { a: "1", c: "3" })}
        import {\n to = consul_keys.found\n id = "found"\n}
        data "consul_key" "theirs" { path = "app/theirs" }
        output "theirs" { value = data.consul_key.theirs.value }`);
      expect(await apply()).toMatch(/1 imported, 0 added, 0 changed, 0 destroyed.*theirs = "kept"/s);

      expect((await command("destroy", "-auto-approve")).text).toContain("2 destroyed");
      expect(Object.fromEntries(await store.list(""))).toEqual({ "app/theirs": "kept" });
    });

    test("keeps the true state when an update fails half-way", async () => {
      const { command, apply, write, stored } = workbench(engine);
      write(keys("half", { a: "1", b: "1", c: "1", d: "1" }));
      await command("init");
      await apply();
      // Consul refuses a value of more than 512 KiB.
      write(keys("half", { a: "2", b: "large", c: "2" }).replace('"large"', 'format("%600000s", "")'));
      const { code, text } = await command("apply", "-auto-approve", "-json");
      expect([code, text.slice(-2000)]).toEqual([1, expect.stringContaining("Consul answered PUT half/b with 413")]);
      const values = Object.fromEntries(stored().attributes.key.map(({ name, value }) => [name, value]));
      expect(values).toEqual({ a: "2", b: "1", c: "1", d: "1" });
      expect(await inConsul("half")).toEqual(values);
    });
  });
}
