/** IP addresses and prefixes as integers. Leading zeros are allowed, and never mean octal. */
import { rememberingRecent } from "./recent.ts";

/** A block of addresses. A single address is a block of full length. */
export interface Prefix {
  /** The first address. */
  readonly first: bigint;
  readonly length: number;
  readonly bits: 32 | 128;
}

const IPV4_MAPPED = 0xffffn;

function parseIpv4(text: string): bigint | undefined {
  const parts = text.split(".");
  if (parts.length !== 4 || !parts.every((part) => /^\d+$/.test(part) && Number(part) <= 255)) return undefined;
  return parts.reduce((address, part) => (address << 8n) | BigInt(part), 0n);
}

function parseIpv6(text: string): bigint | undefined {
  const lastGroup = text.lastIndexOf(":") + 1;
  const embedded = parseIpv4(text.slice(lastGroup));
  const halves = (embedded === undefined ? text : `${text.slice(0, lastGroup)}0:0`).split("::");
  const [head = [], tail = []] = halves.map((half) => (half === "" ? [] : half.split(":")));
  const missing = 8 - head.length - tail.length;
  if (halves.length > 2 || (halves.length === 2 ? missing < 1 : missing !== 0)) return undefined;
  const groups = [...head, ...Array.from({ length: missing }, () => "0"), ...tail];
  if (!groups.every((group) => /^0*[\da-f]{1,4}$/i.test(group))) return undefined;
  return groups.reduce((address, group) => (address << 16n) | BigInt(`0x${group}`), 0n) | (embedded ?? 0n);
}

/** How many addresses a block holds. */
export function sizeOf({ bits, length }: Pick<Prefix, "bits" | "length">): bigint {
  return 1n << BigInt(bits - length);
}

/** Reads `ADDRESS/LENGTH` or a lone address, and clears the host bits. An IPv4 block in IPv6 notation is IPv4. */
export const parsePrefix: (text: string) => Prefix | undefined = rememberingRecent((text) => {
  const [addressText = "", lengthText, extra] = text.split("/");
  const bits = addressText.includes(":") ? 128 : 32;
  const address = bits === 128 ? parseIpv6(addressText) : parseIpv4(addressText);
  const length = lengthText === undefined ? bits : /^\d+$/.test(lengthText) ? Number(lengthText) : Infinity;
  if (address === undefined || extra !== undefined || length > bits) return undefined;
  const first = address - (address % sizeOf({ bits, length }));
  if (first >> 32n === IPV4_MAPPED) return { first: BigInt.asUintN(32, first), length: length - 96, bits: 32 };
  return { first, length, bits };
});

/** An address in its canonical form: for IPv6, that of RFC 5952. */
export function formatAddress(address: bigint, bits: 32 | 128): string {
  if (bits === 32 || address >> 32n === IPV4_MAPPED) {
    const low = Number(BigInt.asUintN(32, address));
    return `${low >>> 24}.${(low >>> 16) & 255}.${(low >>> 8) & 255}.${low & 255}`;
  }
  const text = Array.from({ length: 8 }, (_, at) => ((address >> BigInt(112 - 16 * at)) & 0xffffn).toString(16)).join(
    ":",
  );
  const [longest] = [...text.matchAll(/\b0(?::0)+\b/g)].sort((a, b) => b[0].length - a[0].length);
  if (!longest) return text;
  return `${text.slice(0, Math.max(0, longest.index - 1))}::${text.slice(longest.index + longest[0].length + 1)}`;
}
