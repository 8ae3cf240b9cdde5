/** `providers mirror`. */
import { mirrorProject } from "@terrane/node/project";
import * as Effect from "effect/Effect";
import { defineCommand } from "../../command.ts";
import { listFlag } from "../../flags.ts";
import { projectOf, variableFlags } from "../../open-project.ts";
import { installView } from "../../views/install-view.ts";

/** The command. */
export const command = defineCommand({
  usage: "DIR",
  arity: [1, 1],
  description:
    "Downloads the providers that the configuration needs into a directory, which then serves as a filesystem mirror, or as the root of a network mirror.",
  flags: {
    platform: listFlag("OS_ARCH", "Such as darwin_arm64; this machine's unless set. May be repeated."),
    ...variableFlags,
  },
  run: (cli, flags, [directory]) =>
    Effect.flatMap(projectOf(cli, flags, { onEvent: installView(cli, false).onEvent }), (project) =>
      mirrorProject(project, { directory: directory!, platforms: flags.platform }),
    ),
});
