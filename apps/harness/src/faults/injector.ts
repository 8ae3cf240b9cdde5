/** A provider over the cloud that goes wrong in one way, at one call. */
import type { ObjectAnswer, Provider } from "@terrane/providers";
import { stringType, stringValue, unknownValue, type Value } from "@terrane/values";
import * as Effect from "effect/Effect";
import { turns } from "../players.ts";
import type { Random } from "../random.ts";
import { amended, answered, noObject, refused, simProvider, textAt } from "../simulated/provider.ts";
import { type Cloud, mentionsOf } from "./cloud.ts";

/** The ways in which a cloud answers more calls than it bears. They come in a plan, and not at one call. */
export const PRESSURES = ["cloud that throttles", "cloud that refuses", "cloud that says gone"] as const;

/** One of them. */
export type Pressure = (typeof PRESSURES)[number];

/** Every kind of fault. */
export const FAULTS = [
  "error",
  "error after the change",
  "error in a read or plan",
  "crash",
  "invalid answer",
  "slow call",
  "storage failure",
  "signal",
  "two signals",
  "kill",
  "lost disk",
  ...PRESSURES,
] as const;

/** One kind of fault. */
export type Fault = (typeof FAULTS)[number];

/** The faults of one command. */
export class Injector {
  /** The objects that were made without the engine hearing of it, or that it may not have had the time to note. */
  readonly unheard = new Set<string>();
  /** Whether the command came as far as the fault. */
  fired = false;
  /** Does what the fault does outside the provider. */
  strike: () => Effect.Effect<void> = () => Effect.void;
  readonly #cloud: Cloud;
  readonly #random: Random;
  readonly #fault: Fault | undefined;
  #callsLeft: number;

  /** The fault comes at a seeded one of the first `calls` calls. */
  constructor(cloud: Cloud, random: Random, fault?: Fault, calls = 1) {
    this.#cloud = cloud;
    this.#random = random;
    this.#fault = fault;
    this.#callsLeft = random.between(1, calls);
  }

  /** A new instance of the provider. A crash ends that instance alone. */
  provider(): Provider {
    const life = { crashed: false };
    const asked = <A extends ObjectAnswer>(answer: () => Effect.Effect<A>): Effect.Effect<A> =>
      Effect.zipWith(Effect.suspend(answer), Effect.spanAnnotations, (given, { trial }) =>
        life.crashed || (this.#fault === "error in a read or plan" && this.#isDue(trial === true))
          ? { ...given, ...refused(noObject, "No answer.") }
          : given,
      );
    return {
      ...simProvider,
      readResource: ({ prior }) =>
        asked(() => Effect.succeed(answered(this.#cloud.objects.get(textAt(prior, "id")!) ?? noObject))),
      readDataSource: (type, config) => asked(() => simProvider.readDataSource(type, config)),
      planResourceChange: (request) => asked(() => simProvider.planResourceChange(request)),
      applyResourceChange: ({ prior, planned }) => this.#apply(life, prior, planned),
    };
  }

  /** An error in a trial plan, which only looks for a note on moves, must not fail the command. So that does not count as fired. */
  #isDue(inTrial = false): boolean {
    const due = --this.#callsLeft === 0;
    this.fired ||= due && !inTrial;
    return due;
  }

  #apply(life: { crashed: boolean }, prior: Value, planned: Value): Effect.Effect<ObjectAnswer> {
    return Effect.gen({ self: this }, function* () {
      const lost = { ...refused(noObject, "The provider has crashed."), lost: true };
      if (life.crashed) return lost;
      const fault =
        this.#fault !== undefined && this.#fault !== "error in a read or plan" && this.#isDue()
          ? this.#fault
          : undefined;
      const [early, wait] = [this.#random.chance(0.5), this.#random.pick([1, 3, 10, 40])];
      this.#cloud.receive(prior, planned);
      // A result must be safe before anything that depends on it starts.
      for (const id of mentionsOf(planned)) this.unheard.delete(id);
      if (fault && early) yield* this.strike();
      yield* fault === "slow call" ? Effect.sleep(60) : turns(wait);
      if (fault === "error") return refused(prior, `The cloud said no to ${textAt(planned, "secret") ?? "that"}.`);
      life.crashed ||= fault === "crash";
      if (life.crashed && early) return lost;

      const result = this.#cloud.perform(prior, planned);
      const abrupt = this.#fault === "kill" || this.#fault === "lost disk" || this.#fault === "two signals";
      if (prior.kind === "null" && (life.crashed || abrupt)) this.unheard.add(textAt(result, "id")!);
      if (fault && !early) yield* this.strike();
      if (life.crashed) return lost;
      if (fault === "error after the change")
        return refused(result.kind === "null" ? prior : result, "The cloud timed out.");
      return answered(fault === "invalid answer" ? this.#spoiled(prior, result) : result);
    });
  }

  /** A deleted object that is still there, an unknown that is left, or a value other than the planned one. */
  #spoiled(prior: Value, result: Value): Value {
    if (result.kind === "null") return prior;
    return amended(
      result,
      this.#random.chance(0.5) ? { revision: unknownValue(stringType) } : { name: stringValue("another") },
    );
  }
}
