/** Which registry is meant where an address names none. */
import type { ProviderSource } from "@terrane/addrs";

/** The program whose defaults apply: its registry, its CLI configuration file and its lock file's heading. */
export type Program = "tofu" | "terraform";

/** Each program's own registry. */
export const defaultHosts: Readonly<Record<Program, string>> = {
  tofu: "registry.opentofu.org",
  terraform: "registry.terraform.io",
};

/** Whether an address without a host could stand for one on this host. */
export function isDefaultHost(host: string): boolean {
  return host === defaultHosts.tofu || host === defaultHosts.terraform;
}

/**
 * The host of a provider named without one: the public registry that `known` first gives it, else the program's own.
 * Pass the lock file's providers, then the state's, and a directory stays with the program that made it.
 */
export function providerHostRule(
  program: Program,
  known: Iterable<ProviderSource>,
): (namespace: string, type: string) => string {
  const hosts = new Map<string, string>();
  for (const { host, namespace, type } of known) {
    const name = `${namespace}/${type}`;
    if (isDefaultHost(host) && !hosts.has(name)) hosts.set(name, host);
  }
  return (namespace, type) => hosts.get(`${namespace}/${type}`) ?? defaultHosts[program];
}
