/** What names mean at one place in the configuration, and what is asked there. */
import type { SourceRange } from "@terrane/diagnostics";
import { childContext, type EvalContext, type Expression, evaluate } from "@terrane/hcl";
import type { Subject } from "@terrane/lang";
import { mark, unknownValue, type Value } from "@terrane/values";
import type { Route } from "./route.ts";
import type { Place } from "./world.ts";

/** Resources have their `planned` values, or the `former` ones that the last run left. All else is alike in both. */
export type Era = "planned" | "former";

/** Marks an unknown that stands for what the plan knew and does not record, such as the result of a provider's function. */
export const OPAQUE = Object.freeze({});

/** A value that the plan does not record. */
export const opaque: Value = mark(unknownValue(), OPAQUE);

/** Why is the part of a value at this route unknown, or other than it was? */
export interface Question {
  readonly route: Route;
  readonly unknown: boolean;
  /** What the state has in its place, for as long as the part is passed on untouched. */
  readonly old: Value | undefined;
  /** It ends up in something sensitive, so neither values nor keys may be shown. */
  readonly secret: boolean;
  /** What is computed from it is the same in both eras, so no resource is to blame. */
  readonly inert: boolean;
}

/** Something that goes into the part that a question is about. */
export type Input = { readonly range: SourceRange; readonly question: Question } & (
  | { readonly kind: "text"; readonly value: Value | undefined }
  | { readonly kind: "function"; readonly name: string }
  | { readonly kind: "reference"; readonly place: Place; readonly subject: Subject }
);

/** Passes a question about a name on to what the name stands for. */
export type Binding = (question: Question) => Iterable<Input>;

/** A module instance with the names that a repeated block or a for expression adds. */
export class Frame {
  readonly place: Place;
  readonly contexts: Readonly<Record<Era, EvalContext>>;
  readonly bindings: ReadonlyMap<string, Binding>;
  #values: Record<Era, Map<Expression, Value>> | undefined;

  constructor(place: Place, contexts: Frame["contexts"], bindings: Frame["bindings"] = new Map()) {
    this.place = place;
    this.contexts = contexts;
    this.bindings = bindings;
  }

  /** The value of an expression, worked out once. What fails is unknown. */
  value(expression: Expression, era: Era = "planned"): Value {
    const known = (this.#values ??= { planned: new Map(), former: new Map() })[era];
    if (!known.has(expression)) known.set(expression, evaluate(expression, this.contexts[era], []));
    return known.get(expression)!;
  }

  /** This frame with one more name. */
  with(name: string, valueIn: (era: Era) => Value, binding: Binding): Frame {
    const inner = (era: Era): EvalContext => {
      const outer = this.contexts[era];
      let context: EvalContext | undefined;
      return {
        resolve: (traversal, diagnostics) =>
          (traversal.root === name
            ? (context ??= childContext(outer, new Map([[name, valueIn(era)]])))
            : outer
          ).resolve(traversal, diagnostics),
        function: outer.function,
      };
    };
    const contexts = { planned: inner("planned"), former: inner("former") };
    return new Frame(this.place, contexts, new Map([...this.bindings, [name, binding]]));
  }
}

/** The question about all of something from which the answer is computed. */
export function wholly(question: Question, route: Route = []): Question {
  return { ...question, route, old: undefined };
}

/** Keeps what is worked out about an expression for as long as its frame lives. */
export function perFrame<E extends Expression, A>(work: (expression: E, frame: Frame) => A): typeof work {
  const frames = new WeakMap<Frame, Map<E, A>>();
  return (expression, frame) => {
    const known = frames.get(frame) ?? new Map<E, A>();
    frames.set(frame, known);
    if (!known.has(expression)) known.set(expression, work(expression, frame));
    return known.get(expression)!;
  };
}
