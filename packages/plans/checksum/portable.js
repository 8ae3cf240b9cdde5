import CRC32 from "crc-32";

export const crc32 = (bytes) => CRC32.buf(bytes) >>> 0;
