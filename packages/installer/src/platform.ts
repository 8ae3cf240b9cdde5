/** The names that provider packages give to operating systems and processors. */

const systems: Readonly<Record<string, string>> = { win32: "windows", sunos: "solaris" };
const processors: Readonly<Record<string, string>> = { x64: "amd64", ia32: "386", ppc64: "ppc64le" };

/** This machine's platform, such as `linux_amd64`. */
export function currentPlatform(): string {
  return `${systems[process.platform] ?? process.platform}_${processors[process.arch] ?? process.arch}`;
}
