/** The OpenPGP signature on a release's list of checksums. */
import { error } from "@terrane/diagnostics";
import { messageOf } from "@terrane/io";
import * as Effect from "effect/Effect";
import * as Result from "effect/Result";
import type * as pgp from "openpgp";
import { VerificationError } from "../../errors.ts";

/** The key that made a good signature. */
export interface Signer {
  readonly keyId: string;
  /** Whether the key, the subkey that signed, or the signature has expired. */
  readonly expired: boolean;
  /** What makes the signature weak, if anything does. */
  readonly weakness: string | undefined;
}

type Library = typeof pgp;

const ARMOR = /-----BEGIN PGP PUBLIC KEY BLOCK-----[\s\S]*?-----END PGP PUBLIC KEY BLOCK-----/g;
const STRONG_RSA_BITS = 2047;
/** For these the library needs a package that it does not ship. */
const OTHER_CURVES = /^(brainpool|secp256k1)/;

/** Registries take DSA keys, and a key that was renewed is certified later than the releases that it signed. */
function settingsOf({ enums }: Library): pgp.PartialConfig {
  return {
    rejectPublicKeyAlgorithms: new Set(),
    rejectMessageHashAlgorithms: new Set([enums.hash.md5, enums.hash.ripemd]),
    minRSABits: 1023,
    allowInsecureVerificationWithReformattedKeys: true,
  };
}

/**
 * A key whose dates do not count. Authors renew a key and leave the registry's copy as it was, so by that copy it had
 * expired when it signed. Its bindings are still checked, and any revocation counts, whenever it was made.
 */
function undated(key: pgp.Key): pgp.Key {
  const getSigningKey: pgp.Key["getSigningKey"] = (id, _date, user, config) =>
    key.getSigningKey(id, null, user, config);
  return Object.assign(Object.create(key), { getSigningKey });
}

function weaknessOf(
  { enums }: Library,
  packet: pgp.SignaturePacket,
  keys: readonly (pgp.Key | pgp.Subkey)[],
): string | undefined {
  if (packet.hashAlgorithm === enums.hash.sha1) return "SHA-1";
  const short = keys
    .map((key) => key.getAlgorithmInfo())
    .find(({ algorithm, bits = 0 }) => algorithm.startsWith("rsa") && bits < STRONG_RSA_BITS);
  return short && `an RSA key of ${short.bits} bits`;
}

/** Rejects unless the key made the signature. */
async function verifyWith(
  openpgp: Library,
  key: pgp.Key,
  binary: Uint8Array,
  binarySignature: Uint8Array,
): Promise<Signer> {
  const attempt = async (verificationKeys: pgp.Key, date: Date | null): Promise<pgp.SignaturePacket> => {
    const message = await openpgp.createMessage({ binary });
    const signature = await openpgp.readSignature({ binarySignature });
    const config = settingsOf(openpgp);
    const { signatures } = await openpgp.verify({
      message,
      signature,
      verificationKeys,
      date,
      format: "binary",
      config,
    });
    return Promise.any(signatures.map((each) => each.verified.then(async () => (await each.signature).packets[0]!)));
  };
  const now = new Date();
  // Only by its dates can a key that was retired after it signed be accepted.
  const packet = await attempt(key, now)
    .catch(() => attempt(undated(key), null))
    .catch((problem) => {
      const curve = key
        .getKeys()
        .map((each) => each.getAlgorithmInfo().curve)
        .find((name) => OTHER_CURVES.test(name ?? ""));
      throw curve ? new Error(`Terrane does not support keys on the curve ${curve}`) : problem;
    });
  const used = [key, ...key.getSubkeys(packet.issuerKeyID)];
  const expiries = await Promise.all([
    key.getExpirationTime(),
    ...key.getSubkeys(packet.issuerKeyID).map((subkey) => subkey.getExpirationTime()),
    packet.getExpirationTime(),
  ]);
  return {
    keyId: key.getKeyID().toHex().toUpperCase(),
    expired: expiries.some((expiry) => expiry instanceof Date && expiry < now),
    weakness: weaknessOf(openpgp, packet, used),
  };
}

/** Tries each key of each block in some texts, which may have anything around their blocks. */
async function verifyWithAny(texts: readonly string[], binary: Uint8Array, signature: Uint8Array): Promise<Signer> {
  const openpgp = await import("openpgp");
  const blocks = texts.flatMap((text) => text.match(ARMOR) ?? text);
  const read = await Promise.allSettled(blocks.map((armoredKeys) => openpgp.readKeys({ armoredKeys })));
  // A renewal or a revocation counts in whichever copy of a key it stands.
  const keys = new Map<string, pgp.Key>();
  for (const key of read.flatMap((each) => (each.status === "fulfilled" ? each.value : []))) {
    const earlier = keys.get(key.getFingerprint());
    keys.set(key.getFingerprint(), earlier ? await earlier.update(key) : key);
  }
  const unread = read.flatMap((each) => (each.status === "rejected" ? Promise.reject<Signer>(each.reason) : []));
  return Promise.any([...Array.from(keys.values(), (key) => verifyWith(openpgp, key, binary, signature)), ...unread]);
}

function reasonsIn(cause: unknown): string[] {
  return cause instanceof AggregateError ? cause.errors.flatMap(reasonsIn) : [messageOf(cause)];
}

/** Checks that one of the armored keys made a detached signature over `signed`. */
export const verifySignature = Effect.fnUntraced(function* (
  provider: string,
  signed: Uint8Array,
  binarySignature: Uint8Array,
  armoredKeys: readonly string[],
): Effect.fn.Return<Signer, VerificationError> {
  const outcome = yield* Effect.result(Effect.tryPromise(() => verifyWithAny(armoredKeys, signed, binarySignature)));
  if (Result.isSuccess(outcome)) return outcome.success;
  const { cause } = outcome.failure;
  const reason =
    [...new Set(reasonsIn(cause))].join("; ") ||
    (armoredKeys.length === 0 ? "the registry lists no key for it" : "the file holds no signature");
  const detail = `No key that the registry lists for ${provider} signed its checksums (${reason}). Tell the provider's author.`;
  const diagnostics = [error("The provider's signature is not valid", detail)];
  return yield* new VerificationError({ diagnostics, cause });
});
