// Builds release/terrane, the command with Node inside. Usage: build.js [--node PATH] [--out DIRECTORY]
import { fail } from "node:assert";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { dirname, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { compileFunction } from "node:vm";
import { bundle, bundleCommand } from "../bundle.js";
import { licenceNotices } from "../notices.js";
import { writeExecutable } from "./inject.js";
import { fetchNode, inspectNode } from "./runtime.js";
import { trainedCodeCache } from "./training.js";

const app = dirname(import.meta.dirname);

/**
 * A young generation that starts large spares a short run most of its collections. V8 gets threads by the number of
 * cores, and not four, which on a small machine would keep the main thread and the providers waiting.
 */
const FLAGS = ["--min-semi-space-size=16", "--v8-pool-size=0"];

/** A library with all that it requires. Its optional native parts stay out: it goes on without, as where none compiled. */
async function bundleLibrary(specifier) {
  const library = await bundle({
    stdin: { contents: `module.exports = require(${JSON.stringify(specifier)});`, resolveDir: app },
    external: ["*.node"],
    define: { "import.meta.url": "__filename" },
    logLevel: "error",
  });
  // One that needs a file beside it must fail the build, and not a user's run.
  const builtinOnly = (name) => process.getBuiltinModule(name) ?? fail(`${specifier} cannot load without ${name}.`);
  const parameters = ["module", "exports", "require", "__filename", "__dirname"];
  compileFunction(library.code, parameters)({}, {}, builtinOnly, process.execPath, dirname(process.execPath));
  return library;
}

function nodeNotice({ path, version }) {
  const file = ["../LICENSE", "LICENSE"].map((name) => join(dirname(path), name)).find(existsSync);
  const text = file ? readFileSync(file, "utf8") : `https://github.com/nodejs/node/blob/v${version}/LICENSE\n`;
  return `=== Node.js ${version} ===\n\n${text}`;
}

async function main() {
  const { values } = parseArgs({ options: { node: { type: "string" }, out: { type: "string" } } });
  const given = (path) => resolve(process.env.INIT_CWD ?? ".", path);
  const node = inspectNode(values.node ? given(values.node) : fetchNode());
  const directory = values.out ? given(values.out) : join(app, "release");
  const output = join(directory, node.platform === "win32" ? "terrane.exe" : "terrane");

  // The executable carries whatever the bundle leaves to `require`, which the package's dependencies decide.
  const command = await bundleCommand();
  const names = command.required.filter((name) => !isBuiltin(name));
  const libraries = await Promise.all(names.map(bundleLibrary));
  const lock = `node_modules/fs-native-extensions/prebuilds/${node.platform}-${node.arch}/fs-native-extensions.node`;
  const flags = node.takesFlags ? FLAGS : [];
  const assets = {
    command: command.code,
    // V8 takes compiled code only from the same build of itself.
    "command.cache": node.runsHere ? await trainedCodeCache(node.path, flags, command.code) : "",
    libraries: names.join("\n"),
    ...Object.fromEntries(names.map((name, at) => [`library:${name}`, libraries[at].code])),
    "lock.node": readFileSync(join(app, lock)),
  };
  writeExecutable({ node, script: readFileSync(join(app, "executable/launcher.cjs")), assets, flags, output });

  const inputs = [command, ...libraries].flatMap(({ inputs }) => inputs);
  writeFileSync(join(directory, "THIRD-PARTY-NOTICES"), `${licenceNotices(inputs, app)}\n${nodeNotice(node)}`);
  console.log(
    `${output}: Node ${node.version}, ${node.platform}-${node.arch}${node.runsHere ? "" : ", no code cache"}`,
  );
  if (node.platform === "darwin" && process.platform !== "darwin")
    console.log('Before it can run, sign it on a Mac with "codesign --force --sign - terrane".');
}

await main().catch((problem) => {
  console.error(problem.message);
  process.exitCode = 1;
});
