import { defineConfig } from "vitest/config";

// Workspace packages resolve to their sources, so one package's tests run without building the others.
const conditions = ["@terrane/source", "node"];

export default defineConfig({
  resolve: { conditions },
  ssr: { resolve: { conditions } },
  test: { include: ["test/**/*.test.ts"], testTimeout: 60_000, hookTimeout: 120_000, maxWorkers: 2 },
});
