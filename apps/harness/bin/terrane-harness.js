#!/usr/bin/env node
import { existsSync } from "node:fs";

const bundle = new URL("../dist/harness.cjs", import.meta.url);
if (existsSync(bundle)) await import(bundle.href);
else {
  console.error('The harness is not built yet. Run "npm run build".');
  process.exitCode = 2;
}
