/** The one optional file, for what cannot be found in the configurations. */
import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { type Diagnostic, error, hasErrors, type SourceRange } from "@terrane/diagnostics";
import {
  type Attribute,
  type Block,
  content,
  evaluate,
  isIdentifier,
  parse,
  printValue,
  simpleContext,
} from "@terrane/hcl";
import { readSource } from "@terrane/node/project";
import { convert, listType, mapType, stringType, toPlain, type Type, type Value } from "@terrane/values";
import * as Effect from "effect/Effect";
import * as Result from "effect/Result";
import { LayoutError } from "../errors.ts";

/** Its name, in the estate's directory. */
export const ESTATE_FILE = "estate.hcl";

/** A path or a name, and where it is written. */
export interface Mention {
  readonly text: string;
  readonly range: SourceRange;
}

/** How one state of a root module is worked on. Files are named from the root module's directory. */
export interface RootSettings {
  readonly workspace: string | undefined;
  readonly varFiles: readonly string[];
  /** As `-backend-config` takes them. */
  readonly backendConfig: readonly string[];
  readonly env: Readonly<Record<string, string>>;
  readonly after: readonly Mention[];
}

/** A `root` block. The settings of its environments include its own. */
export interface DeclaredRoot {
  readonly range: SourceRange;
  readonly settings: RootSettings;
  readonly environments: ReadonlyMap<string, RootSettings>;
}

/** What the file says. */
export interface EstateFile {
  readonly exclude: readonly Mention[];
  /** By path. */
  readonly roots: ReadonlyMap<string, DeclaredRoot>;
}

/** A path, and each directory above it up to the estate's, or to the top for an absolute one. */
export function upwards(path: string): string[] {
  const parent = posix.dirname(path);
  return parent === path ? [path] : [path, ...upwards(parent)];
}

/** Those of a root that the file does not name. */
export const usualSettings: RootSettings = {
  workspace: undefined,
  varFiles: [],
  backendConfig: [],
  env: {},
  after: [],
};

const SETTINGS = ["workspace", "var_files", "backend_config", "env", "after"].map((name) => ({ name }));

/** A path from the estate's directory, in the one form that roots have. */
export function normalPath(path: string): string {
  return posix.normalize(path.replaceAll("\\", "/")).replace(/(.)\/$/, "$1");
}

function holdsNull(value: Value): boolean {
  const parts = "items" in value ? value.items : "entries" in value ? [...value.entries.values()] : [];
  return value.kind === "null" || parts.some(holdsNull);
}

/** Reads the blocks of one file, and gathers what is wrong with them. */
class Decoder {
  readonly diagnostics: Diagnostic[] = [];

  file(name: string, text: string): EstateFile {
    const parsed = parse({ name, text });
    const schema = { attributes: [{ name: "exclude" }], blocks: [{ type: "root", labels: ["path"] }] };
    const { value, diagnostics } = content(parsed.value, schema);
    this.diagnostics.push(...(hasErrors(parsed.diagnostics) ? parsed.diagnostics : diagnostics));
    const roots = new Map<string, DeclaredRoot>();
    for (const block of value.blocks) this.#add(roots, normalPath(block.labels[0]!), block, this.#root(block));
    return { exclude: this.#mentions(value.attributes.get("exclude")), roots };
  }

  #root({ body, range }: Block): DeclaredRoot {
    const read = content(body, { attributes: SETTINGS, blocks: [{ type: "environment", labels: ["name"] }] });
    this.diagnostics.push(...read.diagnostics);
    const settings = this.#settings(read.value.attributes, usualSettings);
    const environments = new Map<string, RootSettings>();
    for (const block of read.value.blocks) {
      const inner = content(block.body, { attributes: SETTINGS });
      this.diagnostics.push(...inner.diagnostics);
      if (!isIdentifier(`_${block.labels[0]}`) || block.labels[0] === "")
        this.diagnostics.push(
          error("Invalid name of an environment", "It may hold letters, digits, - and _.", block.range),
        );
      this.#add(environments, block.labels[0]!, block, this.#settings(inner.value.attributes, settings));
    }
    return { range, settings, environments };
  }

  #add<A>(known: Map<string, A>, name: string, { type, range }: Block, entry: A): void {
    if (known.has(name))
      this.diagnostics.push(
        error("Repeated block in the estate file", `There is another ${type} "${name}". Join the two.`, range),
      );
    known.set(name, entry);
  }

  #settings(attributes: ReadonlyMap<string, Attribute>, outer: RootSettings): RootSettings {
    const env = this.#typed<Record<string, string>>(attributes.get("env"), mapType(stringType), "a map of strings");
    return {
      workspace: this.#typed<string>(attributes.get("workspace"), stringType, "a string") ?? outer.workspace,
      varFiles: [...outer.varFiles, ...this.#strings(attributes.get("var_files"))],
      backendConfig: [...outer.backendConfig, ...this.#backendConfig(attributes.get("backend_config"))],
      env: { ...outer.env, ...env },
      after: [...outer.after, ...this.#mentions(attributes.get("after"))],
    };
  }

  #backendConfig(attribute: Attribute | undefined): string[] {
    const value = attribute && evaluate(attribute.expression, simpleContext({}), []);
    if (!value || !("entries" in value) || value.hasUnknowns) return this.#strings(attribute);
    const set = [...value.entries].filter(([, entry]) => entry.kind !== "null");
    return set.map(([name, entry]) => `${name}=${entry.kind === "string" ? entry.value : printValue(entry)}`);
  }

  #mentions(attribute: Attribute | undefined): Mention[] {
    return this.#strings(attribute).map((text) => ({ text: normalPath(text), range: attribute!.expression.range }));
  }

  #strings(attribute: Attribute | undefined): string[] {
    return this.#typed<string[]>(attribute, listType(stringType), "a list of strings") ?? [];
  }

  #typed<A>(attribute: Attribute | undefined, type: Type, wanted: string): A | undefined {
    if (!attribute) return undefined;
    const { name, expression } = attribute;
    const found: Diagnostic[] = [];
    const value = Result.getOrUndefined(convert(evaluate(expression, simpleContext({}), found), type));
    if (found.length === 0 && value && !holdsNull(value)) return toPlain(value) as A;
    const misfit = error("Invalid value in the estate file", `"${name}" must be ${wanted}.`, expression.range);
    this.diagnostics.push(...(found.length > 0 ? found : [misfit]));
    return undefined;
  }
}

/** Reads the file of a directory. Where there is none, nothing is set. */
export const readEstateFile = Effect.fnUntraced(function* (
  directory: string,
): Effect.fn.Return<EstateFile, LayoutError> {
  if (!existsSync(join(directory, ESTATE_FILE))) return { exclude: [], roots: new Map() };
  const { name, text } = yield* Effect.mapError(
    readSource(directory, ESTATE_FILE),
    ({ diagnostics }) => new LayoutError({ diagnostics }),
  );
  const decoder = new Decoder();
  const file = decoder.file(name, text);
  return hasErrors(decoder.diagnostics) ? yield* new LayoutError({ diagnostics: decoder.diagnostics }) : file;
});
