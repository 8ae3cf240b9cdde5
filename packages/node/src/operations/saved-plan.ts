/** What can be told from a saved plan alone. */
import { formatProviderSource } from "@terrane/addrs";
import { type Config, dialectOf, type InputValue, loadConfig, sourcesOf } from "@terrane/configs";
import { type Explainer, type ExplainOptions, explain } from "@terrane/explain";
import { type Locks, parseLockFile, providerHostRule } from "@terrane/installer";
import type { SavedPlan } from "@terrane/plans";
import * as Effect from "effect/Effect";
import * as Result from "effect/Result";
import { stateProviders } from "../internal/requirements.ts";
import type { Project } from "../internal/project.ts";
import { SavedPlanError } from "../errors.ts";
import { retag } from "../internal/failures.ts";
import { type RunSetting, runOptions } from "../internal/workbench.ts";
import { staticOptions } from "../internal/root-module.ts";

/** The provider versions that a plan was made with. */
export function savedLocks({ lockFile }: SavedPlan): Effect.Effect<Locks, SavedPlanError> {
  return Effect.fromResult(parseLockFile({ name: "<the saved plan's lock file>", text: lockFile })).pipe(
    retag(SavedPlanError),
  );
}

/** The configuration that a plan was made from, whatever the directory holds now. */
export const savedConfig = Effect.fnUntraced(function* (
  project: Project,
  saved: SavedPlan,
): Effect.fn.Return<Config, SavedPlanError> {
  const { plan, sources, workspace } = saved;
  const variables = new Map<string, InputValue>(
    Array.from(plan.variables, ([name, value]) => [name, { value, origin: "the saved plan" }]),
  );
  const locked = Array.from((yield* savedLocks(saved)).values(), ({ source }) => source);
  const defaultHost = providerHostRule(project.install.program, [...locked, ...stateProviders(plan.previousState)]);
  // The directory's root module is read anyway, for its encryption. Where it is the same, it is not parsed again.
  const present = yield* Effect.orElseSucceed(project.root.module, () => undefined);
  const texts = new Map(sources.files.filter(({ name }) => !name.includes("/")).map(({ name, text }) => [name, text]));
  const same =
    present?.files.length === texts.size && present.files.every(({ name, text }) => texts.get(name) === text);
  const options = {
    ...staticOptions(project, variables),
    workspace,
    defaultHost,
    dialect: dialectOf(plan.dialect),
    root: same ? present : undefined,
    parsed: project.commons?.modules,
  };
  const { value, diagnostics } = yield* loadConfig(sourcesOf(sources), options);
  // Its warnings were shown when it was planned.
  return yield* project.accept(
    {
      value: value.config,
      diagnostics: diagnostics.filter(({ severity }) => severity === "error"),
    },
    SavedPlanError,
  );
});

/** The version of each provider that a plan was made with, by its printed source. */
export function providerVersions({ lockFile }: SavedPlan): Map<string, string> {
  const locks = Result.getOrUndefined(parseLockFile({ name: "", text: lockFile }));
  return new Map(Array.from(locks?.values() ?? [], ({ source, version }) => [formatProviderSource(source), version]));
}

/** Gives the causes of any change in a plan. `config` is the plan's own, and `links` joins it to other root modules' plans. */
export function explainer(
  project: RunSetting,
  saved: SavedPlan,
  config: Config,
  links: Pick<ExplainOptions, "root" | "upstream"> = {},
): Explainer {
  const { plan, workspace } = saved;
  return explain({
    ...runOptions(project, config),
    ...links,
    plan,
    workspace,
    providerVersions: providerVersions(saved),
  });
}
