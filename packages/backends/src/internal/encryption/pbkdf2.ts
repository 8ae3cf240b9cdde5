/** The `pbkdf2` key provider. A file carries the salt and costs of its key, so changing those in the block loses nothing. */
import { pbkdf2Sync, randomBytes } from "node:crypto";

/** A file may not make its reader work for hours. */
export const MAX_ITERATIONS = 100_000_000;
/** The longest key or salt. */
export const MAX_LENGTH = 1024;

/** What a file says about its keys: by each key provider's alias, base64 of JSON. */
export type KeyMetadata = Readonly<Record<string, string>>;

/** How one key is derived, under the names that a file gives. */
interface Derivation {
  readonly salt: string;
  readonly iterations: number;
  readonly hash_function: string;
  readonly key_length: number;
}

/** The arguments of one block. */
export interface Pbkdf2Arguments {
  readonly alias: string;
  /** A passphrase, or the provider whose key stands in for one. */
  readonly secret: string | Pbkdf2;
  readonly iterations: number;
  readonly hashFunction: string;
  readonly keyLength: number;
  readonly saltLength: number;
}

function readDerivation(encoded: string | undefined): Derivation | undefined {
  try {
    const derivation = JSON.parse(Buffer.from(encoded ?? "", "base64").toString()) as Derivation;
    const { salt, iterations, hash_function, key_length } = derivation;
    const within = (number: number, most: number): boolean => Number.isInteger(number) && number > 0 && number <= most;
    const valid = typeof salt === "string" && (hash_function === "sha256" || hash_function === "sha512");
    return valid && within(iterations, MAX_ITERATIONS) && within(key_length, MAX_LENGTH) ? derivation : undefined;
  } catch {
    return undefined;
  }
}

/** One configured provider. Deriving is slow by design, so each key is derived once, and only when it is needed. */
export class Pbkdf2 {
  readonly #given: Pbkdf2Arguments;
  readonly #keys = new Map<string, Buffer>();
  #metadata: KeyMetadata | undefined;

  constructor(given: Pbkdf2Arguments) {
    this.#given = given;
  }

  get keyLength(): number {
    return this.#given.keyLength;
  }

  /** The metadata of the key that this run encrypts with. Its salt is new. */
  get metadata(): KeyMetadata {
    if (this.#metadata) return this.#metadata;
    const { alias, secret, iterations, hashFunction, keyLength, saltLength } = this.#given;
    const salt = randomBytes(saltLength).toString("base64");
    const derivation: Derivation = { salt, iterations, hash_function: hashFunction, key_length: keyLength };
    const own = Buffer.from(JSON.stringify(derivation)).toString("base64");
    return (this.#metadata = { ...(typeof secret === "string" ? {} : secret.metadata), [alias]: own });
  }

  /** The key for a file, or undefined if the file was not encrypted with this provider. */
  keyFor(metadata: KeyMetadata): Buffer | undefined {
    const { alias, secret } = this.#given;
    const derivation = readDerivation(metadata[alias]);
    const password = derivation && (typeof secret === "string" ? secret : secret.keyFor(metadata));
    if (!derivation || password === undefined) return undefined;
    const name = `${metadata[alias]} ${typeof password === "string" ? "" : password.toString("base64")}`;
    const { salt, iterations, key_length, hash_function } = derivation;
    const key =
      this.#keys.get(name) ?? pbkdf2Sync(password, Buffer.from(salt, "base64"), iterations, key_length, hash_function);
    this.#keys.set(name, key);
    return key;
  }
}
