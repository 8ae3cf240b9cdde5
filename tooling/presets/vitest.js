import { relative } from "node:path";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import { isComplete, readResults, resultsFile } from "./results.js";

// Workspace packages resolve to their sources, so one package's tests run without building the others.
const conditions = ["@terrane/source", "node"];

/** CI adds up the results of all packages. Its round with peers leaves out the files that needed none. */
function settingsFor(round) {
  if (!round) return {};
  const reporters = ["default", ["json", { outputFile: resultsFile(round) }]];
  // CI's summary shows only a failure's message, so the values must be in that.
  const settings = { reporters, chaiConfig: { truncateThreshold: 600 } };
  if (round === "bare") return settings;
  const complete = readResults(".", "bare").filter(isComplete);
  return { ...settings, exclude: complete.map(({ name }) => relative(".", name)), passWithNoTests: true };
}

export default defineConfig({
  resolve: { conditions },
  ssr: { resolve: { conditions } },
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: [fileURLToPath(new URL("cli-config.js", import.meta.url))],
    testTimeout: 60_000,
    hookTimeout: 120_000,
    maxWorkers: 2,
    ...settingsFor(process.env.TERRANE_TEST_ROUND),
  },
});
