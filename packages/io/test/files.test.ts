import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as Effect from "effect/Effect";
import { expect, onTestFinished, test } from "vitest";
import { replaceFile, replaceFileSync } from "../src/index.ts";

function scratch() {
  const directory = fs.mkdtempSync(join(tmpdir(), "io-"));
  onTestFinished(() => fs.rmSync(directory, { recursive: true }));
  return (name = "") => join(directory, name);
}
const shown = (path) => [fs.readFileSync(path, "utf8"), fs.statSync(path).mode & 0o777];
/** Windows has no modes, and makes links only with a privilege. */
const posixTest = test.skipIf(process.platform === "win32");

posixTest("a new file takes the mode that is given, and an existing one keeps its own", () => {
  const path = scratch()("new/file");
  replaceFileSync(path, "a", { mode: 0o600 });
  expect(shown(path)).toEqual(["a", 0o600]);
  fs.chmodSync(path, 0o775);
  replaceFileSync(path, "b", { mode: 0o600 });
  expect(shown(path)).toEqual(["b", 0o775]);
});

posixTest("a link is written through, even before its file exists, unless the content is secret", () => {
  const at = scratch();
  fs.symlinkSync("file", at("link"));
  for (const text of ["a", "b"]) {
    replaceFileSync(at("link"), text);
    expect([fs.readlinkSync(at("link")), shown(at("file"))[0]]).toEqual(["file", text]);
  }
  replaceFileSync(at("link"), "secret", { secret: true });
  expect([shown(at("link")), shown(at("file"))[0]]).toEqual([["secret", 0o600], "b"]);
});

test("a write that fails leaves the old content, and no draft", async () => {
  const at = scratch();
  replaceFileSync(at("file"), "old");
  // Content of the wrong type fails where a full disk does: after the draft is opened.
  const failure = await Effect.runPromise(Effect.flip(replaceFile(at("file"), 1)));
  expect(failure).toMatchObject({ _tag: "FileError", path: at("file") });
  expect([fs.readdirSync(at()), shown(at("file"))[0]]).toEqual([["file"], "old"]);
});
