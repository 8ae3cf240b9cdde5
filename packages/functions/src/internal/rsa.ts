/** RSA decryption with the padding of PKCS #1 v1.5. */
import type { KeyObject } from "node:crypto";
import { refuse } from "./definition.ts";

const OPENSSH_MAGIC = "openssh-key-v1\0";

/** Reads the fields of the SSH wire format, each a length and that many bytes. */
function fieldReader(bytes: Buffer, start: number): (skip?: number) => Buffer {
  let at = start;
  return (skip = 0) => {
    const from = at + skip + 4;
    at = from + bytes.readUInt32BE(from - 4);
    return bytes.subarray(from, at);
  };
}

/** An unencrypted key in OpenSSH's own format, which Node does not read, as a JSON Web Key. */
function openSshKey(bytes: Buffer): Record<string, string> {
  const outer = fieldReader(bytes, OPENSSH_MAGIC.length);
  // The cipher, the key derivation and its options, then a count and the public key.
  for (const skip of [0, 0, 0, 4]) outer(skip);
  const field = fieldReader(outer(), 8);
  if (field().toString() !== "ssh-rsa") throw new Error("not a plain RSA key");
  const next = (): bigint => BigInt(`0x${field().toString("hex")}`);
  const [n, e, d, qi, p, q] = [next(), next(), next(), next(), next(), next()];
  const encoded = Object.entries({ n, e, d, p, q, qi, dp: d % (p - 1n), dq: d % (q - 1n) }).map(([name, integer]) => {
    const hex = integer.toString(16);
    return [name, Buffer.from(hex.length % 2 ? `0${hex}` : hex, "hex").toString("base64url")];
  });
  return { kty: "RSA", ...Object.fromEntries(encoded) };
}

function privateKey(pem: string): KeyObject | undefined {
  const { createPrivateKey } = process.getBuiltinModule("node:crypto");
  const openSsh = /-----BEGIN OPENSSH PRIVATE KEY-----([^-]*)/.exec(pem)?.[1];
  try {
    if (openSsh) return createPrivateKey({ format: "jwk", key: openSshKey(Buffer.from(openSsh, "base64")) });
    return createPrivateKey(pem);
  } catch {
    return undefined;
  }
}

/** Decrypts a function's first argument with its second. */
export function rsaDecrypt(ciphertext: Buffer, pem: string): Buffer {
  const { constants, privateDecrypt } = process.getBuiltinModule("node:crypto");
  const key = privateKey(pem);
  if (key?.asymmetricKeyType !== "rsa") refuse("it is not an RSA private key in PEM form without a passphrase", 1);
  const undecryptable = (): never => refuse("it was not encrypted for that key", 0);
  let padded: Buffer;
  try {
    // Node refuses to take this padding off, because of timing attacks on servers that decrypt for strangers.
    padded = privateDecrypt({ key, padding: constants.RSA_NO_PADDING }, ciphertext);
  } catch {
    return undecryptable();
  }
  const end = padded.indexOf(0, 2);
  return padded[0] === 0 && padded[1] === 2 && end >= 10 ? padded.subarray(end + 1) : undecryptable();
}
