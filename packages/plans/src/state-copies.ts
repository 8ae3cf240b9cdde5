/**
 * Finding the copies of secrets in a state, which records only the secrets themselves. An object that holds a copy is
 * found by its own attributes; what was computed from that, by its dependencies and by what it looks like.
 */
import { type AbsResourceInstance, configResourceOf, formatAddress } from "@terrane/addrs";
import { attributeAt, type Block, type ResourceSchema } from "@terrane/schema";
import type { State, StateInstance, StateObject } from "@terrane/states";
import {
  containsMark,
  hasMark,
  markPaths,
  objectValue,
  type Path,
  SECRET_COPY,
  SENSITIVE,
  type Value,
} from "@terrane/values";
import { markCopies, markLeaves, withCopiesOf } from "./copies.ts";
import { leafText, Secrets } from "./internal/resemblance.ts";
import { type Schemas, schemaOf, storedValue } from "./objects.ts";
import type { Plan } from "./plan.ts";

const secretBlocks = new WeakMap<Block, boolean>();

function hasSecret({ attributes }: Pick<Block, "attributes">): boolean {
  return [...attributes.values()].some(({ sensitive, nested }) => sensitive || (nested && hasSecret(nested)));
}

/** Whether a schema calls anything sensitive. */
function declaresSecret(block: Block): boolean {
  let found = secretBlocks.get(block);
  found ??= hasSecret(block) || [...block.blocks.values()].some((nested) => declaresSecret(nested.block));
  secretBlocks.set(block, found);
  return found;
}

/** Whether the provider may have set a place. With no schema, it may have set any. */
function isComputed(block: Block | undefined, path: Path): boolean {
  return !block || path.some((_, depth) => attributeAt(block, path.slice(0, depth + 1))?.computed);
}

/** A stored object, marked wherever it repeats one of its own secrets or one of `earlier`. */
export function markStoredCopies(value: Value, block: Block | undefined, ...earlier: readonly Value[]): Value {
  return markCopies(value, (path) => isComputed(block, path), ...earlier);
}

/** An attribute of any type is stored as its `type` and its `value`, while its sensitive paths lead straight into the value. */
function withoutSchema(object: StateObject): Value {
  const stored = storedValue({ ...object, sensitivePaths: [] }, undefined);
  if (stored.kind !== "object") return stored;
  const bare = (value: Value): Value =>
    (value.kind === "object" && value.entries.size === 2 && value.entries.has("type") && value.entries.get("value")) ||
    value;
  const marks = new Set([SENSITIVE]);
  return markPaths(
    objectValue(Array.from(stored.entries, ([name, value]) => [name, bare(value)])),
    object.sensitivePaths.map((path) => ({ path, marks })),
  );
}

function isCopy(value: Value): boolean {
  return hasMark(value, SECRET_COPY);
}

/** Secrets of another state, as a data source of this one has stored them. */
export interface BorrowedSecrets {
  readonly address: AbsResourceInstance;
  readonly values: readonly Value[];
}

/** The copies of secrets in one state. Only the objects that have a secret are read, and only when one is asked about. */
export class StateCopies {
  readonly #state: State;
  readonly #schemas: Schemas;
  #byResource: Map<string, Secrets> | undefined;
  readonly #all = new Secrets();
  /** The ids of the objects that hold a copy, where they are no secret. What refers to such an object often holds its id. */
  readonly #ids = new Set<string | undefined>();
  /** By the printed address of their data source. Nearly all may depend on that, so only what holds one whole is a copy. */
  readonly #borrowed = new Map<string, Secrets>();

  constructor(state: State, schemas: Schemas, borrowed: readonly BorrowedSecrets[] = []) {
    this.#state = state;
    this.#schemas = schemas;
    for (const { address, values } of borrowed) {
      const label = formatAddress(configResourceOf(address));
      const secrets = this.#borrowed.get(label) ?? new Secrets();
      for (const value of values) this.#borrowed.set(label, secrets.add(value, isCopy, true));
    }
  }

  /** The value of one of the state's objects, with its copies marked. */
  inObject(stored: Value, { dependencies }: Pick<StateObject, "dependencies">, schema?: ResourceSchema): Value {
    const value = this.#withBorrowed(stored, dependencies);
    const holders = dependencies.length > 0 ? this.#holders() : undefined;
    const sources = holders?.size ? dependencies.flatMap((other) => holders.get(formatAddress(other)) ?? []) : [];
    if (sources.length === 0) return markStoredCopies(value, schema?.block);
    const marked = markLeaves(value, (leaf, path) =>
      sources.some((secrets) => secrets.areIn(leaf) || (!isOwnId(path) && this.#derives(secrets, leaf))),
    );
    return markStoredCopies(marked, schema?.block);
  }

  /** The same for a data source, for which a state records no dependencies. */
  inData(stored: Value, schema?: ResourceSchema): Value {
    const value = this.#withBorrowed(stored);
    const marked = this.#holders().size === 0 ? value : markLeaves(value, (leaf) => this.#all.areIn(leaf));
    return markStoredCopies(marked, schema?.block);
  }

  /** Outputs that were computed from the state's objects, with their copies marked. */
  inOutputs(outputs: State["outputs"]): State["outputs"] {
    if (outputs.size === 0 || this.#holders().size + this.#borrowed.size === 0) return outputs;
    const marked = (value: Value): Value =>
      markLeaves(this.#withBorrowed(value), (leaf) => this.#derives(this.#all, leaf));
    return new Map(Array.from(outputs, ([name, output]) => [name, { ...output, value: marked(output.value) }]));
  }

  /** A value marked where it holds what some data sources have borrowed, or else what any has. */
  #withBorrowed(value: Value, from?: StateObject["dependencies"]): Value {
    if (this.#borrowed.size === 0) return value;
    const sources = from?.flatMap((other) => this.#borrowed.get(formatAddress(other)) ?? []) ?? [
      ...this.#borrowed.values(),
    ];
    return markLeaves(value, (leaf) => sources.some((secrets) => secrets.areIn(leaf)));
  }

  #derives(secrets: Secrets, leaf: Value): boolean {
    return !this.#ids.has(leafText(leaf)) && secrets.mayGive(leaf);
  }

  /** The copies that each resource holds, by its printed address. */
  #holders(): Map<string, Secrets> {
    if (this.#byResource) return this.#byResource;
    this.#byResource = new Map();
    for (const instance of this.#state.instances.values()) {
      if (instance.current) this.#read(this.#byResource, instance, instance.current);
      for (const object of instance.deposed.values()) this.#read(this.#byResource, instance, object);
    }
    return this.#byResource;
  }

  #read(holders: Map<string, Secrets>, { address, provider }: StateInstance, object: StateObject): void {
    const schema = schemaOf(this.#schemas, provider.config.source, address.resource);
    if (object.sensitivePaths.length === 0 && !(schema && declaresSecret(schema.block))) return;
    const value = markStoredCopies(schema ? storedValue(object, schema) : withoutSchema(object), schema?.block);
    if (!containsMark(value, SECRET_COPY)) return;
    const label = formatAddress(configResourceOf(address));
    holders.set(label, (holders.get(label) ?? new Secrets()).add(value, isCopy));
    this.#all.add(value, isCopy);
    const id = value.kind === "object" ? value.entries.get("id") : undefined;
    if (id?.kind === "string" && !id.marks) this.#ids.add(id.value);
  }
}

function isOwnId([step]: Path): boolean {
  return step?.kind === "attribute" && step.name === "id";
}

/** The outputs after an apply, with their copies marked: exactly where the plan has the output, and else as in any state. */
export function appliedOutputs(plan: Pick<Plan, "outputs" | "schemas">, state: State): State["outputs"] {
  const planned = new Map(plan.outputs.map(({ name, after }) => [name, after]));
  const others = new Map([...state.outputs].filter(([name]) => !planned.has(name)));
  const guessed = new StateCopies(state, plan.schemas).inOutputs(others);
  return new Map(
    Array.from(state.outputs, ([name, output]) => [
      name,
      guessed.get(name) ?? { ...output, value: withCopiesOf(output.value, planned.get(name)!) },
    ]),
  );
}
