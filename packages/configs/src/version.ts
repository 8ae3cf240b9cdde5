/** Versions, and constraints on them such as `>= 1.2, < 2.0`. */

/** A version. Build metadata, after `+`, is dropped. */
export interface Version {
  /** The numbers as written, so `1.2` has two. Missing ones count as 0. */
  readonly numbers: readonly number[];
  /** What follows `-`, or nothing. */
  readonly prerelease: string;
}

/** One comparison. A bare version has the operator `=`. */
export interface VersionTerm {
  readonly operator: "=" | "!=" | ">" | ">=" | "<" | "<=" | "~>";
  readonly version: Version;
}

/** Comparisons that must all hold. */
export type VersionConstraint = readonly VersionTerm[];

const OPERATORS = ["!=", ">=", "<=", "~>", "=", ">", "<"] as const;

/** Reads `1.2.3`, `v1.2` or `1.0.0-beta.1+build`. */
export function parseVersion(text: string): Version | undefined {
  const match = /^v?(\d{1,15}(?:\.\d{1,15})*)(?:-([\w.~-]+))?(?:\+[\w.~-]+)?$/.exec(text);
  return match ? { numbers: match[1]!.split(".").map(Number), prerelease: match[2] ?? "" } : undefined;
}

/** Reads comparisons separated by commas. */
export function parseVersionConstraint(text: string): VersionConstraint | undefined {
  const terms: VersionTerm[] = [];
  for (const part of text.split(",").map((term) => term.trim())) {
    const operator = OPERATORS.find((candidate) => part.startsWith(candidate));
    const version = parseVersion(part.slice(operator?.length).trim());
    if (!version) return undefined;
    terms.push({ operator: operator ?? "=", version });
  }
  return terms;
}

function compareIdentifiers(a: string, b: string): number {
  const [aNumeric, bNumeric] = [/^\d+$/.test(a), /^\d+$/.test(b)];
  if (aNumeric && bNumeric) return Number(a) - Number(b);
  if (aNumeric !== bNumeric) return aNumeric ? -1 : 1;
  return a < b ? -1 : a > b ? 1 : 0;
}

/** Orders versions as Semantic Versioning does: negative where `a` is older. */
export function compareVersions(a: Version, b: Version): number {
  for (let index = 0; index < Math.max(a.numbers.length, b.numbers.length); index++) {
    const order = (a.numbers[index] ?? 0) - (b.numbers[index] ?? 0);
    if (order !== 0) return order;
  }
  if (!a.prerelease || !b.prerelease) return Number(!a.prerelease) - Number(!b.prerelease);
  const [left, right] = [a.prerelease.split("."), b.prerelease.split(".")];
  for (let index = 0; index < Math.min(left.length, right.length); index++) {
    const order = compareIdentifiers(left[index]!, right[index]!);
    if (order !== 0) return order;
  }
  return left.length - right.length;
}

function holds({ operator, version: bound }: VersionTerm, version: Version, leastFixed: number): boolean {
  const order = compareVersions(version, bound);
  switch (operator) {
    case "=":
      return order === 0;
    case "!=":
      return order !== 0;
    case ">":
      return order > 0;
    case ">=":
      return order >= 0;
    case "<":
      return order < 0;
    case "<=":
      return order <= 0;
    case "~>": {
      const fixed = bound.numbers.slice(0, Math.max(bound.numbers.length - 1, leastFixed));
      return order >= 0 && fixed.every((number, index) => number === (version.numbers[index] ?? 0));
    }
  }
}

/**
 * Whether a version meets a constraint. A prerelease does only where a term names it exactly. `~> 1` stays below 2
 * for a provider, and has no upper bound for a module or for the engine.
 */
export function admitsVersion(
  constraint: VersionConstraint,
  version: Version,
  of: "provider" | "module" | "engine",
): boolean {
  if (version.prerelease && !constraint.some(({ operator }) => operator === "=")) return false;
  return constraint.every((term) => holds(term, version, of === "provider" ? 1 : 0));
}

/** The order in which a lock file lists terms on the same version. */
const LISTED_ORDER: readonly VersionTerm["operator"][] = [">", ">=", "=", "~>", "<=", "<", "!="];

/** A constraint as a lock file spells it: sorted, in full and with no repeats. A term's `build` starts with its `+`. */
export function formatVersionConstraint(terms: readonly (VersionTerm & { readonly build?: string })[]): string {
  const texts = terms
    .toSorted(
      (a, b) =>
        compareVersions(a.version, b.version) ||
        compareIdentifiers(a.build ?? "", b.build ?? "") ||
        LISTED_ORDER.indexOf(a.operator) - LISTED_ORDER.indexOf(b.operator) ||
        b.version.numbers.length - a.version.numbers.length,
    )
    .map(({ operator, version: { numbers, prerelease }, build = "" }) => {
      const padded = [...numbers, 0, 0].slice(0, Math.max(numbers.length, operator === "~>" ? 2 : 3));
      return `${operator === "=" ? "" : `${operator} `}${padded.join(".")}${prerelease && `-${prerelease}`}${build}`;
    });
  return [...new Set(texts)].join(", ");
}
