// The licences of the libraries in the bundle, which must travel with it.
import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";

/** The text of the notices, given esbuild's input paths and the directory that they start from. */
export function licenceNotices(inputs, base) {
  const packages = new Set(inputs.map((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0]).filter(Boolean));
  const notices = [...packages].map((path) => {
    const directory = resolve(base, path);
    const { name, version, license } = JSON.parse(readFileSync(join(directory, "package.json"), "utf8"));
    const files = readdirSync(directory).filter((file) => /^(licen[cs]e|notice)/i.test(file));
    const texts = files.map((file) => readFileSync(join(directory, file), "utf8").trim());
    return [`=== ${name} ${version} (${license}) ===`, ...texts].join("\n\n");
  });
  return `${notices.sort().join("\n\n")}\n`;
}
