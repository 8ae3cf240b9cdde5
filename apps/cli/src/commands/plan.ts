/** `plan`. */
import { writePlanFile } from "@terrane/node/project";
import { hasChanges, type SavedPlan } from "@terrane/plans";
import * as Effect from "effect/Effect";
import { type Cli, defineCommand } from "../command.ts";
import { switchFlag, textFlag } from "../flags.ts";
import { planAndShow, planningFlags } from "../planning.ts";
import { openSession, sessionFlags } from "../session.ts";

function nextStep({ identity, output }: Cli, out: string | undefined, generated: string | undefined): string {
  const rule = output.paint("─".repeat((output.text.width ?? 78) - 1), "grey");
  const apply = `${identity.command} apply`;
  const text = generated
    ? `Configuration was written to ${generated}. Review it before you apply.`
    : out
      ? `Saved the plan to: ${out}\n\nTo perform exactly these actions, run the following command to apply:\n    ${apply} ${JSON.stringify(out)}`
      : `Note: You didn't use the -out option to save this plan, so "${apply}"\nwill make a new one, which may differ.`;
  return `\n${rule}\n\n${text}`;
}

/** The command. */
export const command = defineCommand({
  description:
    "Compares the configuration with the real objects, and shows what an apply would change. It changes nothing.",
  flags: {
    out: textFlag("FILE", 'Save the plan, for "apply FILE". The file may hold secrets.'),
    "detailed-exitcode": switchFlag("Exit with 2 if there are changes, 0 if there are none, and 1 on errors."),
    "generate-config-out": textFlag("FILE", "Write a resource block into this new file for each import that has none."),
    ...planningFlags,
    ...sessionFlags,
  },
  run: (cli, flags) =>
    Effect.gen(function* () {
      const session = yield* openSession(cli, flags);
      const save = (plan: SavedPlan): ReturnType<typeof writePlanFile> =>
        flags.out ? writePlanFile(session.project, plan, flags.out) : Effect.void;
      const { saved } = yield* planAndShow(session, flags, "Plan", save);
      yield* save(saved);
      if (!hasChanges(saved.plan)) return 0;
      const generated = saved.plan.changes.some(({ generatedConfig }) => generatedConfig);
      if (!cli.env.TF_IN_AUTOMATION)
        session.view.remark(nextStep(cli, flags.out, generated ? flags["generate-config-out"] : undefined));
      return flags["detailed-exitcode"] ? 2 : 0;
    }),
});
