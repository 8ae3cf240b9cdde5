/** The plan of an estate, and its JSON. */
import { posix } from "node:path";
import { formatAddress } from "@terrane/addrs";
import type { Config } from "@terrane/configs";
import type { Explainer } from "@terrane/explain";
import type { RootPlan } from "@terrane/format";
import {
  type DeferralStep,
  type PlanChanges,
  hasChanges as rootHasChanges,
  planToJson as rootToJson,
  type SavedPlan,
} from "@terrane/plans";
import type { OrderedRoot, RootName } from "./layout.ts";

/** What an estate's plan keeps of a root besides its own plan. */
export interface RootRecord extends OrderedRoot {
  /** By the printed address of each `terraform_remote_state` that took planned outputs, the root whose plan gave them. */
  readonly foreseen: Readonly<Record<string, string>>;
  /** An earlier root's apply may change what it rests on. So the apply plans it again, and holds that to this plan. */
  readonly provisional: boolean;
}

/** The plan of one root. */
export interface PlannedRoot extends RootRecord {
  readonly saved: SavedPlan;
  readonly config: Config;
  /** Its chains go on into the roots that it reads, and name files from the estate's directory. */
  readonly explain: Explainer;
}

/** The plans of all roots that were asked for, each after those that it follows. */
export interface EstatePlan {
  /** Another for each plan. A root's state names the last saved plan that was applied to it. */
  readonly id: string;
  readonly mode: "normal" | "destroy" | "refresh-only";
  readonly roots: readonly PlannedRoot[];
}

/** Whether there is anything to apply. */
export function hasChanges({ roots }: EstatePlan): boolean {
  return roots.some(({ saved }) => rootHasChanges(saved.plan));
}

/** A root's plan without the reads that only hand on another root's outputs, and with its files named from the estate's. */
function forReview({ path, foreseen, saved: { plan } }: PlannedRoot): PlanChanges {
  const placed = (step: DeferralStep): DeferralStep =>
    step.location
      ? { ...step, location: { ...step.location, filename: posix.join(path, step.location.filename) } }
      : step;
  const { changes, deferral } = plan;
  return {
    ...plan,
    changes: changes.filter(
      ({ action, address }) => action !== "read" || !Object.hasOwn(foreseen, formatAddress(address)),
    ),
    deferral: deferral && {
      ...deferral,
      changes: deferral.changes.map((each) => ({ ...each, causes: each.causes.map(placed) })),
    },
  };
}

/** What `renderReview`, `renderMarkdown`, `renderHtml` and `renderDrift` of `@terrane/format` take. */
export function reviewed({ roots }: EstatePlan): RootPlan[] {
  return roots.map((root) => ({ root: root.name, plan: forReview(root), explain: root.explain }));
}

function entryText({ name, path, environment }: RootName, plan: string): string {
  return `${JSON.stringify({ path, environment, name }).slice(0, -1)},"plan":${plan}}`;
}

/** `{"roots": [{"path": …, "plan": …}]}`, with a standard JSON plan for each root. It holds sensitive values. */
export function planToJson({ roots }: EstatePlan): string {
  return `{"roots":[${roots.map((root) => entryText(root, rootToJson(root.saved.plan, root.config))).join(",")}]}`;
}
