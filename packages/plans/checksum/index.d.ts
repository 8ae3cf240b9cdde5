/** The CRC-32 of some bytes, without a sign. */
export function crc32(bytes: Uint8Array): number;
