import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { describeWith, scratchDirectory } from "@terrane/presets/testing";
import * as Effect from "effect/Effect";
import * as Result from "effect/Result";
import { beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { copyModule, installedModules } from "../src/index.ts";
import { formatModuleAddress, parseModuleAddress } from "../src/internal/modules/address.ts";
import { displayUrl } from "../src/internal/net/url.ts";
import { type Entries, tarGzOf, zipOf } from "./support/archives.ts";
import { call, get, getAll, load, locate } from "./support/modules.ts";
import { type Env, type Project, project, refusal, useRegistry } from "./support/project.ts";
import { redirect, serve } from "./support/server.ts";

const MANIFEST = ".terraform/modules/modules.json";
const run = Effect.runPromise;

/** A repository whose `name.txt` says "first" at the tag v1, "side" on the branch f/side, and "second" on main. */
function repository(): { path: string; first: string } {
  const path = scratchDirectory({ "main.tf": "", "sub/main.tf": "" });
  const env = { PATH: process.env.PATH, HOME: path };
  const git = (...args: string[]): string =>
    execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.test", ...args], {
      cwd: path,
      env,
      encoding: "utf8",
    });
  git("init", "-qb", "main");
  for (const [name, label] of [
    ["first", ["tag", "v1"]],
    ["side", ["branch", "f/side"]],
    ["second", ["status"]],
  ] as const) {
    writeFileSync(`${path}/name.txt`, name);
    git("add", ".");
    git("commit", "-qm", name);
    git(...label);
  }
  return { path, first: git("rev-parse", "v1").trim() };
}

describe("a source address", () => {
  it.each([
    ["./m/../m/", "./m"],
    ["./../a", "../a"],
    ["../", "./.."],
    ["../../", "../.."],
    ["a/b/c//d/", "default.test/a/b/c//d"],
    ["Reg.test:443/a/b/c", "reg.test/a/b/c"],
    ["github.com/o/r", "git::https://github.com/o/r.git"],
    ["git::github.com/o/r.git", "git::https://github.com/o/r.git"],
    ["github.com/o/r//a/b?ref=f/x&depth=1", "git::https://github.com/o/r.git//a/b?ref=f/x&depth=1"],
    ["github.com/o/r/a//b", "git::https://github.com/o/r.git//a/b"],
    ["bitbucket.org/o/r", "git::https://bitbucket.org/o/r.git"],
    ["git@h.test:o/r.git//a?ref=f/x&depth=1", "git::ssh://git@h.test/o/r.git//a?depth=1&ref=f%2Fx"],
    ["git::git@h.test:/o/r", "git::ssh://git@h.test/o/r"],
    ["git::ssh://git@h.test:22/r.git//a/./b/?ref=x", "git::ssh://git@h.test:22/r.git//a/b?ref=x"],
    ["git::https://u:p@H.test/r.git?ref=x//a", "git::https://u:p@H.test/r.git?ref=x//a"],
    ["git://h.test/r.git//", "git://h.test/r.git"],
    ["git::/srv/r", "git::file:///srv/r"],
    ["b.s3.eu-west-1.amazonaws.com/a.zip//m", "s3::https://s3.eu-west-1.amazonaws.com/b/a.zip//m"],
    ["s3-eu-west-1.amazonaws.com/b/a.zip?version=1", "s3::https://s3-eu-west-1.amazonaws.com/b/a.zip?version=1"],
    ["www.googleapis.com/storage/v1/b/a.zip", "gcs::https://www.googleapis.com/storage/v1/b/a.zip"],
    ["oci://h.test/a//m?tag=v1", "oci://h.test/a//m?tag=v1"],
  ])("%s is recorded as %s", (source, normal) => {
    expect(formatModuleAddress(Result.getOrThrow(parseModuleAddress(source)), "default.test")).toBe(normal);
  });

  it.each([
    ["hg::https://h.test/a", "Mercurial"],
    ["modules/network", 'write "./modules/network"'],
    ["ssh://h.test/a", 'start with "git::"'],
    ["git::ssh://git@h.test:o/r.git", "followed by a port"],
    ["git::--upload-pack=x", "is not a local path"],
    ["git::ext::x", "is not a local path"],
    ["a/b/c//../x", "outside its package"],
  ])("%s is refused", (source, expected) =>
    expect(() => Result.getOrThrow(parseModuleAddress(source))).toThrow(expected),
  );
});

describe("a local module", () => {
  it("is read with no init, from the directory that its links lead to", async () => {
    const home = project({ "real/a/main.tf": "# a", "real/a/notes.txt": "", "real/a/dir.tf/x": "" });
    symlinkSync("real/a", home.path("link"));
    const modules = installedModules(home.context());
    expect(await run(locate(modules, "./link"))).toBe("real/a");
    expect(await run(modules.read("real/a", (name) => name.endsWith(".tf")))).toEqual([
      { name: "real/a/main.tf", text: "# a" },
    ]);
    expect(await refusal(locate(modules, "./gone"))).toContain("main.tf:1: Module not found");
    symlinkSync("nowhere", home.path("broken.tf"));
    expect(await refusal(modules.read(".", (name) => name.endsWith(".tf")))).toContain("broken.tf");
  });
});

describeWith(["git"], "a module from git", () => {
  it("is checked out at its ref, shallow or not", async () => {
    const { path, first } = repository();
    const home = project({}, { GIT_DIR: "/nonexistent" });
    for (const [query, name] of Object.entries({
      "": "second",
      "?depth=1": "second",
      "?ref=v1": "first",
      "?ref=f/side": "side",
      "?ref=f/side&depth=1": "side",
      [`?ref=${first.slice(0, 10)}`]: "first",
      [`?ref=${first}&depth=1`]: "first",
    })) {
      expect(await run(get(home, `git::file://${path}//sub${query}`))).toBe(".terraform/modules/m/sub");
      expect(home.read(".terraform/modules/m/name.txt")).toBe(name);
    }
    expect(await refusal(get(home, `git::file://${path}?ref=none`))).toMatch(/^FetchError: .*git failed/);
    expect(await refusal(get(home, `git::file://${path}//none`))).toContain('no directory "none"');
  });

  it("is the branch in a shallow clone, where a tag has the same name", async () => {
    const { path } = repository();
    execFileSync("git", ["branch", "v1"], { cwd: path });
    const home = project();
    await run(get(home, `git::file://${path}?ref=v1&depth=1`));
    expect(home.read(".terraform/modules/m/name.txt")).toBe("second");
  });

  it("cannot pass an option to git", async () => {
    // With no git on PATH, a refusal for any other reason shows that git was never started.
    const home = project({}, { PATH: "/nonexistent" });
    expect(await refusal(get(home, "git::file:///r"))).toContain("git was not found");
    for (const source of [
      "file:///r?ref=--orphan=x",
      "file:///r?depth=--bare",
      "ssh://-v/r",
      "ssh://%2Dv@h.test/r",
      "ext://x/y",
    ]) {
      expect(await refusal(get(home, `git::${source}`))).toMatch(/^RequirementError: .*Invalid module source/);
    }
  });
});

describe("a module from an archive", () => {
  const formats = [
    ["a.zip", zipOf],
    ["a.tar.gz", tarGzOf],
  ] as const;

  it.each(formats)("%s cannot write outside its folder", async (name, pack) => {
    const outside = scratchDirectory();
    const cases: Entries[] = [
      { [`${outside}/x`]: "x" },
      { "a/../../../x": "x" },
      { "..\\..\\x": "x" },
      { link: { link: outside }, "link/x": "x" },
    ];
    for (const entries of cases) {
      const home = project({ [name]: pack(entries) });
      expect(await refusal(get(home, home.path(name)))).toContain("Cannot unpack");
      expect([readdirSync(outside), readdirSync(home.path(".terraform/modules"))]).toEqual([[], []]);
    }
  });

  it.each(formats)("%s is refused when cut short", async (name, pack) => {
    const whole = pack({ "main.tf": Array.from({ length: 5000 }, (_, n) => n).join() });
    const home = project({ [name]: whole.subarray(0, whole.length >> 1) });
    expect(await refusal(get(home, home.path(name)))).toContain("Cannot unpack");
  });

  it("is refused when an entry of a zip does not have its checksum", async () => {
    const zip = zipOf({ "main.tf": "# text" });
    zip[zip.indexOf("PK\x01\x02") + 16] ^= 1;
    const home = project({ "a.zip": zip });
    expect(await refusal(get(home, home.path("a.zip")))).toContain('"main.tf" is damaged');
  });

  it.each([
    ["a.zip", zipOf({ "/": "", "main.tf": "" })],
    ["a.tar.gz", tarGzOf({ "main.tf": "", zeros: Buffer.alloc(30_000_000) })],
  ])("%s is unpacked with an entry for its top, or however well it packs", async (name, archive) => {
    const home = project({ [name]: archive });
    await run(get(home, home.path(name)));
    expect(readdirSync(home.path(".terraform/modules/m"))).toContain("main.tf");
  });

  it("is refused where a sparse file would come out wrong", async () => {
    const home = project({ "a.tar.gz": tarGzOf({ "main.tf": "", "./GNUSparseFile.7/disk": "1\n0\n1\n" }) });
    expect(await refusal(get(home, home.path("a.tar.gz")))).toContain("is sparse");
  });

  it.each(["ssh://me@corp:SECRET@h.test/r", "https://me:SEC RET@h.test/r", "https://me:SEC/RET@h.test/r"])(
    "shows no password in %s",
    (address) => expect(displayUrl(`git::${address}`)).toMatch(/^(?!.*(SEC|RET)).*\*\*\*@h\.test\/r$/),
  );

  it("is fetched with its own host's password only, which no message shows", async () => {
    const [server, other] = [await serve(), await serve()];
    onTestFinished(() => [server, other].forEach(({ close }) => close()));
    server.routes.set("/a", redirect(`${other.url}/b`));
    other.routes.set("/b", zipOf({ "main.tf": "" }));
    const home = project({ ".netrc": `machine ${server.host} login n password r` });
    await run(get(home, `http://u:SECRET@${server.host}/a?archive=zip&token=SECRET`));
    await run(get(home, `${server.url}/a?archive=zip`));
    expect(server.requests).toEqual([
      { path: "/a?token=SECRET", authorization: `Basic ${btoa("u:SECRET")}` },
      { path: "/a", authorization: `Basic ${btoa("n:r")}` },
    ]);
    expect(other.requests.map(({ authorization }) => authorization)).toEqual([undefined, undefined]);
    const message = await refusal(get(home, `http://u:SECRET@${server.host}/gone.zip?token=SECRET`));
    expect(message).toContain("404");
    expect(message + home.lines.join()).not.toContain("SECRET");
    expect(await refusal(get(home, `${other.url}/b?archive=zip&checksum=md5:${"0".repeat(32)}`))).toContain("checksum");
    expect(await refusal(get(home, `${other.url}/b.tar.zst`))).toContain("not tar.zst");
  });

  it("may not call a local module outside its package", async () => {
    const home = project({ "a.zip": zipOf({ "main.tf": call("up", "../..") }) });
    writeFileSync(home.path("main.tf"), call("m", home.path("a.zip")));
    expect(await refusal(getAll(home))).toContain("leads out of the package");
  });
});

describeWith(["tofu", "bzip2", "xz"], "a compressed tar archive", () => {
  const text = Array.from({ length: 200_000 }, (_, n) => n).join();
  const tar = gunzipSync(tarGzOf({ "main.tf": "", "d/numbers": text }));
  const half = tar.length >> 1;
  const compress = (program: string, input: Buffer): Buffer => execFileSync(program, ["-1"], { input });

  it.each([
    ["bzip2", "a.tar.bz2", "b.tar.bz2"],
    ["xz", "a.tar.xz", "a.txz"],
  ])(
    "in %s is unpacked as OpenTofu does, in one stream or two, and is refused when damaged",
    async (program, one, two) => {
      const whole = compress(program, tar);
      const parts = Buffer.concat([tar.subarray(0, half), tar.subarray(half)].map((part) => compress(program, part)));
      const archives = scratchDirectory({
        [one]: whole,
        [two]: parts,
        [`cut-${one}`]: whole.subarray(0, whole.length >> 1),
        [`changed-${one}`]: Buffer.from(whole).fill(7, 9000, 9004),
      });
      const [ours, theirs] = [0, 1].map(() =>
        project({ "main.tf": call("a", `${archives}/${one}`) + call("b", `${archives}/${two}`) }),
      );
      await Promise.all([run(getAll(ours!)), theirs!.run("tofu", "get")]);
      for (const name of ["modules.json", "a/d/numbers", "b/d/numbers"])
        expect(ours!.read(`.terraform/modules/${name}`) === theirs!.read(`.terraform/modules/${name}`), name).toBe(
          true,
        );
      for (const damage of ["cut", "changed"])
        expect(await refusal(get(project(), `${archives}/${damage}-${one}`))).toContain("Cannot unpack");
    },
  );

  it("in xz with a SHA-256 check is refused by name", async () => {
    const home = project({ "a.txz": execFileSync("xz", ["-1", "-C", "sha256"], { input: tar }) });
    expect(await refusal(get(home, home.path("a.txz")))).toContain("SHA-256 check");
  });
});

describeWith(["tofu"], "a copied module", () => {
  const files = {
    "examples/a/main.tf": call("top", "../..") + call("own", "./own"),
    "examples/a/own/main.tf": call("up", "../../../inner"),
    "main.tf": call("inner", "./inner"),
    "inner/main.tf": 'resource "terraform_data" "a" {}',
  };

  it("is refused where one of its files is there already", async () => {
    const ours = project({ "start.sh": "mine" });
    const source = scratchDirectory({ "main.tf": "", "start.sh": "theirs" });
    expect(await refusal(copyModule(ours.context(), source))).toContain("It has a start.sh");
    expect(readdirSync(ours.path("."))).not.toContain("main.tf");
  });

  it.each([
    ["an archive", () => `${scratchDirectory({ "a.zip": zipOf(files) })}/a.zip//examples/a`],
    ["a directory", () => `${scratchDirectory(files)}//examples/a`],
  ])("from %s brings what it calls by ../, so that OpenTofu plans it too", async (_, source) => {
    const ours = project();
    await run(copyModule(ours.context(), source()));
    await run(getAll(ours));
    await run(load(installedModules(ours.context())));
    const printed = await ours.run("tofu", "plan");
    for (const path of ["top.module.inner", "own.module.up"])
      expect(printed).toContain(`module.${path}.terraform_data.a will be created`);
  });
});

describeWith(["openssl", "git", "tofu"], "modules from a registry and over HTTPS", () => {
  const shared = useRegistry();
  const home = (text = "", env: Env = {}): Project => project({ "main.tf": text }, { ...shared.env, ...env });
  beforeAll(() => {
    const { routes, url, publishModule } = shared.registry;
    routes.set("/a.zip", zipOf({ "main.tf": "", "sub/main.tf": call("up", "../other"), "other/main.tf": "" }));
    routes.set("/b.tar.gz", tarGzOf({ "top-1/": "", "top-1/main.tf": "", "top-1/s/main.tf": "" }));
    routes.set("/header", (response) => response.writeHead(204, { "x-terraform-get": `${url}/a.zip//other` }).end());
    routes.set("/meta", `<html><head><meta name="terraform-get" content="${url}/b.tar.gz//*"></head></html>`);
    publishModule("n", { "1.0.0": "/a.zip", "1.2.0": "/a.zip", "2.0.0": "/a.zip", "3.0.0-rc1": "/a.zip" });
    routes.set("/m/acme/n/any/2.0.0/download", { location: `${url}/b.tar.gz//top-1` });
  });

  it.each<Env>([{}, { TF_DATA_DIR: "./data/" }])("are recorded as OpenTofu records them (%j)", async (env) => {
    const { host, url } = shared.registry;
    const { path } = repository();
    const text = [
      call("abs", `${path}/sub`),
      call("git", `git::file://${path}//sub/?ref=v1&depth=1`),
      call("git2", `git::file://${path}?ref=v1&depth=1`),
      call("header", `${url}/header`),
      call("latest", `${host}/acme/n/any//s`),
      call("local", "./x/../l/"),
      call("meta", `${url}/meta`),
      call("pinned", `${host}/acme/n/any//sub`, "~> 1.0"),
      call("tar", `${url}/b.tar.gz//*`),
      call("zip", `${url}/a.zip//sub?x=1&y=2`),
    ].join("");
    const files = {
      "main.tf": text,
      "l/main.tf": call("down", "./d"),
      "l/d/main.tf": call("side", "../s/"),
      "l/s/main.tf": "",
    };
    const [ours, theirs] = [project(files, { ...shared.env, ...env }), project(files, { ...shared.env, ...env })];
    await run(getAll(ours));
    const printed = await theirs.run("tofu", "get");
    const manifest = env.TF_DATA_DIR ? "data/modules/modules.json" : MANIFEST;
    expect(ours.read(manifest)).toBe(theirs.read(manifest));
    const installed = (lines: string[]): string[] => lines.filter((line) => line.startsWith("- ")).sort();
    expect(installed(ours.lines)).toEqual(installed(printed.split("\n")));
    expect(await ours.run("tofu", "plan")).toContain("No changes");
    await run(load(installedModules(theirs.context())));
    await run(getAll(theirs));
    expect(theirs.lines).toEqual([]);
  });

  it("stay at their version until an upgrade, and ask for init when the call changes", async () => {
    const source = `${shared.registry.host}/acme/n/any`;
    const where = home();
    const read = (from: string, version?: string) => locate(installedModules(where.context()), from, version);
    expect(await refusal(read(source))).toContain("is not installed yet");
    await run(get(where, source, "1.0.0"));
    await run(get(where, source, "~> 1.0"));
    expect(where.read(MANIFEST)).toContain('"Version":"1.0.0"');
    expect(await run(read(source, "< 2"))).toBe(".terraform/modules/m");
    expect(await refusal(read(source, "> 1.0"))).toContain('does not allow. Run "terrane init"');
    expect(await refusal(read(`${source}//sub`))).toContain("another source");
    await run(get(where, source, "~> 1.0", true));
    expect(where.read(MANIFEST)).toContain('"Version":"1.2.0"');
    expect(await refusal(get(where, source, "> 2"))).toContain("The newest is 3.0.0-rc1");
    expect(await refusal(get(where, `${source}x`))).toMatch(/^NotFoundError: .*has no module/);
    expect(existsSync(where.path(".terraform/modules/m/main.tf"))).toBe(true);
  });

  it("are installed again when the list of them is damaged", async () => {
    const where = project({ [MANIFEST]: "{" }, shared.env);
    const source = `${shared.registry.url}/a.zip`;
    expect(await refusal(locate(installedModules(where.context()), source))).toContain("damaged");
    await run(get(where, source));
    expect(await run(locate(installedModules(where.context()), source))).toBe(".terraform/modules/m");
  });
});

it("reads a registry module that Terraform installed from its own registry", async () => {
  const record = { Key: "m", Source: "registry.terraform.io/a/b/c", Version: "1.0.0", Dir: ".terraform/modules/m" };
  const home = project({ [MANIFEST]: JSON.stringify({ Modules: [record] }), ".terraform/modules/m/main.tf": "" });
  expect(await run(locate(installedModules(home.context()), "a/b/c", "~> 1.0"))).toBe(record.Dir);
});
