/** One resource instance together with the provider that answers for it. */
import {
  type AbsResourceInstance,
  formatAddress,
  type ProviderInstanceAddress,
  shortProviderSource,
} from "@terrane/addrs";
import type { ResourceBlock } from "@terrane/configs";
import { type Diagnostic, error } from "@terrane/diagnostics";
import type { Action } from "@terrane/plans";
import type { Answer, Provider } from "@terrane/providers";
import type { ResourceSchema } from "@terrane/schema";
import type { StateInstance, StateObject } from "@terrane/states";
import { formatPath, type MappingValue, type Value, type ValueError } from "@terrane/values";
import * as Effect from "effect/Effect";
import * as Result from "effect/Result";
import type { ObjectName, Step } from "../../events.ts";
import { locate } from "../providers/locate.ts";
import type { Reported } from "../report.ts";
import type { Run } from "../run.ts";
import { encodeObject, type ObjectNotes, sameObject } from "./codec.ts";

const NO_DEPOSED: StateInstance["deposed"] = new Map();

/** What a remote is made of. */
export interface RemoteParts {
  readonly address: AbsResourceInstance;
  readonly label: string;
  readonly schema: ResourceSchema;
  readonly provider: Provider;
  readonly providerAddress: ProviderInstanceAddress;
  readonly meta: Value | undefined;
  /** Undefined where the configuration no longer has the resource. */
  readonly block: ResourceBlock | undefined;
}

/** What the events about a step say besides its address. */
export interface StepDetail {
  readonly value?: Value | undefined;
  readonly name?: ObjectName | undefined;
  readonly deposed?: string | undefined;
  readonly action?: Action | undefined;
}

function nameOf(value: Value | undefined): ObjectName | undefined {
  if (value?.kind !== "object" || value.marks) return undefined;
  return nameUnder(value, "id") ?? nameUnder(value, "name");
}

function nameUnder({ entries }: MappingValue, key: string): ObjectName | undefined {
  const attribute = entries.get(key);
  return attribute?.kind === "string" && !attribute.marks ? { key, value: attribute.value } : undefined;
}

/** One instance and its provider: where calls about it are timed, and where their answers are reported and stored. */
export class Remote implements RemoteParts {
  readonly run: Run;
  readonly address: AbsResourceInstance;
  readonly label: string;
  readonly schema: ResourceSchema;
  readonly provider: Provider;
  readonly providerAddress: ProviderInstanceAddress;
  readonly meta: Value | undefined;
  readonly block: ResourceBlock | undefined;

  constructor(run: Run, parts: RemoteParts) {
    this.run = run;
    this.address = parts.address;
    this.label = parts.label;
    this.schema = parts.schema;
    const { standIns } = run.options;
    this.provider =
      standIns?.providerFor(parts.address, parts.providerAddress.config, parts.provider) ?? parts.provider;
    this.providerAddress = parts.providerAddress;
    this.meta = parts.meta;
    this.block = parts.block;
  }

  get type(): string {
    return this.address.resource.type;
  }

  /** An answer's diagnostics, placed in the source and without the secrets of `values`. */
  located({ diagnostics }: Answer, ...values: readonly Value[]): readonly Diagnostic[] {
    return diagnostics.length === 0 ? diagnostics : locate(diagnostics, this.block, this.schema.block, ...values);
  }

  /** Reports an answer's diagnostics, and stops on an error. */
  check(answer: Answer, ...values: readonly Value[]): Effect.Effect<void, Reported> {
    if (answer.diagnostics.length === 0) return Effect.void;
    return this.run.report.check(this.located(answer, ...values), this.label);
  }

  /**
   * Checks the answer to a call, and goes on with it. Where the provider has answered already, as one in this process
   * may have, all of that happens at once and not when the result is run.
   */
  answered<Given extends Answer, A>(
    call: Effect.Effect<Given, Reported>,
    values: readonly Value[],
    next: (answer: Given) => Effect.Effect<A, Reported>,
  ): Effect.Effect<A, Reported> {
    return Effect.flatMapEager(call, (answer) =>
      Effect.flatMapEager(this.check(answer, ...values), () => next(answer)),
    );
  }

  /** The error for an answer that breaks the protocol's rules. */
  fault(summary: string, what: string, problems: readonly ValueError[] = []): Diagnostic {
    const lines = problems.map(({ path, message }) => `\n  ${formatPath(path) || "the object"}: ${message}`).join("");
    const source = shortProviderSource(this.providerAddress.config.source);
    const detail = `For ${this.label}, the provider ${source} ${what}${lines ? `:${lines}\n\n` : ". "}This is a fault in the provider. Report it to its maintainers.`;
    return error(summary, detail, this.block?.range);
  }

  /** Reports an error about this instance, and stops. */
  fail(diagnostic: Diagnostic): Effect.Effect<never, Reported> {
    return this.run.report.fail(diagnostic, this.label);
  }

  /** Does work between the events that say that it has started and finished. */
  step<A>(
    step: Step,
    detail: StepDetail,
    work: () => Effect.Effect<A, Reported>,
    result?: (done: A) => Value,
  ): Effect.Effect<A, Reported> {
    const { onEvent } = this.run.options;
    if (!onEvent) return Effect.suspend(work);
    return Effect.suspend(() => {
      const { address } = this;
      const { deposed, action } = detail;
      const name = detail.name ?? nameOf(detail.value);
      const start = process.uptime();
      onEvent({ kind: "step-started", step, address, deposed, action, name });
      return Effect.onExit(Effect.suspend(work), (exit) => {
        const failed = exit._tag === "Failure";
        const last = !failed && result ? nameOf(result(exit.value)) : name;
        const milliseconds = (process.uptime() - start) * 1000;
        onEvent({ kind: "step-finished", step, address, deposed, action, name: last, failed, milliseconds });
        return Effect.void;
      });
    });
  }

  /** A value as the state stores it. */
  encode(value: Value, notes: ObjectNotes): Effect.Effect<StateObject, Reported> {
    const encoded = encodeObject(this.schema, value, notes);
    if (Result.isSuccess(encoded)) return Effect.succeed(encoded.success);
    return this.fail(this.fault("Invalid object", "gave what cannot be stored", [encoded.failure]));
  }

  /** Puts an object in the run's state, as the current one or under a deposed key; undefined removes it. */
  store(object: StateObject | undefined, deposedKey?: string): void {
    const before = this.run.state.get(this.label);
    if (!before && !object) return;
    let current = before?.current;
    let deposed = before?.deposed ?? NO_DEPOSED;
    if (deposedKey === undefined) current = object && current && sameObject(current, object) ? current : object;
    else if (object) deposed = new Map(deposed).set(deposedKey, object);
    else deposed = new Map([...deposed].filter(([key]) => key !== deposedKey));
    const { address, providerAddress: provider } = this;
    if (before && current === before.current && deposed === before.deposed && sameProvider(before, provider)) return;
    this.run.state.set({ address, provider, current, deposed, resourceExtra: before?.resourceExtra });
  }
}

const providerTexts = new WeakMap<ProviderInstanceAddress, string>();

function providerText(address: ProviderInstanceAddress): string {
  let text = providerTexts.get(address);
  if (text === undefined) providerTexts.set(address, (text = formatAddress(address)));
  return text;
}

function sameProvider({ provider }: StateInstance, other: ProviderInstanceAddress): boolean {
  return provider === other || providerText(provider) === providerText(other);
}
