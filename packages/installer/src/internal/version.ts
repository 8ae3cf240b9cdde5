/** Choosing among the versions that origins list, and spelling versions and constraints as the lock file does. */
import {
  admitsVersion,
  compareVersions,
  formatVersionConstraint,
  parseVersion,
  parseVersionConstraint,
  type VersionConstraint,
  type VersionTerm,
} from "@terrane/configs";

/** One term of a provider's constraint, with the `+build` of its version, if any. */
export interface Clause extends VersionTerm {
  readonly build: string;
}

function buildOf(text: string): string {
  return /\+\S*/.exec(text)?.[0] ?? "";
}

/** A version's one normal spelling, or undefined if the text is no version. */
export function normalVersion(text: string): string | undefined {
  const version = parseVersion(text);
  return version && formatVersionConstraint([{ operator: "=", version, build: buildOf(text) }]);
}

/** The highest of the versions that `allowed` accepts, as it was written. Text that is no version is passed over. */
export function newest(
  versions: readonly string[],
  allowed: (version: string) => boolean = () => true,
): string | undefined {
  return versions
    .filter((text) => parseVersion(text) && allowed(text))
    .sort((a, b) => compareVersions(parseVersion(b)!, parseVersion(a)!))[0];
}

/** Parses a provider's constraint, in which a version has no `v` and at most three numbers. */
export function parseProviderConstraint(text: string): Clause[] | undefined {
  const parts = text.split(",");
  if (!parts.every((part) => /^[<>=!~]* ?\d+(\.\d+){0,2}([-+]|$)/.test(part.trim()))) return undefined;
  return parseVersionConstraint(text)?.map((term, index) => ({ ...term, build: buildOf(parts[index]!) }));
}

/** Whether a provider's version is allowed. An exact version names one build. */
export function allowsProvider(clauses: readonly Clause[], text: string): boolean {
  const version = parseVersion(text);
  const sameBuild = clauses.every(({ operator, build }) => operator !== "=" || build === buildOf(text));
  return version !== undefined && sameBuild && admitsVersion(clauses, version, "provider");
}

/** Whether a module's version is allowed. */
export function allowsModule(constraint: VersionConstraint, text: string): boolean {
  const version = parseVersion(text);
  return version !== undefined && admitsVersion(constraint, version, "module");
}

/** A provider's constraint as the lock file has it: sorted, with no repeats. Undefined if it is empty. */
export function formatProviderConstraint(clauses: readonly Clause[]): string | undefined {
  return formatVersionConstraint(clauses) || undefined;
}
