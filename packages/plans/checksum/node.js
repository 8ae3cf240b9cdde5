// Node has the checksum built in, where it is several times as fast.
export { crc32 } from "node:zlib";
