import { readFileSync } from "node:fs";
import { EOL } from "node:os";
import { join } from "node:path";
import { scratchDirectory } from "@terrane/presets/testing";
import { describe, expect, it } from "vitest";
import { apply, memoryBackend, plan } from "../src/promises.ts";

function workshop(files = {}) {
  const lines = [];
  const base = {
    directory: scratchDirectory(files),
    env: { PATH: process.env.PATH, INHERITED: "inherited" },
    backend: memoryBackend(),
    onEvent: (event) => event.kind === "provisioner-output" && lines.push(event.line),
  };
  const of = (text) => ({ ...base, files: { "main.tf": text } });
  return { ...base, lines, plan: (text) => plan(of(text)), apply: (text) => apply(of(text)) };
}

describe("terraform_data", () => {
  const data = (body) => `resource "terraform_data" "a" {\n${body}\n}\noutput "a" { value = terraform_data.a }`;

  it.each([
    ["input = 1", "input = 1", "no-op"],
    ["input = 1", 'input = "1"', "update"],
    ["input = 1", "", "update"],
    ["triggers_replace = [1]", "triggers_replace = [2]", "delete-create"],
    ["", "triggers_replace = 1", "delete-create"],
  ])("going from %j to %j is a %s", async (before, after, action) => {
    const shop = workshop();
    const first = (await shop.apply(data(before))).outputs.a;
    const { plan: made, outputs } = await shop.apply(data(after));
    expect(made.changes[0].action).toBe(action);
    expect(outputs.a.output).toEqual(outputs.a.input);
    expect(outputs.a.id === first.id).toBe(action !== "delete-create");
  });

  it("keeps the type of a null in its output, when made, updated and replaced", async () => {
    const shop = workshop();
    for (const [body, kind] of [
      ["input = tostring(null)", "string"],
      ["input = tonumber(null)", "number"],
      ["input = tobool(null)\ntriggers_replace = 1", "bool"],
    ]) {
      const { plan: made } = await shop.apply(data(body));
      expect(made.changes[0].after.entries.get("output").type.kind).toBe(kind);
    }
  });

  it("drops a stored attribute that it does not have", async () => {
    const instances = [{ schema_version: 0, attributes: { id: "1", store: { a: 1 } } }];
    const provider = 'provider["terraform.io/builtin/terraform"]';
    const resources = [{ mode: "managed", type: "terraform_data", name: "a", provider, instances }];
    const state = JSON.stringify({ version: 4, serial: 1, lineage: "l", outputs: {}, resources });
    const { outputs } = await apply({
      directory: scratchDirectory({ "main.tf": data(""), "terraform.tfstate": state }),
    });
    expect(outputs.a).toEqual({ id: "1", input: null, output: null, triggers_replace: null });
  });

  it("refuses a value for its results", async () => {
    await expect(workshop().plan(data("output = 1"))).rejects.toThrow(/main\.tf:2: .*output/);
  });

  it("is imported by any id", async () => {
    const text = `${data("")}\nimport {\n to = terraform_data.a\n id = "given"\n}`;
    expect((await workshop().apply(text)).outputs.a.id).toBe("given");
  });
});

describe("terraform_remote_state", () => {
  const outputs = { a: { value: ["x"], type: ["list", "string"] } };
  const other = { "other.tfstate": JSON.stringify({ version: 4, serial: 1, lineage: "l", outputs, resources: [] }) };
  const remote = (body) =>
    `data "terraform_remote_state" "r" {\n${body}\n}\noutput "r" { value = data.terraform_remote_state.r.outputs }`;

  it("gives the outputs over the defaults", async () => {
    const text = remote('backend = "local"\nconfig = { path = "other.tfstate" }\ndefaults = { a = 1, b = 2 }');
    expect((await workshop(other).apply(text)).outputs.r).toEqual({ a: ["x"], b: 2 });
  });

  it.each([
    ['backend = "local"\nconfig = { path = "absent" }', "There is no state at absent"],
    ['backend = "local"\nconfig = { pth = "x" }', 'Did you mean "path"?'],
    ['backend = "local"\nconfig = "x"', '"config" must be an object'],
    ['backend = "oss"', '"oss" is not supported'],
  ])("refuses %j", async (body, message) => {
    await expect(workshop(other).plan(remote(body))).rejects.toThrow(message);
  });
});

it("offers the functions of provider::terraform", async () => {
  const call = (text) => `
    terraform {
      required_providers {
        terraform = { source = "terraform.io/builtin/terraform" }
      }
    }
    output "a" { value = provider::terraform::decode_tfvars("${text}") }`;
  expect((await workshop().apply(call("a = [1]"))).outputs).toEqual({ a: { a: [1] } });
  await expect(workshop().plan(call("a ="))).rejects.toThrow("main.tf:7");
});

describe("local-exec", () => {
  const exec = (body) => `resource "terraform_data" "a" {\nprovisioner "local-exec" {\n${body}\n}\n}`;
  const onWindows = process.platform === "win32";
  const inNode = (script) =>
    `command = ${JSON.stringify(script)}\ninterpreter = [${JSON.stringify(process.execPath)}, "-e"]`;

  it("runs in its directory, with its environment over the run's", async () => {
    const shop = workshop({ "sub/keep": "" });
    const command = onWindows ? "echo %INHERITED% %OWN%> out" : "echo $INHERITED $OWN > out";
    await shop.apply(exec(`command = "${command}"\nworking_dir = "sub"\nenvironment = { OWN = "own" }`));
    expect(readFileSync(join(shop.directory, "sub/out"), "utf8")).toBe(`inherited own${EOL}`);
  });

  it("gives each line of output, the unfinished last one too", async () => {
    const shop = workshop();
    await shop.apply(exec(`${inNode('process.stdout.write("a\\r\\nb")')}\nquiet = true`));
    expect(shop.lines).toEqual(["Executing: (quiet)", "a", "b"]);
  });

  it("does not wait for what the command leaves running", async () => {
    const shop = workshop();
    const script = `const options = { cwd: os.tmpdir(), detached: true, stdio: "inherit" };
      const child = child_process.spawn(process.execPath, ["-e", "setTimeout(() => {}, 100000)"], options);
      child.unref();
      console.log(String(child.pid));`;
    await shop.apply(exec(inNode(script)));
    expect(process.kill(Number(shop.lines[1]))).toBe(true);
  });

  it.each([
    ['command = "echo why >&2 && exit 3"', /exit status 3\. Its output:\s+why/],
    ['command = "x"\ninterpreter = ["/no/such/program"]', /could not be started \(ENOENT\)/],
    ['command = ""', /empty/],
  ])("fails on %j, and the object is tainted", async (body, message) => {
    const problem = await workshop()
      .apply(exec(body))
      .catch((thrown) => thrown);
    expect(problem.message).toMatch(message);
    expect(problem.state.instances.get("terraform_data.a").current.tainted).toBe(true);
  });
});
