/** What an installation reports while it runs. */
import { type ProviderSource, shortProviderSource } from "@terrane/addrs";

/** What vouches for a package, apart from the lock file. */
export type Authentication =
  { readonly kind: "signed"; readonly keyId: string } | { readonly kind: "checksum" } | { readonly kind: "none" };

interface Release {
  readonly source: ProviderSource;
  readonly version: string;
}

/** One step of an installation. A module is named by the calls on its path, joined with dots. */
export type InstallEvent =
  | { readonly kind: "providerSearch"; readonly source: ProviderSource; readonly constraints: string | undefined }
  | (Release & { readonly kind: "providerLocked" | "providerPresent" | "providerCached" })
  | (Release & { readonly kind: "providerFetch"; readonly platform?: string | undefined })
  | (Release & { readonly kind: "downloadProgress"; readonly received: number; readonly total: number | undefined })
  | (Release & {
      readonly kind: "providerFetched";
      readonly platform?: string | undefined;
      readonly authentication: Authentication;
    })
  | { readonly kind: "moduleFetch"; readonly module: string; readonly from: string; readonly version?: string }
  | { readonly kind: "moduleInstalled"; readonly module: string; readonly directory: string }
  | { readonly kind: "retry"; readonly url: string; readonly reason: string };

function describeRelease({ source, version }: Release): string {
  return `${shortProviderSource(source)} v${version}`;
}

function describeAuthentication(authentication: Authentication): string {
  if (authentication.kind === "signed") return `signed, key ID ${authentication.keyId}`;
  return authentication.kind === "checksum" ? "verified checksum" : "unauthenticated";
}

/** The line that `init` prints for an event. The progress of a download has none. */
export function describeInstallEvent(event: InstallEvent): string | undefined {
  switch (event.kind) {
    case "providerSearch":
      return event.constraints === undefined
        ? `- Finding latest version of ${shortProviderSource(event.source)}...`
        : `- Finding ${shortProviderSource(event.source)} versions matching "${event.constraints}"...`;
    case "providerLocked":
      return `- Reusing previous version of ${shortProviderSource(event.source)} from the dependency lock file`;
    case "providerPresent":
      return `- Using previously-installed ${describeRelease(event)}`;
    case "providerCached":
      return `- Using ${describeRelease(event)} from the shared cache directory`;
    case "providerFetch":
      return event.platform === undefined
        ? `- Installing ${describeRelease(event)}...`
        : `- Fetching ${describeRelease(event)} for ${event.platform}...`;
    case "providerFetched":
      return event.platform === undefined
        ? `- Installed ${describeRelease(event)} (${describeAuthentication(event.authentication)})`
        : `- Retrieved ${describeRelease(event)} for ${event.platform} (${describeAuthentication(event.authentication)})`;
    case "moduleFetch":
      return `Downloading ${event.from}${event.version === undefined ? "" : ` ${event.version}`} for ${event.module}...`;
    case "moduleInstalled":
      return `- ${event.module} in ${event.directory}`;
    case "retry":
      return `- Trying ${event.url} again: ${event.reason}`;
    case "downloadProgress":
      return undefined;
  }
}
