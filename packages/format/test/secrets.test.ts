import {
  renderHtml,
  renderMarkdown,
  renderPlan,
  renderReview,
  renderValue,
  renderWhy,
  whyToJson,
} from "@terrane/format";
import type { PlanChanges, ResourceChange } from "@terrane/plans";
import { blockOf, nestedAttribute } from "@terrane/schema";
import {
  attributeStep,
  fromPlain,
  mark,
  nullValue,
  objectValue,
  SENSITIVE,
  stringType,
  stringValue,
  tupleValue,
  unknownValue,
  unmarkDeep,
  type Value,
} from "@terrane/values";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { change, explain, object, planOf } from "./sample.ts";

const SECRET = "s3cr3t";

function publicViews(plan: PlanChanges): string {
  return [renderReview, renderMarkdown, renderHtml].map((render) => render(plan) + render(plan, { explain })).join("");
}

function allViews(plan: PlanChanges): string {
  const explanations = plan.changes.map(explain);
  return renderPlan(plan) + publicViews(plan) + renderWhy(explanations) + whyToJson(explanations);
}

const harmless = fc.constantFrom(
  nullValue(),
  ...["a", "a\nb", '{"a":1}', 1, [1], { a: 1 }].map((each) => fromPlain(each)),
);
const secret = fc
  .constantFrom<unknown>(SECRET, `a: 1\nb: ${SECRET}\n`, `{"k":"${SECRET}"}`, { [SECRET]: 1 }, [SECRET], {
    name: SECRET,
  })
  .map((each) => mark(fromPlain(each as never), SENSITIVE));
const route = fc.array(fc.tuple(fc.constantFrom("id", "name", "a", 0, 1), harmless), { maxLength: 4 });

/** Puts a value at the end of a path, with another beside it at each step. */
function planted(value: Value, steps: readonly (readonly [string | number, Value])[]): Value {
  return steps.reduce(
    (inner, [key, beside]) =>
      typeof key === "string"
        ? objectValue([
            [key, inner],
            ["other", beside],
          ])
        : tupleValue(key ? [beside, inner] : [inner, beside]),
    value,
  );
}

describe("a secret", () => {
  it.each([renderPlan, renderReview, renderMarkdown, renderHtml])("shows in %o only with showSensitive", (render) => {
    const plan = planOf([change("box.a", undefined, mark(stringValue(SECRET), SENSITIVE))]);
    expect(render(plan)).not.toContain(SECRET);
    expect(render(plan, { showSensitive: true })).toContain(SECRET);
  });

  it("at any path shows in no view", () => {
    const property = fc.property(
      secret,
      fc.oneof(harmless, secret, fc.constant(unknownValue())),
      route,
      fc.option(route),
      (hidden, other, steps, otherSteps) => {
        const [one, two] = [planted(hidden, steps), planted(other, otherSteps ?? steps)];
        const known = two.hasUnknowns ? nullValue() : two;
        const replace: Partial<ResourceChange> = { action: "delete-create", replacePaths: [[attributeStep("input")]] };
        const changes = [
          change("box.a", one, two),
          change("box.b", known, one),
          change("box.c", undefined, one),
          change("box.d", one, undefined),
          change("box.e", one, two, replace),
          change("box.f", one, undefined, { action: "forget" }),
          change("box.g", one, one, { action: "no-op", importId: "g" }),
        ];
        const outputs = [
          { name: "a", action: "update", before: unmarkDeep(one), after: unmarkDeep(two), sensitive: true },
          { name: "b", action: "update", before: one, after: two, sensitive: false },
        ] as const;
        expect(
          allViews(planOf(changes, { outputs, drift: changes.slice(0, 2), mode: "refresh-only" })) + renderValue(one),
        ).not.toContain(SECRET);
      },
    );
    fc.assert(property, { seed: 4, numRuns: 300 });
  });

  it.each(["single", "list", "set", "map"] as const)(
    "that only the schema knows of, in a %s nesting, shows in no view",
    (nesting) => {
      const attributes = {
        name: { type: stringType, optional: true, sensitive: true },
        port: { type: stringType, optional: true },
      };
      const block = blockOf({
        attributes: { input: { ...nestedAttribute(nesting, attributes, { optional: true }) } },
        blocks: { rule: { nesting, block: blockOf({ attributes }) } },
      });
      const side = (port: string) => {
        const one = { name: SECRET, port };
        const value = fromPlain(nesting === "single" ? one : nesting === "map" ? { k: one } : [one]);
        return object({ input: value, rule: value });
      };
      const none = new Map();
      const schema = {
        provider: block,
        managed: new Map([["box", { version: 0, block }]]),
        data: none,
        ephemeral: none,
        functions: none,
        plansDestroy: false,
      };
      const update = change("box.a", nullValue(), nullValue(), { before: side("80"), after: side("81") });
      const text = allViews(planOf([update], { schemas: new Map([["terraform.io/builtin/terraform", schema]]) }));
      expect(text).toContain('"81"');
      expect(text).not.toContain(SECRET);
    },
  );

  it.each(["is", "was"])(
    "that terraform_data copied to output shows only in the standard rendering, where input %s sensitive",
    (when) => {
      const input = (hidden: boolean, text: string) =>
        objectValue([["a", hidden ? mark(stringValue(text), SENSITIVE) : stringValue(text)]]);
      const before = object({ input: input(when === "was", SECRET), output: input(false, SECRET) });
      const after = object({ input: input(when === "is", "next"), output: unknownValue() });
      const plan = planOf([
        change("terraform_data.a", before, after, {
          before,
          after,
          action: "delete-create",
          replacePaths: [[attributeStep("output")]],
        }),
      ]);
      expect(renderPlan(plan)).toContain(SECRET);
      expect(publicViews(plan)).not.toContain(SECRET);
    },
  );
});
