/** All that is evaluated for one declared instance before its provider is asked. */
import { hasErrors } from "@terrane/diagnostics";
import type { Value } from "@terrane/values";
import type * as Effect from "effect/Effect";
import { contextOf, unknownInstance } from "../evaluate/lookup.ts";
import { judgePreconditions, type Site } from "../evaluate/resource-conditions.ts";
import { declaredRemote } from "../providers/choose.ts";
import type { Reported } from "../report.ts";
import type { Run } from "../run.ts";
import { resourceConfig } from "./config.ts";
import type { Remote } from "./remote.ts";

/** The instance with its provider. */
export function remoteAt(run: Run, site: Site): Effect.Effect<Remote, Reported> {
  return run.evaluate((found) => declaredRemote(run, site, found)!);
}

/** The instance's configuration, which is not evaluated unless its preconditions allow it. */
export function configAt(remote: Remote, site: Site): Effect.Effect<Value, Reported> {
  const { run } = remote;
  return run.evaluate((found) => {
    judgePreconditions(run, site, found);
    return hasErrors(found)
      ? unknownInstance(site.node)
      : resourceConfig(site.node, contextOf(run, site.scope, site), found);
  }, remote.label);
}
