/** The throwaway certificate with which each end of a plugin's connection proves itself. Node can read X.509, but not write it. */
import { generateKeyPairSync, randomBytes, sign } from "node:crypto";

/** A private key and its self-signed certificate. */
export interface Identity {
  readonly key: string;
  readonly cert: string;
  readonly der: Buffer;
}

/** Makes a key and a certificate for "localhost" that serves as its own authority. It takes about a millisecond. */
export function newIdentity(): Identity {
  const { privateKey, publicKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
  const host = Buffer.from("localhost");
  const name = sequence(element(0x31, sequence(oid("550403"), element(0x0c, host))));
  const ecdsaWithSha256 = sequence(oid("2a8648ce3d040302"));
  const truth = element(0x01, Buffer.of(0xff));
  const extension = (id: string, value: Buffer): Buffer => sequence(oid(id), element(0x04, value));
  const extensions = sequence(
    extension("551d13", sequence(truth)), // Basic constraints: an authority.
    extension("551d11", sequence(element(0x82, host))), // The host's name.
    extension("551d25", sequence(oid("2b06010505070301"), oid("2b06010505070302"))), // For servers and for clients.
  );
  const day = 86_400_000;
  const signed = sequence(
    element(0xa0, element(0x02, Buffer.of(2))), // Version 3.
    element(0x02, Buffer.of(1), randomBytes(15)),
    ecdsaWithSha256,
    name,
    sequence(time(Date.now() - day), time(Date.now() + 365 * day)),
    name,
    publicKey.export({ type: "spki", format: "der" }),
    element(0xa3, extensions),
  );
  const der = sequence(signed, ecdsaWithSha256, element(0x03, Buffer.of(0), sign("sha256", signed, privateKey)));
  return { key: privateKey.export({ type: "pkcs8", format: "pem" }).toString(), cert: toPem(der), der };
}

/** A certificate as text. */
export function toPem(der: Buffer): string {
  return `-----BEGIN CERTIFICATE-----\n${der.toString("base64").replace(/.{1,64}/g, "$&\n")}-----END CERTIFICATE-----\n`;
}

function element(tag: number, ...parts: Buffer[]): Buffer {
  const body = Buffer.concat(parts);
  const size = body.length;
  const length = size < 128 ? [size] : size < 256 ? [0x81, size] : [0x82, size >> 8, size & 255];
  return Buffer.concat([Buffer.of(tag, ...length), body]);
}

function sequence(...parts: Buffer[]): Buffer {
  return element(0x30, ...parts);
}

function oid(hex: string): Buffer {
  return element(0x06, Buffer.from(hex, "hex"));
}

function time(milliseconds: number): Buffer {
  return element(0x18, Buffer.from(new Date(milliseconds).toISOString().replace(/[-:T]|\.\d+/g, "")));
}
