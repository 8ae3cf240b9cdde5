/** Module source addresses, and the normal form in which `modules.json` records them. */
import { isAbsolute, posix } from "node:path";
import { type DiagnosticsError, failure } from "@terrane/diagnostics";
import { withSlashes } from "../files.ts";
import { normalHost } from "../host.ts";
import { displayUrl } from "../net/url.ts";

/** A package that is fetched whole, and the module's directory within it ("" for its top). */
export interface RemoteAddress {
  readonly kind: "remote";
  /** With its `git::`, if it has one, and its query. */
  readonly package: string;
  readonly subdirectory: string;
}

/** A module in a registry. */
export interface RegistryAddress {
  readonly kind: "registry";
  readonly host: string | undefined;
  /** `NAMESPACE/NAME/SYSTEM`. */
  readonly name: string;
  readonly subdirectory: string;
}

/** What a module call's `source` says. */
export type ModuleAddress = { readonly kind: "local"; readonly path: string } | RegistryAddress | RemoteAddress;

const registryName = /^(?:([^/]+)\/)?([a-z\d](?:[\w-]{0,62}[a-z\d])?\/[a-z\d](?:[\w-]{0,62}[a-z\d])?\/[a-z\d]{1,64})$/i;
const forges = /^(github\.com|bitbucket\.org)\/([^/]+)\/([^/]+)(?:\/(.*))?$/;
const refused: Readonly<Record<string, string>> = {
  s3: "Amazon S3 (s3::)",
  gcs: "Google Cloud Storage (gcs::)",
  hg: "Mercurial (hg::)",
  oci: "OCI (oci://)",
};

function invalid(source: string, why: string): DiagnosticsError {
  return failure("Invalid module source", `"${displayUrl(source)}" ${why}`);
}

/** A text up to its `?`, and the rest. */
export function splitQuery(text: string): [string, string] {
  const mark = text.indexOf("?");
  return mark < 0 ? [text, ""] : [text.slice(0, mark), text.slice(mark)];
}

/** The way of fetching that a package forces with `name::`, or else its scheme; and its URL. */
export function splitGetter(text: string): { getter: string | undefined; url: string } {
  const forced = /^([a-z\d]+)::/i.exec(text);
  const url = text.slice(forced?.[0].length ?? 0);
  return { getter: (forced ?? /^([a-z][a-z\d+.-]*):\/\//i.exec(url))?.[1]?.toLowerCase(), url };
}

function splitSubdirectory(path: string): [string, string] {
  const scheme = path.indexOf("://");
  const mark = path.indexOf("//", scheme < 0 ? 0 : scheme + 3);
  return mark < 0 ? [path, ""] : [path.slice(0, mark), path.slice(mark + 2)];
}

function cleanSubdirectory(source: string, ...parts: string[]): string {
  if (parts.every((part) => part === "")) return "";
  const path = posix.join(...parts).replace(/(.)\/$/, "$1");
  if (path.split(/[/\\]/).includes("..")) throw invalid(source, "names a directory outside its package.");
  return path;
}

/** Expands the shorthands to a URL, with the subdirectory that they imply. */
function expand(source: string, base: string, query: string): { url: string; git?: true; below?: string } {
  if (/^[a-z][a-z\d+.-]*:\/\//i.test(base)) return { url: base + query };
  const [, host, owner, repository = "", below] = forges.exec(base) ?? [];
  if (host)
    return { url: `https://${host}/${owner}/${repository.replace(/(\.git)?$/, ".git")}${query}`, git: true, below };
  const [, login, path] = /^([\w.][\w.-]*@[^/:]+):\/?(.+)$/.exec(base) ?? [];
  if (login) {
    const parameters = new URLSearchParams(query);
    parameters.sort();
    return { url: `ssh://${login}/${path}${query && `?${parameters}`}`, git: true };
  }
  if (isAbsolute(base)) return { url: `file://${withSlashes(base).replace(/^\/?/, "/")}${query}` };
  const hint = /^[\w./-]+$/.test(source) ? ` For a local directory, write "./${source}".` : "";
  throw invalid(source, `is not a local path, a registry address, a git repository or a URL.${hint}`);
}

/** Parses the address of a package, as a call or a server gives it. Throws a `DiagnosticsError`. */
export function parseRemoteAddress(source: string): RemoteAddress {
  const { getter: named, url: rest } = splitGetter(source);
  const [path, query] = splitQuery(rest);
  const [base, subdirectory] = splitSubdirectory(path);
  const cloud = /^[^/]*\.amazonaws\.com\//.test(base) ? "s3" : /^[^/]*\bgoogleapis\.com\//.test(base) ? "gcs" : "";
  const unsupported = Object.hasOwn(refused, named ?? cloud) && refused[named ?? cloud];
  if (unsupported) {
    const way = "Publish the module in a registry, a git repository or an archive over HTTPS.";
    throw failure("Unsupported module source", `Terrane does not install modules from ${unsupported} sources. ${way}`);
  }
  const { url, git, below = "" } = expand(source, base, query);
  const forced = rest === source ? (git ? "git::" : "") : `${named}::`;
  const { getter = "" } = splitGetter(forced + url);
  if (!["git", "http", "https", "file"].includes(getter)) {
    throw invalid(
      source,
      `asks for "${getter}", which is no way to fetch a module. For a git repository, start with "git::".`,
    );
  }
  if (!URL.canParse(url))
    throw invalid(source, "is not a valid URL. After a host, a colon must be followed by a port.");
  return { kind: "remote", package: forced + url, subdirectory: cleanSubdirectory(source, below, subdirectory) };
}

/** Parses a module call's `source`. Throws a `DiagnosticsError`. */
export function parseModuleAddress(source: string): ModuleAddress {
  if (/^\.\.?[/\\]/.test(source)) {
    const path = posix.normalize(source.replaceAll("\\", "/")).replace(/\/$/, "");
    return { kind: "local", path: path.startsWith("../") ? path : `./${path}` };
  }
  const [base, subdirectory] = splitSubdirectory(source);
  const [, written, name] = registryName.exec(base) ?? [];
  const host = written?.includes(".") && !forges.test(base) ? normalHost(written) : undefined;
  if (!name || (written && !host) || source.includes("?")) return parseRemoteAddress(source);
  return { kind: "registry", host, name, subdirectory: cleanSubdirectory(source, subdirectory) };
}

/** An address in normal form. */
export function formatModuleAddress(address: ModuleAddress, defaultHost: string): string {
  if (address.kind === "local") return address.path;
  const [base, query] =
    address.kind === "remote" ? splitQuery(address.package) : [`${address.host ?? defaultHost}/${address.name}`, ""];
  return `${base}${address.subdirectory && `//${address.subdirectory}`}${query}`;
}
