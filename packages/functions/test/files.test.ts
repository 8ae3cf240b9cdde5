import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchDirectory } from "@terrane/presets/testing";
import { toPlain } from "@terrane/values";
import { describe, expect, test } from "vitest";
import { nodeFileReader } from "../src/index.ts";
import { answer, run } from "./evaluation.ts";

function hostWith(contents: Record<string, string>) {
  const directory = scratchDirectory(contents);
  return { directory, files: { ...nodeFileReader(directory), home: () => join(directory, "home") } };
}

describe("files", () => {
  test.each([
    ['file("a.txt")', '"hi"'],
    ['file("~/b.txt")', '"home"'],
    ['file(sensitive("a.txt"))', 'sensitive("hi")'],
    ['file("bytes")', "error"],
    ['file("home")', "error"],
    ['filebase64("bytes")', '"/wA="'],
    ['filemd5("a.txt")', '"49f68a5c8493ec2c0bf489821c21fc3b"'],
    ['filebase64sha256("a.txt") == base64sha256("hi")', "true"],
    ['[fileexists("a.txt"), fileexists("none")]', "[true, false]"],
    ['fileexists("home")', "error"],
    ['abspath("x/../home/") == replace(pathexpand("~"), "\\\\", "/")', "true"],
  ])("%s is %s", (call, wanted) => {
    const host = hostWith({ "a.txt": "hi", "home/b.txt": "home" });
    writeFileSync(join(host.directory, "bytes"), Uint8Array.of(255, 0));
    expect(answer(call, host)).toBe(wanted);
  });

  test("an error names the path, unless that is sensitive", () => {
    expect(run('file("hush")', hostWith({})).errors).toContain('"hush" cannot be read: there is no such file');
    for (const call of ['file(sensitive("hush"))', 'templatefile(sensitive("hush"), {})']) {
      expect(run(call, hostWith({})).errors).toMatch(/^(?![^]*hush)./);
    }
  });

  test.each([
    ["*", [".hidden", "a.txt", "b.json"]],
    ["**/*.txt", ["a.txt", "deep/er/c.txt"]],
    ["*.{txt,{j,k}son}", ["a.txt", "b.json"]],
    ["[!a].*", ["b.json"]],
    ["?.???", ["a.txt"]],
    ["deep/**", ["deep/er/c.txt"]],
    ["../top", ["../top"]],
    ["none/*", []],
    [`${"*?".repeat(40)}x`, []],
  ])("fileset finds %s", (pattern, wanted) => {
    const host = hostWith({ "d/a.txt": "", "d/.hidden": "", "d/b.json": "", "d/deep/er/c.txt": "", top: "" });
    expect(toPlain(run(`fileset("d", "${pattern}")`, host).value)).toEqual(wanted);
  });

  // Windows makes links only with a privilege.
  test.skipIf(process.platform === "win32")("fileset follows a link to a directory, and lists no such link", () => {
    const host = hostWith({ "a.txt": "", "deep/er/c.txt": "" });
    symlinkSync("deep", join(host.directory, "link"));
    expect(toPlain(run('fileset(".", "**/*.txt")', host).value)).toEqual(["a.txt", "deep/er/c.txt", "link/er/c.txt"]);
    expect(toPlain(run('fileset(".", "*")', host).value)).toEqual(["a.txt"]);
  });

  test.each(["[", "{a", "{a,b}".repeat(20)])("fileset refuses %s", (pattern) => {
    expect(answer(`fileset(".", "${pattern}")`, hostWith({}))).toBe("error");
  });
});

describe("templates", () => {
  test("variables that are sensitive as a whole give a sensitive result", () => {
    expect(answer('templatestring("user=$${user}", sensitive({ user = "backup" }))')).toBe('sensitive("user=backup")');
  });

  test("a sensitive path gives a sensitive result", () => {
    expect(answer('templatefile(sensitive("t"), { n = 14 })', hostWith({ t: "${n} days" }))).toBe(
      'sensitive("14 days")',
    );
  });

  test("an error gives the template's file and line, and nothing sensitive", () => {
    const host = hostWith({ "t.tftpl": "one\n${file(a)}\n" });
    expect(run('templatefile("t.tftpl", {})', host).errors).toMatch(/t\.tftpl:2.*"a"/);
    const { errors } = run('templatefile("t.tftpl", { a = sensitive("hush") })', host);
    expect(errors).toContain("t.tftpl:2");
    expect(errors).not.toContain("hush");
  });

  test("a file that changes is rendered anew", () => {
    const host = hostWith({ t: "old" });
    expect(answer('templatefile("t", {})', host)).toBe('"old"');
    writeFileSync(join(host.directory, "t"), "new");
    expect(answer('templatefile("t", {})', host)).toBe('"new"');
  });

  test("a template may call itself, up to the limit", () => {
    const host = hostWith({ t: '%{ if n > 0 }${n}${templatefile("t", { n = n - 1 })}%{ endif }' });
    expect(answer('templatefile("t", { n = 3 })', { ...host, templateDepth: 4 })).toBe('"321"');
    expect(run('templatefile("t", { n = 4 })', { ...host, templateDepth: 4 }).errors).toContain("too deeply");
    expect(answer('length(templatefile("t", { n = 100 }))', host)).toBe("192");
  });

  test.each([
    '${templatefile("t", {})}${templatefile("t", {})}',
    '${try(templatefile("t", {}), templatefile("t", {}))}',
  ])("endless recursion is refused: %s", (t) =>
    expect(run('templatefile("t", {})', hostWith({ t })).errors).toMatch(/^.{0,200}too deeply.{0,200}$/),
  );
});
