/** `checks`: how each block's conditions came out. */
import { formatModule, formatModulePath, parseConfigResource, parseResourceInstance } from "@terrane/addrs";
import type { CheckResult } from "@terrane/states";
import { compareStrings } from "@terrane/values";
import * as Result from "effect/Result";
import { type Fields, unlessEmpty } from "./modules.ts";

/** The last two steps of the address of an output, a variable or a check, none of which has a key. */
const NAME = /(?:^|\.)(?:output|var|check)\.([^."]+)$/;

function moduleOfName(address: string): string | undefined {
  return address.replace(NAME, "") || undefined;
}

function blockAddress({ objectKind, configAddress }: CheckResult): Fields {
  if (objectKind !== "resource") {
    const kind = objectKind === "output" ? "output_value" : objectKind;
    return {
      kind,
      module: moduleOfName(configAddress),
      name: NAME.exec(configAddress)?.[1],
      to_display: configAddress,
    };
  }
  const block = Result.getOrUndefined(parseConfigResource(configAddress));
  return {
    kind: "resource",
    mode: block?.resource.mode,
    module: (block && formatModulePath(block.module)) || undefined,
    name: block?.resource.name,
    to_display: configAddress,
    type: block?.resource.type,
  };
}

function objectAddress({ objectKind }: CheckResult, address: string): Fields {
  if (objectKind !== "resource") return { module: moduleOfName(address), to_display: address };
  const instance = Result.getOrUndefined(parseResourceInstance(address));
  return {
    instance_key: instance?.key,
    module: (instance && formatModule(instance.module)) || undefined,
    to_display: address,
  };
}

/** The results in the order of their addresses; undefined for none. */
export function checksJson(checks: readonly CheckResult[]): Fields[] | undefined {
  return unlessEmpty(
    checks
      .toSorted((a, b) => compareStrings(a.configAddress, b.configAddress))
      .map((check) => ({
        address: blockAddress(check),
        status: check.status,
        instances: unlessEmpty(
          check.objects
            .toSorted((a, b) => compareStrings(a.address, b.address))
            .map(({ address, status, failureMessages }) => ({
              address: objectAddress(check, address),
              status,
              problems: unlessEmpty(failureMessages.toSorted(compareStrings).map((message) => ({ message }))),
            })),
        ),
      })),
  );
}
