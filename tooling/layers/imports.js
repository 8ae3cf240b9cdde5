// Finds the source files of a package and what each imports.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseSync, Visitor } from "oxc-parser";

const NOT_SOURCES = /^(\..*|node_modules|dist|fixtures|scenarios)$/;

/** The JavaScript and TypeScript files below a directory, as paths from it. */
export function listSources(directory) {
  return readdirSync(directory, { withFileTypes: true })
    .filter(({ name }) => !NOT_SOURCES.test(name))
    .flatMap((entry) =>
      entry.isDirectory()
        ? listSources(join(directory, entry.name)).map((path) => `${entry.name}/${path}`)
        : /\.[cm]?[jt]s$/.test(entry.name)
          ? [entry.name]
          : [],
    );
}

/** The `specifier` and `line` of each import, re-export, `import()` and `require` that names its module literally. */
export function readImports(path) {
  const text = readFileSync(path, "utf8");
  const imports = [];
  const add = (source) => {
    if (typeof source?.value !== "string") return;
    imports.push({ specifier: source.value, line: text.slice(0, source.start).split("\n").length });
  };
  const addSource = (node) => add(node.source);
  new Visitor({
    ImportDeclaration: addSource,
    ImportExpression: addSource,
    ExportAllDeclaration: addSource,
    ExportNamedDeclaration: addSource,
    TSImportType: addSource,
    TSExternalModuleReference: (node) => add(node.expression),
    CallExpression: ({ callee, arguments: [first] }) => {
      if (callee.name === "require" || callee.callee?.name === "createRequire") add(first);
    },
  }).visit(parseSync(path, text).program);
  return imports;
}
