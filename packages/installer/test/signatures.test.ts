import { describeWith } from "@terrane/presets/testing";
import * as Effect from "effect/Effect";
import * as openpgp from "openpgp";
import { expect, it } from "vitest";
import { installProviders } from "../src/index.ts";
import { type Author, type KeyOptions, makeAuthor, oneBlock } from "./support/keys.ts";
import { type Env, need, project, refusal, requiring, useRegistry } from "./support/project.ts";

const LOCK = ".terraform.lock.hcl";
const EXPIRED = "The provider's signing key has expired";
const WEAK = "The provider's signature is weak";

const authorWith = (options: KeyOptions) => (): Promise<Author> => makeAuthor(options);
const listedAs =
  (change: (armor: string, another: string) => string | Promise<string>) => async (): Promise<Author> => {
    const [author, another] = await Promise.all([makeAuthor(), makeAuthor()]);
    return { ...author, armor: await change(author.armor, another.armor) };
  };

async function revokeSubkey(key: openpgp.PrivateKey): Promise<openpgp.Key> {
  key.subkeys[0] = await key.subkeys[0]!.revoke(key.keyPacket as openpgp.SecretKeyPacket);
  return key;
}

/** Puts the subkey below a key that never bound it. */
async function transplant({ subkeys }: openpgp.PrivateKey): Promise<openpgp.Key> {
  const packets = (await openpgp.readKey({ armoredKey: (await makeAuthor()).armor })).toPacketList();
  packets.push(...(subkeys[0]!.mainKey.toPublic().toPacketList().slice(-2) as typeof packets));
  return new openpgp.PublicKey(packets);
}

const revoke = (key: openpgp.PrivateKey): Promise<openpgp.Key> => key.revoke({});

describeWith(["openssl", "tofu"], "a provider's signature", () => {
  const shared = useRegistry();
  let count = 0;
  async function publish(author: Author, env: Env = {}) {
    const type = `p${count++}`;
    await shared.registry.publish(type, "1.0.0", { author });
    const source = `${shared.registry.host}/acme/${type}`;
    const [ours, theirs] = [0, 1].map(() => project({ "main.tf": requiring(source) }, { ...shared.env, ...env }));
    return { ours: ours!, theirs: theirs!, installing: installProviders(ours!.context(), [need(source)]) };
  }

  it.each([
    ["a key that had expired when it signed", authorWith({ expired: "key" }), [EXPIRED]],
    ["a subkey", authorWith({ bySubkey: true }), []],
    ["a subkey that had expired", authorWith({ bySubkey: true, expired: "subkey" }), [EXPIRED]],
    ["the subkey of a key that had expired", authorWith({ bySubkey: true, expired: "key" }), [EXPIRED]],
    ["a key with text after its END line", listedAs((armor) => `${armor}Ask us for a newer one.\n`), []],
    ["the second key of a block", listedAs((armor, another) => oneBlock(another, armor)), []],
    ["SHA-1", authorWith({ hash: openpgp.enums.hash.sha1 }), [WEAK]],
    ["RSA-1024", authorWith({ bits: 1024 }), [WEAK]],
  ])("by %s is accepted, as OpenTofu accepts it", async (_, make, warnings) => {
    const { ours, theirs, installing } = await publish(await make());
    const { diagnostics } = await Effect.runPromise(installing);
    expect(diagnostics.map(({ summary }) => summary)).toEqual(warnings);
    const printed = await theirs.run("tofu", "init");
    expect(ours.lines).toEqual(printed.split("\n").filter((line) => line.startsWith("- ")));
    expect(ours.read(LOCK)).toBe(theirs.read(LOCK));
  });

  it.each([
    ["another key", listedAs((_, another) => another)],
    ["a revoked key", authorWith({ edit: revoke })],
    ["a revoked key that had expired", authorWith({ expired: "key", edit: revoke })],
    ["the subkey of a revoked key", authorWith({ bySubkey: true, edit: revoke })],
    ["a revoked subkey", authorWith({ bySubkey: true, edit: revokeSubkey })],
    ["a subkey that the key never bound", authorWith({ bySubkey: true, edit: transplant })],
    ["MD5", authorWith({ hash: openpgp.enums.hash.md5 })],
  ])("by %s is refused, as OpenTofu refuses it", async (_, make) => {
    const { theirs, installing } = await publish(await make());
    expect(await refusal(installing)).toContain("signature is not valid");
    await expect(theirs.run("tofu", "init")).rejects.toThrow("Failed to install provider");
  });

  it("by a key that is revoked in one of two listed copies is refused", async () => {
    let earlier = "";
    const edit = (key: openpgp.PrivateKey) => ((earlier = key.toPublic().armor()), revoke(key));
    const author = await makeAuthor({ edit });
    const { installing } = await publish({ ...author, armor: author.armor + earlier });
    expect(await refusal(installing)).toContain("revoked");
  });

  it("by an expired key is refused when it is over other checksums", async () => {
    const author = await makeAuthor({ expired: "key" });
    const { installing } = await publish({ ...author, sign: (sums) => author.sign(`${sums}\n`) });
    expect(await refusal(installing)).toContain("signature is not valid");
  });

  it.each([
    ["OPENTOFU_ENFORCE_GPG_EXPIRATION", { bySubkey: true, expired: "subkey" }, EXPIRED],
    ["OPENTOFU_ENFORCE_GPG_VALIDATION", { bits: 1024 }, WEAK],
  ] as const)("is refused for what is otherwise a warning, under %s", async (variable, options, summary) => {
    const { installing } = await publish(await makeAuthor(options), { [variable]: "true" });
    expect(await refusal(installing)).toContain(summary);
  });
});
