/** What a module call asks for, and whether an installed module answers it. */
import { resolve } from "node:path";
import { type ModuleRequest, parseVersionConstraint, type VersionConstraint } from "@terrane/configs";
import { failure } from "@terrane/diagnostics";
import type { InstallContext } from "../../context.ts";
import { defaultHosts } from "../../provider-host.ts";
import { isDirectory } from "../files.ts";
import { displayUrl } from "../net/url.ts";
import { allowsModule } from "../version.ts";
import { formatModuleAddress, type ModuleAddress, parseModuleAddress } from "./address.ts";
import type { ModuleRecord } from "./manifest.ts";

/** A parsed module call. */
export interface Call {
  /** The names on its path, joined with dots. */
  readonly key: string;
  readonly address: ModuleAddress;
  readonly constraint: string | undefined;
  readonly clauses: VersionConstraint;
}

/** Parses a call's source and version. Throws a `DiagnosticsError`. */
export function parseCall({ path, source, version: constraint }: ModuleRequest): Call {
  const address = parseModuleAddress(source);
  if (constraint !== undefined && address.kind !== "registry") {
    const way = 'Remove "version"; a git source picks its revision with "?ref=".';
    throw failure("Invalid version constraint", `Only a module from a registry has versions. ${way}`);
  }
  const clauses = constraint === undefined ? [] : parseVersionConstraint(constraint);
  if (clauses) return { key: path.join("."), address, constraint, clauses };
  throw failure(
    "Invalid version constraint",
    `"${constraint}" is not a constraint, such as "~> 1.2" or ">= 1.0, < 3.0".`,
  );
}

/** Why a record does not answer a call, or undefined if it does. */
export function staleness(context: InstallContext, call: Call, record: ModuleRecord): string | undefined {
  // Either program may have installed it, each from its own registry.
  if (!Object.values(defaultHosts).some((host) => formatModuleAddress(call.address, host) === record.source)) {
    return `was installed from another source, "${displayUrl(record.source)}"`;
  }
  if (call.clauses.length > 0 && !allowsModule(call.clauses, record.version ?? "")) {
    return `is installed at version ${record.version}, which "${call.constraint}" does not allow`;
  }
  return isDirectory(resolve(context.workingDirectory, record.directory))
    ? undefined
    : `is missing from ${record.directory}`;
}
