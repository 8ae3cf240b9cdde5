import { existsSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { describeWith } from "@terrane/presets/testing";
import fc from "fast-check";
import { expect, test } from "vitest";
import { APPLY, workplace } from "./programs.ts";

const KILLS = Number(process.env.TERRANE_TEST_KILLS ?? 6);
const SEED = Number(process.env.TERRANE_TEST_SEED ?? 1);
const KINDS = ["plain", "overlapping", "dependent"];

// Each object is a file that is named for its address and round, so the directory tells what really exists.
const resource = (kind, rest = "") => `
  resource "local_file" "${kind}" {
    count    = var.size
    filename = "objects/${kind}[\${count.index}]-\${var.round}"
    content  = "x"
    ${rest}
  }
`;
const CONFIGURATION = `
  variable "size" {}
  variable "round" {}
  ${resource("plain")}
  ${resource("overlapping", "lifecycle { create_before_destroy = true }")}
  ${resource("dependent", "depends_on = [local_file.plain, local_file.overlapping]")}
`;

const addressOf = (file) => `local_file.${file.split("-")[0]}`;
const filesIn = (state) =>
  JSON.parse(state || '{"resources":[]}').resources.flatMap(({ instances }) =>
    instances.map(({ attributes }) => basename(attributes.filename)),
  );

/** Kills an apply some microseconds after it has printed so many lines of progress. */
async function killedApply(place, lines, microseconds) {
  const { child, ended } = place.start("terrane", [...APPLY, "-parallelism=3"]);
  let left = lines;
  child.stdout.on("data", (data) => {
    left -= data.toString().match(/^Plan: |^local_file\S+( \(.*\))?: (Creat|Destr)/gm)?.length ?? 0;
    if (left >= 0 || child.killed) return;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, microseconds / 1000);
    child.kill("SIGKILL");
  });
  return ended;
}

describeWith(["provider:local"], "kill -9 at seeded moments", () => {
  test(`after each of ${KILLS}, every object is in the state or named as in flight, and the next apply converges`, {
    timeout: KILLS * 60_000,
  }, async () => {
    const place = workplace({ "main.tf": CONFIGURATION });
    const objects = () =>
      existsSync(join(place.directory, "objects")) ? readdirSync(join(place.directory, "objects")) : [];
    const moment = fc.record({
      size: fc.integer({ min: 0, max: 6 }),
      part: fc.nat(999),
      delay: fc.nat(4000),
      snapshots: fc.boolean(),
    });
    const tally = { kills: 0, recovered: 0, inFlight: 0, unrecorded: 0 };
    await place.terrane("init");
    for (const [round, { size, part, delay, snapshots }] of fc
      .sample(fc.noBias(moment), { seed: SEED, numRuns: KILLS * 3 })
      .entries()) {
      if (tally.kills === KILLS) break;
      Object.assign(place.env, {
        TF_VAR_size: size,
        TF_VAR_round: round,
        TF_STATE_PERSIST_INTERVAL: snapshots ? 0.001 : 600,
      });
      const lines = 2 * (objects().length + size * KINDS.length) + 1;
      const killed = await killedApply(place, Math.floor((lines * part) / 1000), delay);
      if (killed.code !== null) {
        expect(killed.code, killed.output).toBe(0);
        continue;
      }

      const { code, stdout, output } = await place.attempt("state", "pull");
      expect(code, output).toBe(0);
      const [recorded, real] = [filesIn(stdout), objects()];
      const unrecorded = real.filter((file) => !recorded.includes(file));
      const context = `round ${round}\n${killed.output}\n${output}`;
      for (const file of unrecorded) {
        expect(output, context).toContain(`create ${addressOf(file)}`);
        expect(killed.output, context).not.toContain(`${addressOf(file)}: Creation complete`);
      }
      for (const file of recorded.filter((each) => !real.includes(each)))
        expect(output, context).toContain(`delete ${addressOf(file)}`);
      tally.kills++;
      tally.recovered += Number(output.includes("Recovered the results"));
      tally.inFlight += Number(output.includes("were in flight"));
      tally.unrecorded += unrecorded.length;

      await place.terrane(...APPLY);
      const wanted = KINDS.flatMap((kind) =>
        Array.from({ length: size }, (_, at) => `${kind}[${at}]-${round}`),
      ).toSorted();
      expect([objects().toSorted(), filesIn(place.read("terraform.tfstate")).toSorted()], context).toEqual([
        wanted,
        wanted,
      ]);
      expect(
        readdirSync(place.directory).filter((name) => /journal|recovery/.test(name)),
        context,
      ).toEqual([]);
    }
    if (process.env.TERRANE_TEST_KILLS) console.log(tally);
    expect(tally.kills).toBe(KILLS);
    expect(tally.recovered).toBeGreaterThan(0);
  });
});
