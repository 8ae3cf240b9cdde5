// Makes the API report of each public entry point from its built declarations.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CompilerState, Extractor, ExtractorConfig } from "@microsoft/api-extractor";

const compilerOptions = {
  module: "nodenext",
  target: "es2023",
  strict: true,
  skipLibCheck: true,
  types: ["node"],
  typeRoots: [join(import.meta.dirname, "node_modules/@types")],
};

function configure({ directory, name, types }, output) {
  return ExtractorConfig.prepare({
    packageJsonFullPath: join(directory, "package.json"),
    configObject: {
      projectFolder: directory,
      mainEntryPointFilePath: types,
      newlineKind: "lf",
      compiler: { overrideTsconfig: { compilerOptions, files: [types] } },
      apiReport: {
        enabled: true,
        reportFileName: name,
        reportFolder: output,
        reportTempFolder: output,
        // A type that is not exported by name is still part of the API when an export uses it.
        includeForgottenExports: true,
      },
    },
  });
}

/** For each entry point of the given packages, the `path` where its report belongs and the report's `text`. */
export function extractReports(packages) {
  const output = mkdtempSync(join(tmpdir(), "terrane-api-"));
  try {
    const entries = packages.flatMap(({ directory, manifest }) =>
      Object.entries(manifest.exports ?? {})
        .filter(([, target]) => target.types)
        .map(([subpath, target]) => ({
          directory,
          name: subpath === "." ? "index" : subpath.slice(2).replaceAll("/", "-"),
          types: join(directory, target.types),
        })),
    );
    // One program for all, since most of the time goes on reading the declarations that they share.
    const compilerState = CompilerState.create(configure(entries[0], output), {
      additionalEntryPoints: entries.map(({ types }) => types),
    });
    return entries.map((entry) => {
      const messageCallback = (message) => void (message.handled = true);
      Extractor.invoke(configure(entry, output), { compilerState, localBuild: true, messageCallback });
      const file = `${entry.name}.api.md`;
      // Neither documentation nor the way in which a type is imported is part of the API.
      const text = readFileSync(join(output, file), "utf8")
        .replace(/^ *\/\/ (@public|\(undocumented\)|\(No @).*\n/gm, "")
        .replace(/^import type /gm, "import ");
      return { path: join(entry.directory, "api", file), text };
    });
  } finally {
    rmSync(output, { recursive: true });
  }
}
