/** AES-GCM, laid out as a random nonce, the ciphertext and the tag. */
import { type CipherGCMTypes, createCipheriv, createDecipheriv, randomBytes } from "node:crypto";

const NONCE_LENGTH = 12;
const TAG_LENGTH = 16;

/** The lengths of key that AES takes. */
export const KEY_LENGTHS: readonly number[] = [16, 24, 32];

function algorithm(key: Uint8Array): CipherGCMTypes {
  return key.length === 16 ? "aes-128-gcm" : key.length === 24 ? "aes-192-gcm" : "aes-256-gcm";
}

/** Encrypts. `associated` is authenticated with the data, but not stored. */
export function sealGcm(key: Uint8Array, data: Uint8Array, associated?: Uint8Array): Buffer {
  const nonce = randomBytes(NONCE_LENGTH);
  const cipher = createCipheriv(algorithm(key), key, nonce);
  if (associated) cipher.setAAD(associated);
  return Buffer.concat([nonce, cipher.update(data), cipher.final(), cipher.getAuthTag()]);
}

/** Decrypts. Undefined if the key is wrong or the data was changed. */
export function openGcm(key: Uint8Array, sealed: Uint8Array, associated?: Uint8Array): Buffer | undefined {
  try {
    const decipher = createDecipheriv(algorithm(key), key, sealed.subarray(0, NONCE_LENGTH), {
      authTagLength: TAG_LENGTH,
    });
    decipher.setAuthTag(sealed.subarray(-TAG_LENGTH));
    if (associated) decipher.setAAD(associated);
    const data = decipher.update(sealed.subarray(NONCE_LENGTH, -TAG_LENGTH));
    decipher.final();
    return data;
  } catch {
    return undefined;
  }
}
