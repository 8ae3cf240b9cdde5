import { mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describeWith, findProvider, scratchDirectory } from "@terrane/presets/testing";
import { expect, test } from "vitest";
import { readCached } from "../src/internal/client/schema-cache.ts";
import { plugin, processes } from "./running.ts";

function workbench() {
  const directory = scratchDirectory();
  const [executable, cacheDirectory] = [join(directory, "terraform-provider-x_v1.0.0"), join(directory, "cache")];
  const install = (type: string) => {
    rmSync(executable, { force: true });
    symlinkSync(findProvider(type), executable);
  };
  install("null");
  const load = async (packageHash = "h1:first") => {
    const x = await plugin("x", { executable, cacheDirectory, packageHash });
    const types = [...(await x.schema()).managed.keys()];
    const started = processes().some(({ command }) => command === executable);
    await x.close();
    return { types, started };
  };
  return {
    executable,
    cacheDirectory,
    install,
    load,
    file: () => join(cacheDirectory, readdirSync(cacheDirectory)[0]),
  };
}

const asked = { types: ["null_resource"], started: true };
const cached = { types: ["null_resource"], started: false };

describeWith(["provider:null", "provider:time"], "the schema cache", () => {
  test("spares the second run a process, until the provider changes under the same version", async () => {
    const { load, install } = workbench();
    expect([await load(), await load()]).toEqual([asked, cached]);
    install("time");
    expect((await load("h1:second")).types).toContain("time_sleep");
  });

  test.each([
    ["empty", () => ""],
    ["cut short", (content: Buffer) => content.subarray(0, -1)],
    [
      "changed in one byte",
      (content: Buffer) => content.fill("m", content.indexOf("null_r"), content.indexOf("ull_r")),
    ],
    ["of a later format", (content: Buffer) => content.fill("2", 3, 4)],
  ])("is written anew when %s", async (_, damage) => {
    const { load, file } = workbench();
    await load();
    writeFileSync(file(), damage(readFileSync(file())));
    expect([await load(), await load()]).toEqual([asked, cached]);
  });

  test("costs only time where it cannot be written", async () => {
    const { load, file, cacheDirectory } = workbench();
    writeFileSync(cacheDirectory, "");
    expect([await load(), await load()]).toEqual([asked, asked]);
    rmSync(cacheDirectory);
    await load();
    const taken = file();
    rmSync(taken);
    mkdirSync(taken);
    expect([await load(), readdirSync(cacheDirectory).length]).toEqual([asked, 1]);
  });

  test("is filled by several runs at once", async () => {
    const { load, cacheDirectory } = workbench();
    await Promise.all([load(), load(), load(), load()]);
    expect([await load(), readdirSync(cacheDirectory).length]).toEqual([cached, 1]);
  });

  test("holds nothing for a script, whose hash says nothing about what it runs", async () => {
    const { load, executable } = workbench();
    rmSync(executable);
    const wrap = (type: string) => writeFileSync(executable, `#!/bin/sh\nexec ${findProvider(type)}`, { mode: 0o755 });
    wrap("null");
    await load();
    wrap("time");
    expect((await load()).types).toContain("time_sleep");
  });

  test("the process that gave the schema serves the first instance", async () => {
    const { executable } = workbench();
    const x = await plugin("x", { executable });
    await x.schema();
    await x.start();
    expect(processes().filter(({ command }) => command === executable)).toHaveLength(1);
  });
});

test("a file of format 1 is read", () => {
  const file = join(scratchDirectory({ file: Buffer.from("5450533101234d2a060a00", "hex") }), "file");
  expect(readCached(file)).toEqual({ protocol: 6, body: Buffer.of(10, 0) });
});
