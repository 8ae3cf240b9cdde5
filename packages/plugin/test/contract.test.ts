// The checks of @terrane/providers beside OpenTofu's. They are tested here because only a plugin can put a case to OpenTofu.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { mirrorProvider } from "@terrane/presets/plugins";
import { describeWith, scratchDirectory, writeFiles } from "@terrane/presets/testing";
import { checkCompatible, checkPlan } from "@terrane/providers";
import { attributeAt, blockOf, impliedType, proposedNew, schemaToJson } from "@terrane/schema";
import * as V from "@terrane/values";
import * as Result from "effect/Result";
import { expect, test } from "vitest";
import { body, configured, generator } from "./generated.ts";

const source = "example.com/test/scripted";
const seed = 20_240_229;
const show = (value: V.Value) => JSON.stringify(V.toPlain(value), (_, part) => (part === undefined ? "?" : part));

/** Runs OpenTofu on one resource for each case. Gives the types that it finds fault with, and what it proposed. */
async function askTofu(cases, ...command: string[]) {
  const cwd = scratchDirectory();
  const { env } = await mirrorProvider("test/fixtures/scripted-main.ts", source, cwd);
  const hex = (value?: V.Value) =>
    value && Buffer.from(Result.getOrThrow(V.encodeMsgpack(value, value.type))).toString("hex");
  const managed = new Map(cases.map(({ type, block }) => [type, { version: 0, block }]));
  const none = new Map();
  const stored = ({ type, prior }) => ({
    mode: "managed",
    type,
    name: "it",
    provider: `provider["${source}"]`,
    instances: [{ schema_version: 0, attributes: V.toPlain(prior) }],
  });
  writeFiles(cwd, {
    "script.json": JSON.stringify({
      schema: schemaToJson({ provider: blockOf({}), managed, data: none, ephemeral: none, functions: none }),
      answers: Object.fromEntries(
        cases.map((one) => [one.type, { planned: hex(one.planned), applied: hex(one.applied) }]),
      ),
    }),
    "providers.tf": `terraform {\n required_providers {\n scripted = { source = "${source}" }\n}\n}`,
    "main.tf": cases.map(({ type, block, config }) => `resource ${type} it {\n${body(block, config)}}\n`).join(""),
    "terraform.tfstate": JSON.stringify({
      version: 4,
      serial: 1,
      lineage: "test",
      resources: cases.filter(({ prior }) => prior.kind !== "null").map(stored),
    }),
  });
  const tofu = (...args: string[]) =>
    spawnSync("tofu", args, { cwd, env: { ...process.env, ...env }, encoding: "utf8", maxBuffer: 1e9 });
  expect(tofu("init").stderr).toBe("");
  const { stdout, stderr } = tofu(...command, "-json", "-refresh=false");
  expect(stderr).toBe("");
  const faults = stdout
    .trim()
    .split("\n")
    .flatMap((line) => JSON.parse(line).diagnostic ?? [])
    .filter(({ severity }) => severity === "error");
  const proposed = readFileSync(join(cwd, "proposed.txt"), "utf8").trim().split("\n");
  return {
    refused: new Map(faults.map(({ detail }) => [/scripted_\d+/.exec(detail)?.[0], detail])),
    proposed: new Map(proposed.map((line) => line.split(" "))),
  };
}

function disagreements(cases, refused, check) {
  expect(refused.size / cases.length).toBeGreaterThan(0.15);
  expect(refused.size / cases.length).toBeLessThan(0.85);
  return cases
    .filter((one) => check(one).length > 0 !== refused.has(one.type))
    .map(({ type, block, prior, config, planned, applied }) =>
      [
        refused.get(type) ?? "OpenTofu accepts",
        body(block, config),
        ...[prior, planned, applied ?? planned].map(show),
      ].join("\n"),
    );
}

describeWith(["tofu"], "beside OpenTofu", () => {
  test("the same objects are proposed, and the same plans refused", async () => {
    const make = generator(seed);
    const cases = Array.from({ length: 600 }, (_, index) => {
      const block = make.block(1 + make.below(2));
      const prior = make.below(4) ? make.object(block, false) : V.nullValue(impliedType(block));
      const keeps = prior.kind !== "null" && make.below(2);
      const config = keeps ? configured(block, prior, make.below(2) === 0) : make.object(block, true);
      const proposed = proposedNew(block, prior, config);
      const planned = make.below(8) === 0 && prior.kind !== "null" ? prior : make.slip(proposed, true);
      return { type: `scripted_${index}`, block, prior, config, proposed, planned };
    });
    const { refused, proposed } = await askTofu(cases, "plan");
    const theirs = ({ type, block }) =>
      Result.getOrThrow(V.decodeMsgpack(Buffer.from(proposed.get(type), "hex"), impliedType(block)));
    expect(cases.map((one) => show(one.proposed))).toEqual(cases.map((one) => show(theirs(one))));
    expect(disagreements(cases, refused, (one) => checkPlan(one.block, one.prior, one.config, one.planned))).toEqual(
      [],
    );
  });

  test("the same results of an apply are refused", async () => {
    const make = generator(seed + 1);
    const cases = Array.from({ length: 200 }, (_, index) => {
      const block = make.block(1 + make.below(2));
      const config = make.object(block, true);
      const planned = V.transform(config, (part, path) =>
        part.kind === "null" &&
        attributeAt(
          block,
          path.map((step) => (step.kind === "index" ? V.indexStep(0) : step)),
        )?.computed &&
        make.below(3)
          ? V.unknownValue(part.type)
          : part,
      );
      const applied = make.slip(make.resolve(planned), false);
      return { type: `scripted_${index}`, block, prior: V.nullValue(), config, planned, applied };
    });
    const { refused } = await askTofu(cases, "apply", "-auto-approve");
    expect(disagreements(cases, refused, (one) => checkCompatible(one.block, one.planned, one.applied))).toEqual([]);
  });
});
