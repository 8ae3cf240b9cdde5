/** Prefix codes of limited length. */

/** The length of each symbol's code in an optimal code, by package-merge; zero for a symbol that never occurs. */
export function codeLengths(counts: readonly number[], limit: number): number[] {
  const leaves = counts
    .map((weight, symbol) => ({ weight, symbols: [symbol] }))
    .filter(({ weight }) => weight > 0)
    .sort((a, b) => a.weight - b.weight);
  let row = leaves;
  for (let level = 1; level < Math.min(limit, leaves.length - 1); level++) {
    const packages = Array.from({ length: row.length >> 1 }, (_, at) => {
      const [a, b] = [row[2 * at]!, row[2 * at + 1]!];
      return { weight: a.weight + b.weight, symbols: a.symbols.concat(b.symbols) };
    });
    // The sort is stable, so a package goes before a leaf of the same weight.
    row = packages.concat(leaves).sort((a, b) => a.weight - b.weight);
  }
  const lengths = counts.map(() => 0);
  for (const { symbols } of row.slice(0, Math.max(1, 2 * leaves.length - 2))) {
    for (const symbol of symbols) lengths[symbol]!++;
  }
  return lengths;
}

/** The canonical codes of RFC 1951 for some lengths, each with its bits reversed as the stream needs them. */
export function canonicalCodes(lengths: readonly number[]): number[] {
  const codes = lengths.map(() => 0);
  for (let length = 1, next = 0; length <= 15; length++, next *= 2) {
    for (const [symbol, own] of lengths.entries()) {
      if (own !== length) continue;
      for (let bit = 0; bit < length; bit++) codes[symbol] = (codes[symbol]! << 1) | ((next >> bit) & 1);
      next++;
    }
  }
  return codes;
}
