/** What answers for a mocked or overridden resource. It keeps made-up objects and real ones apart. */
import {
  type AbsResourceInstance,
  configResourceOf,
  formatAddress,
  type ResourceMode,
  targetContains,
} from "@terrane/addrs";
import type { Config, Dialect, MockProvider, MockSettings, ModuleOverride, ResourceOverride } from "@terrane/configs";
import { error, type SourceRange } from "@terrane/diagnostics";
import type { StandIns } from "@terrane/engine";
import { type ObjectAnswer, type ObjectRequest, type Provider, providerDefaults } from "@terrane/providers";
import { emptyValue, impliedType } from "@terrane/schema";
import type { StateInstance } from "@terrane/states";
import { decodeStoredJson, nullValue, type Value } from "@terrane/values";
import * as Effect from "effect/Effect";
import * as Result from "effect/Result";
import { type GivenValues, mockObject } from "./mock-object.ts";

/** The private data of every object that no provider has made. */
const MADE_UP = Buffer.from('{"terrane_mock":1}');

interface Given {
  readonly values: GivenValues;
  readonly during?: MockSettings["during"];
  /** An override names its object, so it can stand for an import. A mock of a whole type cannot. */
  readonly target?: unknown;
  readonly range: SourceRange;
}

function isMadeUp(object: { readonly private?: Uint8Array | undefined }): boolean {
  return object.private !== undefined && MADE_UP.equals(object.private);
}

/** Whether a provider has made any object of an instance. */
export function isReal({ address, current, deposed }: StateInstance): boolean {
  return address.resource.mode === "managed" && [current, ...deposed.values()].some((each) => each && !isMadeUp(each));
}

/** A provider's methods as own properties, so that some can be replaced. */
function methodsOf(provider: Provider): Provider {
  const methods = Object.keys(providerDefaults) as (keyof typeof providerDefaults)[];
  const bound = Object.fromEntries(methods.map((name) => [name, provider[name].bind(provider)]));
  return { ...providerDefaults, ...bound, schema: provider.schema };
}

/** The real provider still validates, since that needs no configuration. */
function standIn(real: Provider, given: Given, dialect: Dialect, seed: string, onRealObject: () => void): Provider {
  const { schema } = real;
  const { values, range, during = dialect.mocksKnownInPlan ? "plan" : "apply" } = given;
  const style = { seed: dialect.mocksAreDistinct ? seed : undefined, lenient: dialect.lenientMocks };
  const make = (mode: ResourceMode, type: string, config: Value, unknown = false): ObjectAnswer => {
    const problems: string[] = [];
    const value = mockObject(schema[mode].get(type)!.block, config, values, type, { ...style, unknown, problems });
    return { value, diagnostics: [...new Set(problems)].map((detail) => error("Invalid mock value", detail, range)) };
  };
  const planned = ({ type, prior, config, proposed }: Parameters<Provider["planResourceChange"]>[0]): ObjectAnswer => {
    if (prior.kind === "null") return make("managed", type, config, during === "apply");
    return dialect.mocksAreDistinct ? { value: proposed, diagnostics: [] } : make("managed", type, config);
  };
  const applied = ({ type, config, planned: value }: Parameters<Provider["applyResourceChange"]>[0]): ObjectAnswer =>
    value.hasUnknowns ? make("managed", type, config) : { value, diagnostics: [] };
  const imported = (type: string): Effect.Success<ReturnType<Provider["importResourceState"]>> => {
    if (!dialect.lenientMocks || !given.target)
      return { objects: [], diagnostics: [error("Cannot import", "The resource is mocked or overridden.")] };
    const { value, diagnostics } = make("managed", type, emptyValue(schema.managed.get(type)!.block));
    return { objects: [{ type, value, private: MADE_UP }], diagnostics };
  };
  const keep = (request: ObjectRequest, answer: ObjectAnswer): ObjectAnswer => {
    if (request.prior.kind !== "null" && !isMadeUp(request)) onRealObject();
    return { ...answer, private: MADE_UP };
  };
  return {
    ...providerDefaults,
    schema,
    validateResourceConfig: (mode, type, config) => real.validateResourceConfig(mode, type, config),
    upgradeResourceState: (type, stored) =>
      Result.match(decodeStoredJson(stored.json ?? "", impliedType(schema.managed.get(type)!.block)), {
        onSuccess: (value) => Effect.succeed({ value, diagnostics: [] }),
        onFailure: () => real.upgradeResourceState(type, stored),
      }),
    readResource: (request) => Effect.sync(() => keep(request, { value: request.prior, diagnostics: [] })),
    planResourceChange: (request) => Effect.sync(() => ({ ...keep(request, planned(request)), requiresReplace: [] })),
    applyResourceChange: (request) => Effect.sync(() => keep(request, applied(request))),
    importResourceState: (type) => Effect.sync(() => imported(type)),
    readDataSource: (type, config) => Effect.sync(() => make("data", type, config)),
    openEphemeral: (type, config) => Effect.sync(() => make("ephemeral", type, config)),
    closeEphemeral: () => Effect.succeed({ diagnostics: [] }),
  };
}

/** A made-up id may be that of a real object, so a provider never sees one: such an object counts as gone. */
function guarded(real: Provider): Provider {
  const gone = ({ prior }: ObjectRequest): ObjectAnswer => ({ value: nullValue(prior.type), diagnostics: [] });
  const stale = error("A made-up object cannot be changed", "An earlier run mocked it. Let this run refresh.");
  return {
    ...methodsOf(real),
    readResource: (request) => (isMadeUp(request) ? Effect.succeed(gone(request)) : real.readResource(request)),
    planResourceChange(request) {
      if (!isMadeUp(request)) return real.planResourceChange(request);
      const diagnostics = request.config.kind === "null" ? [] : [stale];
      return Effect.succeed({ ...gone(request), private: MADE_UP, requiresReplace: [], diagnostics });
    },
    applyResourceChange: (request) =>
      isMadeUp(request) ? Effect.succeed(gone(request)) : real.applyResourceChange(request),
  };
}

/** What one run puts in the place of the real thing. In each list, an earlier entry wins. */
export interface Replacements {
  readonly config: Config;
  /** The run's name. */
  readonly run: string;
  /** By the printed address of the provider configuration. */
  readonly mocks: ReadonlyMap<string, MockProvider>;
  readonly resources: readonly ResourceOverride[];
  /** The overrides of single instances of modules. */
  readonly calls: readonly ModuleOverride[];
}

/** The stand-ins of one run. An override replaces the mock's defaults, and is not merged with them. */
export class RunStandIns implements StandIns {
  /** The latest value of each ephemeral instance, by its printed address. */
  readonly ephemerals = new Map<string, { readonly address: AbsResourceInstance; readonly value: Value }>();
  /** The instances whose real objects a stand-in has taken over, and will never destroy. */
  readonly takenOver = new Set<string>();
  readonly #replacements: Replacements;

  constructor(replacements: Replacements) {
    this.#replacements = replacements;
  }

  onEphemeral: NonNullable<StandIns["onEphemeral"]> = (address, value) =>
    void this.ephemerals.set(formatAddress(address), { address, value });

  isMock: StandIns["isMock"] = (configuration) => this.#replacements.mocks.has(formatAddress(configuration));

  providerFor: StandIns["providerFor"] = (address, configuration, provider) => {
    const { config, run, mocks } = this.#replacements;
    const given = this.#givenFor(address, mocks.get(formatAddress(configuration)));
    if (!given) return guarded(provider);
    const label = formatAddress(address);
    return standIn(provider, given, config.dialect, `${run} ${label} `, () => this.takenOver.add(label));
  };

  outputsOf: NonNullable<StandIns["outputsOf"]> = (module) =>
    this.#replacements.calls.find(
      ({ instances }) =>
        instances!.module.length === module.length && targetContains(instances!, { kind: "module", module }),
    )?.outputs;

  /** An override with keys wins over one for a whole block, wherever each stands. */
  #givenFor(address: AbsResourceInstance, mock: MockProvider | undefined): Given | undefined {
    const label = formatAddress(configResourceOf(address));
    const overrides = [...this.#replacements.resources, ...(mock?.resourceOverrides ?? [])].filter(
      ({ target, instances }) => formatAddress(target) === label && (!instances || targetContains(instances, address)),
    );
    const override =
      overrides.find(({ instances }) => instances?.kind === "instance") ??
      overrides.find(({ instances }) => instances) ??
      overrides[0];
    if (override || !mock) return override;
    const own = mock.mocks.find(({ mode, type }) => mode === address.resource.mode && type === address.resource.type);
    // As in Terraform, the provider's override_during reaches only the types that have a block.
    return { values: own?.defaults ?? new Map(), during: own?.during, range: (own ?? mock).range };
  }
}
