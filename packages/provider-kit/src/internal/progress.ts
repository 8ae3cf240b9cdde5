/** What is true of an object while a handler changes it. */
import { attributeStep, nullValue, objectValue, unknownAsNull, type Value } from "@terrane/values";
import type { Shape } from "../shapes.ts";
import { decodeObject } from "./decode.ts";
import { encodeField, isRecord, partOf } from "./encode.ts";

/** The steps that one handler has recorded, over the object that it started from. */
export class Progress {
  readonly #shape: Shape;
  readonly #start: Value;
  readonly #steps = new Map<string, Value>();
  #begun = false;

  constructor(shape: Shape, start: Value) {
    this.#shape = shape;
    this.#start = start;
  }

  /** Whether anything has been recorded. */
  get begun(): boolean {
    return this.#begun;
  }

  /** The object after the steps so far. */
  get current(): Value {
    return this.#object((name) => this.#steps.get(name) ?? partOf(this.#start, name));
  }

  /** Takes a patch, or a function that gives one. */
  readonly record = (step: unknown): void => {
    this.#take(typeof step === "function" ? step(decodeObject(this.#shape, this.current)) : step, this.#start);
  };

  /** The object after success: as planned, with the handler's result over it. What neither tells is as it last was. */
  finish(planned: Value, result: unknown): Value {
    const recorded = new Map(this.#steps);
    this.#steps.clear();
    for (const [name, value] of "entries" in planned ? planned.entries : []) {
      const last = value.hasUnknowns ? recorded.get(name) : undefined;
      if (last || value.kind !== "unknown") this.#steps.set(name, last ?? value);
    }
    this.#take(result, planned);
    return this.current;
  }

  /** A field that does not fit throws only once the others are in, for one of them may be the id. */
  #take(patch: unknown, prior: Value): void {
    this.#begun = true;
    if (!isRecord(patch)) return;
    const problems: unknown[] = [];
    for (const [name, field] of Object.entries(this.#shape.fields ?? {})) {
      try {
        if (patch[name] !== undefined)
          this.#steps.set(name, encodeField(field, patch[name], partOf(prior, name), [attributeStep(name)]));
      } catch (problem) {
        problems.push(problem);
      }
    }
    if (problems.length > 0) throw new Error("The provider's result does not fit its schema", { cause: problems[0] });
  }

  #object(part: (name: string) => Value | undefined): Value {
    const fields = Object.entries(this.#shape.fields ?? {});
    return unknownAsNull(objectValue(fields.map(([name, { shape }]) => [name, part(name) ?? nullValue(shape.type)])));
  }
}
