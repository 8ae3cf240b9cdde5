/** OpenTofu's encrypted file: JSON that holds the ciphertext beside what is needed to derive its key. */
import { failure } from "@terrane/diagnostics";
import * as Result from "effect/Result";
import type { Cipher } from "../../cipher.ts";
import { asBuffer } from "../files.ts";
import { openGcm, sealGcm } from "./gcm.ts";
import type { KeyMetadata, Pbkdf2 } from "./pbkdf2.ts";

const VERSION = "v0";

/** One `method` block. */
export type Method =
  | { readonly kind: "unencrypted" }
  | { readonly kind: "aes_gcm"; readonly keys: Pbkdf2; readonly aad: Uint8Array | undefined };

interface Envelope {
  readonly meta?: KeyMetadata | null;
  readonly encrypted_data?: unknown;
  readonly encryption_version?: unknown;
}

/** The envelope, if the data is one. Only data that has the telling field somewhere is parsed. */
function envelopeOf(data: Buffer): Envelope | "damaged" | undefined {
  const start = data.toString("latin1", 0, 4096);
  if (!/^\s*\{/.test(start) || /^\s*\{\s*"version"/.test(start) || !data.includes('"encrypted_data"')) return undefined;
  try {
    const envelope = JSON.parse(data.toString()) as Envelope;
    return envelope.encryption_version === undefined ? undefined : envelope;
  } catch {
    return "damaged";
  }
}

function open(envelope: Envelope, methods: readonly Method[]): { data: Uint8Array; outdated: boolean } | string {
  if (envelope.encryption_version !== VERSION) return "It has a newer form of encryption than Terrane reads.";
  if (methods.every(({ kind }) => kind === "unencrypted")) {
    return "It is encrypted, and no key for it is configured. Give one in an encryption block, or in TF_ENCRYPTION.";
  }
  const sealed = Buffer.from(String(envelope.encrypted_data), "base64");
  let named = false;
  for (const method of methods) {
    if (method.kind === "unencrypted") continue;
    const key = method.keys.keyFor(envelope.meta ?? {});
    const data = key && openGcm(key, sealed, method.aad);
    if (data) return { data, outdated: method !== methods[0] };
    named ||= key !== undefined;
  }
  if (named) return "No configured key opens it: the passphrase is wrong, or the file was changed.";
  const names = Object.keys(envelope.meta ?? {}).map((name) => JSON.stringify(name));
  return `It was encrypted by the key provider ${names.join(" and ")}, which no configured method uses. Add a fallback that does.`;
}

/** A cipher that encrypts with the first method, and decrypts with any. `what` names its files in errors. */
export function makeCipher(what: string, methods: readonly [Method, ...Method[]]): Cipher {
  const [primary] = methods;
  return {
    encrypts: primary.kind !== "unencrypted",
    encrypt: (data, header) => {
      if (primary.kind === "unencrypted") return Result.succeed(data);
      const meta = primary.keys.metadata;
      const sealed = sealGcm(primary.keys.keyFor(meta)!, data, primary.aad).toString("base64");
      const clear = JSON.stringify({ serial: header?.serial, lineage: header?.lineage, meta }).slice(0, -1);
      return Result.succeed(Buffer.from(`${clear},"encrypted_data":"${sealed}","encryption_version":"${VERSION}"}`));
    },
    decrypt: (data) => {
      const envelope = envelopeOf(asBuffer(data));
      if (!envelope && methods.some(({ kind }) => kind === "unencrypted")) {
        return Result.succeed({ data, outdated: primary.kind !== "unencrypted" });
      }
      const opened = !envelope
        ? 'It is not encrypted, and the configuration says that it must be. To take it over, add a fallback with the method "unencrypted".'
        : envelope === "damaged"
          ? "It is damaged or cut short."
          : open(envelope, methods);
      return typeof opened === "string"
        ? Result.fail(failure(`Cannot decrypt the ${what}`, `${opened} Nothing was changed.`))
        : Result.succeed(opened);
    },
  };
}

/** The cipher for files that are not encrypted. It refuses those that are. */
export function plainCipher(what: string): Cipher {
  return makeCipher(what, [{ kind: "unencrypted" }]);
}
