/** How fast `@terrane/hcl` parses, beside `@cdktf/hcl2json`. */
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { parse } from "@terrane/hcl";
import { UsageError } from "../command.ts";

/** Throughputs are in megabytes a second. */
export interface Parsing {
  readonly files: number;
  readonly megabytes: number;
  readonly terrane: number;
  readonly hcl2json: number | undefined;
}

interface Hcl2Json {
  parse(name: string, text: string): Promise<unknown>;
}

const ROUNDS = 3;

/** Parses every `.tf` file below a directory; the best of three rounds counts. `rival` is where hcl2json is installed. */
export async function timeParsing(directory: string, rival: string | undefined): Promise<Parsing> {
  const sources = readdirSync(directory, { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".tf"))
    .map((name) => ({ name, text: readFileSync(join(directory, name), "utf8") }));
  if (sources.length === 0) throw new UsageError(`There is no .tf file below ${directory}.`);
  const megabytes = sources.reduce((sum, { text }) => sum + Buffer.byteLength(text), 0) / 1e6;
  const throughput = async (read: (source: (typeof sources)[number]) => unknown): Promise<number> => {
    let fastest = Infinity;
    for (let round = 0; round < ROUNDS; round++) {
      const start = performance.now();
      for (const source of sources) await read(source);
      fastest = Math.min(fastest, performance.now() - start);
    }
    return (megabytes * 1000) / fastest;
  };
  const terrane = await throughput((source) => {
    const [problem] = parse(source).diagnostics;
    if (problem) throw new UsageError(`${source.name} does not parse: ${problem.summary}`);
  });
  if (rival === undefined) return { files: sources.length, megabytes, terrane, hcl2json: undefined };
  const other: Hcl2Json = createRequire(resolve(rival, "package.json"))("./");
  return {
    files: sources.length,
    megabytes,
    terrane,
    hcl2json: await throughput(({ name, text }) => other.parse(name, text)),
  };
}
