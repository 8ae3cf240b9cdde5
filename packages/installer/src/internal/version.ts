/** Version numbers, and the constraints on them. Providers and modules share the syntax but not every rule. */

/** A semantic version. */
export interface Version {
  /** At least three. */
  readonly numbers: readonly bigint[];
  /** How many numbers were written, which tells `~> 1.2` from `~> 1.2.0`. */
  readonly written: number;
  readonly prerelease: string;
  readonly build: string;
}

// In the order that a lock file lists clauses on the same version.
const operators = [">", ">=", "=", "~>", "<=", "<", "!="] as const;

/** One comparison of a constraint. */
export interface Clause {
  readonly operator: (typeof operators)[number];
  readonly version: Version;
}

/** Parses a version, with or without a leading `v`. */
export function parseVersion(text: string): Version | undefined {
  const match = /^v?(\d+(?:\.\d+)*)(?:-([\w.~-]+))?(?:\+([\w.~-]+))?$/.exec(text);
  if (!match) return undefined;
  const numbers = match[1]!.split(".").map(BigInt);
  const written = numbers.length;
  while (numbers.length < 3) numbers.push(0n);
  return { numbers, written, prerelease: match[2] ?? "", build: match[3] ?? "" };
}

/** A version's one normal spelling. */
export function formatVersion({ numbers, prerelease, build }: Version): string {
  return `${numbers.join(".")}${prerelease && `-${prerelease}`}${build && `+${build}`}`;
}

function compare<A extends string | bigint>(a: A, b: A): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

function comparePrereleases(a: string, b: string): number {
  if (a === "" || b === "") return compare(b, a);
  const [left, right] = [a.split("."), b.split(".")];
  for (let index = 0; index < Math.min(left.length, right.length); index++) {
    const [x, y] = [left[index]!, right[index]!];
    const [xNumeric, yNumeric] = [/^\d+$/.test(x), /^\d+$/.test(y)];
    const order = xNumeric && yNumeric ? compare(BigInt(x), BigInt(y)) : +yNumeric - +xNumeric || compare(x, y);
    if (order !== 0) return order;
  }
  return left.length - right.length;
}

/** Orders versions by precedence, in which build metadata has no part. */
export function compareVersions(a: Version, b: Version): number {
  for (let index = 0; index < Math.max(a.numbers.length, b.numbers.length); index++) {
    const order = compare(a.numbers[index] ?? 0n, b.numbers[index] ?? 0n);
    if (order !== 0) return order;
  }
  return comparePrereleases(a.prerelease, b.prerelease);
}

/** The highest of the versions that `allowed` accepts, as it was written. Text that is no version is passed over. */
export function newest(versions: Iterable<string>, allowed: (version: Version) => boolean): string | undefined {
  let best: { text: string; version: Version } | undefined;
  for (const text of versions) {
    const version = parseVersion(text);
    if (version && allowed(version) && (!best || compareVersions(version, best.version) > 0)) best = { text, version };
  }
  return best?.text;
}

function parseClauses(text: string, pattern: RegExp): Clause[] | undefined {
  const clauses: Clause[] = [];
  for (const part of text.split(",")) {
    const match = pattern.exec(part.trim());
    const operator = operators.find((candidate) => candidate === (match?.[1] || "="));
    const version = match && parseVersion(match[2]!);
    if (!operator || !version) return undefined;
    clauses.push({ operator, version });
  }
  return clauses;
}

/** Parses a provider's constraint: no `v`, at most three numbers. `~> 1` means `~> 1.0`. */
export function parseProviderConstraint(text: string): Clause[] | undefined {
  return parseClauses(text, /^([<>=!~]*) ?(\d+(?:\.\d+){0,2}(?:[-+].*)?)$/)?.map(({ operator, version }) => ({
    operator,
    version: { ...version, written: operator === "~>" ? Math.max(version.written, 2) : 3 },
  }));
}

/** Parses a module's constraint. `~> 1` has no upper bound. */
export function parseModuleConstraint(text: string): Clause[] | undefined {
  return parseClauses(text, /^([<>=!~]*)\s*(\S+)$/);
}

function holds({ operator, version: bound }: Clause, version: Version): boolean {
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
    case "~>":
      return order >= 0 && bound.numbers.slice(0, bound.written - 1).every((n, index) => n === version.numbers[index]);
  }
}

/** Whether a provider's version is allowed. A prerelease, like a build, is allowed only where a clause names it. */
export function allowsProvider(clauses: readonly Clause[], version: Version): boolean {
  const exact = clauses.filter(({ operator }) => operator === "=");
  return (
    (version.prerelease === "" || exact.length > 0) &&
    exact.every((clause) => clause.version.build === version.build) &&
    clauses.every((clause) => holds(clause, version))
  );
}

/** Whether a module's version is allowed. A prerelease is allowed only where the constraint is that version alone. */
export function allowsModule(clauses: readonly Clause[], version: Version): boolean {
  const named = clauses.length > 0 && clauses.every(({ operator }) => operator === "=");
  return (version.prerelease === "" || named) && clauses.every((clause) => holds(clause, version));
}

function formatClause({ operator, version }: Clause): string {
  const text = formatVersion({ ...version, numbers: version.numbers.slice(0, version.written) });
  return operator === "=" ? text : `${operator} ${text}`;
}

/** A provider's constraint as the lock file has it: sorted, with no repeats. Undefined if it is empty. */
export function formatProviderConstraint(clauses: readonly Clause[]): string | undefined {
  const sorted = clauses.toSorted(
    (a, b) =>
      compareVersions(a.version, b.version) ||
      compare(a.version.build, b.version.build) ||
      operators.indexOf(a.operator) - operators.indexOf(b.operator) ||
      b.version.written - a.version.written,
  );
  return [...new Set(sorted.map(formatClause))].join(", ") || undefined;
}
