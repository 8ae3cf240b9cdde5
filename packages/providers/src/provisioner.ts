/** What the engine asks of a provisioner. */
import type { Block } from "@terrane/schema";
import type { Value } from "@terrane/values";
import type * as Effect from "effect/Effect";
import type { Answer } from "./provider.ts";

/** Something that runs after an object is created or before it is deleted. */
export interface Provisioner {
  readonly schema: Block;
  /** Runs with an unmarked, wholly known configuration, and gives its output a line at a time. Interruption ends it. */
  provision(config: Value, output: (line: string) => void): Effect.Effect<Answer>;
}
