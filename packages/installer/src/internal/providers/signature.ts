/** The OpenPGP signature on a release's list of checksums. */
import { failure } from "@terrane/diagnostics";
import { attempt, reasonOf, type Task } from "../task.ts";

/** The key that made a good signature. */
export interface Signer {
  readonly keyId: string;
  readonly expired: boolean;
}

/** Checks that one of the armored keys made a detached signature over `signed`. */
export function verifySignature(
  provider: string,
  signed: Uint8Array,
  binarySignature: Uint8Array,
  armoredKeys: readonly string[],
): Task<Signer> {
  return attempt("Cannot check a provider's signature", async () => {
    const openpgp = await import("openpgp");
    // Registries take DSA keys, and a key that was renewed is certified later than the releases that it signed.
    const config = { rejectPublicKeyAlgorithms: new Set<never>(), allowInsecureVerificationWithReformattedKeys: true };
    let reason = "the registry lists no key for it";
    for (const armoredKey of armoredKeys) {
      try {
        const key = await openpgp.readKey({ armoredKey });
        const message = await openpgp.createMessage({ binary: signed });
        const signature = await openpgp.readSignature({ binarySignature });
        const { signatures } = await openpgp.verify({
          message,
          signature,
          verificationKeys: key,
          format: "binary",
          config,
        });
        await Promise.any(signatures.map(({ verified }) => verified));
        const expiry = await key.getExpirationTime();
        return { keyId: key.getKeyID().toHex().toUpperCase(), expired: expiry instanceof Date && expiry < new Date() };
      } catch (cause) {
        reason = reasonOf(cause instanceof AggregateError ? (cause.errors[0] ?? "the file holds no signature") : cause);
      }
    }
    const detail = `No key that the registry lists for ${provider} signed its checksums (${reason}). Tell the provider's author.`;
    throw failure("The provider's signature is not valid", detail);
  });
}
