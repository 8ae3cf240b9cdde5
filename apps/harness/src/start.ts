/** Runs the harness as this process. */
import { main } from "./main.ts";

// Work that never answers would otherwise let the process end as if all were well.
process.exitCode = 2;
void main(process.argv.slice(2), {
  stdout: (text) => process.stdout.write(text),
  stderr: (text) => process.stderr.write(text),
}).then((status) => (process.exitCode = status));
