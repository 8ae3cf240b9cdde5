import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describeWith, findProvider, runExample, scratchDirectory } from "@terrane/presets/testing";
import { checkCompatible, checkPlan } from "@terrane/providers";
import { impliedType, proposedNew, schemaToJson } from "@terrane/schema";
import * as V from "@terrane/values";
import * as Result from "effect/Result";
import { expect, test, vi } from "vitest";
import { configured, fit, ok, plugin, run } from "./running.ts";

async function plan(provider, type: string, data: unknown, prior = V.nullValue()) {
  const { block } = provider.schema.managed.get(type);
  const config = fit(block, data);
  await ok(provider.validateResourceConfig("managed", type, config));
  const proposed = proposedNew(block, prior, config);
  const answer = await ok(provider.planResourceChange({ type, prior, config, proposed }));
  if (!answer.legacyTypeSystem) expect(checkPlan(block, prior, config, answer.value)).toEqual([]);
  return { ...answer, block, request: { type, prior, config, planned: answer.value, private: answer.private } };
}

async function create(provider, type: string, data: unknown) {
  const planned = await plan(provider, type, data);
  const { value } = await ok(provider.applyResourceChange(planned.request));
  expect(checkCompatible(planned.block, planned.value, value)).toEqual([]);
  return value;
}

const small = ["null", "random", "local", "tls", "time"];

describeWith(["tofu", ...small.map((type) => `provider:${type}`)], "real providers", () => {
  test("have the schemas that OpenTofu reads", async () => {
    const cwd = scratchDirectory({ "main.tf": small.map((type) => `provider "${type}" {}\n`).join("") });
    execFileSync("tofu", ["init", `-plugin-dir=${process.env.PEERS_MIRROR}`], { cwd });
    const theirs = JSON.parse(String(execFileSync("tofu", ["providers", "schema", "-json"], { cwd })));
    for (const type of small) {
      const ours = schemaToJson(await (await plugin(type)).schema());
      expect(ours).toEqual(theirs.provider_schemas[`registry.opentofu.org/hashicorp/${type}`]);
    }
  });

  test.each([
    ["null", "null_resource", { triggers: { "a.b": "é🙂" } }, { triggers: {} }, "triggers"],
    ["random", "random_integer", { min: -(2n ** 62n), max: 2n ** 53n + 1n }, { min: 1, max: 2n ** 53n + 1n }, "min"],
    ["tls", "tls_private_key", { algorithm: "ED25519" }, { algorithm: "ECDSA" }, "algorithm"],
    ["time", "time_static", { triggers: { a: "1" } }, { triggers: { a: "2" } }, "triggers"],
  ])("%s creates, upgrades, reads and replaces a %s", async (name, type, first, second, forcing) => {
    const provider = await configured(name);
    const { block, version } = provider.schema.managed.get(type);
    const made = await create(provider, type, first);
    expect(made.hasUnknowns).toBe(false);
    expect(V.toPlain(made)).toMatchObject(first);
    const json = Result.getOrThrow(V.encodeJson(made, impliedType(block)));
    const prior = (await ok(provider.upgradeResourceState(type, { version, json }))).value;
    expect(V.identical((await ok(provider.readResource({ type, prior }))).value, made)).toBe(true);
    expect(V.identical((await plan(provider, type, first, made)).value, made)).toBe(true);
    expect((await plan(provider, type, second, made)).requiresReplace.map(V.formatPath)).toContain(forcing);
  });

  test("local works in the given directory: it writes, reads and deletes a file", async () => {
    const cwd = scratchDirectory();
    const provider = await configured("local", {}, { cwd });
    const type = "local_file";
    const prior = await create(provider, type, { filename: "a.txt", content: "hello" });
    expect(readFileSync(join(cwd, "a.txt"), "utf8")).toBe("hello");
    const read = await ok(
      provider.readDataSource(type, fit(provider.schema.data.get(type).block, { filename: "a.txt" })),
    );
    expect(V.toPlain(read.value).content).toBe("hello");
    const config = V.nullValue(prior.type);
    const planned = (await ok(provider.planResourceChange({ type, prior, config, proposed: config }))).value;
    await ok(provider.applyResourceChange({ type, prior, config, planned }));
    expect(existsSync(join(cwd, "a.txt"))).toBe(false);
  });

  test("an error points at its attribute", async () => {
    const provider = await configured("tls");
    const config = fit(provider.schema.managed.get("tls_private_key").block, { algorithm: "ROT13" });
    const { diagnostics } = await run(provider.validateResourceConfig("managed", "tls_private_key", config));
    expect(diagnostics).toMatchObject([{ severity: "error", path: [V.attributeStep("algorithm")] }]);
  });

  test("time runs functions, and blames an argument", async () => {
    const provider = await (await plugin("time")).start();
    const parse = (text: string) => run(provider.callFunction("rfc3339_parse", [V.stringValue(text)]));
    expect(V.toPlain((await parse("2024-02-29T12:00:00Z")).value)).toMatchObject({ year: 2024, year_day: 60 });
    expect(await parse("noon")).toMatchObject({ argument: 0 });
  });

  test("random imports, and opens and closes an ephemeral password", async () => {
    const provider = await configured("random");
    const { objects } = await ok(provider.importResourceState("random_integer", "15,1,50"));
    expect(V.toPlain(objects[0].value)).toMatchObject({ result: 15, max: 50 });
    const type = "random_password";
    const config = fit(provider.schema.ephemeral.get(type).block, { length: 9 });
    await ok(provider.validateResourceConfig("ephemeral", type, config));
    const opened = await ok(provider.openEphemeral(type, config));
    expect(V.toPlain(opened.value).result).toHaveLength(9);
    await ok(provider.closeEphemeral(type, opened.private));
  });
});

describeWith(["provider:heroku"], "a provider from 2020", () => {
  test("is reached over mutual TLS, and upgrades flat attributes", async () => {
    const provider = await (await plugin("heroku")).start();
    const flat = new Map(Object.entries({ id: "x", name: "shop", "buildpacks.#": "1", "buildpacks.0": "go" }));
    const { value } = await ok(provider.upgradeResourceState("heroku_app", { version: 0, flat }));
    expect(V.toPlain(value)).toMatchObject({ name: "shop", buildpacks: ["go"] });
    expect((await run(provider.callFunction("f", []))).error).toContain("does not support CallFunction");
  });
});

describeWith(["provider:aws"], "the AWS provider", () => {
  test("plans offline from a cached schema", async () => {
    const keys = { AWS_ACCESS_KEY_ID: "test", AWS_SECRET_ACCESS_KEY: "test", AWS_REGION: "us-east-1" };
    const env = { ...keys, AWS_EC2_METADATA_DISABLED: "true", AWS_ENDPOINT_URL: "http://127.0.0.1:1" };
    const options = { env, cacheDirectory: scratchDirectory(), packageHash: "h1:aws" };
    const first = await plugin("aws", options);
    expect([...(await first.schema()).managed.keys()].length).toBeGreaterThan(1000);
    await first.close();
    const offline = {
      skip_credentials_validation: true,
      skip_metadata_api_check: true,
      skip_requesting_account_id: true,
    };
    const provider = await configured("aws", offline, options);
    const vpc = await plan(provider, "aws_vpc", { cidr_block: "10.0.0.0/16" });
    expect(vpc.legacyTypeSystem).toBe(true);
    expect(V.toPlain(vpc.value)).toMatchObject({ id: undefined, region: "us-east-1", instance_tenancy: "default" });
    const rule = await plan(provider, "aws_vpc_security_group_ingress_rule", {
      security_group_id: "sg-1",
      ip_protocol: "-1",
      cidr_ipv4: "10.0.0.0/8",
    });
    expect(V.toPlain(rule.value)).toMatchObject({ arn: undefined, ip_protocol: "-1" });
    const arn = await run(provider.callFunction("arn_parse", [V.stringValue("arn:aws:iam::444455556666:role/a")]));
    expect(V.toPlain(arn.value).service).toBe("iam");
  });
});

describeWith(["provider:time"], "the README", () => {
  test("has an example that runs", async () => {
    vi.stubEnv("TIME_PROVIDER", findProvider("time"));
    expect(await runExample()).toEqual([expect.stringContaining('{"hours":1.5,')]);
  });
});
