import { readFileSync } from "node:fs";
import { formatAddress, parseProviderInstance, parseResourceInstance, parseTarget } from "@terrane/addrs";
import * as Result from "effect/Result";
import { emptyState, listInstances, type State, type StateInstance, type StateObject } from "../src/index.ts";

export const ok = Result.getOrThrow;
export const refusal = (result) => ok(Result.flip(result));
export const target = (text) => ok(parseTarget(text));
export const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), "utf8");

export const objectOf = (id, fields = {}): StateObject => ({
  tainted: false,
  schemaVersion: 0,
  attributes: JSON.stringify({ id, input: null, output: null, triggers_replace: null }),
  sensitivePaths: [],
  dependencies: [],
  createBeforeDestroy: false,
  ...fields,
});

/** An instance whose id is its first address, so that a test can tell where it came from. */
export const instanceAt = (text, fields = {}): StateInstance => ({
  address: ok(parseResourceInstance(text)),
  provider: ok(parseProviderInstance('provider["terraform.io/builtin/terraform"]')),
  current: objectOf(text),
  deposed: new Map(),
  ...fields,
});

export function stateOf(instances: readonly (string | StateInstance)[]): State {
  const all = instances.map((each) => (typeof each === "string" ? instanceAt(each) : each));
  return { ...emptyState("lineage"), instances: new Map(all.map((each) => [formatAddress(each.address), each])) };
}

export const addressesOf = (state) => listInstances(state).map(({ address }) => formatAddress(address));
