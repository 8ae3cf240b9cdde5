import { defineConfig } from "vitest/config";

// Workspace packages resolve to their sources, so one package's tests run without building the others.
const conditions = ["@terrane/source", "node"];

// CI adds up the results of all packages.
const reporters = process.env.TERRANE_TEST_SKIP_NONE
  ? { reporters: ["default", ["json", { outputFile: ".test-results.json" }]] }
  : {};

export default defineConfig({
  resolve: { conditions },
  ssr: { resolve: { conditions } },
  test: { include: ["test/**/*.test.ts"], testTimeout: 60_000, hookTimeout: 120_000, maxWorkers: 2, ...reporters },
});
