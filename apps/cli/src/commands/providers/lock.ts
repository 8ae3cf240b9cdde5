/** `providers lock`. */
import { lockProject } from "@terrane/node/project";
import * as Effect from "effect/Effect";
import { defineCommand } from "../../command.ts";
import { listFlag, textFlag } from "../../flags.ts";
import { projectOf, variableFlags } from "../../open-project.ts";
import { installView } from "../../views/install-view.ts";

/** The command. */
export const command = defineCommand({
  usage: "[PROVIDER...]",
  arity: [0, Infinity],
  description:
    "Records in .terraform.lock.hcl the hashes of the providers' packages, also for other platforms. It installs nothing, and asks each provider's own registry, whatever mirrors the CLI configuration names.",
  flags: {
    platform: listFlag("OS_ARCH", "Such as darwin_arm64; this machine's unless set. May be repeated."),
    "fs-mirror": textFlag("DIR", "Take the packages from this directory."),
    "net-mirror": textFlag("URL", "Take the packages from this network mirror."),
    ...variableFlags,
  },
  run: (cli, flags, only) =>
    Effect.gen(function* () {
      const { output, identity } = cli;
      const { say, onEvent } = installView(cli, false);
      const { lockFile } = yield* lockProject(yield* projectOf(cli, flags, { onEvent }), {
        only,
        platforms: flags.platform,
        filesystemMirror: flags["fs-mirror"],
        networkMirror: flags["net-mirror"],
      });
      const news = lockFile === "unchanged" ? "found nothing to add to the lock file" : "has updated the lock file";
      output.report();
      say(`\n${output.paint("Success!", "bold", "green")} ${identity.product} ${news}.`);
    }),
});
