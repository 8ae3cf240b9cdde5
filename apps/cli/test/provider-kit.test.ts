import { execFileSync } from "node:child_process";
import { readFileSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { mirrorProvider } from "@terrane/presets/plugins";
import { describeWith, scratchDirectory } from "@terrane/presets/testing";
import { describe, expect, test } from "vitest";
import { nestedConfiguration } from "./nested-configurations.ts";
import { workplace } from "./state/programs.ts";

// The scripts there find their programs by relative paths, so they cannot be reached through a link.
const bin = resolve("node_modules/.bin");
const source = "example.com/test/nested";

/** The lines of each change, by its heading. Terrane's own explanations are comments, and are left out. */
function changesIn(text: string): Record<string, string> {
  const changes = text.split(/^(?= {2}# \S+ (?:will|must) be)/m).slice(1);
  const isShared = (line: string) =>
    !/^\s*#/.test(line) || /unchanged|will be|must be|so its contents|Warning/.test(line);
  return Object.fromEntries(
    changes.map((change) => [
      change.split("\n")[0],
      change
        .split(/^Plan: /m)[0]
        .split("\n")
        .filter((line) => line.trim() && isShared(line))
        .join("\n"),
    ]),
  );
}

function changesInJson(text: string) {
  const { resource_changes: changes, planned_values: planned } = JSON.parse(text);
  for (const { change } of changes)
    change.replace_paths?.sort((a, b) => JSON.stringify(a).localeCompare(JSON.stringify(b)));
  return Object.fromEntries([
    ...changes.map((change) => [change.address, change]),
    ...(planned.root_module.resources ?? []).map((resource) => [`planned ${resource.address}`, resource]),
  ]);
}

/** The one listed difference: in a replacement, OpenTofu shows a set that it otherwise hides for its sensitive attribute. */
const showsSecretSet = (change) =>
  change?.actions.length === 2 &&
  ["set_block", "set_attribute"].some((name) => change.after_sensitive[name]?.[0]?.secret);

async function withNestedProvider() {
  const { env } = await mirrorProvider("test/nested-provider.ts", source, scratchDirectory());
  const here = workplace(
    { "providers.tf": `terraform {\n required_providers {\n nested = { source = "${source}" }\n}\n}` },
    env,
  );
  await here.terrane("init");
  return here;
}

describeWith(["tofu"], "with every kind of nested attribute and block", () => {
  test("Terrane and OpenTofu give the same plans, as JSON and as text", { timeout: 600_000 }, async () => {
    const here = await withNestedProvider();
    for (const round of [0, 1, 2]) {
      here.write({ "main.tf": round < 2 ? nestedConfiguration(1, round, 162) : "" });
      const [ours, theirs] = await Promise.all(
        [here.terrane, here.tofu].map(async (program, index) => ({
          text: await program("plan", "-lock=false", `-out=plan${index}`),
          json: await program("show", "-json", `plan${index}`),
        })),
      );
      const expected = changesInJson(theirs.json);
      const isCompared = ([key]: [string, unknown]) => !showsSecretSet(expected[/\w+\.\w+/.exec(key)[0]]?.change);
      const compared = (all) => Object.fromEntries(Object.entries(all).filter(isCompared));
      expect(Object.keys(compared(changesIn(theirs.text))).length).toBeGreaterThan(50);
      expect(compared(changesInJson(ours.json))).toEqual(compared(expected));
      expect(compared(changesIn(ours.text))).toEqual(compared(changesIn(theirs.text)));
      // Each goes on from a state that the other wrote.
      if (round < 2) await (round % 2 ? here.tofu("apply", "plan1") : here.terrane("apply", "plan0"));
    }
  });
});

describeWith(["tofu"], "a handler gets values as written, but for ignored changes", () => {
  test.each(["terrane", "tofu"])("under %s", { timeout: 180_000 }, async (engine) => {
    const here = await withNestedProvider();
    const applied = async (text: string, mode: string) => {
      here.write({
        "main.tf": `resource "nested_script" "a" {
          text  = "${text}"
          token = "secret"
          mode  = ${mode}
          lifecycle { ignore_changes = [mode] }
        }`,
      });
      await here[engine]("apply", "-auto-approve");
      return JSON.parse(here.read("terraform.tfstate")).resources[0].instances[0].attributes;
    };
    const stored = { text: "length 3", token: null, mode: "fast", received: "abc,secret,fast" };
    expect(await applied("abc", "null")).toEqual(stored);
    expect(await applied("xyz", "null")).toEqual(stored);
    expect(await applied("abcd", '"slow"')).toEqual({ ...stored, text: "length 4", received: "abcd,secret,fast" });
  });
});

/** A directory with the files of the manual's tutorial, and its commands. */
function tutorial() {
  const page = readFileSync("../../docs/providers.md", "utf8");
  const blocks = (language: string) =>
    Array.from(page.matchAll(/^```(\w+)\n(.*?)^```/gms)).flatMap(([, found, code]) => (found === language ? code : []));
  const [notes, plugin, embed] = blocks("ts");
  const cwd = scratchDirectory({
    "package.json": '{ "type": "module" }',
    "notes.ts": notes,
    "plugin.ts": plugin,
    "embed.ts": embed,
    "main.tf": blocks("hcl")[0],
  });
  symlinkSync(resolve("node_modules"), join(cwd, "node_modules"));
  const shell = (script: string, engine = `node ${resolve("bin/terrane.js")}`) => {
    const tools = `npx() { ${bin}/"$@" --conditions=@terrane/source --log-level=error; }; terrane() { ${engine} "$@"; }`;
    return execFileSync("sh", ["-ec", `${tools}\n${script}`], {
      cwd,
      encoding: "utf8",
      env: { ...process.env, CHECKPOINT_DISABLE: "1" },
    });
  };
  return { shell, commands: blocks("sh").join("") };
}

describe("the manual's provider", { timeout: 180_000 }, () => {
  test("type-checks", () => {
    const options = "--noEmit --strict --skipLibCheck --module nodenext --types node --allowImportingTsExtensions";
    const files = "notes.ts plugin.ts embed.ts";
    expect(tutorial().shell(`${bin}/tsc ${options} --customConditions @terrane/source ${files} || echo failed`)).toBe(
      "",
    );
  });

  test("is built and applied, and then updated and imported", () => {
    const { shell, commands } = tutorial();
    expect(shell(commands)).toMatch(/1 added.*"greeting".*HELLO!$/s);
    expect(shell("echo edited > greeting.txt; terrane apply -auto-approve; cat greeting.txt")).toMatch(
      /1 changed.*HELLO!$/s,
    );
    expect(shell("rm *.tfstate; terrane import notes_note.greeting greeting; terrane show")).toContain('"HELLO!"');
  });

  test("runs in the program that embeds Terrane", () => {
    const bundle = "npx esbuild embed.ts --bundle --platform=node --format=esm --outfile=embed.mjs";
    const external = Object.keys(JSON.parse(readFileSync("package.json", "utf8")).dependencies).map(
      (name) => `--external:${name}`,
    );
    expect(tutorial().shell(`${bundle} ${external.join(" ")}; node embed.mjs; cat greeting.txt`)).toBe(
      "[ 'greeting' ]\nHELLO!",
    );
  });

  for (const engine of ["tofu", "terraform"]) {
    describeWith([engine], `under ${engine}`, () => {
      test("is applied too", () => {
        const { shell, commands } = tutorial();
        expect(shell(commands, engine)).toMatch(/1 added.*"greeting".*HELLO!$/s);
      });
    });
  }
});
