/** `run`: scenario files against their recordings. */
import { type Command, inParallel, numberFlag } from "../command.ts";
import { checkFile, readScenarios } from "../scenario/library.ts";

/** Plays scenario files through Terrane in this process. It needs no OpenTofu. */
export const command: Command = {
  usage: "run [flags] FILE_OR_DIRECTORY...",
  flags: {
    seed: ["N", "Decides how long each operation takes; 0 unless set"],
    jobs: ["N", "Play this many scenarios at once; 2 unless set"],
  },
  async run(invocation) {
    const [files, seed] = [readScenarios(invocation.operands), numberFlag(invocation, "seed", 0, 0)];
    invocation.progress(`Repeat this run with --seed ${seed}`);
    const results = await inParallel(files, numberFlag(invocation, "jobs", 2), async (file) => {
      const differences = await checkFile(file, seed);
      invocation.progress(`${differences.length > 0 ? "FAIL" : "ok  "} ${file.name}`);
      return { name: file.name, differences };
    });
    const failed = results.filter(({ differences }) => differences.length > 0);
    return {
      passed: failed.length === 0,
      lines: [
        ...failed.flatMap(({ name, differences }) => [name, ...differences.map((line) => `  ${line}`)]),
        `${results.length - failed.length} passed, ${failed.length} failed`,
      ],
      data: { seed, scenarios: results },
    };
  },
};
